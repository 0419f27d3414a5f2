//! Runs the searches for one position within the limits of the command line.

use super::exit::Failure;
use super::options::LimitArgs;
use super::progress::ProgressLine;
use crate::{Aim, Board, Evidence, Options, Outcome, Solver, words};

/// The threads, and the options that keep within the limits.
pub(super) struct Search {
    threads: rayon::ThreadPool,
    options: Options,
}

impl Search {
    /// From here on, Ctrl-C stops the search and no longer the process.
    pub(super) fn start(limits: &LimitArgs) -> Result<Search, Failure> {
        let budget = limits.budget(0)?;
        Ok(Search { threads: budget.pool_with_this_thread()?, options: limits.start(&budget) })
    }

    pub(super) fn run<T: Send>(self, work: impl FnOnce(Options) -> T + Send) -> T {
        self.threads.install(|| work(self.options))
    }

    /// Shows its progress if it takes long.
    pub(super) fn solve(self, board: &Board, aim: Aim, evidence: Evidence) -> Outcome {
        self.run(|options| {
            let (mut solver, mut line) = (Solver::new(Options { aim, evidence, ..options }), ProgressLine::start());
            solver.solve_with_progress(board, |progress| line.update(|elapsed| words::progress(progress, elapsed)))
        })
    }
}
