//! The complete search: it ends with a solution, or with a proof that there is none.
//!
//! Real positions multiply because each loose card may lie on either of two twins. So the prover
//! starts with an easier game that forgets the difference. If that game is lost, so is the real
//! one. If it is won, the win is either made real or shows what must be remembered, and a more
//! precise game is searched. The last of these is the real game, so this always ends.

mod certify;
mod game;
mod lane;
mod layer;
mod memo;
mod precision;
mod refine;
mod trail;

use rayon::prelude::*;

pub(crate) use self::certify::{Certifier, Detail};
use self::game::{Arrangement, Game};
use self::lane::{Lane, Shared};
pub(crate) use self::layer::Prunings;
use self::layer::Start;
use self::memo::{Fate, Memo, Shelf};
use self::precision::Precision;
use self::refine::{EasierWin, Refined};
use self::trail::{Tracker, Tracking};
use super::Exhausted;
use super::plan::Shift;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool};
use crate::game::Board;

/// How the work is cut into turns, and shared out. Tests take a finer one, so that small games have several lanes.
#[derive(Clone, Copy)]
struct Pace {
    /// The positions of a lane's first turn. Turns grow with the work done, up to the longest.
    first_turn: u64,
    longest_turn: u64,
    /// Lanes repeat some of each other's work, so they double only as the work on one game grows fourfold.
    /// Threads have no say in it, so results are the same for any number.
    positions_for_two_lanes: u64,
    /// With this many arrangements waiting, a region is better left to one lane.
    large_flood: usize,
}

impl Pace {
    const USUAL: Pace =
        Pace { first_turn: 1_000, longest_turn: 15_000, positions_for_two_lanes: 200_000, large_flood: 300 };
}

const MOST_LANES: u64 = 64;

pub(crate) enum Finding {
    /// Real moves towards a win of an easier game. They often get past what is hard about a position.
    Lead(Vec<Shift>),
    Solved(Vec<Shift>),
    Unsolvable(Exhausted),
}

/// What the next turn is spent on.
enum Task {
    /// Finding the fate of the start in the most precise game.
    Search,
    /// Finding the moves of its win there.
    Retrace(Tracker),
    /// Choosing a game that rules out a win, of whose layers the real game got through so many.
    Refine(EasierWin, usize),
}

pub(crate) struct Prover {
    task: Task,
    start: Start,
    levels: Vec<Precision>,
    memo: Memo,
    lanes: Vec<Lane>,
    refining_positions: u64,
    /// The positions before the most precise game was added.
    level_started: u64,
    pace: Pace,
    loan: Loan,
}

impl Prover {
    pub(crate) fn new(board: &Board, prunings: Prunings) -> Prover {
        Prover {
            task: Task::Search,
            start: Start::new(board, prunings),
            levels: vec![Precision::coarsest(board.rules())],
            memo: Memo::default(),
            lanes: Vec::new(),
            refining_positions: 0,
            level_started: 0,
            pace: Pace::USUAL,
            loan: Loan::default(),
        }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.refining_positions + self.lanes.iter().map(|lane| lane.positions).sum::<u64>()
    }

    /// Works for one turn: some milliseconds for each lane, on the current rayon pool.
    pub(crate) fn advance(&mut self, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        match std::mem::replace(&mut self.task, Task::Search) {
            Task::Search => self.search(pool),
            Task::Retrace(tracker) => self.retrace(tracker, pool),
            Task::Refine(win, reached) => Ok(match win.refine(&self.start, reached, &mut self.refining_positions) {
                Refined::Real(plan) => Some(Finding::Solved(plan)),
                Refined::Needs(finer) => {
                    self.levels.push(finer);
                    self.level_started = self.positions();
                    None
                }
            }),
        }
    }

    fn search(&mut self, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        let (game, root) = self.start.root(self.precision());
        match self.fate(&game, root) {
            Some(Fate::Lost) => Ok(Some(Finding::Unsolvable(Exhausted::new()))),
            Some(Fate::Winnable) => {
                self.lanes.iter_mut().for_each(Lane::release);
                self.retrace(Tracker::new(&self.start, self.precision()), pool)
            }
            None => self.run_lanes(pool).map(|()| None),
        }
    }

    /// Starts to write down the proof that this prover has finished.
    pub(crate) fn into_certifier(mut self, _: &Exhausted, detail: Detail) -> Certifier {
        self.lanes.iter_mut().for_each(Lane::release);
        Certifier::new(self, detail)
    }

    fn shared(&self) -> Shared<'_> {
        Shared { start: &self.start, levels: &self.levels, memo: &self.memo }
    }

    fn precision(&self) -> Precision {
        self.levels[self.levels.len() - 1]
    }

    /// What is known of a position of the most precise game.
    fn fate(&self, game: &Game, arrangement: Arrangement) -> Option<Fate> {
        if game.is_won() {
            return Some(Fate::Winnable);
        }
        self.memo.get(Shelf::new(game.layer, self.levels.len() - 1), game.key(game.tidied(arrangement)))
    }

    /// Borrows enough for what is held now, and `extra` bytes.
    fn reserve(&mut self, pool: &MemoryPool, extra: u64) -> Result<(), Limit> {
        let lanes: u64 = self.lanes.iter().map(|lane| lane.bytes(self.pace.longest_turn as usize)).sum();
        self.loan.resize(pool, self.memo.bytes() + lanes + extra)
    }

    fn run_lanes(&mut self, pool: &MemoryPool) -> Result<(), Limit> {
        /// More than a position adds to a lane's notes and regions on average.
        const BYTES_A_POSITION: u64 = 64;
        let pace = self.pace;
        let positions = self.positions();
        let doublings = (1 + (positions - self.level_started) / pace.positions_for_two_lanes * 3).ilog(4);
        let lanes = MOST_LANES.min(1 << doublings);
        self.lanes.extend((self.lanes.len() as u64..lanes).map(Lane::new));
        let turn = (positions / 2).clamp(pace.first_turn, pace.longest_turn);
        self.reserve(pool, lanes * turn * BYTES_A_POSITION)?;
        let shared = Shared { start: &self.start, levels: &self.levels, memo: &self.memo };
        let is_needed = |(number, lane): (usize, &Lane)| !lane.repeats(&self.lanes[..number], pace.large_flood);
        let needed: Vec<bool> = self.lanes.iter().take(lanes as usize).enumerate().map(is_needed).collect();
        let mut working: Vec<&mut Lane> =
            self.lanes.iter_mut().zip(needed).filter_map(|(lane, needed)| needed.then_some(lane)).collect();
        let parallel = working.len() > 1;
        if parallel {
            working.par_iter_mut().for_each(|lane| lane.run(shared, turn));
        } else {
            working[0].run(shared, turn);
        }
        self.memo.absorb(self.lanes.iter_mut().map(|lane| &mut lane.notes), parallel)
    }

    /// Goes on looking for the moves of the most precise game's win, and then tries them in the real game.
    fn retrace(&mut self, mut tracker: Tracker, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        let (precision, mut positions) = (self.precision(), 0);
        self.reserve(pool, tracker.bytes_after(refine::BUDGET))?;
        let is_winnable = |_, game: &Game, arrangement| self.fate(game, arrangement) == Some(Fate::Winnable);
        let tracking = tracker.track(&self.start, refine::BUDGET, &mut positions, is_winnable, |_, _| true);
        self.refining_positions += positions;
        Ok(match tracking {
            Tracking::OutOfBudget(_) => {
                self.task = Task::Retrace(tracker);
                None
            }
            // Each winnable region has a winnable exit, so only a clash of fingerprints or a wrong fate leads here.
            Tracking::Blocked(_) => return Err(Limit::Defect),
            Tracking::Won(trail) if precision == Precision::EXACT => Some(Finding::Solved(trail.plan(&self.start))),
            Tracking::Won(trail) => Some(self.follow(EasierWin::new(&self.start, precision, &trail))),
        })
    }

    fn follow(&mut self, win: EasierWin) -> Finding {
        match win.follow_corridor(&self.start, Precision::EXACT, &mut self.refining_positions) {
            Tracking::Won(trail) => Finding::Solved(trail.plan(&self.start)),
            Tracking::Blocked(trail) | Tracking::OutOfBudget(trail) => {
                self.task = Task::Refine(win, trail.corridor().len());
                Finding::Lead(trail.plan(&self.start))
            }
        }
    }
}

#[cfg(test)]
mod tests;
