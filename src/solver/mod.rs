//! The library's front door: takes turns between the searches, and replays what they find.

mod calm;
mod cells;
mod decide;
#[cfg(feature = "batch")]
mod dive;
mod options;
mod outcome;
mod reorder;
mod replay;
mod schedule;
mod search;
mod shorten;
mod status;
mod steer;
mod straighten;
mod take_back;
mod task;
#[cfg(feature = "train")]
mod trial;

pub(crate) use self::calm::unrest;
pub use self::cells::FewestCells;
#[cfg(feature = "batch")]
pub(crate) use self::cells::narrow_cells;
pub(crate) use self::cells::with_cells;
#[cfg(feature = "batch")]
pub(crate) use self::dive::Dived;
pub(crate) use self::options::Request;
pub use self::options::{Aim, Evidence, Options};
pub use self::outcome::{Outcome, Proof, Solution, Verdict, VerdictKind};
pub use self::search::Search;
pub use self::status::Status;
use self::task::Task;
use crate::budget::Budget;
use crate::engine::quick::Quick;
use crate::engine::strategy::Strategy;
#[cfg(feature = "train")]
pub use crate::engine::strategy::Technique;
pub use crate::engine::strategy::Techniques;
#[cfg(feature = "train")]
pub use crate::engine::train::Course;
#[cfg(feature = "train")]
pub(crate) use crate::engine::train::TRAINING_DEALS;
use crate::game::Board;

/// Decides positions, each within a fresh [`Budget`]. Keep one for many positions: it reuses its buffers.
#[derive(Default)]
pub struct Solver {
    options: Options,
    quick: Quick,
}

impl Solver {
    /// A solver that keeps within `options`.
    pub fn new(options: Options) -> Solver {
        Solver { options, quick: Quick::default() }
    }

    /// Finds a win, proves that there is none, or stops at a limit.
    ///
    /// A hard position is searched on all threads of the current rayon pool.
    pub fn solve(&mut self, board: &Board) -> Outcome {
        self.solve_within(board, &mut self.options.budget())
    }

    /// Like [`Solver::solve`], with the limits of `budget` in place of those of the options.
    pub fn solve_within(&mut self, board: &Board, budget: &mut Budget) -> Outcome {
        self.answer(board, self.options.request(), budget)
    }

    /// No memory of the budget is held afterwards, and a verdict other than "out of memory" never depends on how
    /// much there was.
    pub(crate) fn answer(&mut self, board: &Board, request: Request, budget: &mut Budget) -> Outcome {
        let mut task = Task::new(board, request);
        let ended = task.run(board, &mut self.quick, budget);
        task.into_outcome(ended)
    }

    /// Whether the quick search alone finds a win in so many attempts. A "no" proves nothing.
    pub(crate) fn sees_win(&mut self, board: &Board, attempts: usize) -> bool {
        let strategy = Strategy::new(board.rules(), Techniques::ALL);
        for number in 0..attempts {
            let attempt = self.quick.attempt(board, &strategy, number, None);
            if attempt.plan.is_some() || attempt.ran_dry {
                return attempt.plan.is_some();
            }
        }
        false
    }

    /// What it costs an untrained search to try for a win. Each `seed` sends it another way.
    pub(crate) fn novice_effort(&mut self, board: &Board, seed: u64) -> u64 {
        self.quick.novice_effort(board, seed)
    }

    /// Brings a solution up to the aim of `request`.
    pub(crate) fn shorten(&mut self, board: &Board, first: Solution, request: Request, budget: &mut Budget) -> Outcome {
        let mut task = Task::from_solution(board, first, request);
        let ended = task.run(board, &mut self.quick, budget);
        task.into_outcome(ended)
    }
}

#[cfg(test)]
mod length_tests;
#[cfg(test)]
mod tests;
