//! The complete search: it ends with a solution, or with a proof that there is none.
//!
//! Real positions multiply because each loose card may lie on either of two twins. So the prover works by abstraction
//! and refinement (CEGAR). Each abstraction is an *easier game* that forgets some differences between twins, always in
//! the player's favour.
//!
//! 1. It searches the most precise game so far, which at first forgets all it can.
//! 2. If that game is lost, so is the real one.
//! 3. If it is won, the prover retraces the win and tries to follow it in the real game. Success is a solution.
//! 4. Otherwise the win was spurious. The prover adds a game that remembers enough to rule it out, and starts again.
//!
//! The last possible game is the real one, so this always ends. `docs/certificates.md` defines the terms game, layer,
//! region, loose and anchor, and proves that the method is sound.

mod certify;
mod explorer;
mod layer;
mod moves;
mod precision;
mod refine;
mod trail;
mod transpositions;

use rayon::prelude::*;

pub(crate) use self::certify::{Certifier, Detail};
use self::explorer::{Explorer, Shared};
pub(crate) use self::layer::Prunings;
use self::layer::Start;
use self::moves::{Arrangement, LayerGame};
use self::precision::Precision;
use self::refine::{EasierWin, Refined};
use self::trail::{Tracker, Tracking};
use self::transpositions::{Fate, Shelf, TranspositionTable};
use super::plan::Shift;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool};
use crate::game::Board;

/// How the work is cut into turns, and shared out. Tests take a finer pace, so that small games have several explorers.
#[derive(Clone, Copy)]
struct Pace {
    /// The positions of an explorer's first turn. Turns grow with the work done, up to the longest.
    first_turn: u64,
    longest_turn: u64,
    /// The positions spent on one game at which a second explorer joins. Explorers repeat some of each other's work,
    /// so after that their number doubles only as the work grows fourfold. It does not depend on the number of
    /// threads, so the result does not either.
    positions_for_two_explorers: u64,
    /// With this many arrangements waiting, a region is better left to one explorer.
    large_flood: usize,
}

impl Pace {
    const USUAL: Pace =
        Pace { first_turn: 1_000, longest_turn: 15_000, positions_for_two_explorers: 200_000, large_flood: 300 };
}

const MOST_EXPLORERS: u64 = 64;

/// Shows that the prover found the start lost. The field is private, so only the prover can make one.
pub(crate) struct Exhausted(());

/// What a turn of the prover has come to.
pub(crate) enum Finding {
    /// Real moves towards a win of an easier game. They often get past what is hard about a position.
    Lead(Vec<Shift>),
    Solved(Vec<Shift>),
    Unsolvable(Exhausted),
}

/// What the next turn is spent on.
enum NextTurn {
    /// Finding the fate of the start in the most precise game.
    Search,
    /// Finding the moves of its win there.
    Retrace(Tracker),
    /// Choosing a game that rules out a spurious `win`. The real game could follow it through `reached` layers.
    Refine { win: EasierWin, reached: usize },
}

pub(crate) struct Prover {
    next_turn: NextTurn,
    start: Start,
    /// The games so far, each more precise than the one before. A game's place in this list is its *level*.
    levels: Vec<Precision>,
    table: TranspositionTable,
    explorers: Vec<Explorer>,
    /// The positions spent on retracing and refining. The explorers count their own.
    refining_positions: u64,
    /// The positions before the most precise game was added.
    level_started: u64,
    pace: Pace,
    loan: Loan,
}

impl Prover {
    pub(crate) fn new(board: &Board, prunings: Prunings) -> Prover {
        Prover {
            next_turn: NextTurn::Search,
            start: Start::new(board, prunings),
            levels: vec![Precision::coarsest(board.rules())],
            table: TranspositionTable::default(),
            explorers: Vec::new(),
            refining_positions: 0,
            level_started: 0,
            pace: Pace::USUAL,
            loan: Loan::default(),
        }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.refining_positions + self.explorers.iter().map(|explorer| explorer.positions).sum::<u64>()
    }

    /// Works for one turn: some milliseconds for each explorer, on the current rayon pool.
    pub(crate) fn advance(&mut self, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        match std::mem::replace(&mut self.next_turn, NextTurn::Search) {
            NextTurn::Search => self.search(pool),
            NextTurn::Retrace(tracker) => self.retrace(tracker, pool),
            NextTurn::Refine { win, reached } => {
                Ok(match win.refine(&self.start, reached, &mut self.refining_positions) {
                    Refined::Real(plan) => Some(Finding::Solved(plan)),
                    Refined::Needs(finer) => {
                        self.levels.push(finer);
                        self.level_started = self.positions();
                        None
                    }
                })
            }
        }
    }

    fn search(&mut self, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        let (game, root) = self.start.root(self.precision());
        match self.fate(&game, root) {
            Some(Fate::Lost) => Ok(Some(Finding::Unsolvable(Exhausted(())))),
            Some(Fate::Winnable) => {
                self.explorers.iter_mut().for_each(Explorer::release);
                self.retrace(Tracker::new(&self.start, self.precision()), pool)
            }
            None => self.run_explorers(pool).map(|()| None),
        }
    }

    /// Starts to write down the proof that this prover has finished.
    pub(crate) fn into_certifier(mut self, _: &Exhausted, detail: Detail) -> Certifier {
        self.explorers.iter_mut().for_each(Explorer::release);
        Certifier::new(self, detail)
    }

    fn shared(&self) -> Shared<'_> {
        Shared { start: &self.start, levels: &self.levels, table: &self.table }
    }

    fn precision(&self) -> Precision {
        self.levels[self.levels.len() - 1]
    }

    /// What is known of a position of the most precise game.
    fn fate(&self, game: &LayerGame, arrangement: Arrangement) -> Option<Fate> {
        if game.is_won() {
            return Some(Fate::Winnable);
        }
        self.table.get(Shelf::new(game.layer, self.levels.len() - 1), game.key(game.tidied(arrangement)))
    }

    /// Borrows enough for what is held now, and `extra` bytes.
    fn reserve(&mut self, pool: &MemoryPool, extra: u64) -> Result<(), Limit> {
        let explorers: u64 =
            self.explorers.iter().map(|explorer| explorer.bytes(self.pace.longest_turn as usize)).sum();
        self.loan.resize(pool, self.table.bytes() + explorers + extra)
    }

    /// Gives each explorer that is needed one turn, and then shares what they have learned.
    fn run_explorers(&mut self, pool: &MemoryPool) -> Result<(), Limit> {
        /// More than a position adds to an explorer's notes and regions on average.
        const BYTES_A_POSITION: u64 = 64;
        let pace = self.pace;
        let positions = self.positions();
        // The explorers double after 1, 5, 21, ... times the positions for two, where this sum is a power of four.
        let doublings = (1 + (positions - self.level_started) / pace.positions_for_two_explorers * 3).ilog(4);
        let explorers = MOST_EXPLORERS.min(1 << doublings);
        self.explorers.extend((self.explorers.len() as u64..explorers).map(Explorer::new));
        let turn = (positions / 2).clamp(pace.first_turn, pace.longest_turn);
        self.reserve(pool, explorers * turn * BYTES_A_POSITION)?;
        let shared = Shared { start: &self.start, levels: &self.levels, table: &self.table };
        let is_needed =
            |(number, explorer): (usize, &Explorer)| !explorer.repeats(&self.explorers[..number], pace.large_flood);
        let needed: Vec<bool> = self.explorers.iter().take(explorers as usize).enumerate().map(is_needed).collect();
        let mut working: Vec<&mut Explorer> =
            self.explorers.iter_mut().zip(needed).filter_map(|(explorer, needed)| needed.then_some(explorer)).collect();
        let parallel = working.len() > 1;
        if parallel {
            working.par_iter_mut().for_each(|explorer| explorer.run(shared, turn));
        } else {
            working[0].run(shared, turn);
        }
        self.table.absorb(self.explorers.iter_mut().map(|explorer| &mut explorer.notes), parallel)
    }

    /// Goes on looking for the moves of the most precise game's win, and then tries them in the real game.
    fn retrace(&mut self, mut tracker: Tracker, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        let precision = self.precision();
        let mut positions = 0;
        self.reserve(pool, tracker.bytes_after(refine::QUOTA))?;
        let is_winnable = |_, game: &LayerGame, arrangement| self.fate(game, arrangement) == Some(Fate::Winnable);
        let tracking = tracker.track(&self.start, refine::QUOTA, &mut positions, is_winnable, |_, _| true);
        self.refining_positions += positions;
        Ok(match tracking {
            Tracking::OutOfQuota(_) => {
                self.next_turn = NextTurn::Retrace(tracker);
                None
            }
            // Each winnable region has a winnable exit, so only a clash of fingerprints or a wrong fate leads here.
            Tracking::Blocked(_) => return Err(Limit::Defect),
            Tracking::Won(trail) if precision == Precision::EXACT => Some(Finding::Solved(trail.plan(&self.start))),
            Tracking::Won(trail) => Some(self.follow(EasierWin::new(&self.start, precision, &trail))),
        })
    }

    /// Tries a win of an easier game in the real one. If that fails, the next turn refines.
    fn follow(&mut self, win: EasierWin) -> Finding {
        match win.follow_corridor(&self.start, Precision::EXACT, &mut self.refining_positions) {
            Tracking::Won(trail) => Finding::Solved(trail.plan(&self.start)),
            Tracking::Blocked(trail) | Tracking::OutOfQuota(trail) => {
                self.next_turn = NextTurn::Refine { win, reached: trail.corridor().len() };
                Finding::Lead(trail.plan(&self.start))
            }
        }
    }
}

#[cfg(test)]
mod tests;
