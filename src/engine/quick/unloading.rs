//! The quick search for games such as Baker's Dozen, which build on any suit and have no room at all.
//!
//! No run can move there, so there is little to dig. A card is reached by *unloading* its run: the cards on it go one by
//! one onto other parents. This is a best-first search whose moves unload a card and then take it out of its layer.
//!
//! A move from parent to parent only trades the ranks of two tops. So the ranks of the tops are the same all through a
//! region, and a card can be unloaded just if there is a top of each rank from its column's up to its own. Positions of
//! one layer in which the same cards can leave are taken for one, which keeps the search out of the vast regions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Attempt;
use super::surcharges::Surcharges;
use crate::engine::core::cpu::accelerated;
use crate::engine::core::hash::mix;
use crate::engine::core::layer::Layer;
use crate::engine::core::planes::{
    CLUBS, Cards, card_of, count, each, lowest, next_home, rank_above, rank_below, siblings,
};
use crate::engine::core::position::Position;
use crate::engine::core::start::Start;
use crate::engine::core::table::{Link, NONE_BEFORE, Table};
use crate::engine::plan::{Shift, Target};
use crate::engine::prover::is_deadlocked;
use crate::game::{Board, Build};

/// What each card of these kinds adds to the score of a position. The lowest score is tried first. These
/// figures, the noise and the reshuffles were found by trial.
const STUCK_CARD: i32 = 12;
const HIDDEN_CARD: i32 = 13;
const CARD_ON_PARENT: i32 = 12;
const CARD_AT_HOME: i32 = -11;
/// What each different rank among the tops adds. The more there are, the more cards can be unloaded.
const RANK_ON_TOP: i32 = -18;
/// The most noise that later attempts put on the cost of a stuck card.
const NOISE: u64 = 20;
/// An exit can leave a rank with no top. No run can then be unloaded past that rank, so it matters how the runs lay
/// before. Later attempts therefore also try the exits of a few other positions, each some random moves from the last.
const RESHUFFLES: usize = 4;
const MOVES_A_RESHUFFLE: usize = 8;

/// The buffers of an attempt.
#[derive(Default)]
pub(super) struct Unloading {
    /// The positions that have been queued, each with where the shifts that led to it start and end in the log.
    nodes: Table<Position, Link<[u32; 2]>>,
    queue: BinaryHeap<(Reverse<i32>, u32)>,
    /// The hash of each layer, with the cards that could leave it. A false match loses a position, which this search may do.
    seen: Table<[u64; 2]>,
    log: Vec<Shift>,
    /// The shifts from the node that is being expanded to the position in hand. After a win, the whole plan.
    path: Vec<Shift>,
    random: u64,
}

/// What stays the same during an attempt.
struct Context {
    start: Start,
    surcharges: Surcharges,
    reshuffles: usize,
}

impl Unloading {
    /// Searches about `quota` positions. Attempts differ by their `number`.
    pub(super) fn attempt(&mut self, board: &Board, number: usize, quota: usize) -> Attempt<'_> {
        debug_assert!(board.rules().is_roomless());
        let (surcharges, reshuffles) =
            if number == 0 { (Surcharges::NONE, 0) } else { (Surcharges::noise(number as u64, NOISE), RESHUFFLES) };
        let context = &Context { start: Start::new(board), surcharges, reshuffles };
        self.clear(number as u64);

        let first = context.start.position;
        let mut won = self.arrive(context, first, Layer::of(&context.start, first), NONE_BEFORE);
        while !won
            && self.nodes.len() < quota
            && let Some((_, node)) = self.queue.pop()
        {
            won = accelerated!(self.expand(context, node));
        }
        // Unless the start is deadlocked, other random moves may lead the next attempt further.
        Attempt {
            positions: self.seen.len().max(1) as u64,
            plan: won.then_some(&self.path),
            ran_dry: !won && self.nodes.len() == 0,
        }
    }

    /// The fewest stuck cards in any position of the last attempt.
    pub(super) fn fewest_stuck(&self) -> usize {
        (0..self.nodes.len()).map(|node| count(self.nodes[node].0.fixed())).min().unwrap_or(0)
    }

    fn clear(&mut self, seed: u64) {
        self.nodes.clear_for(0);
        self.queue.clear();
        self.seen.clear_for(0);
        self.log.clear();
        self.path.clear();
        self.random = seed;
    }

    /// Tries the exits of a node, and says whether one wins.
    #[inline(always)]
    fn expand(&mut self, context: &Context, node: u32) -> bool {
        let (mut position, _) = self.nodes[node as usize];
        let layer = Layer::of(&context.start, position);
        self.path.clear();
        for round in 0..=context.reshuffles {
            if round > 0 {
                position = self.reshuffled(&context.start, position, layer);
            }
            let reshuffled = self.path.len();
            for card in each(able_to_leave(position, position.tops(layer.in_sight(&context.start)))) {
                if self.leave(context, position, layer, card, node) {
                    return true;
                }
                self.path.truncate(reshuffled);
            }
        }
        false
    }

    #[inline(always)]
    fn reshuffled(&mut self, start: &Start, mut position: Position, layer: Layer) -> Position {
        for _ in 0..MOVES_A_RESHUFFLE {
            let tops = position.tops(layer.in_sight(start));
            let movable = tops & !layer.stuck & rank_below(ranks(tops));
            if movable != 0 {
                let card = self.any_of(movable);
                position = self.moved_to_any_parent(position, card, tops);
            }
        }
        position
    }

    /// Unloads `card`, and tries each place that takes it out of the layer. Says whether one wins.
    #[inline(always)]
    fn leave(&mut self, context: &Context, mut position: Position, layer: Layer, card: Cards, node: u32) -> bool {
        let start = &context.start;
        for upper in each(position.with_all_on(card) ^ card) {
            position = self.moved_to_any_parent(position, upper, position.tops(layer.in_sight(start)));
        }
        let parents = rank_above(ranks(card & position.fixed())) & position.tops(layer.in_sight(start));
        let home = (card & next_home(layer.home) != 0).then_some(Target::HOME);
        let unloaded = self.path.len();
        for to in each(parents).map(|parent| Target::on(card_of(parent))).chain(home) {
            let shift = Shift::of(card, to);
            self.path.truncate(unloaded);
            self.path.push(shift);
            if self.arrive(context, position.moved(shift), layer.after(start, card, to), node) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn moved_to_any_parent(&mut self, position: Position, card: Cards, tops: Cards) -> Position {
        debug_assert!(card & tops != 0);
        let shift = Shift::of(card, Target::on(card_of(self.any_of(rank_above(ranks(card)) & tops))));
        self.path.push(shift);
        position.moved(shift)
    }

    #[inline(always)]
    fn any_of(&mut self, cards: Cards) -> Cards {
        self.random += 1;
        let choice = (mix(mix(self.random, cards), self.random) as u32 % count(cards) as u32) as usize;
        lowest((0..choice).fold(cards, |rest, _| rest ^ lowest(rest)))
    }

    /// Queues the position that the path leads to from the node `before`, if it is worth that. Says whether it is won.
    #[inline(always)]
    fn arrive(&mut self, context: &Context, position: Position, layer: Layer, before: u32) -> bool {
        let start = &context.start;
        let layer = layer.settled(start, |card| self.path.push(Shift::of(card, Target::HOME)));
        if layer.home == start.deck {
            let stretch = |(_, [first, end]): (Position, [u32; 2])| &self.log[first as usize..end as usize];
            self.path.splice(..0, self.nodes.way_to(before).into_iter().flat_map(stretch).copied());
            return true;
        }
        let position = position.with_at_home(layer.home);
        let tops = position.tops(layer.in_sight(start));
        let key = [mix(layer.home, layer.hidden), able_to_leave(position, tops)];
        if self.seen.insert(key, ()).is_none() && !is_deadlocked(start, layer) {
            self.queue.push((Reverse(score(context, position, layer, tops)), self.nodes.len() as u32));
            let first = self.log.len() as u32;
            self.log.extend(&self.path);
            self.nodes.insert(position, Link { before, how: [first, self.log.len() as u32] });
        }
        false
    }
}

/// All the cards of the same ranks as these.
#[inline(always)]
fn ranks(cards: Cards) -> Cards {
    siblings(Build::AnySuit, cards)
}

/// The cards that can be unloaded, and then go home or leave the card on which they are stuck.
#[inline(always)]
fn able_to_leave(position: Position, tops: Cards) -> Cards {
    let mut unloadable = 0;
    let mut cards = tops;
    while cards != 0 {
        unloadable |= cards;
        cards = position.beneath(cards) & ranks(tops);
    }
    unloadable & (next_home(position.home()) | (position.fixed() & rank_below(ranks(tops))))
}

#[inline(always)]
fn score(Context { start, surcharges, .. }: &Context, position: Position, layer: Layer, tops: Cards) -> i32 {
    let surcharges: i32 = each(position.fixed()).map(|card| surcharges.of(card_of(card))).sum();
    STUCK_CARD * count(position.fixed()) as i32
        + CARD_ON_PARENT * count(layer.loose(start)) as i32
        + CARD_AT_HOME * count(layer.home) as i32
        + HIDDEN_CARD * count(layer.hidden) as i32
        + RANK_ON_TOP * count(ranks(tops) & CLUBS) as i32
        + surcharges
}
