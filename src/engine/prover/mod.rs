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

use self::certify::Certifier;
use self::game::{Arrangement, Game};
use self::lane::{Lane, Shared};
pub(crate) use self::layer::Prunings;
use self::layer::Start;
use self::memo::{Fate, Memo, Shelf};
use self::precision::Precision;
use self::refine::{EasierWin, Refined};
use self::trail::{Tracker, Tracking};
use super::Exhausted;
use super::memory::{Loan, OutOfMemory};
use super::plan::Shift;
use crate::board::Board;
use crate::certificate::Certificate;

/// The positions of a lane's first turn. Turns grow with the work done, up to [`LONGEST_TURN`].
const FIRST_TURN: u64 = 1_000;
const LONGEST_TURN: u64 = 15_000;
/// Lanes repeat some of each other's work, so they double only as the work on one game grows fourfold.
/// Threads have no say in it, so results are the same for any number.
const POSITIONS_FOR_TWO_LANES: u64 = 200_000;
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
    loan: Loan,
}

impl Prover {
    pub(crate) fn new(board: &Board, prunings: Prunings, loan: Loan) -> Prover {
        Prover {
            task: Task::Search,
            start: Start::new(board, prunings),
            levels: vec![Precision::coarsest(board.rules())],
            memo: Memo::default(),
            lanes: Vec::new(),
            refining_positions: 0,
            level_started: 0,
            loan,
        }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.refining_positions + self.lanes.iter().map(|lane| lane.positions).sum::<u64>()
    }

    /// Works for one turn: some milliseconds for each lane, on the current rayon pool.
    pub(crate) fn advance(&mut self) -> Result<Option<Finding>, OutOfMemory> {
        match std::mem::replace(&mut self.task, Task::Search) {
            Task::Search => self.search(),
            Task::Retrace(tracker) => self.retrace(tracker),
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

    fn search(&mut self) -> Result<Option<Finding>, OutOfMemory> {
        let (game, root) = self.start.root(self.precision());
        match self.fate(&game, root) {
            Some(Fate::Lost) => Ok(Some(Finding::Unsolvable(Exhausted::new()))),
            Some(Fate::Winnable) => {
                self.lanes.iter_mut().for_each(Lane::release);
                self.retrace(Tracker::new(&self.start, self.precision()))
            }
            None => self.run_lanes().map(|()| None),
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.loan.bytes()
    }

    /// Starts to write down the proof. Its states are left out unless it `keeps_states`.
    pub(crate) fn certifier(&mut self, _: Exhausted, keeps_states: bool) -> Certifier {
        self.lanes.iter_mut().for_each(Lane::release);
        Certifier::new(self.shared(), keeps_states)
    }

    /// Works on the certificate of `board`, the start, for one turn.
    pub(crate) fn certify(
        &mut self,
        certifier: &mut Certifier,
        board: &Board,
    ) -> Result<Option<Certificate>, OutOfMemory> {
        self.reserve(certifier.bytes())?;
        Ok(certifier.advance(self.shared()).map(|layers| Certificate {
            board: board.under(board.rules().game()),
            games: certify::listed_games(self.shared()),
            layers,
        }))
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
    fn reserve(&mut self, extra: usize) -> Result<(), OutOfMemory> {
        let lanes: usize = self.lanes.iter().map(|lane| lane.bytes(LONGEST_TURN as usize)).sum();
        self.loan.resize(self.memo.bytes() + lanes + extra)
    }

    fn run_lanes(&mut self) -> Result<(), OutOfMemory> {
        /// More than a position adds to a lane's notes and regions on average.
        const BYTES_A_POSITION: u64 = 64;
        let positions = self.positions();
        let doublings = (1 + (positions - self.level_started) / POSITIONS_FOR_TWO_LANES * 3).ilog(4);
        let lanes = MOST_LANES.min(1 << doublings);
        self.lanes.extend((self.lanes.len() as u64..lanes).map(Lane::new));
        let turn = (positions / 2).clamp(FIRST_TURN, LONGEST_TURN);
        self.reserve((lanes * turn * BYTES_A_POSITION) as usize)?;
        let shared = Shared { start: &self.start, levels: &self.levels, memo: &self.memo };
        let is_needed = |(number, lane): (usize, &Lane)| !lane.repeats(&self.lanes[..number]);
        let needed: Vec<bool> = self.lanes.iter().take(lanes as usize).enumerate().map(is_needed).collect();
        let mut working: Vec<&mut Lane> =
            self.lanes.iter_mut().zip(needed).filter_map(|(lane, needed)| needed.then_some(lane)).collect();
        let parallel = working.len() > 1;
        if parallel {
            working.par_iter_mut().for_each(|lane| lane.run(shared, turn));
        } else {
            working[0].run(shared, turn);
        }
        self.memo.absorb(self.lanes.iter_mut().map(|lane| &mut lane.notes), parallel);
        Ok(())
    }

    /// Goes on looking for the moves of the most precise game's win, and then tries them in the real game.
    fn retrace(&mut self, mut tracker: Tracker) -> Result<Option<Finding>, OutOfMemory> {
        let (precision, mut positions) = (self.precision(), 0);
        self.reserve(tracker.bytes_after(refine::BUDGET))?;
        let is_winnable = |_, game: &Game, arrangement| self.fate(game, arrangement) == Some(Fate::Winnable);
        let tracking = tracker.track(&self.start, refine::BUDGET, &mut positions, is_winnable, |_, _| true);
        self.refining_positions += positions;
        Ok(match tracking {
            Tracking::OutOfBudget(_) => {
                self.task = Task::Retrace(tracker);
                None
            }
            // Each winnable region has a winnable exit, so only a clash of fingerprints leads here. The
            // referee will refuse the plan, and the verdict will be "unknown".
            Tracking::Blocked(trail) => Some(Finding::Solved(trail.plan(&self.start))),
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
