//! Finds the legal moves in each lane, and the features that their scores are summed from.
//!
//! The features are few, because each costs time in every move of every dive, while a failed dive is cheap. Their
//! grades and limits were found by trial.

use super::cards::NO_CARD;
use super::column::Column;
use super::greedy::{Best, SIGN};
use super::position::{Position, Way};
use super::weights::{self as table, Weights};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::{Bytes, LANES, Mask, NO, NO_ENTRY, YES, bits};
use crate::game::card::{ACE, KING};
use crate::game::{Fill, Rules};

/// After more idle moves than this, those that could lead round in a circle are not offered.
const MOST_IDLE_MOVES: u8 = 3;

/// The *room* is one number for the free cells and the empty columns. More of them than this are not counted.
const MOST_FREE_CELLS: u8 = 4;
const MOST_EMPTY_COLUMNS: u8 = 2;
const ROOM_OF_A_COLUMN: u8 = MOST_FREE_CELLS + 1;
/// The *ease* is one of four degrees of room. They are four apart, so that a number up to three can be added to them.
const MOST_EASE: usize = 3;
const MOST_BESIDE_EASE: u8 = 3;
/// A yes or no that shares an entry with a number up to seven.
const UPPER_HALF: u8 = 8;
/// The bits of an [outlook](table::COLUMN_OUTLOOK).
const NEAREST_TWO: u8 = 0b0011;
const TAKES_FROM_CELL: u8 = 0b0100;
const TAKES_RUN: u8 = 0b1000;
/// A column's *urgency* is the lead of its lowest hidden card, or this if the column is in order. A card's *lead* is how
/// far its rank is above the lowest that is due.
const NO_URGENCY: u8 = 15;
/// It is the kind of no card, and not that of [`NO_CARD`] either.
const NO_KIND: u8 = 0x7f;

/// What the moves of a position have in common. It is made once for the rules, and then [looks at](Self::look_at) each
/// position.
pub(super) struct Overview<C: Cpu> {
    /// By room, the longest run that can move onto a parent and into an empty column, and the ease.
    longest_onto_parent: [u8; LANES],
    longest_into_empty: [u8; LANES],
    ease_by_room: [u8; LANES],
    /// The highest rank that may not fill an empty column.
    too_low_to_fill: Bytes<C>,
    free_cells: Bytes<C>,
    room: Bytes<C>,
    lowest_due_rank: Bytes<C>,
    /// For each column, the kind of the cards that may be put on it.
    child_kinds: Vec<Bytes<C>>,
    urgency: Vec<Bytes<C>>,
    /// A column's *welcome* is the score of putting a card there, as an unsigned number above zero.
    pub(super) welcome: Vec<Bytes<C>>,
    /// For the head of each source, the highest welcome of a column that it can be put on, or zero if there is none.
    parent_welcome: Vec<Bytes<C>>,
    /// For the head of each source, the kind of its parents, unless it has one to go to.
    wanted: Vec<Bytes<C>>,
}

impl<C: Cpu> Overview<C> {
    #[inline(always)]
    pub(super) fn new(cpu: C, rules: Rules) -> Overview<C> {
        let zero = Bytes::splat(cpu, 0);
        let by_room = |entry: &dyn Fn(usize, usize) -> usize| {
            let room_of_a_column = usize::from(ROOM_OF_A_COLUMN);
            std::array::from_fn(|room| entry(room % room_of_a_column, room / room_of_a_column) as u8)
        };
        let longest = |free_cells, spare_columns| rules.longest_run(free_cells, spare_columns);
        let takes_any = rules.fill() == Fill::AnyCard;
        let ease = |free_cells: usize, empty_columns: usize| {
            let spare_room = if takes_any { (1 << empty_columns) - 1 } else { 0 };
            (free_cells + spare_room).min(MOST_EASE) * usize::from(MOST_BESIDE_EASE + 1)
        };
        let sources = rules.columns() + rules.cells();
        Overview {
            longest_onto_parent: by_room(&longest),
            longest_into_empty: by_room(&|cells, empty| empty.checked_sub(1).map_or(0, |spare| longest(cells, spare))),
            ease_by_room: by_room(&ease),
            too_low_to_fill: Bytes::splat(cpu, if takes_any { ACE } else { KING } - 1),
            free_cells: zero,
            room: zero,
            lowest_due_rank: zero,
            child_kinds: vec![zero; rules.columns()],
            urgency: vec![zero; rules.columns()],
            welcome: vec![zero; rules.columns()],
            parent_welcome: vec![zero; sources],
            wanted: vec![zero; sources],
        }
    }

    #[inline(always)]
    pub(super) fn look_at(&mut self, position: &Position<C>, weights: &Weights) {
        let zero = Bytes::splat(position.cpu, 0);
        let [clubs, spades, diamonds, hearts] = position.due;
        self.lowest_due_rank = clubs.rank().min(spades.rank()).min(diamonds.rank()).min(hearts.rank());
        let mut room_of_columns = zero;
        for (number, column) in position.columns.iter().enumerate() {
            room_of_columns = room_of_columns + (column.top.equals(NO_CARD) & ROOM_OF_A_COLUMN);
            let lowest = column.lowest_hidden_rank();
            let urgency = column.is_in_order().select(NO_URGENCY, lowest - self.lowest_due_rank);
            let terms = [
                (table::WELCOME_URGENCY, urgency),
                (table::WELCOME_BURDEN, column.top.rank() - lowest),
                (table::WELCOME_DUE, column.due),
            ];
            self.welcome[number] = (weights.add(zero, &terms) ^ SIGN).max(1);
            self.child_kinds[number] = position.kinship.child_kind(column.top);
            self.urgency[number] = urgency;
        }
        for (number, column) in position.columns.iter().enumerate() {
            self.look_for_parent(position, number, column.head);
        }
        let mut free_cells = zero;
        for (number, &card) in position.cells.iter().enumerate() {
            self.look_for_parent(position, position.columns.len() + number, card);
            free_cells = free_cells.count(card.equals(NO_CARD));
        }
        self.free_cells = free_cells;
        self.room = room_of_columns.min(MOST_EMPTY_COLUMNS * ROOM_OF_A_COLUMN) + free_cells.min(MOST_FREE_CELLS);
    }

    #[inline(always)]
    fn look_for_parent(&mut self, position: &Position<C>, source: usize, head: Bytes<C>) {
        let kind = position.kinship.kind(head);
        let mut highest = Bytes::splat(position.cpu, 0);
        for (child_kind, &welcome) in self.child_kinds.iter().zip(&self.welcome) {
            highest = highest.max(child_kind.equals(kind) & welcome);
        }
        self.parent_welcome[source] = highest;
        self.wanted[source] = highest.equals(0).select(position.kinship.parent_kind(head), NO_KIND);
    }

    #[inline(always)]
    pub(super) fn offer_moves(&self, position: &Position<C>, best: &mut Best<C>) {
        for number in 0..position.columns.len() {
            self.offer_from_column(position, number, best);
        }
        for number in 0..position.cells.len() {
            self.offer_from_cell(position, number, best);
        }
    }

    #[inline(always)]
    fn offer_from_column(&self, position: &Position<C>, source: usize, best: &mut Best<C>) {
        let column = &position.columns[source];
        let &Column { top, head, ref hidden, hidden_count, due, .. } = column;
        let on_head = column.cards_on_head();
        let length = on_head.min(MOST_BESIDE_EASE) + self.room.pick_from(&self.ease_by_room);
        let is_base = hidden_count.equals(0);
        let lead = top.rank() - self.lowest_due_rank;

        let [top_has_parent, have_parents @ ..] = self.have_parents(position, [top, hidden[0], hidden[1], hidden[2]]);
        let can_leave = due | bits(have_parents);
        let [takes_from_cell, takes_run] = self.takes(position, hidden[0]);
        let outlook = (can_leave & NEAREST_TWO) | (takes_from_cell & TAKES_FROM_CELL) | (takes_run & TAKES_RUN);
        let is_again = position.last_source.equals(source as u8);
        let terms = [
            (table::COLUMN_DUE, due),
            (table::COLUMN_CAN_LEAVE, can_leave),
            (table::COLUMN_OUTLOOK, outlook),
            (table::COLUMN_HIDDEN, hidden_count + (is_again & UPPER_HALF)),
            (table::COLUMN_URGENCY, self.urgency[source]),
        ];
        best.turn_to_column(source, &terms);

        let terms = [(table::HOME_LEAD, lead), (table::HOME_LENGTH, length)];
        best.offer(Way::TopHome, top.is_among(&position.due), &terms);

        let terms = [(table::PARENT_RANK, head), (table::PARENT_LENGTH, length)];
        let has_room = self.room.pick_from(&self.longest_onto_parent).exceeds(on_head);
        best.offer_onto_parent(self.parent_welcome[source], has_room, &terms);

        let terms = [(table::EMPTY_RANK, head), (table::EMPTY_LENGTH, length)];
        let has_room = self.room.pick_from(&self.longest_into_empty).exceeds(on_head);
        best.offer(Way::RunToEmptyColumn, has_room & !is_base & head.rank().exceeds(self.too_low_to_fill), &terms);

        let may_circle = position.last_card.equals(top) | position.idle_moves.exceeds(MOST_IDLE_MOVES);
        let leaves_a_cell = self.free_cells.exceeds(on_head + 1);
        let could_empty_column = self.free_cells.exceeds(on_head + hidden_count);
        let terms = [
            (table::CELLS_LENGTH, length),
            (table::CELLS_LEAD, lead),
            (table::CELLS_ROOM, self.room - on_head),
            (table::LAST_CELL_OUTLOOK, leaves_a_cell.select(NO_ENTRY, outlook)),
            (table::CELLS_HIDDEN, hidden_count + (could_empty_column & UPPER_HALF)),
        ];
        // A run that stands alone goes to the cells only to make the first empty column.
        let is_pointless = is_base & (may_circle | self.has_empty_column());
        best.offer(Way::TopToCell, self.free_cells.exceeds(on_head) & !is_pointless, &terms);

        let is_legal = top_has_parent & on_head.exceeds(0) & !may_circle;
        best.offer(Way::TopToParent, is_legal, &[(table::SPLIT_LENGTH, length)]);
    }

    #[inline(always)]
    fn offer_from_cell(&self, position: &Position<C>, number: usize, best: &mut Best<C>) {
        let source = position.columns.len() + number;
        let card = position.cells[number];
        let lead = card.rank() - self.lowest_due_rank;
        let takes = bits(self.takes(position, card)) + self.room.pick_from(&self.ease_by_room);
        best.turn_to_cell(source);

        best.offer(Way::TopHome, card.is_among(&position.due), &[(table::UNLOAD_HOME_LEAD, lead)]);

        let terms = [(table::UNLOAD_PARENT_LEAD, lead), (table::UNLOAD_PARENT_TAKES, takes)];
        best.offer_onto_parent(self.parent_welcome[source], Bytes::splat(position.cpu, YES), &terms);

        let terms = [(table::UNLOAD_EMPTY_RANK, card), (table::UNLOAD_EMPTY_TAKES, takes)];
        let may_fill = card.rank().exceeds(self.too_low_to_fill) & !card.equals(NO_CARD);
        let is_legal = self.has_empty_column() & may_fill & !card.equals(position.last_card);
        best.offer(Way::RunToEmptyColumn, is_legal, &terms);
    }

    /// Whether a card is the parent that a card in a cell waits for, and whether it is the one that a run waits for.
    #[inline(always)]
    fn takes(&self, position: &Position<C>, card: Bytes<C>) -> [Mask<C>; 2] {
        let (by_runs, by_cells) = self.wanted.split_at(position.columns.len());
        let kind = position.kinship.kind(card);
        [kind.is_among(by_cells), kind.is_among(by_runs)]
    }

    /// Whether each of the `cards` could be put on the top of some column.
    #[inline(always)]
    fn have_parents<const N: usize>(&self, position: &Position<C>, mut cards: [Bytes<C>; N]) -> [Mask<C>; N] {
        for card in &mut cards {
            *card = position.kinship.kind(*card);
        }
        let mut have_parents = [Bytes::splat(position.cpu, NO); N];
        for child_kind in &self.child_kinds {
            for (has_parent, &kind) in have_parents.iter_mut().zip(&cards) {
                *has_parent = *has_parent | child_kind.equals(kind);
            }
        }
        have_parents
    }

    #[inline(always)]
    fn has_empty_column(&self) -> Mask<C> {
        self.room.exceeds(ROOM_OF_A_COLUMN - 1)
    }
}
