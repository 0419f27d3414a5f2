//! A position as the referee sees it: by what each card lies on.
//!
//! A batch replays a hundred moves for each deal, and no processor can predict where a card goes. In this form a move
//! takes a few reads and writes, and no branch on the kind of its piles.

use std::hint::select_unpredictable;

use crate::game::card::DECK_SIZE;
use crate::game::pile::Pile;
use crate::game::rules::MAX_COLUMNS;
use crate::game::support::Support;
use crate::game::{Card, Rules, Suit};

/// The four aces, and the thirteen clubs, in a set with a [bit](Card::bit) for each card.
const ACES: u64 = 0xf;
const CLUBS: u64 = 0x1111_1111_1111_1111;

#[derive(Clone, Copy)]
pub(crate) struct Tableau {
    pub(super) rules: Rules,
    /// By support, the pile that it is in. For the three that are no card, that is the first pile of their kind.
    piles: [Pile; Support::SLOTS],
    /// By card.
    beneath: [Support; Support::SLOTS],
    /// By pile, what the next card would lie on.
    ends: [Support; Pile::SLOTS],
    /// A bit for each pile that the rules have, set if it is empty. Home counts as empty.
    empty: u32,
    /// The next card of each foundation. That of a full one is beyond the deck.
    due: u64,
    /// The cards that have come back from home, and not moved since. KPat does not send those home by itself.
    taken_back: u64,
}

impl Tableau {
    /// It has no cards yet.
    #[inline]
    pub(super) fn bare(rules: Rules) -> Tableau {
        const ENDS: [Support; Pile::SLOTS] = {
            let mut ends = [Support::HOME; Pile::SLOTS];
            let mut pile = 0;
            while pile < Pile::HOME.index() {
                ends[pile] = if pile < MAX_COLUMNS { Support::EMPTY_COLUMN } else { Support::CELL };
                pile += 1;
            }
            ends
        };
        let mut piles = [Pile::HOME; Support::SLOTS];
        piles[Support::CELL.index()] = Pile::first_of(Pile::CELLS);
        piles[Support::EMPTY_COLUMN.index()] = Pile::first_of(Pile::COLUMNS);
        let beneath = [Support::HOME; Support::SLOTS];
        Tableau { rules, piles, beneath, ends: ENDS, empty: Pile::all_of(rules), due: ACES, taken_back: 0 }
    }

    /// The same under other rules, which must have all its piles that are not empty.
    pub(super) fn under(&self, rules: Rules) -> Tableau {
        let filled = Pile::all_of(self.rules) & !self.empty;
        Tableau { rules, empty: Pile::all_of(rules) & !filled, ..*self }
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    pub(crate) fn pile_of(&self, card: Card) -> Pile {
        self.piles[Support::on(card).index()]
    }

    #[inline(always)]
    pub(crate) fn beneath(&self, card: Card) -> Support {
        self.beneath[Support::on(card).index()]
    }

    #[inline(always)]
    pub(crate) fn end_of(&self, pile: Pile) -> Support {
        self.ends[pile.index()]
    }

    /// The pile of a card if nothing lies on it, or the first empty pile of a kind.
    #[inline(always)]
    pub(crate) fn pile_ending_in(&self, end: Support) -> Option<Pile> {
        let first = self.piles[end.index()];
        let pile = select_unpredictable(end.is_card(), first, Pile::first_of(self.empty & u32::MAX << first.index()));
        (self.end_of(pile) == end).then_some(pile)
    }

    /// The cards of a column from its end back to `head`, which comes last.
    #[inline(always)]
    pub(crate) fn back_to(&self, head: Card) -> impl Iterator<Item = Card> {
        let next = move |&card: &Card| self.beneath(card).parent().filter(|_| card != head);
        std::iter::successors(self.end_of(self.pile_of(head)).parent(), next)
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self, pile: Pile) -> bool {
        self.empty >> pile.index() & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn free_cells(&self) -> usize {
        (self.empty & Pile::CELLS).count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn empty_columns(&self) -> usize {
        (self.empty & Pile::COLUMNS).count_ones() as usize
    }

    #[inline(always)]
    pub(super) fn due(&self) -> u64 {
        self.due
    }

    /// The highest rank of `suit` that is home, 0 for none.
    #[inline(always)]
    pub(super) fn foundation(&self, suit: Suit) -> u8 {
        (self.due & CLUBS << suit as u8).trailing_zeros() as u8 / 4
    }

    #[inline(always)]
    pub(crate) fn is_won(&self) -> bool {
        self.due == ACES << (4 * self.rules.top_rank())
    }

    #[inline(always)]
    pub(super) fn taken_back(&self) -> u64 {
        self.taken_back
    }

    /// Adds a card without asking the rules. The cards of a suit must go home in their order.
    #[inline(always)]
    pub(super) fn put(&mut self, card: Card, pile: Pile) {
        self.land(card, card, pile);
    }

    #[inline(always)]
    pub(super) fn fill_column(&mut self, column: Pile, cards: &[Card]) {
        let mut end = Support::EMPTY_COLUMN;
        for card in cards.iter().copied().map(Support::on) {
            self.piles[card.index()] = column;
            self.beneath[card.index()] = std::mem::replace(&mut end, card);
        }
        self.ends[column.index()] = end;
        self.empty &= !(u32::from(end.is_card()) << column.index());
    }

    /// Carries out a move that the referee has allowed: `head` goes to a pile, with the cards that lie on it.
    #[inline(always)]
    pub(crate) fn transfer(&mut self, head: Card, to: Pile) {
        let (from, uncovered) = (self.pile_of(head), self.beneath(head));
        let last = Card::from_index(self.end_of(from).index());
        let mut card = last;
        while card != head {
            self.piles[Support::on(card).index()] = to;
            self.taken_back &= !card.bit();
            card = Card::from_index(self.beneath(card).index());
        }
        self.taken_back &= !head.bit();
        self.ends[from.index()] = uncovered;
        self.empty |= u32::from(!uncovered.is_card()) << from.index();
        self.land(head, last, to);
    }

    /// The same for the last card of a foundation.
    pub(super) fn take_back(&mut self, card: Card, to: Pile) {
        self.due ^= with_next(card);
        self.taken_back |= card.bit();
        self.put(card, to);
    }

    #[inline(always)]
    fn land(&mut self, head: Card, last: Card, to: Pile) {
        debug_assert!(head.index() < DECK_SIZE && (to != Pile::HOME || self.due & head.bit() != 0));
        let is_home = to == Pile::HOME;
        self.piles[Support::on(head).index()] = to;
        self.beneath[Support::on(head).index()] = self.end_of(to);
        self.ends[to.index()] = select_unpredictable(is_home, Support::HOME, Support::on(last));
        self.empty &= !(u32::from(!is_home) << to.index());
        self.due ^= select_unpredictable(is_home, with_next(head), 0);
    }
}

/// A card and the next of its suit.
#[inline(always)]
fn with_next(card: Card) -> u64 {
    card.bit() | card.bit() << 4
}
