//! One column in each lane.

use super::cards::{NO_CARD, RANK};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::{Bytes, Mask, Stored};
use crate::game::card::ACE;

/// The most cards that may be dealt to a column.
pub(super) const ROWS: usize = 7;
const MOST_HIDDEN: usize = ROWS - 1;

/// The cards of a column as they are dealt: the top one first, and then [`NO_CARD`] if the column is short.
pub(super) type Dealt = [Stored; ROWS];

/// A run, and the *hidden* cards beneath it, which have not moved. A card that was dealt onto its parent does not count
/// as one run with it.
#[derive(Clone, Copy)]
pub(super) struct Column<C: Cpu> {
    pub(super) top: Bytes<C>,
    pub(super) head: Bytes<C>,
    /// The nearest first, and then [`NO_CARD`].
    pub(super) hidden: [Bytes<C>; MOST_HIDDEN],
    pub(super) hidden_count: Bytes<C>,
    /// A bit for each hidden card, the nearest lowest. It is set if the card is *due*: next for its foundation.
    pub(super) due: Bytes<C>,
    /// How many of the dealt cards, from the base up, fall in rank.
    pub(super) in_order: Bytes<C>,
}

impl<C: Cpu> Column<C> {
    #[inline(always)]
    pub(super) fn empty(cpu: C) -> Column<C> {
        let none = Bytes::splat(cpu, NO_CARD);
        let zero = Bytes::splat(cpu, 0);
        Column { top: none, head: none, hidden: [none; MOST_HIDDEN], hidden_count: zero, due: zero, in_order: zero }
    }

    /// Starts afresh in the lanes of `is_new`.
    #[inline(always)]
    pub(super) fn deal(&mut self, cpu: C, is_new: Mask<C>, dealt: &Dealt) {
        let mut above = Bytes::load(cpu, &dealt[0]);
        self.top = is_new.select(above, self.top);
        self.head = is_new.select(above, self.head);
        let mut hidden_count = Bytes::splat(cpu, 0);
        let mut due = Bytes::splat(cpu, 0);
        let mut in_order = Bytes::splat(cpu, 1);
        for depth in 0..MOST_HIDDEN {
            let card = Bytes::load(cpu, &dealt[depth + 1]);
            let is_card = !card.equals(NO_CARD);
            self.hidden[depth] = is_new.select(card, self.hidden[depth]);
            hidden_count = hidden_count.count(is_card);
            due = due | (card.rank().equals(ACE) & (1 << depth));
            in_order = (card.rank().exceeds(above.rank()) | !is_card).select(in_order.count(is_card), 1);
            above = card;
        }
        self.hidden_count = is_new.select(hidden_count, self.hidden_count);
        self.due = is_new.select(due, self.due);
        self.in_order = is_new.select(in_order, self.in_order);
    }

    /// The cards of the run, less one.
    #[inline(always)]
    pub(super) fn cards_on_head(&self) -> Bytes<C> {
        (self.head - self.top) & RANK
    }

    /// Whether all its cards fall in rank.
    #[inline(always)]
    pub(super) fn is_in_order(&self) -> Mask<C> {
        self.in_order.exceeds(self.hidden_count)
    }

    /// The lowest rank of a hidden card. It is above a king's if there is none.
    #[inline(always)]
    pub(super) fn lowest_hidden_rank(&self) -> Bytes<C> {
        let mut lowest = self.hidden[0].rank();
        for card in &self.hidden[1..] {
            lowest = lowest.min(card.rank());
        }
        lowest
    }

    /// In the lanes of `is_gone`, the nearest hidden card takes the place of the run.
    #[inline(always)]
    pub(super) fn uncover(&mut self, is_gone: Mask<C>) {
        self.top = is_gone.select(self.hidden[0], self.top);
        self.head = is_gone.select(self.hidden[0], self.head);
        for depth in 1..MOST_HIDDEN {
            self.hidden[depth - 1] = is_gone.select(self.hidden[depth], self.hidden[depth - 1]);
        }
        self.hidden[MOST_HIDDEN - 1] = is_gone.select(NO_CARD, self.hidden[MOST_HIDDEN - 1]);
        self.hidden_count = is_gone.select(self.hidden_count.max(1) - 1, self.hidden_count);
        self.due = is_gone.select(self.due.shifted_down(1), self.due);
    }

    /// Notes that a card has become due, if it is hidden here.
    #[inline(always)]
    pub(super) fn mark_due(&mut self, card: Bytes<C>) {
        for depth in 0..MOST_HIDDEN {
            self.due = self.due | (self.hidden[depth].equals(card) & (1 << depth));
        }
    }
}
