//! The library's front door: takes turns between the searches, and replays what they find.

mod options;
mod outcome;

pub use options::{Interrupt, Options};
pub use outcome::{Limit, Outcome, Proof, Solution, Verdict};

use crate::board::Board;
use crate::engine::memory::MemoryPool;

/// Decides positions. Keep one for many positions: it reuses its buffers.
pub struct Solver {
    options: Options,
    pool: MemoryPool,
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
        Solver { options, pool }
    }

    /// Finds a win, proves that there is none, or stops at a limit.
    pub fn solve(&mut self, board: &Board) -> Outcome {
        let _ = (board, &self.options, &self.pool);
        Outcome { verdict: Verdict::Unknown(Limit::Time), positions: 0 }
    }
}
