//! What one thread of a batch does with a board.

use std::sync::{RwLock, RwLockReadGuard};

use super::POISONED;
use super::contents::Contents;
use super::decision::{Decision, limit_of};
use super::entry::Name;
use super::workers::Workers;
use crate::budget::memory::MemoryPool;
use crate::budget::{Budget, Limit};
use crate::coach::difficulty::Difficulty;
use crate::game::{Board, Rules};
use crate::proof::{Certificate, CheckError};
use crate::solver::{Aim, Dived, Evidence, Outcome, Request, Solver, Verdict, narrow_cells};

/// What is to be done with each deal, and by whom.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) rules: Rules,
    pub(super) contents: Contents,
    pub(super) aim: Aim,
    pub(super) workers: &'a Workers<'a>,
}

/// The memory of all workers.
pub(super) struct SharedMemory {
    pool: MemoryPool,
    /// Read by workers that share the memory, written by one that needs all of it.
    turn: RwLock<()>,
    workers: usize,
}

impl SharedMemory {
    pub(super) fn new(bytes: u64, workers: usize) -> SharedMemory {
        SharedMemory { pool: MemoryPool::new(bytes), turn: RwLock::new(()), workers }
    }
}

pub(super) struct Worker<'a> {
    /// Kept from one deal to the next, because making one makes the threads meet.
    budget: Budget<'a>,
    searcher: Searcher<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(job: Job<'a>, memory: &'a SharedMemory) -> Worker<'a> {
        let wants_certificates = job.contents.checked_proofs || job.workers.on_certificate.is_some();
        let evidence = if wants_certificates { Evidence::Certificate } else { Evidence::Verdict };
        let is_only_checked = job.workers.on_certificate.is_none();
        let request = Request { aim: job.aim, evidence, is_only_checked, ..job.workers.limits.request() };
        Worker {
            budget: job.workers.limits.budget().with_pool(memory.pool.clone()),
            searcher: Searcher { job, memory, request, solver: Solver::default(), sharing: None },
        }
    }

    /// So many of its positions have been `spent` already.
    pub(super) fn decide(&mut self, name: &Name, board: &Board, spent: u64) -> Decision {
        let Worker { budget, searcher } = self;
        let job = searcher.job;
        budget.allow_time(job.workers.limits.time_limit);
        budget.allow_positions(job.workers.limits.position_limit.map(|limit| limit.saturating_sub(spent)));
        let mut checked_proofs = 0;
        let mut search = |board: &Board| {
            let outcome = searcher.with_enough_memory(budget, |searcher, budget| searcher.attempt(name, board, budget));
            checked_proofs +=
                u64::from(job.contents.checked_proofs && matches!(outcome.verdict, Verdict::Unsolvable(_)));
            outcome
        };
        let (fewest_cells, mut outcome) = if job.contents.fewest_cells {
            let (fewest, outcome) = narrow_cells(board, search);
            (Some(fewest), searcher.shorten(board, outcome, budget))
        } else {
            (None, search(board))
        };
        let is_rated = job.contents.ratings && matches!(outcome.verdict, Verdict::Solved(_));
        // A scale is measured once for all deals, so the limits of this one must not stop it.
        let rated =
            is_rated.then(|| budget.free_of_charge(|budget| Difficulty::of(board, &mut searcher.solver, budget)));
        let difficulty = rated.and_then(|rated| rated.map_err(|limit| outcome.verdict = Verdict::Unknown(limit)).ok());
        Decision { outcome, fewest_cells, difficulty, checked_proofs }
    }

    /// Like [`Worker::decide`], with no search if a dive has won.
    pub(super) fn decide_after_dives(&mut self, name: &Name, board: &Board, dived: &Dived) -> Decision {
        if let Some(outcome) = dived.outcome(board, self.searcher.job.aim) {
            return Decision { outcome, fewest_cells: None, difficulty: None, checked_proofs: 0 };
        }
        let mut decision = self.decide(name, board, dived.positions());
        decision.outcome.positions += dived.positions();
        decision
    }

    /// Lets a worker that needs all the memory have its turn.
    pub(super) fn pause(&mut self) {
        self.searcher.sharing = None;
    }
}

/// Runs the single searches of a worker.
struct Searcher<'a> {
    job: Job<'a>,
    memory: &'a SharedMemory,
    request: Request,
    solver: Solver,
    /// Kept from one search to the next, because taking it makes the threads meet.
    sharing: Option<RwLockReadGuard<'a, ()>>,
}

impl Searcher<'_> {
    /// Brings a solution that the search for the fewest cells came by up to the aim of the batch.
    fn shorten(&mut self, board: &Board, found: Outcome, budget: &mut Budget) -> Outcome {
        let Verdict::Solved(first) = &found.verdict else { return found };
        let shorter = self.with_enough_memory(budget, |searcher, budget| {
            searcher.solver.shorten(board, first.clone(), searcher.request, budget)
        });
        Outcome { positions: found.positions + shorter.positions, ..shorter }
    }

    /// Does `work` beside the other workers. If it runs short of memory, does it again alone, with the same limits.
    fn with_enough_memory(
        &mut self,
        budget: &mut Budget,
        mut work: impl FnMut(&mut Self, &mut Budget) -> Outcome,
    ) -> Outcome {
        let memory = self.memory;
        let (time_left, positions_left) = (budget.time_left(), budget.positions_left());
        if self.sharing.is_none() {
            self.sharing = Some(memory.turn.read().expect(POISONED));
            budget.allow_time(time_left);
        }
        let beside = work(self, budget);
        if memory.workers == 1 || limit_of(&beside) != Some(Limit::Memory) {
            return beside;
        }
        // Only a try with all the memory counts, so no result depends on the other threads. The search
        // is repeated even if it was the check that ran short: no certificate may wait outside the pool.
        self.sharing = None;
        let _alone = memory.turn.write().expect(POISONED);
        budget.allow_time(time_left);
        budget.allow_positions(positions_left);
        let alone = work(self, budget);
        let was_cut_short = matches!(limit_of(&alone), Some(Limit::Time | Limit::Interrupted));
        if was_cut_short && length_of(&beside) < length_of(&alone) { beside } else { alone }
    }

    /// Searches once, and is done with the certificate before it returns.
    fn attempt(&mut self, name: &Name, board: &Board, budget: &mut Budget) -> Outcome {
        let mut outcome = if self.job.contents.fewest_cells {
            let request = Request { aim: Aim::Verdict, ..self.request };
            budget.leaving_a_tenth(|budget| self.solver.answer(board, request, budget))
        } else {
            self.solver.answer(board, self.request, budget)
        };
        if let Verdict::Unsolvable(proof) = &mut outcome.verdict
            && let Some(certificate) = proof.take_certificate()
            && let Err(limit) = budget.free_of_charge(|budget| self.accept(name, board, &certificate, budget))
        {
            outcome.verdict = Verdict::Unknown(limit);
        }
        outcome
    }

    /// Checks a certificate and shows it to the listener, as far as the batch asks for that.
    fn accept(&self, name: &Name, board: &Board, certificate: &Certificate, budget: &mut Budget) -> Result<(), Limit> {
        let _loan = budget.pool().lend(certificate.bytes())?;
        if self.job.contents.checked_proofs {
            certificate.check_on_loan(board, budget).map_err(|error| match error {
                CheckError::Stopped(limit) => limit,
                _ => Limit::Defect,
            })?;
        }
        if let Some(listener) = &self.job.workers.on_certificate {
            listener(name, board, certificate);
        }
        Ok(())
    }
}

/// No solution is worse than any.
fn length_of(outcome: &Outcome) -> usize {
    if let Verdict::Solved(solution) = &outcome.verdict { solution.moves().len() } else { usize::MAX }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Deal;
    use crate::testing::certificate_of;

    #[test]
    fn a_refused_certificate_is_a_defect_and_is_not_kept() {
        let workers = Workers::new(1).unwrap().on_certificate(|name, _, _| panic!("{name} was kept"));
        let job = Job {
            rules: Rules::FREECELL.with_cells(1).unwrap(),
            contents: Contents { checked_proofs: true, ..Contents::default() },
            aim: Aim::Verdict,
            workers: &workers,
        };
        let deal = Deal::new(1).unwrap();
        let board = deal.board(job.rules);
        let memory = SharedMemory::new(workers.limits.memory_limit, 1);
        let Worker { mut budget, searcher } = Worker::new(job, &memory);
        let mut certificate = certificate_of(&board).unwrap();
        certificate.layers.pop();
        assert_eq!(searcher.accept(&Name::of_deal(deal), &board, &certificate, &mut budget), Err(Limit::Defect));
    }
}
