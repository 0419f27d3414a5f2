//! The moves of the [bound](super::bound)'s relaxation, whose positions are just the cards left in columns.

use crate::engine::planes::{CLUBS, Cards, SLOTS, bit, count, each, lowest, lowest_index, lying_above, set_of};
use crate::engine::start;
use crate::game::Board;

/// How some cards lie in columns.
pub(super) struct Stacks {
    /// For each card, the cards above it.
    above: [Cards; SLOTS],
    /// For each card, its unit.
    units: [Cards; SLOTS],
    /// The highest card of each unit, which is the last to leave.
    heads: Cards,
}

/// The lowest of each suit, which is the next to go home: any lower card is home or out of the way.
#[inline(always)]
fn next_cards(cards: Cards) -> [Cards; 4] {
    [0, 1, 2, 3].map(|suit| lowest(cards & CLUBS << suit))
}

impl Stacks {
    pub(super) fn new(board: &Board, runs_are_units: bool) -> Stacks {
        let mut stacks = Stacks { above: [0; SLOTS], units: [0; SLOTS], heads: 0 };
        for cards in board.columns() {
            for (depth, card) in cards.iter().enumerate() {
                stacks.above[card.index()] = set_of(&cards[depth + 1..]);
            }
            for run in start::runs(board.rules().build(), cards) {
                for card in each(run.cards) {
                    stacks.units[lowest_index(card)] = if runs_are_units { run.cards } else { card };
                }
                stacks.heads |= if runs_are_units { bit(run.head) } else { run.cards };
            }
        }
        stacks
    }

    /// The same with only these cards in the way of others.
    #[inline(always)]
    pub(super) fn only(&self, cards: Cards) -> Stacks {
        let keep = |sets: [Cards; SLOTS]| sets.map(|set| set & cards);
        Stacks { above: keep(self.above), units: keep(self.units), heads: self.heads & cards }
    }

    /// Lays a run on the cards `beneath`, each of its cards as a unit.
    #[inline(always)]
    pub(super) fn lay(&mut self, run: Cards, beneath: Cards) {
        each(beneath).for_each(|card| self.above[lowest_index(card)] |= run);
        for card in each(run) {
            self.above[lowest_index(card)] = lying_above(run, card);
            self.units[lowest_index(card)] = card;
        }
        self.heads |= run;
    }

    /// What is left once every card that can has gone home, which never hurts in the relaxation.
    #[inline(always)]
    pub(super) fn after_free_moves(&self, mut cards: Cards) -> Cards {
        loop {
            let if_free = |card| if self.above[lowest_index(card)] & cards == 0 { card } else { 0 };
            match next_cards(cards).map(if_free).into_iter().sum() {
                0 => return cards,
                leaving => cards ^= leaving,
            }
        }
    }

    /// The detours and the cards left for each way to go on. One of the four next cards must be uncovered,
    /// and nothing is gained by clearing away more than lies on it.
    #[inline(always)]
    pub(super) fn clearings(&self, cards: Cards) -> impl Iterator<Item = (usize, Cards)> {
        next_cards(cards).into_iter().filter(|&card| card != 0).map(move |card| {
            let cover = self.above[lowest_index(card)] & cards;
            let unit = self.units[lowest_index(card)] & cards;
            // If part of the card's own unit lies on it, one detour takes the whole unit away.
            let cleared = if cover & unit == 0 { cover } else { cover | unit };
            (count(cleared & self.heads), cards & !(cleared | card))
        })
    }
}
