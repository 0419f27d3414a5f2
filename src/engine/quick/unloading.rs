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
use std::ops::Range;

use ahash::AHashSet;

use super::Attempt;
use super::piles::{Piles, StoredPiles};
use super::play::{Route, Setting, put, put_on_column};
use super::surcharges::Surcharges;
use super::tidy::SAFELY;
use crate::engine::core::cpu::accelerated;
use crate::engine::core::hash::mix;
use crate::engine::core::planes::{CLUBS, Cards, card_of, count, each, lowest, next_home, rank_below, siblings};
use crate::engine::core::start::Start;
use crate::engine::plan::Shift;
use crate::engine::prover::is_deadlocked;
use crate::game::rules::MAX_COLUMNS;
use crate::game::{Board, Build};

/// What each card of these kinds adds to the score of a position. The lowest score is tried first.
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

type Position = Piles<MAX_COLUMNS>;

/// Nodes are kept small, because a thread has only 2 MiB for the buffers that no memory limit counts.
struct Node {
    piles: StoredPiles<MAX_COLUMNS>,
    /// The node that this one was reached from, and the shifts in the log that led here.
    before: u32,
    shifts: Range<u32>,
}

/// The buffers of an attempt.
#[derive(Default)]
pub(super) struct Unloading {
    nodes: Vec<Node>,
    queue: BinaryHeap<(Reverse<i32>, u32)>,
    seen: AHashSet<u64>,
    log: Vec<Shift>,
    /// The shifts from the node that is being expanded to the position in hand. After a win, the whole plan.
    path: Vec<Shift>,
    random: u64,
}

/// What stays the same during an attempt.
struct Context<'a> {
    setting: Setting<'a, MAX_COLUMNS>,
    start: Start,
    first: Position,
    surcharges: Surcharges,
}

impl Unloading {
    /// Searches about `quota` positions. Attempts differ by their `number`.
    pub(super) fn attempt(&mut self, board: &Board, number: usize, quota: usize) -> Attempt<'_> {
        let (layout, piles) = Position::pack(board);
        let surcharges = if number == 0 { Surcharges::NONE } else { Surcharges::noise(number as u64, NOISE) };
        let context = Context {
            setting: Setting::new(board.rules(), &layout),
            start: Start::new(board),
            first: piles,
            surcharges,
        };
        self.clear(number as u64);

        let mut won = self.arrive(&context, piles, 0);
        while !won
            && self.nodes.len() < quota
            && let Some((_, node)) = self.queue.pop()
        {
            let reshuffles = if number == 0 { 0 } else { RESHUFFLES };
            won = accelerated(
                #[inline(always)]
                || self.expand(&context, node as usize, reshuffles),
            );
        }
        // Unless the start is deadlocked, other random moves may lead the next attempt further.
        Attempt {
            positions: self.seen.len().max(1) as u64,
            plan: won.then_some(&self.path),
            ran_dry: !won && self.nodes.is_empty(),
        }
    }

    fn clear(&mut self, seed: u64) {
        self.nodes.clear();
        self.queue.clear();
        self.seen.clear();
        self.log.clear();
        self.path.clear();
        self.random = seed;
    }

    /// Tries the exits of a node, and says whether one wins.
    #[inline(always)]
    fn expand(&mut self, context: &Context, node: usize, reshuffles: usize) -> bool {
        let mut piles = self.nodes[node].piles.restored(&context.first);
        self.path.clear();
        for round in 0..=reshuffles {
            if round > 0 {
                self.reshuffle(&context.setting, &mut piles);
            }
            let reshuffled = self.path.len();
            for card in each(able_to_leave(&piles)) {
                if self.leave(context, piles, card, node) {
                    return true;
                }
                self.path.truncate(reshuffled);
            }
        }
        false
    }

    #[inline(always)]
    fn reshuffle(&mut self, setting: &Setting<MAX_COLUMNS>, piles: &mut Position) {
        for _ in 0..MOVES_A_RESHUFFLE {
            let movable = piles.tops & !piles.heads & setting.children(piles.tops);
            if movable != 0 {
                let card = self.any_of(movable);
                self.move_to_any_parent(setting, piles, card);
            }
        }
    }

    /// Unloads `card`, and tries each place that takes it out of the layer. Says whether one wins.
    #[inline(always)]
    fn leave(&mut self, context: &Context, mut piles: Position, card: Cards, node: usize) -> bool {
        let setting = &context.setting;
        let column = piles.column_within(card);
        for upper in each(piles.runs[column] & (card - 1)) {
            self.move_to_any_parent(setting, &mut piles, upper);
        }
        let parents = if card & piles.stuck == 0 { 0 } else { setting.parents(card) & piles.tops };
        let goes_home = card & next_home(piles.home) != 0;
        piles.lift(setting.layout, column, card);

        let unloaded = self.path.len();
        // A column, or none for home.
        for to in each(parents).map(|parent| Some(piles.column_of(parent))).chain(goes_home.then_some(None)) {
            let mut next = piles;
            self.path.truncate(unloaded);
            put(&mut next, to, card, card, &mut self.path);
            if self.arrive(context, next, node) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn move_to_any_parent(&mut self, setting: &Setting<MAX_COLUMNS>, piles: &mut Position, top: Cards) {
        let to = piles.column_of(self.any_of(setting.parents(top) & piles.tops));
        piles.lift(setting.layout, piles.column_of(top), top);
        put_on_column(piles, to, top, &mut self.path);
    }

    #[inline(always)]
    fn any_of(&mut self, cards: Cards) -> Cards {
        self.random += 1;
        let choice = (mix(mix(self.random, cards), self.random) as u32 % count(cards) as u32) as usize;
        lowest((0..choice).fold(cards, |rest, _| rest ^ lowest(rest)))
    }

    /// Queues the position that the path leads to from the node `before`, if it is worth that. Says whether it is won.
    #[inline(always)]
    fn arrive(&mut self, context: &Context, mut piles: Position, before: usize) -> bool {
        let mut unused_route = Route::NONE;
        if context.setting.tidy::<SAFELY>(&mut piles, &mut unused_route, &mut self.path) {
            self.complete_path(before);
            return true;
        }
        let is_new = self.seen.insert(mix(mix(piles.home, piles.hidden), able_to_leave(&piles)));
        if is_new && !is_deadlocked(&context.start, piles.heads, piles.hidden, piles.home) {
            self.queue.push((Reverse(score(context, &piles)), self.nodes.len() as u32));
            let shifts = self.log.len() as u32..(self.log.len() + self.path.len()) as u32;
            self.log.extend(&self.path);
            self.nodes.push(Node { piles: StoredPiles::new(&piles), before: before as u32, shifts });
        }
        false
    }

    /// Puts the shifts that lead from the start to a node before the path.
    fn complete_path(&mut self, mut node: usize) {
        // There is no node if tidying has won the start.
        while let Some(Node { before, shifts, .. }) = self.nodes.get(node) {
            self.path.splice(..0, self.log[shifts.start as usize..shifts.end as usize].iter().copied());
            if node == 0 {
                break;
            }
            node = *before as usize;
        }
    }
}

/// The cards that can be unloaded, and then go home or leave the place where they are stuck.
#[inline(always)]
fn able_to_leave(piles: &Position) -> Cards {
    let ranks_of_tops = siblings(Build::AnySuit, piles.tops);
    let unloadable = piles.runs.iter().filter(|&&run| run != 0).fold(0, |unloadable, &run| {
        let first_missing_rank = lowest(!ranks_of_tops & !(lowest(run) - 1));
        unloadable | (run & (first_missing_rank - 1))
    });
    unloadable & (next_home(piles.home) | (piles.stuck & rank_below(ranks_of_tops)))
}

#[inline(always)]
fn score(context: &Context, piles: &Position) -> i32 {
    let on_parents = context.setting.deck() & !(piles.home | piles.hidden | piles.heads);
    let ranks_on_top = siblings(Build::AnySuit, piles.tops) & CLUBS;
    let surcharges: i32 = each(piles.stuck).map(|card| context.surcharges.of(card_of(card))).sum();
    STUCK_CARD * count(piles.stuck) as i32
        + CARD_ON_PARENT * count(on_parents) as i32
        + CARD_AT_HOME * count(piles.home) as i32
        + HIDDEN_CARD * count(piles.hidden) as i32
        + RANK_ON_TOP * count(ranks_on_top) as i32
        + surcharges
}
