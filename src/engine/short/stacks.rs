//! The moves of the [bound](super::bound)'s relaxation, whose positions are just the cards left in columns.

use crate::engine::core::planes::{ByCard, CLUBS, Cards, count, each, highest, lowest};
use crate::engine::core::start::Start;

/// How some cards lie in columns.
pub(super) struct Stacks {
    /// For each card, the cards above it.
    above: ByCard,
    /// For each card, its unit.
    units: ByCard,
    /// The highest card of each unit, which is the last to leave.
    pub(super) heads: Cards,
    /// Of each unit that lies above a lower card of one of its suits, the last such card to leave.
    last_blockers: Cards,
}

/// One way to go on: the units on a next card make their detours, and that card goes home.
#[derive(Clone, Copy)]
pub(super) struct Clearing {
    /// The heads of those units.
    pub(super) heads: Cards,
    pub(super) left: Cards,
}

impl Clearing {
    #[inline(always)]
    pub(super) fn detours(self) -> usize {
        count(self.heads)
    }
}

/// The lowest of each suit, which is the next to go home: any lower card is home or out of the way.
#[inline(always)]
fn next_cards(cards: Cards) -> [Cards; 4] {
    [0, 1, 2, 3].map(|suit| lowest(cards & CLUBS << suit))
}

impl Stacks {
    pub(super) fn new(start: &Start, runs_are_units: bool) -> Stacks {
        let mut stacks = Stacks { above: start.above, units: ByCard::EMPTY, heads: 0, last_blockers: 0 };
        for card in each(start.in_columns()) {
            let unit = if runs_are_units { start.run[card] } else { card };
            stacks.units[card] = unit;
            stacks.heads |= highest(unit);
            stacks.last_blockers |= highest(unit & start.blockers[card]);
        }
        stacks
    }

    /// The units among these cards that lay above a lower card of one of their suits at the start, and still do.
    #[inline(always)]
    pub(super) fn forced_detours(&self, cards: Cards) -> usize {
        count(cards & self.last_blockers)
    }

    /// The heads of those units.
    #[inline(always)]
    pub(super) fn forced_heads(&self, cards: Cards) -> Cards {
        let blockers = cards & self.last_blockers;
        (blockers | self.units_of(blockers & !self.heads)) & self.heads
    }

    /// The whole units that these cards belong to.
    #[inline(always)]
    pub(super) fn units_of(&self, cards: Cards) -> Cards {
        each(cards).fold(0, |units, card| units | self.units[card])
    }

    /// What is left once every card that can has gone home, which never hurts in the relaxation.
    #[inline(always)]
    pub(super) fn after_free_moves(&self, mut cards: Cards) -> Cards {
        loop {
            let if_free = |card| if self.above[card] & cards == 0 { card } else { 0 };
            match next_cards(cards).map(if_free).into_iter().sum() {
                0 => return cards,
                leaving => cards ^= leaving,
            }
        }
    }

    /// A clearing that takes only forced units. They must move anyway, so no other is better. Taking it at once saves a
    /// beam 6% of its instructions.
    #[inline(always)]
    pub(super) fn forced_clearing(&self, cards: Cards) -> Option<Clearing> {
        let forced = self.forced_detours(cards);
        self.clearings(cards).find(|clearing| clearing.detours() + self.forced_detours(clearing.left) == forced)
    }

    /// One of the four next cards must be uncovered, and nothing is gained by clearing away more than lies on it.
    #[inline(always)]
    pub(super) fn clearings(&self, cards: Cards) -> impl Iterator<Item = Clearing> {
        next_cards(cards).into_iter().filter(|&card| card != 0).map(move |card| {
            let cover = self.above[card] & cards;
            let unit = self.units[card] & cards;
            // If part of the card's own unit lies on it, one detour takes the whole unit away.
            let cleared = if cover & unit == 0 { cover } else { cover | unit };
            Clearing { heads: cleared & self.heads, left: cards & !(cleared | card) }
        })
    }
}
