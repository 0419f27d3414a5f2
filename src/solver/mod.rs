//! The library's front door: takes turns between the searches, and replays what they find.

mod options;
mod outcome;
mod replay;

use std::time::Instant;

pub use options::{Interrupt, Options};
pub use outcome::{Limit, Outcome, Proof, Solution, Verdict};

use crate::board::Board;
use crate::engine::memory::{MemoryPool, OutOfMemory};
use crate::engine::plan::Shift;
use crate::engine::prover::{Conclusion, Prover, Prunings, Threads};
use crate::engine::quick::Quick;
use crate::rules::Rules;

/// After its head start, the quick search looks at one position for so many of the prover's.
const PROVER_SHARE: u64 = 3;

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
    pub fn solve(&mut self, board: &Board) -> Outcome {
        let deadline = self.options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let head_start = head_start(board.rules());
        let (mut attempts, mut quick_positions, mut quick_ran_dry) = (0, 0, false);
        let mut prover: Option<Box<Prover>> = None;
        let proving_positions = |prover: &Option<Box<Prover>>| prover.as_ref().map_or(0, |prover| prover.positions());
        // Turns are counted in positions, not in time, so that every machine gives the same answer.
        let verdict = loop {
            if self.options.interrupt.is_raised() {
                break Verdict::Unknown(Limit::Interrupted);
            }
            if !quick_ran_dry && quick_positions < head_start + proving_positions(&prover) / PROVER_SHARE {
                let attempt = self.quick.attempt(board, attempts);
                attempts += 1;
                quick_positions += attempt.positions;
                quick_ran_dry = attempt.ran_dry;
                if let Some(plan) = attempt.plan {
                    break confirm(board, plan);
                }
            } else {
                let prover =
                    prover.get_or_insert_with(|| Box::new(Prover::new(board, Prunings::ALL, self.pool.loan())));
                match prover.advance(Threads::One) {
                    Ok(None) => {}
                    Ok(Some(Conclusion::Solved(plan))) => break confirm(board, &plan),
                    Ok(Some(Conclusion::Unsolvable(exhausted))) => break Verdict::Unsolvable(Proof::new(exhausted)),
                    Err(OutOfMemory) => break Verdict::Unknown(Limit::Memory),
                }
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break Verdict::Unknown(Limit::Time);
            }
        };
        Outcome { verdict, positions: quick_positions + proving_positions(&prover) }
    }
}

/// The positions that the quick search gets before the prover starts: the more room, the likelier a win.
fn head_start(rules: Rules) -> u64 {
    match rules.cells() + rules.columns() {
        ..=10 => 1_000,
        11 => 5_000,
        _ => 20_000,
    }
}

/// A plan counts as a solution only once the referee has played it to a win.
fn confirm(board: &Board, plan: &[Shift]) -> Verdict {
    replay::replay(board, plan).map_or(Verdict::Unknown(Limit::Defect), Verdict::Solved)
}

#[cfg(test)]
mod tests;
