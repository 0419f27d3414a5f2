//! One position in each lane, and how a move is played in all of them at once.
//!
//! No lane can have an address of its own. So whatever a move reads or writes is found by going through all the places
//! where it might be, with a mask for the lanes in which it is there.

use super::cards::{Kinship, NO_CARD, TWIN, byte_of};
use super::column::{Column, Dealt};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::{Bytes, LANES, Mask, NO, Stored, YES};
use crate::game::card::ACE;
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
use crate::game::{Card, Rules};

/// The cards as they are dealt.
pub(super) struct Layout {
    pub(super) columns: [Dealt; MAX_COLUMNS],
    pub(super) cells: [Stored; MAX_CELLS],
}

/// Which cards a move takes from its source, and where to.
#[derive(Clone, Copy)]
pub(super) enum Way {
    TopHome,
    /// It commits to the same for the rest of the run, so that the card does not just come back.
    TopToCell,
    TopToParent,
    RunToParent,
    RunToEmptyColumn,
}

/// A move starts at a *source*: a column, or one of the cells, which are numbered after them. A *choice* is a byte with a
/// source in these bits, and a way above them.
const SOURCE_BITS: u8 = 0x1f;
/// The choice that changes nothing.
pub(super) const NO_CHOICE: u8 = 0xff;

impl Way {
    pub(super) const fn bits(self) -> u8 {
        self as u8 * (SOURCE_BITS + 1)
    }
}

/// The targets of a [`Played`] move that are not the top of a column.
pub(super) const TO_HOME: u8 = 0x80;
pub(super) const TO_CELL: u8 = 0x81;

/// The move of each lane.
pub(super) struct Played<C: Cpu> {
    pub(super) card: Bytes<C>,
    /// A parent, [`NO_CARD`] for an empty column, [`TO_HOME`] or [`TO_CELL`].
    pub(super) target: Bytes<C>,
}

/// A set of cards takes a byte for each *group* of them: those that differ only in the low three bits.
const GROUPS: usize = 8;
const GROUP_SIZE: u8 = 8;
const BIT_IN_GROUP: [u8; LANES] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

pub(super) struct Position<C: Cpu> {
    pub(super) cpu: C,
    pub(super) kinship: Kinship<C>,
    pub(super) columns: Vec<Column<C>>,
    pub(super) cells: Vec<Bytes<C>>,
    /// For each suit, the card that its foundation needs.
    pub(super) due: [Bytes<C>; 4],
    /// The set of cards that were last put on the second of two twins. It tells what lies beneath a card of a run.
    on_second_twin: [Bytes<C>; GROUPS],
    pub(super) last_source: Bytes<C>,
    pub(super) last_card: Bytes<C>,
    /// The moves since a card last went home or came out of hiding.
    pub(super) idle_moves: Bytes<C>,
    /// The choice that must come next, if any: see [`Way::TopToCell`].
    pub(super) forced: Bytes<C>,
}

impl<C: Cpu> Position<C> {
    #[inline(always)]
    pub(super) fn empty(cpu: C, rules: Rules) -> Position<C> {
        let zero = Bytes::splat(cpu, 0);
        Position {
            cpu,
            kinship: Kinship::new(cpu, rules.build()),
            columns: vec![Column::empty(cpu); rules.columns()],
            cells: vec![zero; rules.cells()],
            due: [zero; 4],
            on_second_twin: [zero; GROUPS],
            last_source: zero,
            last_card: zero,
            idle_moves: zero,
            forced: zero,
        }
    }

    /// Starts afresh in the lanes of `is_new`. What `on_second_twin` says of a card is not read before it has moved.
    #[inline(always)]
    pub(super) fn deal(&mut self, is_new: Mask<C>, layout: &Layout) {
        for (column, dealt) in self.columns.iter_mut().zip(&layout.columns) {
            column.deal(self.cpu, is_new, dealt);
        }
        for (cell, dealt) in self.cells.iter_mut().zip(&layout.cells) {
            *cell = is_new.select(Bytes::load(self.cpu, dealt), *cell);
        }
        for (due, ace) in self.due.iter_mut().zip(Card::deck(ACE)) {
            *due = is_new.select(byte_of(ace), *due);
        }
        self.last_source = is_new.select(NO_CHOICE, self.last_source);
        self.last_card = is_new.select(NO_CARD, self.last_card);
        self.idle_moves = is_new.select(0, self.idle_moves);
        self.forced = is_new.select(NO_CHOICE, self.forced);
    }

    /// Whether every column falls in rank, so that the cards can go home from the lowest to the highest.
    #[inline(always)]
    pub(super) fn is_won(&self) -> Mask<C> {
        let mut is_won = Bytes::splat(self.cpu, YES);
        for column in &self.columns {
            is_won = is_won & column.is_in_order();
        }
        is_won
    }

    /// Plays a legal choice in each lane. Of two parents it takes the one whose column has the higher `welcome`.
    #[inline(always)]
    pub(super) fn play(&mut self, choice: Bytes<C>, welcome: &[Bytes<C>]) -> Played<C> {
        let source = choice & SOURCE_BITS;
        let way = choice & !SOURCE_BITS;
        let goes_home = way.equals(Way::TopHome.bits());
        let goes_to_cell = way.equals(Way::TopToCell.bits());
        let goes_to_empty = way.equals(Way::RunToEmptyColumn.bits());
        let takes_run = goes_to_empty | way.equals(Way::RunToParent.bits());
        let goes_to_column = takes_run | way.equals(Way::TopToParent.bits());

        let (top, head) = self.run_at(source);
        let card = takes_run.select(head, top);
        let takes_all = card.equals(head);
        let wanted_top = self.kinship.kind(goes_to_empty.select(NO_CARD, self.kinship.parent_kind(card)));
        let (destination, parent) = self.column_with_top(wanted_top, welcome);
        let destination = goes_to_column.select(destination, NO_CHOICE);
        let beneath = self.replace_parent(card, parent);
        let newly_due = (card + 1) & goes_home;

        let mut is_progress = goes_home;
        let mut number = Bytes::splat(self.cpu, 0);
        for column in &mut self.columns {
            let is_source = source.equals(number);
            is_progress = is_progress | (is_source & takes_all & column.hidden_count.exceeds(0));
            column.top = is_source.select(beneath, column.top);
            column.uncover(is_source & takes_all);
            column.mark_due(newly_due);
            let is_destination = destination.equals(number);
            column.top = is_destination.select(top, column.top);
            column.head = (is_destination & goes_to_empty).select(head, column.head);
            number = number + 1;
        }
        let mut needs_cell = goes_to_cell;
        for cell in &mut self.cells {
            let is_source = source.equals(number);
            let is_destination = needs_cell & cell.equals(NO_CARD);
            needs_cell = needs_cell & !is_destination;
            *cell = is_destination.select(card, is_source.select(NO_CARD, *cell));
            number = number + 1;
        }
        for due in &mut self.due {
            *due = due.count(goes_home & due.equals(card));
        }

        self.last_source = source;
        self.last_card = card;
        self.idle_moves = is_progress.select(0, self.idle_moves + 1);
        let follow_up = beneath.is_among(&self.due).select(source + Way::TopHome.bits(), choice);
        self.forced = (goes_to_cell & !takes_all).select(follow_up, NO_CHOICE);
        Played { card, target: goes_to_column.select(parent, goes_home.select(TO_HOME, TO_CELL)) }
    }

    /// The top and the head of the run at a source.
    #[inline(always)]
    fn run_at(&self, source: Bytes<C>) -> (Bytes<C>, Bytes<C>) {
        let mut top = Bytes::splat(self.cpu, NO_CARD);
        let mut head = top;
        let mut number = Bytes::splat(self.cpu, 0);
        for column in &self.columns {
            top = source.equals(number).select(column.top, top);
            head = source.equals(number).select(column.head, head);
            number = number + 1;
        }
        for &cell in &self.cells {
            top = source.equals(number).select(cell, top);
            head = source.equals(number).select(cell, head);
            number = number + 1;
        }
        (top, head)
    }

    /// Of the columns whose top is of a kind, the one with the highest welcome: its number and its top. If there is
    /// none, they mean nothing.
    #[inline(always)]
    fn column_with_top(&self, kind: Bytes<C>, welcome: &[Bytes<C>]) -> (Bytes<C>, Bytes<C>) {
        let mut highest = Bytes::splat(self.cpu, 0);
        let (mut number, mut best, mut top) = (highest, highest, highest);
        for (column, &welcome) in self.columns.iter().zip(welcome) {
            let welcome = self.kinship.kind(column.top).equals(kind) & welcome;
            highest = highest.max(welcome);
            best = highest.equals(welcome).select(number, best);
            top = highest.equals(welcome).select(column.top, top);
            number = number + 1;
        }
        (best, top)
    }

    /// Notes the parent that a card goes to, and gives the one that it leaves, if it lay in a run.
    #[inline(always)]
    fn replace_parent(&mut self, card: Bytes<C>, parent: Bytes<C>) -> Bytes<C> {
        let bit = card.pick_from(&BIT_IN_GROUP);
        let new_bit = (parent & TWIN).equals(TWIN) & bit;
        let first_of_group = card & !(GROUP_SIZE - 1);
        let mut old_bit = Bytes::splat(self.cpu, NO);
        for (group, bits) in self.on_second_twin.iter_mut().enumerate() {
            let is_in_group = first_of_group.equals(group as u8 * GROUP_SIZE);
            old_bit = is_in_group.select(*bits & bit, old_bit);
            *bits = is_in_group.select((*bits & !bit) | new_bit, *bits);
        }
        self.kinship.parent_kind(card) | old_bit.equals(0).select(0, TWIN)
    }
}
