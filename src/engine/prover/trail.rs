//! Finds the moves of a win that is known or suspected.
//!
//! The explorers learn only whether a region can be won, and keep no moves. A [`Tracker`] searches again, through just
//! the positions that its caller allows, and gives the [`Trail`] that leads to the win or as near as it came.

use std::collections::VecDeque;

use super::arrangement::{Arrangement, Spot};
use super::layer::{Layer, Start};
use super::moves::{Exit, LayerGame};
use super::shape::Precision;
use super::transpositions::PositionKey;
use crate::budget::memory::{bytes_of, list_bytes};
use crate::engine::core::cpu::accelerated;
use crate::engine::core::pages::Pages;
use crate::engine::core::planes::{Cards, card_of};
use crate::engine::core::table::Table;
use crate::engine::plan::{Shift, Target};

/// An arrangement, and the move that reached it.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub(super) arrangement: Arrangement,
    pub(super) layer: Layer,
    pub(super) card: Cards,
    pub(super) to: Spot,
}

/// From which position another was reached, and by which of its moves.
#[derive(Clone, Copy)]
struct BackPointer {
    before: u32,
    choice: u8,
}

/// A position whose moves are yet to be made, with its place among those reached.
type Waiting = (u32, Layer, Arrangement);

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
    reached: Table<PositionKey, BackPointer>,
    /// For each stage, the positions that wait.
    waiting: Vec<VecDeque<Waiting>>,
    latest_stage: usize,
    /// The first position of that stage.
    furthest: u32,
}

impl Tracker {
    pub(super) fn new(start: &Start, precision: Precision) -> Tracker {
        let (game, arrangement) = start.root(precision);
        let mut reached = Table::default();
        reached.insert(PositionKey::new(0, game.layer, arrangement), BackPointer { before: 0, choice: 0 });
        Tracker {
            precision,
            reached,
            waiting: vec![VecDeque::from([(0, game.layer, arrangement)])],
            latest_stage: 0,
            furthest: 0,
        }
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
    /// `stage_after` is given each move, as the stage and the layer before it and the game and the arrangement after
    /// it. It answers with the stage after the move, or with none if the move is not allowed.
    pub(super) fn track(
        &mut self,
        start: &Start,
        quota: usize,
        positions: &mut u64,
        stage_after: impl Fn(usize, Layer, &LayerGame, Arrangement) -> Option<usize>,
    ) -> Tracking {
        let Tracker { precision, reached, waiting, latest_stage, furthest } = self;
        let until = reached.len() + quota;
        let trail_to = |reached: &Table<_, _>, last| Trail::retraced(start, *precision, reached.entries(), last);
        accelerated(
            #[inline(always)]
            || loop {
                if reached.len() > until {
                    return Tracking::OutOfQuota(trail_to(reached, *furthest));
                }
                let stage = waiting.len() - 1;
                let Some((before, layer, arrangement)) = waiting[stage].pop_front() else {
                    if stage == 0 {
                        return Tracking::Blocked(trail_to(reached, *furthest));
                    }
                    waiting.pop();
                    continue;
                };
                let game = LayerGame::new(start, layer, *precision);
                if game.is_won() {
                    return Tracking::Won(trail_to(reached, before));
                }
                *positions += 1;
                if stage > *latest_stage {
                    *latest_stage = stage;
                    *furthest = before;
                }
                let mut choice = 0;
                each_move(
                    start,
                    *precision,
                    &game,
                    arrangement,
                    #[inline(always)]
                    |next, Waypoint { arrangement, .. }| {
                        let key = PositionKey::new(0, next.layer, arrangement);
                        if let Some(stage) = stage_after(stage, layer, next, arrangement)
                            && reached.insert(key, BackPointer { before, choice }).is_none()
                        {
                            waiting.resize_with(waiting.len().max(stage + 1), Default::default);
                            waiting[stage].push_back((reached.len() as u32 - 1, next.layer, arrangement));
                        }
                        choice += 1;
                    },
                );
            },
        )
    }
}

/// Visits every move of an arrangement, always in the same order, with the game that it leads to.
#[inline(always)]
fn each_move<'a>(
    start: &'a Start,
    precision: Precision,
    game: &LayerGame<'a>,
    from: Arrangement,
    mut visit: impl FnMut(&LayerGame<'a>, Waypoint),
) {
    let moves = game.moves(from);
    moves.within_layer(
        #[inline(always)]
        |card, to, arrangement| visit(game, Waypoint { arrangement, layer: game.layer, card, to }),
    );
    moves.exits(
        #[inline(always)]
        |Exit { card, to, layer, arrangement }| {
            let next = LayerGame::new(start, layer, precision);
            visit(&next, Waypoint { arrangement: next.view(arrangement), layer, card, to });
        },
    );
}

impl Trail {
    /// Plays the choices that led to the position `last` again.
    fn retraced(start: &Start, precision: Precision, reached: &Pages<(PositionKey, BackPointer)>, last: u32) -> Trail {
        let numbers = std::iter::successors(Some(last), |&number| Some(reached[number as usize].1.before));
        let choices: Vec<u8> =
            numbers.take_while(|&number| number > 0).map(|number| reached[number as usize].1.choice).collect();
        let (game, arrangement) = start.root(precision);
        let mut trail = vec![Waypoint { arrangement, layer: game.layer, card: 0, to: Spot::Home }];
        let mut successors = Vec::new();
        for &choice in choices.iter().rev() {
            let Waypoint { arrangement, layer, .. } = trail[trail.len() - 1];
            successors.clear();
            each_move(start, precision, &LayerGame::new(start, layer, precision), arrangement, |_, waypoint| {
                successors.push(waypoint)
            });
            trail.push(successors[usize::from(choice)]);
        }
        Trail(trail)
    }

    /// The waypoints before and after each exit.
    pub(super) fn exits(&self) -> impl Iterator<Item = (&Waypoint, &Waypoint)> {
        self.0.iter().zip(&self.0[1..]).filter(|(before, after)| before.layer != after.layer)
    }

    /// The moves of a trail of the real game.
    pub(super) fn plan(&self, start: &Start) -> Vec<Shift> {
        let mut plan = Vec::new();
        let mut layer = start.layer;
        for waypoint in &self.0 {
            // The root was reached by no move.
            if waypoint.card != 0 {
                let to = match waypoint.to {
                    Spot::Home => Target::Home,
                    Spot::Cell => Target::Cell,
                    Spot::Base => Target::EmptyColumn,
                    Spot::On(parent) => Target::On(card_of(parent)),
                };
                plan.push(Shift { card: card_of(waypoint.card), to });
                layer = start.after(layer, waypoint.card, waypoint.to);
            }
            layer = start.settled(layer, |card| plan.push(Shift { card: card_of(card), to: Target::Home }));
        }
        plan
    }
}
