//! The admissible heuristic: a lower bound on the *detours* that a position needs, which are its moves other than home.
//!
//! Every card goes home once, so only detours make one solution longer than another. The bound is the fewest detours
//! of a *relaxation*, in which a card that has moved once is out of the way for good, as if cells were unlimited.
//!
//! A *unit* is what one move can take: a run, or a card if one card moves at a time. In the relaxation, its first
//! detour takes all of it away. A real detour is the first of at most one unit, because cards of two units form a
//! run only after one of them has moved. So real solutions have no fewer detours.
//!
//! For the fixed cards the relaxation is solved exactly, which finds the deadlocks through two, three and four suits.
//! Many positions have the same fixed cards, so the answers are cached.
//!
//! A card that has moved is taken to be out of the way, unless it lies above a lower card of its suit. Then its unit is
//! *forced* to make a detour, which counts one and takes the unit out of the relaxation.

use std::sync::atomic::{AtomicU64, Ordering};

use super::play::Riders;
use super::stacks::Stacks;
use crate::budget::memory::bytes_of;
use crate::engine::core::cpu::accelerated;
use crate::engine::core::hash::mix;
use crate::engine::core::planes::{ALL_CARDS, Cards, count, each, highest};
use crate::engine::core::position::Position;
use crate::engine::core::start::Start;
use crate::game::card::DECK_SIZE;

/// The fewest slots of the cache, which are enough for a beam, and the most. Both were found by trial.
const FEWEST_ANSWERS: u64 = 1 << 17;
const MOST_ANSWERS: u64 = 1 << 22;

pub(super) struct Bound {
    runs_are_units: bool,
    /// The columns at the start.
    pub(super) stacks: Stacks,
    /// The cache: sets of fixed cards, each with its fewest detours in the bits above. A slot holds its whole key and is
    /// written at once, so threads may overwrite one another and still never read a wrong answer.
    answers: Box<[AtomicU64]>,
}

/// What is the same in all positions with one set of fixed cards.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    pub(super) fixed: Cards,
    pub(super) hidden: Cards,
    /// The bound for these cards alone.
    pub(super) detours: usize,
    /// The uppermost fixed cards on which another card would force a detour that is not counted yet.
    watched: Cards,
}

/// All that the bound counts in one position.
#[derive(Clone, Copy)]
pub(super) struct Burden {
    /// The fixed cards that are left to the relaxation.
    pub(super) fixed: Cards,
    /// One card of each forced unit, which lies above a lower card of its suit.
    pub(super) forced: Cards,
    /// All cards of the forced units.
    pub(super) forced_units: Cards,
    /// The bound.
    pub(super) detours: usize,
}

impl Bound {
    pub(super) fn new(start: &Start) -> Bound {
        // With no cell and no column to fill, for one, no run ever moves as a whole.
        let rules = start.rules;
        let runs_are_units = rules.run_limit(rules.cells(), rules.columns(), false) > 1;
        Bound { runs_are_units, stacks: Stacks::new(start, runs_are_units), answers: empty_cache(FEWEST_ANSWERS) }
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<AtomicU64>(self.answers.len())
    }

    /// Lets the cache grow towards so many bytes. It then starts empty: the next sweep asks far more than all before it.
    pub(super) fn grow_cache(&mut self, bytes: u64) {
        let slots = 1 << (bytes / bytes_of::<AtomicU64>(1)).clamp(FEWEST_ANSWERS, MOST_ANSWERS).ilog2();
        if slots > self.answers.len() as u64 {
            self.answers = empty_cache(slots);
        }
    }

    #[inline(always)]
    fn slot(&self, fixed: Cards) -> &AtomicU64 {
        &self.answers[mix(fixed, 0) as usize & (self.answers.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn outline(&self, start: &Start, fixed: Cards) -> Outline {
        let mut outline = Outline { fixed, hidden: 0, detours: self.fewest(fixed), watched: 0 };
        for top in start.fixed_tops(fixed) {
            let must_move_anyway = self.runs_are_units && start.run[top] & fixed & start.blockers[top] != 0;
            outline.hidden |= start.buried[top];
            outline.watched |= if must_move_anyway || start.buried[top] == 0 { 0 } else { top };
        }
        outline
    }

    #[inline(always)]
    pub(super) fn burden(&self, start: &Start, outline: &Outline, position: Position) -> Burden {
        debug_assert_eq!(outline.fixed, position.fixed());
        let mut burden = Burden { fixed: outline.fixed, forced: 0, forced_units: 0, detours: outline.detours };
        let riders = Riders::new(position);
        for top in each(position.beneath(start.deck) & outline.watched) {
            let mut laid_on = 0;
            let mut card = riders.on(top);
            while card != 0 {
                laid_on |= card;
                card = riders.on(card);
            }
            let blocking = laid_on & start.blockers[top];
            if !self.runs_are_units {
                burden.forced |= blocking;
                burden.forced_units |= blocking;
            } else if blocking != 0 {
                let run = start.run[top] & outline.fixed;
                burden.fixed ^= run;
                burden.forced |= highest(blocking);
                burden.forced_units |= run | laid_on;
            }
        }
        if burden.forced != 0 {
            burden.detours = self.detours_without(burden, 0);
        }
        burden
    }

    /// A bound for any position that comes of moving these cards, and no others.
    #[inline(always)]
    pub(super) fn detours_without(&self, burden: Burden, moved: Cards) -> usize {
        let (forced, relaxed) = burden.without(moved);
        forced + self.fewest(relaxed)
    }

    /// The fewest detours in which the relaxation sends these cards home.
    #[inline(always)]
    pub(super) fn fewest(&self, fixed: Cards) -> usize {
        let slot = self.slot(fixed);
        let answer = slot.load(Ordering::Relaxed);
        if answer & ALL_CARDS == fixed {
            return (answer >> DECK_SIZE) as usize;
        }
        let detours = self.solve(fixed);
        slot.store(fixed | (detours as u64) << DECK_SIZE, Ordering::Relaxed);
        detours
    }

    #[inline(never)]
    fn solve(&self, fixed: Cards) -> usize {
        accelerated!({
            let left = self.stacks.after_free_moves(fixed);
            if left != fixed || left == 0 {
                return if left == 0 { 0 } else { self.fewest(left) };
            }
            if let Some(clearing) = self.stacks.forced_clearing(fixed) {
                return clearing.detours() + self.fewest(clearing.left);
            }
            let mut fewest = usize::MAX;
            for clearing in self.stacks.clearings(fixed) {
                if clearing.detours() + self.stacks.forced_detours(clearing.left) < fewest {
                    fewest = fewest.min(clearing.detours() + self.fewest(clearing.left));
                }
            }
            fewest
        })
    }
}

fn empty_cache(slots: u64) -> Box<[AtomicU64]> {
    (0..slots).map(|_| AtomicU64::new(0)).collect()
}

impl Burden {
    /// The forced units that are left once these cards have moved, and the cards that are left to the relaxation.
    #[inline(always)]
    pub(super) fn without(self, moved: Cards) -> (usize, Cards) {
        (count(self.forced & !moved), self.fixed & !moved)
    }
}
