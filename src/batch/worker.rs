//! What one thread of a batch does with a board.

use std::sync::{RwLock, RwLockReadGuard};

use super::entry::Name;
use super::tally::Class;
use super::{Batch, POISONED};
use crate::budget::memory::MemoryPool;
use crate::budget::{Budget, Limit};
use crate::game::Board;
use crate::proof::{Certificate, CheckError};
use crate::solver::{Aim, Evidence, FewestCells, Outcome, Request, Solver, Verdict, narrow_cells};

/// All that was found out about a board.
pub(crate) struct Findings {
    pub(crate) outcome: Outcome,
    pub(crate) fewest_cells: Option<FewestCells>,
    /// How many proofs the checker confirmed; `None` unless it was asked to.
    pub(crate) checked_proofs: Option<u64>,
}

impl Findings {
    /// A deal whose fewest cells were asked for and not found is unknown, whatever its verdict.
    pub(crate) fn class(&self) -> Class {
        match (self.fewest_cells.and_then(|fewest| fewest.stopped), &self.outcome.verdict) {
            (Some(limit), _) | (None, &Verdict::Unknown(limit)) => Class::Unknown(limit),
            (None, Verdict::Solved(_)) => Class::Solved,
            (None, Verdict::Unsolvable(_)) => Class::Unsolvable,
        }
    }

    /// The limit, if any, that cut any of its searches short.
    pub(crate) fn stopped(&self) -> Option<Limit> {
        self.fewest_cells.and_then(|fewest| fewest.stopped).or(limit_of(&self.outcome))
    }

    pub(crate) fn rests_on_checked_proofs(&self) -> bool {
        self.checked_proofs.is_some_and(|count| count > 0)
            && !matches!(self.outcome.verdict, Verdict::Unknown(Limit::Defect))
    }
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
    /// Kept from one deal to the next, because making one makes the threads meet.
    budget: Budget<'a>,
    searcher: Searcher<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(batch: &'a Batch<'a>, memory: &'a Memory) -> Worker<'a> {
        let wants_certificates = batch.checks_proofs || batch.keep.is_some();
        let evidence = if wants_certificates { Evidence::Certificate } else { Evidence::Verdict };
        let request = Request { evidence, ..batch.options.request() };
        Worker {
            budget: batch.options.budget().with_pool(memory.pool.clone()),
            searcher: Searcher { batch, memory, request, solver: Solver::default(), sharing: None },
        }
    }

    pub(super) fn decide(&mut self, name: &Name, board: &Board) -> Findings {
        let Worker { budget, searcher } = self;
        let batch = searcher.batch;
        budget.allow_time(batch.options.time_limit);
        let mut proofs = 0;
        let mut search = |board: &Board| {
            let outcome = searcher.with_enough_memory(budget, |searcher, budget| searcher.attempt(name, board, budget));
            proofs += u64::from(matches!(outcome.verdict, Verdict::Unsolvable(_)));
            outcome
        };
        let (fewest_cells, outcome) = if batch.finds_fewest_cells {
            let (fewest, outcome) = narrow_cells(board, search);
            (Some(fewest), searcher.shorten(board, outcome, budget))
        } else {
            (None, search(board))
        };
        Findings { outcome, fewest_cells, checked_proofs: batch.checks_proofs.then_some(proofs) }
    }

    /// Lets a worker that needs all the memory have its turn.
    pub(super) fn pause(&mut self) {
        self.searcher.sharing = None;
    }
}

/// Runs the single searches of a worker.
struct Searcher<'a> {
    batch: &'a Batch<'a>,
    memory: &'a Memory,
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

    /// Does `work` beside the other workers. If it runs short of memory, does it again alone, with as much time.
    fn with_enough_memory(
        &mut self,
        budget: &mut Budget,
        mut work: impl FnMut(&mut Self, &mut Budget) -> Outcome,
    ) -> Outcome {
        let memory = self.memory;
        let time_left = budget.time_left();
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
        let alone = work(self, budget);
        let was_cut_short = matches!(limit_of(&alone), Some(Limit::Time | Limit::Interrupted));
        if was_cut_short && length_of(&beside) < length_of(&alone) { beside } else { alone }
    }

    /// Searches once, and is done with the certificate before it returns.
    fn attempt(&mut self, name: &Name, board: &Board, budget: &mut Budget) -> Outcome {
        let mut outcome = if self.batch.finds_fewest_cells {
            let request = Request { aim: Aim::Verdict, ..self.request };
            budget.leaving_a_tenth(|budget| self.solver.answer(board, request, budget))
        } else {
            self.solver.answer(board, self.request, budget)
        };
        if let Verdict::Unsolvable(proof) = &mut outcome.verdict
            && let Some(certificate) = proof.take_certificate()
            && let Err(limit) = budget.off_the_clock(|budget| self.accept(name, board, &certificate, budget))
        {
            outcome.verdict = Verdict::Unknown(limit);
        }
        outcome
    }

    /// Checks and keeps a certificate, as far as the batch asks for that.
    fn accept(&self, name: &Name, board: &Board, certificate: &Certificate, budget: &mut Budget) -> Result<(), Limit> {
        let _loan = budget.pool().lend(certificate.bytes())?;
        if self.batch.checks_proofs {
            certificate.check_on_loan(board, budget).map_err(|error| match error {
                CheckError::Stopped(limit) => limit,
                _ => Limit::Defect,
            })?;
        }
        if let Some(keep) = self.batch.keep {
            keep(name, board, certificate);
        }
        Ok(())
    }
}

/// What stopped the search for a verdict, or for a shorter solution.
fn limit_of(outcome: &Outcome) -> Option<Limit> {
    match &outcome.verdict {
        Verdict::Solved(solution) => solution.stopped(),
        Verdict::Unsolvable(_) => None,
        Verdict::Unknown(limit) => Some(*limit),
    }
}

/// No solution is worse than any.
fn length_of(outcome: &Outcome) -> usize {
    if let Verdict::Solved(solution) = &outcome.verdict { solution.moves().len() } else { usize::MAX }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::certificate_of;
    use crate::{Deal, Options, Rules};

    #[test]
    fn a_refused_certificate_is_a_defect_and_is_not_kept() {
        let batch = Batch {
            rules: Rules::FREECELL.with_cells(1).unwrap(),
            options: Options::default(),
            finds_fewest_cells: false,
            checks_proofs: true,
            keep: Some(&|name, _, _| panic!("{name} was kept")),
            backlog_bytes: 0,
            describe: &|_, _, _| {},
            progress: &|_| {},
        };
        let (deal, bytes) = (Deal::new(1).unwrap(), batch.options.memory_limit);
        let (board, memory) = (deal.board(batch.rules), Memory::new(bytes, 1));
        let Worker { mut budget, searcher } = Worker::new(&batch, &memory);
        let mut certificate = certificate_of(&board).unwrap();
        certificate.layers.pop();
        assert_eq!(searcher.accept(&Name::Deal(deal), &board, &certificate, &mut budget), Err(Limit::Defect));
    }
}
