//! Finds the legal moves in each lane, and the features that their scores are summed from.
//!
//! The features are few, because each costs time in every move of every dive, while a failed dive is cheap. Their
//! grades and limits were found by trial.

use super::cards::NO_CARD;
use super::column::Column;
use super::greedy::Best;
use super::position::{CELLS, Position, SOURCES, Way};
use super::weights as table;
use crate::engine::STANDARD_COLUMNS as COLUMNS;
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::{Bytes, LANES, Mask, NO_ENTRY, bits};

/// After more idle moves than this, those that could lead round in a circle are not offered.
const MOST_IDLE_MOVES: u8 = 3;

/// The *room* is one number for the free cells and the empty columns. More empty columns than this are not counted.
const MOST_EMPTY_COLUMNS: u8 = 2;
const ROOM_OF_A_COLUMN: u8 = CELLS as u8 + 1;
/// By room, the longest run that can move onto a parent, and into an empty column.
const LONGEST_ONTO_PARENT: [u8; LANES] = [1, 2, 3, 4, 5, 2, 4, 6, 8, 10, 4, 8, 12, 16, 20, 0];
const LONGEST_INTO_EMPTY: [u8; LANES] = [0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 2, 4, 6, 8, 10, 0];
/// By room, one of four degrees of *ease*. They are four apart, so that a number up to three can be added to them.
const EASE: [u8; LANES] = [0, 4, 8, 12, 12, 4, 8, 12, 12, 12, 12, 12, 12, 12, 12, 0];
const MOST_BESIDE_EASE: u8 = 3;
/// A yes or no that shares an entry with a number up to seven.
const UPPER_HALF: u8 = 8;
/// The bits of an [outlook](table::COLUMN_OUTLOOK).
const NEAREST_TWO: u8 = 0b0011;
const TAKES_FROM_CELL: u8 = 0b0100;
const TAKES_RUN: u8 = 0b1000;

/// A column's *welcome*, from 1 to 15, tells how little harm more cards do there. It is highest if the column is in
/// order. Otherwise this table gives it by the lowest hidden rank, and a long run takes a little off.
const WELCOME: [u8; LANES] = [0, 3, 3, 6, 6, 9, 9, 12, 12, 14, 14, 14, 14, 14, 14, 14];
const MOST_TAKEN_OFF: u8 = 2;
const WELCOME_IN_ORDER: u8 = 15;

/// What the moves of a position have in common.
pub(super) struct Overview<C: Cpu> {
    free_cells: Bytes<C>,
    room: Bytes<C>,
    lowest_due_rank: Bytes<C>,
    top_kinds: [Bytes<C>; COLUMNS],
    pub(super) welcome: [Bytes<C>; COLUMNS],
    /// For the head of each source, the highest welcome of a column that it can be put on, or zero if there is none.
    parent_welcome: [Bytes<C>; SOURCES],
    /// For the head of each source, the kind of its parents, unless it has one to go to.
    wanted: [Bytes<C>; SOURCES],
}

impl<C: Cpu> Overview<C> {
    #[inline(always)]
    pub(super) fn of(position: &Position<C>) -> Overview<C> {
        let zero = Bytes::splat(position.cpu, 0);
        let [clubs, spades, diamonds, hearts] = position.due;
        let mut overview = Overview {
            free_cells: zero,
            room: zero,
            lowest_due_rank: clubs.rank().min(spades.rank()).min(diamonds.rank()).min(hearts.rank()),
            top_kinds: [zero; COLUMNS],
            welcome: [zero; COLUMNS],
            parent_welcome: [zero; SOURCES],
            wanted: [zero; SOURCES],
        };
        let mut room_of_columns = zero;
        for (number, column) in position.columns.iter().enumerate() {
            room_of_columns = room_of_columns + (column.top.equals(NO_CARD) & ROOM_OF_A_COLUMN);
            overview.top_kinds[number] = column.top.kind();
            overview.welcome[number] = welcome(column);
        }
        for (number, column) in position.columns.iter().enumerate() {
            overview.look_for_parent(number, column.head);
        }
        for (number, &card) in position.cells.iter().enumerate() {
            overview.look_for_parent(COLUMNS + number, card);
            overview.free_cells = overview.free_cells.count(card.equals(NO_CARD));
        }
        overview.room = room_of_columns.min(MOST_EMPTY_COLUMNS * ROOM_OF_A_COLUMN) + overview.free_cells;
        overview
    }

    #[inline(always)]
    fn look_for_parent(&mut self, source: usize, head: Bytes<C>) {
        let kind = head.parent_kind();
        let highest = &mut self.parent_welcome[source];
        for column in 0..COLUMNS {
            *highest = highest.max(self.top_kinds[column].equals(kind) & self.welcome[column]);
        }
        self.wanted[source] = highest.equals(0).select(kind, NO_CARD);
    }

    #[inline(always)]
    pub(super) fn offer_moves(&self, position: &Position<C>, best: &mut Best<C>) {
        for number in 0..COLUMNS {
            self.offer_from_column(position, number, best);
        }
        for number in 0..position.cell_count {
            self.offer_from_cell(position, number, best);
        }
    }

    #[inline(always)]
    fn offer_from_column(&self, position: &Position<C>, source: usize, best: &mut Best<C>) {
        let column = &position.columns[source];
        let &Column { top, head, ref hidden, hidden_count, due, .. } = column;
        let on_head = column.cards_on_head();
        let length = on_head.min(MOST_BESIDE_EASE) + self.room.pick_from(&EASE);
        let is_base = hidden_count.equals(0);

        let can_leave =
            due | bits([self.has_parent(hidden[0]), self.has_parent(hidden[1]), self.has_parent(hidden[2])]);
        let [takes_from_cell, takes_run] = self.takes(hidden[0]);
        let outlook = (can_leave & NEAREST_TWO) | (takes_from_cell & TAKES_FROM_CELL) | (takes_run & TAKES_RUN);
        let is_again = position.last_source.equals(source as u8);
        let terms = [
            (table::COLUMN_DUE, due),
            (table::COLUMN_CAN_LEAVE, can_leave),
            (table::COLUMN_OUTLOOK, outlook),
            (table::COLUMN_HIDDEN, hidden_count + (is_again & UPPER_HALF)),
        ];
        best.turn_to(source, &terms);

        let terms = [(table::HOME_LEAD, top.rank() - self.lowest_due_rank), (table::HOME_LENGTH, length)];
        best.offer(Way::TopHome, top.is_among(&position.due), &terms);

        let welcome = self.parent_welcome[source];
        let terms = [(table::PARENT_WELCOME, welcome), (table::PARENT_RANK, head), (table::PARENT_LENGTH, length)];
        let has_room = self.room.pick_from(&LONGEST_ONTO_PARENT).exceeds(on_head);
        best.offer(Way::RunToParent, welcome.exceeds(0) & has_room, &terms);

        let terms = [(table::EMPTY_RANK, head), (table::EMPTY_LENGTH, length)];
        let has_room = self.room.pick_from(&LONGEST_INTO_EMPTY).exceeds(on_head);
        best.offer(Way::RunToEmptyColumn, has_room & !is_base, &terms);

        let may_circle = position.last_card.equals(top) | position.idle_moves.exceeds(MOST_IDLE_MOVES);
        let leaves_a_cell = self.free_cells.exceeds(on_head + 1);
        let could_empty_column = self.free_cells.exceeds(on_head + hidden_count);
        let terms = [
            (table::CELLS_LENGTH, length),
            (table::CELLS_ROOM, self.room - on_head),
            (table::LAST_CELL_OUTLOOK, leaves_a_cell.select(NO_ENTRY, outlook)),
            (table::CELLS_HIDDEN, hidden_count + (could_empty_column & UPPER_HALF)),
        ];
        // A run that stands alone goes to the cells only to make the first empty column.
        let is_pointless = is_base & (may_circle | self.has_empty_column());
        best.offer(Way::TopToCell, self.free_cells.exceeds(on_head) & !is_pointless, &terms);

        let is_legal = self.has_parent(top) & on_head.exceeds(0) & !may_circle;
        best.offer(Way::TopToParent, is_legal, &[(table::SPLIT_LENGTH, length)]);
    }

    #[inline(always)]
    fn offer_from_cell(&self, position: &Position<C>, number: usize, best: &mut Best<C>) {
        let source = COLUMNS + number;
        let card = position.cells[number];
        let takes = bits(self.takes(card)) + self.room.pick_from(&EASE);
        best.turn_to(source, &[]);

        let terms = [(table::UNLOAD_HOME_LEAD, card.rank() - self.lowest_due_rank)];
        best.offer(Way::TopHome, card.is_among(&position.due), &terms);

        let welcome = self.parent_welcome[source];
        let terms = [(table::UNLOAD_PARENT_WELCOME, welcome), (table::UNLOAD_PARENT_TAKES, takes)];
        best.offer(Way::RunToParent, welcome.exceeds(0), &terms);

        let terms = [(table::UNLOAD_EMPTY_RANK, card), (table::UNLOAD_EMPTY_TAKES, takes)];
        let is_legal = self.has_empty_column() & !card.equals(NO_CARD) & !card.equals(position.last_card);
        best.offer(Way::RunToEmptyColumn, is_legal, &terms);
    }

    /// Whether a card is the parent that a card in a cell waits for, and whether it is the one that a run waits for.
    #[inline(always)]
    fn takes(&self, card: Bytes<C>) -> [Mask<C>; 2] {
        let (by_runs, by_cells) = self.wanted.split_at(COLUMNS);
        [card.kind().is_among(by_cells), card.kind().is_among(by_runs)]
    }

    #[inline(always)]
    fn has_parent(&self, card: Bytes<C>) -> Mask<C> {
        card.parent_kind().is_among(&self.top_kinds)
    }

    #[inline(always)]
    fn has_empty_column(&self) -> Mask<C> {
        self.room.exceeds(ROOM_OF_A_COLUMN - 1)
    }
}

#[inline(always)]
fn welcome<C: Cpu>(column: &Column<C>) -> Bytes<C> {
    let mut lowest = column.hidden[0].rank();
    for card in &column.hidden[1..] {
        lowest = lowest.min(card.rank());
    }
    let welcome = lowest.pick_from(&WELCOME) - column.cards_on_head().min(MOST_TAKEN_OFF);
    column.is_in_order().select(WELCOME_IN_ORDER, welcome)
}
