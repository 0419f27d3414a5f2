//! A lower bound on the *detours* that a position needs: its moves other than home.
//!
//! Every card goes home once, so only detours make one solution longer than another. The bound is
//! the fewest detours of an easier game, in which a card that has moved once is out of the way for
//! good. A *unit* is what one move can take: a run, or a card if one card moves at a time. Its first
//! detour takes all of it away. A real detour is the first of at most one unit, because cards of
//! two units form a run only after one of them has moved; so real solutions have no fewer detours.
//!
//! A unit that lies above a lower card of one of its suits is *forced*: it must make a detour, and
//! counts one. Of the other cards, those that lie on a stuck card's footing as they did at the start
//! are *fixed*, and the rest are taken to be out of the way already. For the fixed cards the easier
//! game is solved exactly, which finds the deadlocks through two, three and four suits. Many
//! positions have the same fixed cards, so the answers are kept.

use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicU64, Ordering};

use super::position::Start;
use crate::board::Board;
use crate::card::DECK_SIZE;
use crate::engine::piles::SLOTS;
use crate::engine::planes::{CLUBS, Cards, bit, count, lowest, lowest_index, set_of};
use crate::engine::quick::mix;
use crate::rules::Count;

const ANSWERS: usize = 1 << 17;

/// What the bound knows of some columns: their fixed cards, and above those the count of their forced
/// units. Columns share no card, so adding and subtracting these words works on both parts at once.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Burden(u64);

impl Add for Burden {
    type Output = Burden;

    #[inline(always)]
    fn add(self, other: Burden) -> Burden {
        Burden(self.0 + other.0)
    }
}

impl Sub for Burden {
    type Output = Burden;

    #[inline(always)]
    fn sub(self, other: Burden) -> Burden {
        Burden(self.0 - other.0)
    }
}

const ALL_CARDS: Cards = (1 << DECK_SIZE) - 1;

pub(super) struct Bound {
    runs_are_units: bool,
    /// For each card, the cards above it at the start.
    above: [Cards; SLOTS],
    /// For each card, its unit at the start.
    units: [Cards; SLOTS],
    /// The highest card of each unit, which is the last to leave.
    heads: Cards,
    /// A set of fixed cards, and above it the answer. A slot may be overwritten, but never misleads.
    answers: Box<[AtomicU64]>,
}

impl Bound {
    pub(super) const BYTES: usize = ANSWERS * size_of::<AtomicU64>();

    pub(super) fn new(board: &Board) -> Bound {
        let rules = board.rules();
        let runs_are_units = rules.count() == Count::Moves;
        let (mut above, mut units, mut heads) = ([0; SLOTS], [0; SLOTS], 0);
        for cards in board.columns() {
            for (depth, card) in cards.iter().enumerate() {
                above[card.index()] = set_of(&cards[depth + 1..]);
            }
            for unit in cards.chunk_by(|&parent, &card| runs_are_units && rules.builds_on(card, parent)) {
                unit.iter().for_each(|card| units[card.index()] = set_of(unit));
                heads |= bit(unit[0]);
            }
        }
        Bound { runs_are_units, above, units, heads, answers: (0..ANSWERS).map(|_| AtomicU64::new(0)).collect() }
    }

    /// The burden of a column with this run on top.
    #[inline(always)]
    pub(super) fn burden(&self, start: &Start, run: Cards, stuck: Cards) -> Burden {
        let footing = start.footing(run & stuck);
        let (in_place, blocking) = (run & footing.own_run, run & footing.blockers);
        let (fixed, forced) = match (self.runs_are_units, blocking != 0) {
            (true, true) => (0, 1),
            (true, false) => (in_place, 0),
            (false, _) => (in_place & !blocking, count(blocking)),
        };
        Burden(footing.buried | fixed | (forced as u64) << DECK_SIZE)
    }

    /// The bound, for the burden of all columns.
    #[inline(always)]
    pub(super) fn detours(&self, burden: Burden) -> usize {
        (burden.0 >> DECK_SIZE) as usize + self.fewest(burden.0 & ALL_CARDS)
    }

    #[inline(always)]
    fn fewest(&self, fixed: Cards) -> usize {
        let slot = &self.answers[mix(fixed, 0) as usize % ANSWERS];
        let answer = slot.load(Ordering::Relaxed);
        if answer & ALL_CARDS == fixed {
            return (answer >> DECK_SIZE) as usize;
        }
        let detours = self.solve(fixed);
        slot.store(fixed | (detours as u64) << DECK_SIZE, Ordering::Relaxed);
        detours
    }

    /// Sending a card home never hurts in the easier game. When none can go, one of the four next
    /// cards must be dug out, and nothing is gained by clearing more than lies on it.
    #[inline(never)]
    fn solve(&self, fixed: Cards) -> usize {
        let next_cards = |cards: Cards| [0, 1, 2, 3].map(|suit| lowest(cards & CLUBS << suit));
        let on_top_of = |card: Cards, cards: Cards| self.above[lowest_index(card)] & cards;
        let mut left = fixed;
        loop {
            let leaving: Cards = next_cards(left).into_iter().filter(|&card| on_top_of(card, left) == 0).sum();
            if leaving == 0 {
                break;
            }
            left ^= leaving;
        }
        if left != fixed {
            return self.fewest(left);
        }
        let dig = |card: Cards| {
            let (cover, unit) = (on_top_of(card, fixed), self.units[lowest_index(card)]);
            let cleared = if cover & unit == 0 { cover } else { cover | unit & fixed };
            count(cleared & self.heads) + self.fewest(fixed & !(cleared | card))
        };
        next_cards(fixed).into_iter().filter(|&card| card != 0).map(dig).min().unwrap_or(0)
    }
}
