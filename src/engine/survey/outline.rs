//! A position of a game in suit, told by the cards that lie on no parent.
//!
//! In suit a card has one parent and one child. So sending a card home never loses a win, since its child is home. Nor
//! does *unloading* a card from a cell onto its parent, since that can be undone. Once no such move is left, all else
//! follows from the stuck cards and the bases. A card is home unless it, or a lower card of its suit, is hidden. Any
//! other card in sight lies on its parent if that is in sight in a column, and is in a cell if not.

use crate::engine::core::hash::mix;
use crate::engine::core::planes::{CLUBS, Cards, each, highest_index, lowest, lowest_index, rank_above};
use crate::engine::core::start::Start;
use crate::engine::core::table::Key;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Outline {
    pub(super) stuck: Cards,
    pub(super) bases: Cards,
    /// The cards beneath the stuck ones.
    pub(super) hidden: Cards,
}

impl Key for Outline {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(self.stuck, self.bases)
    }
}

/// What follows from a settled outline.
pub(super) struct Sight {
    /// The cards that are not home, and the lowest of those in each suit.
    pub(super) left: Cards,
    pub(super) next: Cards,
    /// The cards of the runs on top of the columns, and the heads of those runs.
    pub(super) in_runs: Cards,
    pub(super) heads: Cards,
    pub(super) cells: Cards,
}

/// Shifts by one, two, four and eight ranks. One after the other, they carry a card through its whole suit.
const DOUBLINGS: [u32; 4] = [4, 8, 16, 32];

impl Outline {
    /// The outline of the start, which is not yet settled.
    pub(super) fn of(start: &Start) -> Outline {
        let stuck = start.position.fixed();
        let hidden = each(stuck).fold(0, |hidden, card| hidden | start.buried[card]);
        Outline { stuck, bases: start.position.bases(), hidden }
    }

    #[inline(always)]
    pub(super) fn heads(self) -> Cards {
        (self.stuck | self.bases) & !self.hidden
    }

    /// The hidden cards and the higher cards of their suits, with some bits beyond the deck.
    #[inline(always)]
    fn held_back(self) -> Cards {
        DOUBLINGS.into_iter().fold(self.hidden, |cards, shift| cards | cards << shift)
    }

    /// The outline after a card in sight has left its place.
    #[inline(always)]
    pub(super) fn without(self, start: &Start, card: Cards) -> Outline {
        let uncovered = start.run_beneath[card & self.stuck];
        Outline { stuck: self.stuck & !card, bases: self.bases & !card, hidden: self.hidden & !uncovered }
    }

    #[inline(always)]
    pub(super) fn with_base(self, start: &Start, card: Cards) -> Outline {
        Outline { bases: self.bases | card, ..self.without(start, card) }
    }

    /// The outline after every card that can has gone home.
    #[inline(always)]
    pub(super) fn settled(mut self, start: &Start) -> Outline {
        while let head @ 1.. = lowest(self.heads() & !self.held_back()) {
            self = self.without(start, head);
        }
        self
    }

    #[inline(always)]
    pub(super) fn sight(self, start: &Start) -> Sight {
        let left = self.held_back() & start.deck;
        let in_sight = left & !self.hidden;
        let mut in_runs = self.heads();
        // The cards that are in sight together with all up to so many ranks above them.
        let mut unbroken = in_sight;
        for shift in DOUBLINGS {
            in_runs |= unbroken & in_runs >> shift;
            unbroken &= unbroken >> shift;
        }
        Sight { left, next: left & !rank_above(left), in_runs, heads: self.heads(), cells: in_sight & !in_runs }
    }
}

impl Sight {
    /// The cards in sight that lie on their parents.
    #[inline(always)]
    pub(super) fn on_parents(&self) -> Cards {
        self.in_runs & !self.heads
    }
}

/// A head, and those of the cards `on_parents` that lie on it.
#[inline(always)]
pub(super) fn run_of(head: Cards, on_parents: Cards) -> Cards {
    let lower_of_suit = (CLUBS << (lowest_index(head) % 4)) & (head - 1);
    let first_elsewhere = highest_index(lower_of_suit & !on_parents);
    head | (lower_of_suit & on_parents) >> first_elsewhere << first_elsewhere
}
