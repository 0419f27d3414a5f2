//! The library's front door: takes turns between the searches, and replays what they find.

mod cells;
mod decide;
mod options;
mod outcome;
mod replay;
mod shorten;
mod straighten;
mod watch;

pub use self::cells::FewestCells;
#[cfg(feature = "cli")]
pub(crate) use self::cells::narrow_cells;
use self::decide::decide;
pub use self::options::{Aim, Evidence, Interrupt, Options};
pub use self::outcome::{Limit, Outcome, Proof, Solution, Verdict};
use self::shorten::shorten;
pub use self::watch::Progress;
use self::watch::Watch;
use crate::board::Board;
use crate::engine::memory::MemoryPool;
use crate::engine::quick::Quick;

/// Decides positions. Keep one for many positions: it reuses its buffers.
pub struct Solver {
    options: Options,
    pool: MemoryPool,
    quick: Quick,
}

impl Solver {
    /// A solver that keeps within `options`.
    pub fn new(options: Options) -> Solver {
        let pool = MemoryPool::new(options.memory_limit);
        Solver::sharing(options, pool)
    }

    /// A solver that draws on the same memory as others. It holds none of it between positions,
    /// and a verdict other than [`Limit::Memory`] never depends on how much there was.
    pub(crate) fn sharing(options: Options, pool: MemoryPool) -> Solver {
        Solver { options, pool, quick: Quick::default() }
    }

    /// Finds a win, proves that there is none, or stops at a limit.
    ///
    /// A hard position is searched on all threads of the current rayon pool.
    pub fn solve(&mut self, board: &Board) -> Outcome {
        self.solve_with_progress(board, |_| {})
    }

    /// Like [`Solver::solve`], and calls `tell` between the turns of the search, which can be very often.
    pub fn solve_with_progress(&mut self, board: &Board, mut tell: impl FnMut(Progress)) -> Outcome {
        let mut watch = Watch::start(&self.options, &mut tell);
        let verdict = match decide(board, &mut self.quick, &self.pool, self.options.evidence, &mut watch) {
            Ok(Verdict::Solved(first)) => {
                Verdict::Solved(shorten(board, first, self.options.aim, &self.pool, &mut watch))
            }
            decided => decided.unwrap_or_else(Verdict::Unknown),
        };
        Outcome { verdict, positions: watch.progress.positions }
    }
}

#[cfg(test)]
mod length_tests;
#[cfg(test)]
mod tests;
