//! Finds the moves of a win that is known or suspected.
//!
//! The explorers learn only whether a region can be won, and keep no moves. A [`Tracker`] searches again, through just
//! the positions that its caller allows, and gives the [`Trail`] that leads to the win or as near as it came.

use std::collections::VecDeque;

use ahash::AHashSet;

use super::layer::{Layer, Start};
use super::moves::{Arrangement, Exit, LayerGame, Spot};
use super::precision::Precision;
use crate::budget::memory::{bytes_of, list_bytes, set_bytes};
use crate::engine::cpu::accelerated;
use crate::engine::hash::mix;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{Cards, card_of};

/// An arrangement, and the move that reached it.
#[derive(Clone, Copy)]
struct Waypoint {
    arrangement: Arrangement,
    layer: Layer,
    card: Cards,
    to: Spot,
}

/// All that is kept of a position once its moves are made: from which one it was reached, and by which of its moves.
#[derive(Clone, Copy)]
struct BackPointer {
    before: u32,
    choice: u8,
}

/// A position whose moves are yet to be made, with the number of its back pointer.
type Waiting = (u32, Layer, Arrangement);

/// The positions along a path, from the root on.
pub(super) struct Trail(Vec<Waypoint>);

/// How a trail search ended.
pub(super) enum Tracking {
    Won(Trail),
    /// No allowed exit leads through more layers than this trail does.
    Blocked(Trail),
    /// The quota ran out, and this trail had come through the most layers.
    OutOfQuota(Trail),
}

/// A search of one game, the latest layer first.
pub(super) struct Tracker {
    precision: Precision,
    back_pointers: Vec<BackPointer>,
    /// A false match only loses a position: nothing is proved from this search.
    seen: AHashSet<u64>,
    /// For each number of exits taken, the positions that wait. The oldest is first, but one that was reached by a move
    /// onto a parent jumps the queue.
    waiting: Vec<VecDeque<Waiting>>,
    /// The most exits that any path has taken.
    most_exits: usize,
    /// The back pointer of the first position that was reached through so many.
    furthest: u32,
}

/// A hash of a position of one game. Two positions may share one, so nothing is proved from it.
#[inline(always)]
pub(super) fn fingerprint(game: &LayerGame, arrangement: Arrangement) -> u64 {
    let key = game.key(arrangement);
    mix(mix(game.layer.stuck, game.layer.home), mix(key as u64, (key >> 64) as u64))
}

impl Tracker {
    pub(super) fn new(start: &Start, precision: Precision) -> Tracker {
        let (game, arrangement) = start.root(precision);
        Tracker {
            precision,
            back_pointers: vec![BackPointer { before: 0, choice: 0 }],
            seen: AHashSet::from_iter([fingerprint(&game, arrangement)]),
            waiting: vec![VecDeque::from([(0, game.layer, arrangement)])],
            most_exits: 0,
            furthest: 0,
        }
    }

    /// The most memory that it holds during a turn of `quota` positions.
    pub(super) fn bytes_after(&self, quota: usize) -> u64 {
        let queue_bytes =
            |queue: &VecDeque<Waiting>| list_bytes::<Waiting>(queue.len(), queue.capacity(), quota.min(queue.len()));
        let queues: u64 = self.waiting.iter().map(queue_bytes).sum();
        let held = queues
            + list_bytes::<BackPointer>(self.back_pointers.len(), self.back_pointers.capacity(), quota)
            + set_bytes(&self.seen, quota);
        // More back pointers than can be numbered count as more memory than there is.
        if u32::try_from(self.back_pointers.len() + 2 * quota).is_ok() {
            held + bytes_of::<Waiting>(quota)
        } else {
            u64::MAX / 2
        }
    }

    /// Searches until it has reached `quota` more positions, and adds the work to `positions`. `may_enter` is asked
    /// about each exit, with its number along the way, and `may_visit` about each arrangement within a layer.
    pub(super) fn track(
        &mut self,
        start: &Start,
        quota: usize,
        positions: &mut u64,
        may_enter: impl Fn(usize, &LayerGame, Arrangement) -> bool,
        may_visit: impl Fn(&LayerGame, Arrangement) -> bool,
    ) -> Tracking {
        let Tracker { precision, back_pointers, seen, waiting, most_exits, furthest } = self;
        let until = back_pointers.len() + quota;
        let trail_to = |back_pointers: &[BackPointer], last| Trail::retraced(start, *precision, back_pointers, last);
        accelerated(
            #[inline(always)]
            || loop {
                if back_pointers.len() > until {
                    return Tracking::OutOfQuota(trail_to(back_pointers, *furthest));
                }
                let depth = waiting.len() - 1;
                let Some((before, layer, arrangement)) = waiting[depth].pop_front() else {
                    if depth == 0 {
                        return Tracking::Blocked(trail_to(back_pointers, *furthest));
                    }
                    waiting.pop();
                    continue;
                };
                let game = LayerGame::new(start, layer, *precision);
                if game.is_won() {
                    return Tracking::Won(trail_to(back_pointers, before));
                }
                *positions += 1;
                if depth > *most_exits {
                    *most_exits = depth;
                    *furthest = before;
                }
                let mut choice = 0;
                each_move(
                    start,
                    *precision,
                    &game,
                    arrangement,
                    #[inline(always)]
                    |next, Waypoint { arrangement, to, .. }| {
                        let is_exit = next.layer != layer;
                        let is_allowed =
                            if is_exit { may_enter(depth, next, arrangement) } else { may_visit(next, arrangement) };
                        if is_allowed && seen.insert(fingerprint(next, arrangement)) {
                            let depth = depth + usize::from(is_exit);
                            let reached = (back_pointers.len() as u32, next.layer, arrangement);
                            waiting.resize_with(waiting.len().max(depth + 1), Default::default);
                            match to {
                                Spot::On(_) => waiting[depth].push_front(reached),
                                _ => waiting[depth].push_back(reached),
                            }
                            back_pointers.push(BackPointer { before, choice });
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
    /// Plays the choices that led to the back pointer `last` again.
    fn retraced(start: &Start, precision: Precision, back_pointers: &[BackPointer], last: u32) -> Trail {
        let numbers = std::iter::successors(Some(last), |&number| Some(back_pointers[number as usize].before));
        let choices: Vec<u8> =
            numbers.take_while(|&number| number > 0).map(|number| back_pointers[number as usize].choice).collect();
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

    /// The layer after each exit.
    pub(super) fn corridor(&self) -> Vec<Layer> {
        self.0.windows(2).filter(|pair| pair[0].layer != pair[1].layer).map(|pair| pair[1].layer).collect()
    }

    /// The [`fingerprint`] of each waypoint, in the game of `precision` that the trail was found in.
    pub(super) fn fingerprints(&self, start: &Start, precision: Precision) -> AHashSet<u64> {
        self.0
            .iter()
            .map(|waypoint| fingerprint(&LayerGame::new(start, waypoint.layer, precision), waypoint.arrangement))
            .collect()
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
