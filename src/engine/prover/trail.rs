//! Finds the moves of a win that is known or suspected, through the layers that a caller allows.

use std::collections::VecDeque;

use ahash::AHashSet;

use super::game::{Arrangement, Exit, Game, Spot};
use super::layer::{Layer, Start};
use super::precision::Precision;
use crate::budget::memory::{bytes_of, list_bytes, set_bytes};
use crate::engine::cpu::accelerated;
use crate::engine::hash::mix;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{Cards, card_of};

/// An arrangement, and the move that reached it.
#[derive(Clone, Copy)]
struct Footstep {
    arrangement: Arrangement,
    layer: Layer,
    card: Cards,
    to: Spot,
}

/// All that is kept of a position once its moves are made: from which one it was reached, and by which of its moves.
#[derive(Clone, Copy)]
struct Link {
    before: u32,
    choice: u8,
}

/// A position whose moves are yet to be made, with the number of its link.
type Waiting = (u32, Layer, Arrangement);

/// Steps from the root on.
pub(super) struct Trail(Vec<Footstep>);

/// How a trail search ended.
pub(super) enum Tracking {
    Won(Trail),
    /// No allowed exit leads through more layers than this trail does.
    Blocked(Trail),
    /// The budget ran out, and this trail had come through the most layers.
    OutOfBudget(Trail),
}

/// A search of one game, the latest layer first.
pub(super) struct Tracker {
    precision: Precision,
    links: Vec<Link>,
    /// A false match only loses a step: nothing is proved from this search.
    seen: AHashSet<u64>,
    /// For each number of exits taken, the steps that wait, oldest first, but tidying before all else.
    waiting: Vec<VecDeque<Waiting>>,
    /// The most exits taken so far, and the first step that came so far.
    furthest: (usize, u32),
}

/// Stands for a position of one game.
#[inline(always)]
pub(super) fn fingerprint(game: &Game, arrangement: Arrangement) -> u64 {
    let key = game.key(arrangement);
    mix(mix(game.layer.stuck, game.layer.home), mix(key as u64, (key >> 64) as u64))
}

impl Tracker {
    pub(super) fn new(start: &Start, precision: Precision) -> Tracker {
        let (game, arrangement) = start.root(precision);
        Tracker {
            precision,
            links: vec![Link { before: 0, choice: 0 }],
            seen: AHashSet::from_iter([fingerprint(&game, arrangement)]),
            waiting: vec![VecDeque::from([(0, game.layer, arrangement)])],
            furthest: (0, 0),
        }
    }

    /// The most that it holds during a turn of `budget`.
    pub(super) fn bytes_after(&self, budget: usize) -> u64 {
        let queue_bytes =
            |queue: &VecDeque<Waiting>| list_bytes::<Waiting>(queue.len(), queue.capacity(), budget.min(queue.len()));
        let queues: u64 = self.waiting.iter().map(queue_bytes).sum();
        let held = queues
            + list_bytes::<Link>(self.links.len(), self.links.capacity(), budget)
            + set_bytes(&self.seen, budget);
        // More links than can be numbered count as more memory than there is.
        if u32::try_from(self.links.len() + 2 * budget).is_ok() {
            held + bytes_of::<Waiting>(budget)
        } else {
            u64::MAX / 2
        }
    }

    /// Searches until it has reached `budget` more positions, and adds the work to `positions`. `may_enter` is asked
    /// about each exit, with its number along the way, and `may_visit` about each arrangement within a layer.
    pub(super) fn track(
        &mut self,
        start: &Start,
        budget: usize,
        positions: &mut u64,
        may_enter: impl Fn(usize, &Game, Arrangement) -> bool,
        may_visit: impl Fn(&Game, Arrangement) -> bool,
    ) -> Tracking {
        let Tracker { precision, links, seen, waiting, furthest } = self;
        let until = links.len() + budget;
        let trail_to = |links: &[Link], last| Trail::retraced(start, *precision, links, last);
        accelerated(
            #[inline(always)]
            || loop {
                if links.len() > until {
                    return Tracking::OutOfBudget(trail_to(links, furthest.1));
                }
                let depth = waiting.len() - 1;
                let Some((before, layer, arrangement)) = waiting[depth].pop_front() else {
                    if depth == 0 {
                        return Tracking::Blocked(trail_to(links, furthest.1));
                    }
                    waiting.pop();
                    continue;
                };
                let game = Game::new(start, layer, *precision);
                if game.is_won() {
                    return Tracking::Won(trail_to(links, before));
                }
                *positions += 1;
                if depth > furthest.0 {
                    *furthest = (depth, before);
                }
                let mut choice = 0;
                each_step(
                    start,
                    *precision,
                    &game,
                    arrangement,
                    #[inline(always)]
                    |next, Footstep { arrangement, to, .. }| {
                        let is_exit = next.layer != layer;
                        let is_allowed =
                            if is_exit { may_enter(depth, next, arrangement) } else { may_visit(next, arrangement) };
                        if is_allowed && seen.insert(fingerprint(next, arrangement)) {
                            let (depth, reached) =
                                (depth + usize::from(is_exit), (links.len() as u32, next.layer, arrangement));
                            waiting.resize_with(waiting.len().max(depth + 1), Default::default);
                            match to {
                                Spot::On(_) => waiting[depth].push_front(reached),
                                _ => waiting[depth].push_back(reached),
                            }
                            links.push(Link { before, choice });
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
fn each_step<'a>(
    start: &'a Start,
    precision: Precision,
    game: &Game<'a>,
    from: Arrangement,
    mut visit: impl FnMut(&Game<'a>, Footstep),
) {
    let moves = game.moves(from);
    moves.within_layer(
        #[inline(always)]
        |card, to, arrangement| visit(game, Footstep { arrangement, layer: game.layer, card, to }),
    );
    moves.exits(
        #[inline(always)]
        |Exit { card, to, layer, arrangement }| {
            let next = Game::new(start, layer, precision);
            visit(&next, Footstep { arrangement: next.view(arrangement), layer, card, to });
        },
    );
}

impl Trail {
    /// Plays the choices that led to the link `last` again.
    fn retraced(start: &Start, precision: Precision, links: &[Link], last: u32) -> Trail {
        let numbers = std::iter::successors(Some(last), |&number| Some(links[number as usize].before));
        let choices: Vec<u8> =
            numbers.take_while(|&number| number > 0).map(|number| links[number as usize].choice).collect();
        let (game, arrangement) = start.root(precision);
        let mut trail = vec![Footstep { arrangement, layer: game.layer, card: 0, to: Spot::Home }];
        let mut steps = Vec::new();
        for &choice in choices.iter().rev() {
            let Footstep { arrangement, layer, .. } = trail[trail.len() - 1];
            steps.clear();
            each_step(start, precision, &Game::new(start, layer, precision), arrangement, |_, step| steps.push(step));
            trail.push(steps[usize::from(choice)]);
        }
        Trail(trail)
    }

    /// The layer after each exit.
    pub(super) fn corridor(&self) -> Vec<Layer> {
        self.0.windows(2).filter(|pair| pair[0].layer != pair[1].layer).map(|pair| pair[1].layer).collect()
    }

    /// The [`fingerprint`] of each step, in the game of `precision` that the trail was found in.
    pub(super) fn footprints(&self, start: &Start, precision: Precision) -> AHashSet<u64> {
        self.0.iter().map(|step| fingerprint(&Game::new(start, step.layer, precision), step.arrangement)).collect()
    }

    /// The moves of a trail of the real game.
    pub(super) fn plan(&self, start: &Start) -> Vec<Shift> {
        let mut plan = Vec::new();
        let mut layer = start.layer;
        for step in &self.0 {
            if step.card != 0 {
                let to = match step.to {
                    Spot::Home => Target::Home,
                    Spot::Cell => Target::Cell,
                    Spot::Base => Target::EmptyColumn,
                    Spot::On(parent) => Target::On(card_of(parent)),
                };
                plan.push(Shift { card: card_of(step.card), to });
                layer = start.after(layer, step.card, step.to);
            }
            layer = start.settled(layer, |card| plan.push(Shift { card: card_of(card), to: Target::Home }));
        }
        plan
    }
}
