//! The loop that plays a move in every lane, and what it shares with the plain code that starts dives and takes in
//! their results.

use std::sync::LazyLock;

use super::cards::{NO_CARD, RANK, byte_of, card_of};
use super::column::ROWS;
use super::greedy::{Best, noise};
use super::position::{Layout, NO_CHOICE, Position, TO_CELL, TO_HOME};
use super::score::Overview;
use super::weights::Weights;
use crate::engine::core::cpu::Cpu;
use crate::engine::core::planes::{CLUBS, Cards, count, each, up_to_rank};
use crate::engine::core::vector::{Bytes, MOST_LANES, NO, Stored, YES};
use crate::engine::plan::{Shift, Target};
use crate::game::card::DECK_SIZE;
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
use crate::game::{Board, Card};

/// The moves between two visits of the schedule. A visit takes time, but a lane whose dive has ended idles until then.
/// It was found by trial, as was the next.
const STINT: usize = 8;
/// A dive that has not won after so many moves is given up. It is a whole number of stints.
const MOST_MOVES: usize = 15 * STINT;

/// What the schedule can see of the lanes, and tell them.
// No vector is to straddle two cache lines.
#[repr(C, align(64))]
pub(super) struct Lanes {
    layout: Layout,
    noise: [Stored; MAX_COLUMNS],
    is_new: Stored,
    is_diving: Stored,
    has_won: Stored,
    moves: Stored,
    due: [Stored; 4],
    /// The card and the target of each move. It is a ring, in which the next stint goes to `log_end`.
    log: [(Stored, Stored); MOST_MOVES],
    log_end: usize,
    /// Where in the log each lane's dive begins.
    log_starts: [usize; MOST_LANES],
}

impl Lanes {
    pub(super) fn new() -> Lanes {
        const ZEROS: Stored = [0; MOST_LANES];
        const NO_CARDS: Stored = [NO_CARD; MOST_LANES];
        Lanes {
            layout: Layout { columns: [[NO_CARDS; ROWS]; MAX_COLUMNS], cells: [NO_CARDS; MAX_CELLS] },
            noise: [ZEROS; MAX_COLUMNS],
            is_new: [NO; MOST_LANES],
            is_diving: [NO; MOST_LANES],
            has_won: [NO; MOST_LANES],
            moves: ZEROS,
            due: [ZEROS; 4],
            log: [(ZEROS, ZEROS); MOST_MOVES],
            log_end: 0,
            log_starts: [0; MOST_LANES],
        }
    }

    /// Gives a lane a board on which no card is home yet.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, lane: usize, board: &Board) {
        debug_assert_eq!(board.cards_left(), DECK_SIZE);
        let bytes = &*BYTES;
        for (dealt, cards) in self.layout.columns.iter_mut().zip(board.columns()) {
            let (rows, spare_rows) = dealt.split_at_mut(cards.len());
            rows.iter_mut().zip(cards.iter().rev()).for_each(|(row, card)| row[lane] = bytes[card.index()]);
            spare_rows.iter_mut().for_each(|row| row[lane] = NO_CARD);
        }
        for (dealt, card) in self.layout.cells.iter_mut().zip(board.cells()) {
            dealt[lane] = card.map_or(NO_CARD, byte_of);
        }
    }

    /// Starts the dive of this `number` from the lane's board.
    #[inline(always)]
    pub(super) fn start(&mut self, lane: usize, number: usize) {
        for (row, noise) in self.noise.iter_mut().zip(noise(number)) {
            row[lane] = noise as u8;
        }
        self.is_new[lane] = YES;
        self.is_diving[lane] = YES;
        self.moves[lane] = 0;
        self.log_starts[lane] = self.log_end;
    }

    /// How many moves a lane's dive has played. It leaves out those that send the last cards home.
    pub(super) fn moves(&self, lane: usize) -> u8 {
        self.moves[lane]
    }

    /// The plan of a dive that has ended in the last stint, if it has won.
    pub(super) fn plan(&self, lane: usize) -> Option<Vec<Shift>> {
        debug_assert_eq!(self.is_diving[lane], NO);
        if self.has_won[lane] == NO {
            return None;
        }
        let left_of_suit = |suit: usize| (CLUBS << suit) & !up_to_rank((self.due[suit][lane] & RANK) - 1);
        let left: Cards = (0..self.due.len()).map(left_of_suit).sum();
        let moves = usize::from(self.moves[lane]);
        let mut plan = Vec::with_capacity(moves + count(left));
        let (cards, targets) = (&*CARDS, &*TARGETS);
        let shift = |(card, target): &(Stored, Stored)| Shift {
            card: cards[usize::from(card[lane])],
            to: targets[usize::from(target[lane])],
        };
        // A dive's moves may run past the end of the ring, and go on at its start.
        let (later, earlier) = self.log.split_at(self.log_starts[lane]);
        plan.extend(earlier.iter().take(moves).map(shift));
        plan.extend(later.iter().take(moves - plan.len()).map(shift));
        plan.extend(each(left).map(|card| Shift::of(card, Target::HOME)));
        Some(plan)
    }

    /// Gives a bit for each lane that is then idle.
    #[inline(always)]
    pub(super) fn play_stint<C: Cpu>(
        &mut self,
        position: &mut Position<C>,
        overview: &mut Overview<C>,
        weights: &Weights,
    ) -> u64 {
        let cpu = position.cpu;
        position.deal(Bytes::load(cpu, &self.is_new), &self.layout);
        self.is_new = [NO; MOST_LANES];
        let mut is_diving = Bytes::load(cpu, &self.is_diving);
        let mut moves = Bytes::load(cpu, &self.moves);
        for (cards, targets) in &mut self.log[self.log_end..][..STINT] {
            overview.look_at(position, weights);
            let mut best = Best::new(cpu, weights, &self.noise);
            overview.offer_moves(position, &mut best);
            let choice = position.forced.equals(NO_CHOICE).select(best.choice, position.forced);
            is_diving = is_diving & !choice.equals(NO_CHOICE);
            let played = position.play(is_diving.select(choice, NO_CHOICE), &overview.welcome);
            played.card.store(cards);
            played.target.store(targets);
            moves = moves.count(is_diving);
            is_diving = is_diving & !position.is_won() & !moves.equals(MOST_MOVES as u8);
        }
        self.log_end = (self.log_end + STINT) % MOST_MOVES;
        is_diving.store(&mut self.is_diving);
        moves.store(&mut self.moves);
        position.is_won().store(&mut self.has_won);
        for (due, stored) in position.due.iter().zip(&mut self.due) {
            due.store(stored);
        }
        (!is_diving).to_bits()
    }
}

/// The byte of each card, by its index.
static BYTES: LazyLock<[u8; DECK_SIZE]> =
    LazyLock::new(|| std::array::from_fn(|index| byte_of(Card::from_index(index))));
// What each byte of the log stands for. Tables spare a branch on each move that the processor could not predict.
static CARDS: LazyLock<[Card; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| card_of(byte as u8).unwrap_or(Card::from_index(0))));
static TARGETS: LazyLock<[Target; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as u8 {
        TO_HOME => Target::HOME,
        TO_CELL => Target::CELL,
        NO_CARD => Target::EMPTY_COLUMN,
        _ => Target::on(CARDS[byte]),
    })
});
