//! Finds the moves of a win that is known or suspected, through the layers that a caller allows.

use ahash::AHashSet;

use super::game::{Arrangement, Game, Spot};
use super::layer::{Layer, Start};
use super::precision::Precision;
use crate::engine::cpu::accelerated;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{Cards, card_of};

/// An arrangement, and the move that reached it.
#[derive(Clone, Copy)]
struct Footstep {
    arrangement: Arrangement,
    layer: Layer,
    before: usize,
    card: Cards,
    to: Spot,
}

/// The bytes that a trail search may hold for each position that it reaches.
pub(super) const BYTES_A_POSITION: usize =
    3 * (size_of::<Footstep>() + size_of::<(Layer, u128)>() + size_of::<usize>());

/// The steps of a win, from the root on.
pub(super) struct Trail(Vec<Footstep>);

/// How a trail search ended.
pub(super) enum Tracking {
    Won(Trail),
    /// No allowed exit leads further than this many layers.
    Blocked(usize),
    /// The budget ran out, with this many layers passed at most.
    OutOfBudget(usize),
}

/// A search of one game, the latest layer first.
#[derive(Clone, Copy)]
pub(super) struct Tracker<'a> {
    pub(super) start: &'a Start,
    pub(super) precision: Precision,
    /// The positions that it may reach.
    pub(super) budget: usize,
}

impl Tracker<'_> {
    /// Searches, and adds the work to `positions`. `may_enter` is asked about each exit, with its number
    /// along the way, and `may_visit` about each arrangement that is reached within a layer.
    pub(super) fn track(
        self,
        positions: &mut u64,
        may_enter: impl Fn(usize, &Game, Arrangement) -> bool,
        may_visit: impl Fn(&Game, Arrangement) -> bool,
    ) -> Tracking {
        let Tracker { start, precision, budget } = self;
        let (game, arrangement) = start.root(precision);
        let mut steps = vec![Footstep { arrangement, layer: game.layer, before: 0, card: 0, to: Spot::Home }];
        let mut seen = AHashSet::from_iter([(game.layer, game.key(arrangement))]);
        // For each number of exits taken, the steps that wait, oldest first, but tidying before all else.
        let mut waiting = vec![std::collections::VecDeque::from([0])];
        let mut furthest = 0;
        accelerated(
            #[inline(always)]
            || loop {
                let depth = waiting.len() - 1;
                let Some(before) = waiting[depth].pop_front() else {
                    if depth == 0 {
                        return Tracking::Blocked(furthest);
                    }
                    waiting.pop();
                    continue;
                };
                let Footstep { arrangement, layer, .. } = steps[before];
                let game = Game::new(start, layer, precision);
                if game.is_won() {
                    return Tracking::Won(Trail::ending_at(&steps, before));
                }
                if steps.len() > budget {
                    return Tracking::OutOfBudget(furthest);
                }
                *positions += 1;
                furthest = furthest.max(depth);
                let mut reach = |depth: usize, game: &Game, card, to, arrangement| {
                    if seen.insert((game.layer, game.key(arrangement))) {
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
                    let next = Game::new(start, exit.layer, precision);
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

    /// The layer and key of each step, in the game of `precision` that the trail was found in.
    pub(super) fn footprints(&self, start: &Start, precision: Precision) -> AHashSet<(Layer, u128)> {
        self.0.iter().map(|step| (step.layer, Game::new(start, step.layer, precision).key(step.arrangement))).collect()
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
