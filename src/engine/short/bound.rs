//! The admissible heuristic: a lower bound on the *detours* that a position needs, which are its moves other than home.
//!
//! Every card goes home once, so only detours make one solution longer than another. The bound is the fewest detours
//! of a *relaxation*, in which a card that has moved once is out of the way for good, as if cells were unlimited.
//!
//! A *unit* is what one move can take: a run, or a card if one card moves at a time. In the relaxation, its first
//! detour takes all of it away. A real detour is the first of at most one unit, because cards of two units form a
//! run only after one of them has moved. So real solutions have no fewer detours.
//!
//! The cards in columns are of three kinds:
//!
//! - A unit that lies above a lower card of one of its suits is *forced*. It must make a detour, and counts one.
//! - Of the other cards, the hidden ones, and those of a stuck card's run that still lie as at the start, are *fixed*.
//! - The rest are *ignored*: they are taken to be out of the way already.
//!
//! For the fixed cards the relaxation is solved exactly, which finds the deadlocks through two, three and four
//! suits. Many positions have the same fixed cards, so the answers are cached.

use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicU64, Ordering};

use super::position::Start;
use super::stacks::Stacks;
use crate::engine::hash::mix;
use crate::engine::planes::{Cards, count};
use crate::game::card::DECK_SIZE;
use crate::game::{Board, Count};

/// The slots of the cache.
const ANSWERS: usize = 1 << 17;

/// What the bound knows of some columns, in one word: the low 52 bits are their fixed cards, and the bits above count
/// their forced units.
///
/// Columns share no card, so adding and subtracting these words works on both parts at once.
/// A difference may wrap; added to a burden that holds what it takes away, it comes out right.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Burden(u64);

impl Add for Burden {
    type Output = Burden;

    #[inline(always)]
    fn add(self, other: Burden) -> Burden {
        Burden(self.0.wrapping_add(other.0))
    }
}

impl Sub for Burden {
    type Output = Burden;

    #[inline(always)]
    fn sub(self, other: Burden) -> Burden {
        Burden(self.0.wrapping_sub(other.0))
    }
}

impl Burden {
    #[inline(always)]
    fn new(fixed: Cards, forced: usize) -> Burden {
        Burden(fixed | (forced as u64) << DECK_SIZE)
    }

    #[inline(always)]
    pub(super) fn fixed(self) -> Cards {
        self.0 & ALL_CARDS
    }

    #[inline(always)]
    pub(super) fn forced(self) -> usize {
        (self.0 >> DECK_SIZE) as usize
    }
}

const ALL_CARDS: Cards = (1 << DECK_SIZE) - 1;

pub(super) struct Bound {
    runs_are_units: bool,
    /// The columns at the start.
    pub(super) stacks: Stacks,
    /// The cache: sets of fixed cards, each with its fewest detours, packed like a burden. A slot holds its whole key
    /// and is written at once, so threads may overwrite one another and still never read a wrong answer.
    answers: Box<[AtomicU64]>,
}

impl Bound {
    pub(super) const BYTES: u64 = (ANSWERS * size_of::<AtomicU64>()) as u64;

    pub(super) fn new(board: &Board) -> Bound {
        Bound { answers: (0..ANSWERS).map(|_| AtomicU64::new(0)).collect(), ..Bound::without_cache(board) }
    }

    /// A bound that takes little memory, and must not be asked for any number of detours.
    pub(super) fn without_cache(board: &Board) -> Bound {
        let runs_are_units = board.rules().count() == Count::Moves;
        Bound { runs_are_units, stacks: Stacks::new(board, runs_are_units), answers: Box::default() }
    }

    /// The burden of a column with this run on top.
    #[inline(always)]
    pub(super) fn burden(&self, start: &Start, run: Cards, stuck: Cards) -> Burden {
        let footing = start.footing(run & stuck);
        let in_place = run & footing.own_run;
        let blocking = run & footing.blockers;
        let (fixed, forced) = match (self.runs_are_units, blocking != 0) {
            (true, true) => (0, 1),
            (true, false) => (in_place, 0),
            (false, _) => (in_place & !blocking, count(blocking)),
        };
        Burden::new(footing.buried | fixed, forced)
    }

    /// The burden of all columns, which have these runs on top.
    #[inline(always)]
    pub(super) fn total_burden(&self, start: &Start, runs: &[Cards], stuck: Cards) -> Burden {
        runs.iter().fold(Burden::default(), |sum, &run| sum + self.burden(start, run, stuck))
    }

    /// The bound, for the burden of all columns.
    #[inline(always)]
    pub(super) fn detours(&self, burden: Burden) -> usize {
        burden.forced() + self.fewest(burden.fixed())
    }

    /// The fewest detours in which the relaxation sends these cards home.
    #[inline(always)]
    pub(super) fn fewest(&self, fixed: Cards) -> usize {
        let slot = &self.answers[mix(fixed, 0) as usize % ANSWERS];
        let answer = Burden(slot.load(Ordering::Relaxed));
        if answer.fixed() == fixed {
            return answer.forced();
        }
        let detours = self.solve(fixed);
        slot.store(Burden::new(fixed, detours).0, Ordering::Relaxed);
        detours
    }

    #[inline(never)]
    fn solve(&self, fixed: Cards) -> usize {
        match self.stacks.after_free_moves(fixed) {
            left if left != fixed => self.fewest(left),
            _ => self.stacks.clearings(fixed).map(|(cost, left)| cost + self.fewest(left)).min().unwrap_or(0),
        }
    }
}
