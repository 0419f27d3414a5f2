//! Finds the moves of a win that is known or suspected.
//!
//! The explorers learn only whether a region can be won, and keep no moves. A [`Tracker`] searches again, through just
//! the positions that its caller allows, and gives the [`Trail`] that leads to the win or as near as it came.

use std::collections::VecDeque;

use super::moves::{Exit, LayerGame};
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

/// How a trail search ended.
pub(super) enum Tracking {
    Won(Trail),
    /// Nothing that is allowed leads to a later stage than this trail does.
    Blocked(Trail),
    /// The quota ran out, and this trail had come to the latest stage.
    OutOfQuota(Trail),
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
    /// The first position of that stage.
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
        let waypoint = |(position, shift)| Waypoint { position, layer: Layer::of(&problem.start, position), shift };
        let trail_to =
            |reached: &Table<_, Link<_>>, last| Trail(reached.way_to(last).into_iter().map(waypoint).collect());
        accelerated(
            #[inline(always)]
            || loop {
                if reached.len() > until {
                    return Tracking::OutOfQuota(trail_to(reached, *furthest));
                }
                let stage = waiting.len() - 1;
                let Some((before, layer)) = waiting[stage].pop_front() else {
                    if stage == 0 {
                        return Tracking::Blocked(trail_to(reached, *furthest));
                    }
                    waiting.pop();
                    continue;
                };
                let game = LayerGame::new(problem, layer, *precision);
                if game.is_won() {
                    return Tracking::Won(trail_to(reached, before));
                }
                *positions += 1;
                if stage > *latest_stage {
                    *latest_stage = stage;
                    *furthest = before;
                }
                each_move(
                    problem,
                    *precision,
                    &game,
                    reached[before as usize].0,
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
            },
        )
    }
}

/// Visits every move of a position, with the game and the position that it leads to.
#[inline(always)]
fn each_move<'a>(
    problem: &'a Problem,
    precision: Precision,
    game: &LayerGame<'a>,
    from: Position,
    mut visit: impl FnMut(Shift, &LayerGame<'a>, Position),
) {
    let moves = game.moves(from);
    moves.within_layer(
        #[inline(always)]
        |shift, position| visit(shift, game, position),
    );
    moves.exits(
        #[inline(always)]
        |Exit { shift, layer, position }| {
            let next = LayerGame::new(problem, layer, precision);
            visit(shift, &next, next.view(position));
        },
    );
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
            layer = problem.settled(layer, |card| plan.push(Shift::of(card, Target::Home)));
        }
        plan
    }
}
