//! The loop that plays a move in every lane, and what it shares with the plain code that starts dives and takes in
//! their results.

use super::cards::{NO_CARD, RANK, byte_of, card_of};
use super::column::{Dealt, ROWS};
use super::position::{CELLS, NO_CHOICE, Position, TO_CELL, TO_HOME};
use super::score::Overview;
use crate::engine::STANDARD_COLUMNS as COLUMNS;
use crate::engine::core::cpu::{Cpu, dispatch};
use crate::engine::core::vector::{Bytes, MOST_LANES, Mask, NO, Stored, YES};
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Card};

/// The moves between two visits of the [`Guide`]. A visit takes time, but a lane whose dive has ended idles until then.
const STINT: usize = 8;
/// A dive that has not won after so many moves is given up. It is a whole number of stints.
const MOST_MOVES: usize = 15 * STINT;

/// Decides what the lanes play.
pub(super) trait Guide {
    /// Takes in the dives that have ended, and starts others. Says whether the lanes are to go on.
    fn visit(&mut self, lanes: &mut Lanes) -> bool;

    /// One of the moves that `overview` offers in each lane, or [`NO_CHOICE`] if there is none. Only the lanes that
    /// `are_free` to choose will play it.
    fn choose<C: Cpu>(&mut self, position: &Position<C>, overview: &Overview<C>, are_free: Mask<C>) -> Bytes<C>;
}

/// What a guide can see of the lanes, and tell them.
// No vector is to straddle two cache lines.
#[repr(C, align(64))]
pub(super) struct Lanes {
    /// The deals of the lanes that are to start.
    layout: [Dealt; COLUMNS],
    is_new: Stored,
    is_diving: Stored,
    has_won: Stored,
    moves: Stored,
    due: [Stored; 4],
    /// The card and the target of each move. It is a ring, in which the next stint goes to `log_end`.
    log: [(Stored, Stored); MOST_MOVES],
    log_end: usize,
    count: usize,
    /// Where in the log each lane's dive begins.
    log_starts: [usize; MOST_LANES],
}

impl Lanes {
    /// Plays with so many cells, or all that a lane has, until the guide has had enough.
    pub(super) fn run(cells: usize, guide: &mut impl Guide) {
        dispatch!([Avx512, Avx2, Ssse3], |cpu| Lanes::run_on(cpu, cells.min(CELLS), guide));
    }

    #[inline(always)]
    fn run_on<C: Cpu>(cpu: C, cells: usize, guide: &mut impl Guide) {
        let mut lanes = Lanes::new(Bytes::<C>::LANES);
        let mut position = Position::empty(cpu, cells);
        while guide.visit(&mut lanes) {
            lanes.play_stint(&mut position, guide);
        }
    }

    fn new(count: usize) -> Lanes {
        const ZEROS: Stored = [0; MOST_LANES];
        Lanes {
            count,
            layout: [[[NO_CARD; MOST_LANES]; ROWS]; COLUMNS],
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

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Starts a dive from a board that is as it was dealt.
    pub(super) fn start(&mut self, lane: usize, board: &Board) {
        debug_assert!(lane < self.count && board.columns().all(|cards| (ROWS - 1..=ROWS).contains(&cards.len())));
        for (dealt, cards) in self.layout.iter_mut().zip(board.columns()) {
            for (row, &card) in dealt.iter_mut().zip(cards.iter().rev()) {
                row[lane] = byte_of(card);
            }
        }
        self.is_new[lane] = YES;
        self.is_diving[lane] = YES;
        self.moves[lane] = 0;
        self.log_starts[lane] = self.log_end;
    }

    pub(super) fn is_diving(&self, lane: usize) -> bool {
        self.is_diving[lane] == YES
    }

    pub(super) fn has_won(&self, lane: usize) -> bool {
        self.has_won[lane] == YES
    }

    /// How many moves a lane's dive has played. It does not play those that only send the last cards home.
    pub(super) fn moves(&self, lane: usize) -> u8 {
        self.moves[lane]
    }

    /// The plan of a dive that has won in the last stint.
    pub(super) fn plan(&self, lane: usize) -> Vec<Shift> {
        debug_assert!(self.has_won(lane) && !self.is_diving(lane));
        let mut left = self.cards_left(lane);
        let moves = usize::from(self.moves[lane]);
        let mut plan = Vec::with_capacity(moves + left.count_ones() as usize);
        let shift = |(cards, targets): &(Stored, Stored)| Shift {
            card: CARDS[usize::from(cards[lane])],
            to: TARGETS[usize::from(targets[lane])],
        };
        // A dive's moves may run past the end of the ring, and go on at its start.
        let (later, earlier) = self.log.split_at(self.log_starts[lane]);
        plan.extend(earlier.iter().take(moves).map(shift));
        plan.extend(later.iter().take(moves - plan.len()).map(shift));
        while left != 0 {
            plan.push(Shift { card: Card::from_index(left.trailing_zeros() as usize), to: Target::Home });
            left &= left - 1;
        }
        plan
    }

    /// The cards that are not home, as a bit for each card's index.
    fn cards_left(&self, lane: usize) -> u64 {
        const ALL_CLUBS: u64 = 0x1_1111_1111_1111;
        let left_of_suit = |(suit, due): (usize, &Stored)| {
            let ranks_at_home = (due[lane] & RANK) - 1;
            (ALL_CLUBS & (u64::MAX << (4 * ranks_at_home))) << suit
        };
        self.due.iter().enumerate().map(left_of_suit).sum()
    }

    #[inline(always)]
    fn play_stint<C: Cpu>(&mut self, position: &mut Position<C>, guide: &mut impl Guide) {
        let cpu = position.cpu;
        position.deal(Bytes::load(cpu, &self.is_new), &self.layout);
        self.is_new = [NO; MOST_LANES];
        let mut is_diving = Bytes::load(cpu, &self.is_diving);
        let mut moves = Bytes::load(cpu, &self.moves);
        for (cards, targets) in &mut self.log[self.log_end..][..STINT] {
            let overview = Overview::of(position);
            let is_free = position.forced.equals(NO_CHOICE);
            let choice = is_free.select(guide.choose(position, &overview, is_diving & is_free), position.forced);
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
    }
}

// What each byte of the log stands for. Tables spare a branch on each move that the processor could not predict.
static CARDS: [Card; 256] = {
    let mut cards = [Card::from_index(0); 256];
    let mut byte = 0;
    while byte < cards.len() {
        if let Some(card) = card_of(byte as u8) {
            cards[byte] = card;
        }
        byte += 1;
    }
    cards
};
static TARGETS: [Target; 256] = {
    let mut targets = [Target::Home; 256];
    let mut byte = 0;
    while byte < targets.len() {
        targets[byte] = match byte as u8 {
            TO_HOME => Target::Home,
            TO_CELL => Target::Cell,
            NO_CARD => Target::EmptyColumn,
            _ => Target::On(CARDS[byte]),
        };
        byte += 1;
    }
    targets
};
