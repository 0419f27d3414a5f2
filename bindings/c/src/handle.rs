//! What stands behind a client's pointer: the settings, and the work on one board.

use std::collections::{BTreeSet, VecDeque};
use std::ffi::{CStr, CString};
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use freecell::text::fc_solve::POSITIONS_AN_ITERATION;
use freecell::{Board, Budget, Evidence, Outcome, Search, Verdict};

use crate::boundary::c_string;
use crate::moves::PackedMove;
use crate::settings::{NoBoard, Settings};

/// fc-solve's codes, as far as they are given here. Its code for an invalid board is not: clients read it as "lost".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Solved = 0,
    Unsolvable = 1,
    /// The hard limit has been reached. This is the only code that clients read as "unknown".
    Suspended = 5,
    SoftSuspended = 13,
}

#[derive(Default)]
pub(crate) struct Handle {
    pub(crate) settings: Settings,
    work: Work,
    positions: u64,
}

#[derive(Default)]
enum Work {
    #[default]
    NoBoard,
    Searching(Box<Board>, Box<Search>),
    /// These moves have yet to be fetched.
    Solved(VecDeque<PackedMove>),
    Unsolvable,
    /// No verdict will come, for this reason.
    GivenUp(CString),
}

impl Handle {
    pub(crate) fn forget_board(&mut self) {
        self.work = Work::NoBoard;
        self.positions = 0;
    }

    pub(crate) fn give_up(&mut self, reason: &str) {
        self.work = Work::GivenUp(c_string(reason));
    }

    pub(crate) fn solve(&mut self, board: &str) -> State {
        self.forget_board();
        match self.settings.read_board(board) {
            Ok(board) => {
                let search = Search::new(&board, self.settings.aim(), Evidence::Verdict);
                self.work = Work::Searching(Box::new(board), Box::new(search));
            }
            Err(NoBoard::Game(reason)) => {
                tell_once(&reason);
                self.give_up(&reason);
            }
            Err(NoBoard::Text(reason)) => self.give_up(&reason),
        }
        self.resume()
    }

    pub(crate) fn resume(&mut self) -> State {
        let allowed = self.limit().map_or(u64::MAX, |limit| limit.saturating_mul(POSITIONS_AN_ITERATION));
        // A search can pass its limit by a turn. The next calls then return at once, until the limit has caught up.
        if self.positions < allowed {
            self.search(allowed - self.positions);
        }
        match self.work {
            Work::Solved(_) => State::Solved,
            Work::Unsolvable => State::Unsolvable,
            Work::Searching(..) if self.limit() != self.settings.hard_limit() => State::SoftSuspended,
            Work::Searching(..) | Work::NoBoard | Work::GivenUp(_) => State::Suspended,
        }
    }

    fn search(&mut self, positions: u64) {
        let Work::Searching(board, search) = &mut self.work else { return };
        let outcome = match run_on_one_thread(search, positions) {
            Ok(outcome) => outcome,
            Err(cause) => return self.give_up(&format!("No thread could be started: {cause}.")),
        };
        self.positions = outcome.positions;
        match outcome.verdict {
            Verdict::Solved(solution) if solution.takes_a_card_back() => {
                self.give_up("It is won only by taking a card back from home, for which fc-solve has no move.");
            }
            Verdict::Unsolvable(proof) if proof.assumes_cards_stay_home() => {
                // Otherwise the next call goes on with the moves from home.
                if search.is_finished() {
                    self.give_up("It is lost unless taking a card back from home wins, and that was not settled.");
                }
            }
            Verdict::Solved(solution) => {
                self.work = Work::Solved(solution.steps(board).iter().map(PackedMove::from).collect())
            }
            Verdict::Unsolvable(_) => self.work = Work::Unsolvable,
            Verdict::Unknown(limit) if search.is_finished() => {
                self.give_up(&format!("The search has ended without a verdict: {}.", <&str>::from(limit)));
            }
            Verdict::Unknown(_) => {}
        }
    }

    /// The lower of the two limits on iterations.
    fn limit(&self) -> Option<u64> {
        self.settings.hard_limit().into_iter().chain(self.settings.soft_limit).min()
    }

    /// Clients rely on this never to pass the limit. Some resume until it reaches the limit, so it is there at once
    /// when no verdict will come.
    pub(crate) fn iterations(&self) -> u64 {
        let iterations = self.positions.div_ceil(POSITIONS_AN_ITERATION);
        match (self.limit(), &self.work) {
            (Some(limit), Work::GivenUp(_)) => limit,
            (Some(limit), _) => iterations.min(limit),
            (None, _) => iterations,
        }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    pub(crate) fn moves_left(&self) -> usize {
        if let Work::Solved(moves) = &self.work { moves.len() } else { 0 }
    }

    pub(crate) fn next_move(&mut self) -> Option<PackedMove> {
        if let Work::Solved(moves) = &mut self.work { moves.pop_front() } else { None }
    }

    /// Why no verdict will come, however often the client resumes. It is empty if one may.
    pub(crate) fn error(&self) -> &CStr {
        if let Work::GivenUp(reason) = &self.work { reason } else { c"" }
    }
}

/// Neither client shows why it gets no verdict. KPat asks again after each move, and with new handles.
fn tell_once(reason: &str) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if TOLD.lock().unwrap_or_else(PoisonError::into_inner).insert(reason.into()) {
        let reason = reason.replace(char::is_control, "?");
        // A client need not have a standard error.
        let _ =
            writeln!(io::stderr(), "freecell, in place of fc-solve's library: {reason} The verdict is \"unknown\".");
    }
}

/// Clients count on the solver to take one core. The thread ends with the call, so a client may fork or unload the
/// library between calls.
fn run_on_one_thread(search: &mut Search, positions: u64) -> Result<Outcome, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_scoped(rayon::ThreadBuilder::run, |pool| {
        pool.install(|| search.run(&mut Budget::default().with_positions(positions)))
    })
}
