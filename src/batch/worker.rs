//! What one thread of a batch does with a board.

use std::sync::{RwLock, RwLockReadGuard};

use super::{Batch, POISONED};
use crate::engine::memory::MemoryPool;
use crate::solver::narrow_cells;
use crate::{Board, FewestCells, Limit, Outcome, Solver, Verdict};

/// All that was found out about a board.
pub(crate) struct Findings {
    pub(crate) outcome: Outcome,
    pub(crate) fewest_cells: Option<FewestCells>,
}

/// The memory of all workers.
pub(super) struct Memory {
    pool: MemoryPool,
    /// Read by workers that share the memory, written by one that needs all of it.
    turn: RwLock<()>,
    workers: usize,
}

impl Memory {
    pub(super) fn new(bytes: u64, workers: usize) -> Memory {
        Memory { pool: MemoryPool::new(bytes), turn: RwLock::new(()), workers }
    }
}

pub(super) struct Worker<'a> {
    batch: &'a Batch<'a>,
    memory: &'a Memory,
    solver: Solver,
    /// Kept from one search to the next, because taking it makes the threads meet.
    sharing: Option<RwLockReadGuard<'a, ()>>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(batch: &'a Batch<'a>, memory: &'a Memory) -> Worker<'a> {
        Worker { batch, memory, solver: Solver::sharing(batch.options.clone(), memory.pool.clone()), sharing: None }
    }

    pub(super) fn decide(&mut self, board: &Board) -> Findings {
        if !self.batch.finds_fewest_cells {
            return Findings { outcome: self.search(|solver| solver.solve(board)), fewest_cells: None };
        }
        let mut time_left = self.batch.options.time_limit;
        let (fewest, outcome) = narrow_cells(board, |board| {
            let before = time_left;
            self.search(|solver| {
                time_left = before;
                solver.solve_part(board, &mut time_left)
            })
        });
        Findings { outcome, fewest_cells: Some(fewest) }
    }

    /// Lets a worker that needs all the memory have its turn.
    pub(super) fn pause(&mut self) {
        self.sharing = None;
    }

    fn search(&mut self, mut solve: impl FnMut(&mut Solver) -> Outcome) -> Outcome {
        let memory = self.memory;
        self.sharing.get_or_insert_with(|| memory.turn.read().expect(POISONED));
        let outcome = solve(&mut self.solver);
        if memory.workers == 1 || !matches!(outcome.verdict, Verdict::Unknown(Limit::Memory)) {
            return outcome;
        }
        // Only a try with all the memory counts, so no verdict depends on the other threads.
        self.pause();
        let _alone = memory.turn.write().expect(POISONED);
        solve(&mut self.solver)
    }
}
