//! Finds the moves of a win that is known or suspected.
//!
//! The explorers learn only whether a region can be won, and keep no moves. A [`Tracker`] searches again, through just
//! the positions that its caller allows, and gives the [`Trail`] that leads to the win or as near as it came.

use std::collections::VecDeque;

use super::moves::LayerGame;
use super::problem::Problem;
use super::shape::Precision;
use crate::budget::memory::{bytes_of, list_bytes};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::layer::Layer;
use crate::engine::core::planes::bit;
use crate::engine::core::position::Position;
use crate::engine::core::table::{Link, NONE_BEFORE, Table};
use crate::engine::plan::{Shift, Target};

/// A position, and the move that reached it unless it is the root.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub(super) position: Position,
    pub(super) layer: Layer,
    pub(super) shift: Option<Shift>,
}

/// A position whose moves are yet to be made, by its place among those reached.
type Waiting = (u32, Layer);

/// The positions along a path, from the root on.
pub(super) struct Trail(pub(super) Vec<Waypoint>);

/// How a turn of a tracker ended.
#[derive(PartialEq, Eq)]
pub(super) enum Tracking {
    Won,
    /// Nothing that is allowed leads to a later stage.
    Blocked,
    OutOfQuota,
}

/// A search of one game. Its caller says at what *stage* of the way to the win each position is, and it goes breadth
/// first from the latest stage that it has come to.
pub(super) struct Tracker {
    precision: Precision,
    /// The positions that have been reached. Each is known by its place in this table.
    reached: Table<Position, Link<Option<Shift>>>,
    /// For each stage, the positions that wait.
    waiting: Vec<VecDeque<Waiting>>,
    latest_stage: usize,
    /// The first position of that stage, or else the win.
    furthest: u32,
}

impl Tracker {
    pub(super) fn new(problem: &Problem, precision: Precision) -> Tracker {
        let (game, position) = LayerGame::root(problem, precision);
        let mut reached = Table::default();
        reached.insert(position, Link { before: NONE_BEFORE, how: None });
        Tracker { precision, reached, waiting: vec![[(0, game.layer)].into()], latest_stage: 0, furthest: 0 }
    }

    /// The most memory that it holds during a turn of `quota` positions.
    pub(super) fn bytes_after(&self, quota: usize) -> u64 {
        let queue_bytes =
            |queue: &VecDeque<Waiting>| list_bytes::<Waiting>(queue.len(), queue.capacity(), quota.min(queue.len()));
        let queues: u64 = self.waiting.iter().map(queue_bytes).sum();
        queues + self.reached.bytes(quota) + bytes_of::<Waiting>(quota)
    }

    /// The way to the win, or as near to it as the search has come.
    pub(super) fn trail(&self, problem: &Problem) -> Trail {
        let waypoint = |(position, shift)| Waypoint { position, layer: Layer::of(&problem.start, position), shift };
        Trail(self.reached.way_to(self.furthest).into_iter().map(waypoint).collect())
    }

    /// Searches until it has reached `quota` more positions, and adds the work to `positions`.
    ///
    /// `stage_after` is given each move, as the stage and the layer before it and the game and the position after
    /// it. It answers with the stage after the move, or with none if the move is not allowed.
    pub(super) fn track(
        &mut self,
        problem: &Problem,
        quota: usize,
        positions: &mut u64,
        stage_after: impl Fn(usize, Layer, &LayerGame, Position) -> Option<usize>,
    ) -> Tracking {
        let Tracker { precision, reached, waiting, latest_stage, furthest } = self;
        let until = reached.len() + quota;
        accelerated!(loop {
            if reached.len() > until {
                return Tracking::OutOfQuota;
            }
            let stage = waiting.len() - 1;
            let Some((before, layer)) = waiting[stage].pop_front() else {
                if stage == 0 {
                    return Tracking::Blocked;
                }
                waiting.pop();
                continue;
            };
            let game = LayerGame::new(problem, layer, *precision);
            if game.is_won() {
                *furthest = before;
                return Tracking::Won;
            }
            *positions += 1;
            if stage > *latest_stage {
                *latest_stage = stage;
                *furthest = before;
            }
            game.moves(reached[before as usize].0).all(
                #[inline(always)]
                |shift, next, position| {
                    if let Some(stage) = stage_after(stage, layer, next, position)
                        && let (place, None) = reached.place_for(position, Link { before, how: Some(shift) })
                    {
                        waiting.resize_with(waiting.len().max(stage + 1), Default::default);
                        waiting[stage].push_back((place as u32, next.layer));
                    }
                },
            );
        })
    }
}

impl Trail {
    /// The waypoints before and after each exit.
    pub(super) fn exits(&self) -> impl Iterator<Item = (&Waypoint, &Waypoint)> {
        self.0.iter().zip(&self.0[1..]).filter(|(before, after)| before.layer != after.layer)
    }

    /// The moves of a trail of the real game.
    pub(super) fn plan(&self, problem: &Problem) -> Vec<Shift> {
        let mut plan = Vec::new();
        let mut layer = problem.layer;
        for waypoint in &self.0 {
            if let Some(shift) = waypoint.shift {
                plan.push(shift);
                layer = layer.after(&problem.start, bit(shift.card), shift.to);
            }
            layer = problem.settled(layer, |card| plan.push(Shift::of(card, Target::HOME)));
            debug_assert_eq!(layer, waypoint.layer);
        }
        plan
    }
}
