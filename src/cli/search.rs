//! Runs the searches for one position within the limits of the command line.

use super::exit::Failure;
use super::options::LimitArgs;
use super::progress::ProgressLine;
use crate::budget::Budget;
use crate::game::Board;
use crate::solver::{Aim, Evidence, Options, Outcome, Solver};
use crate::words::Activity;

/// The threads, and the options that keep within the limits.
pub(super) struct Search {
    threads: rayon::ThreadPool,
    options: Options,
}

impl Search {
    /// From here on, Ctrl-C stops the search and no longer the process.
    pub(super) fn start(limits: &LimitArgs) -> Result<Search, Failure> {
        let shares = limits.memory().divide(0)?;
        Ok(Search { threads: shares.pool_with_this_thread()?, options: limits.start(&shares) })
    }

    /// The bytes that the searches may hold.
    pub(super) fn memory(&self) -> u64 {
        self.options.memory_limit
    }

    /// Shows the progress of `work` if it takes long.
    pub(super) fn run<T: Send>(self, activity: Activity, work: impl FnOnce(&mut Budget) -> T + Send) -> T {
        let line = ProgressLine::start(activity);
        self.threads.install(|| work(&mut self.options.budget().with_progress(|progress| line.update(progress))))
    }

    pub(super) fn solve(self, board: &Board, aim: Aim, evidence: Evidence) -> Outcome {
        let mut solver = Solver::new(Options { aim, evidence, ..Options::default() });
        self.run(Activity::Solving, |budget| solver.solve_within(board, budget))
    }
}
