//! Finds the moves of a win that is known or suspected, through the layers that a caller allows.

use std::collections::VecDeque;

use ahash::AHashSet;

use super::game::{Arrangement, Game, Spot};
use super::layer::{Layer, Start};
use super::precision::Precision;
use crate::engine::cpu::accelerated;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{Cards, card_of};
use crate::engine::quick::mix;

/// An arrangement, and the move that reached it.
#[derive(Clone, Copy)]
struct Footstep {
    arrangement: Arrangement,
    layer: Layer,
    before: usize,
    card: Cards,
    to: Spot,
}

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
    steps: Vec<Footstep>,
    /// A false match only loses a step: nothing is proved from this search.
    seen: AHashSet<u64>,
    /// For each number of exits taken, the steps that wait, oldest first, but tidying before all else.
    waiting: Vec<VecDeque<usize>>,
    /// The most exits taken so far, and the first step that came so far.
    furthest: (usize, usize),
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
            steps: vec![Footstep { arrangement, layer: game.layer, before: 0, card: 0, to: Spot::Home }],
            seen: AHashSet::from_iter([fingerprint(&game, arrangement)]),
            waiting: vec![VecDeque::from([0])],
            furthest: (0, 0),
        }
    }

    /// The most that it holds after a turn of `budget`, with room for its lists to double.
    pub(super) fn bytes_after(&self, budget: usize) -> usize {
        3 * (self.steps.len() + budget) * (size_of::<Footstep>() + size_of::<u64>() + size_of::<usize>())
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
        let Tracker { precision, steps, seen, waiting, furthest } = self;
        let until = steps.len() + budget;
        accelerated(
            #[inline(always)]
            || loop {
                if steps.len() > until {
                    return Tracking::OutOfBudget(Trail::ending_at(steps, furthest.1));
                }
                let depth = waiting.len() - 1;
                let Some(before) = waiting[depth].pop_front() else {
                    if depth == 0 {
                        return Tracking::Blocked(Trail::ending_at(steps, furthest.1));
                    }
                    waiting.pop();
                    continue;
                };
                let Footstep { arrangement, layer, .. } = steps[before];
                let game = Game::new(start, layer, *precision);
                if game.is_won() {
                    return Tracking::Won(Trail::ending_at(steps, before));
                }
                *positions += 1;
                if depth > furthest.0 {
                    *furthest = (depth, before);
                }
                let mut reach = |depth: usize, game: &Game, card, to, arrangement| {
                    if seen.insert(fingerprint(game, arrangement)) {
                        waiting.resize_with(waiting.len().max(depth + 1), Default::default);
                        match to {
                            Spot::On(_) => waiting[depth].push_front(steps.len()),
                            _ => waiting[depth].push_back(steps.len()),
                        }
                        steps.push(Footstep { arrangement, layer: game.layer, before, card, to });
                    }
                };
                let moves = game.moves(arrangement);
                moves.within_layer(|card, to, next| {
                    if may_visit(&game, next) {
                        reach(depth, &game, card, to, next);
                    }
                });
                moves.exits(|exit| {
                    let next = Game::new(start, exit.layer, *precision);
                    let arrangement = next.view(exit.arrangement);
                    if may_enter(depth, &next, arrangement) {
                        reach(depth + 1, &next, exit.card, exit.to, arrangement);
                    }
                });
            },
        )
    }
}

impl Trail {
    fn ending_at(steps: &[Footstep], last: usize) -> Trail {
        let places = std::iter::successors(Some(last), |&place| (place > 0).then(|| steps[place].before));
        let mut trail: Vec<Footstep> = places.map(|place| steps[place]).collect();
        trail.reverse();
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
