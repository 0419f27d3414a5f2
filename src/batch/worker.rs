//! What one thread of a batch does with a board.

use std::sync::{RwLock, RwLockReadGuard};
use std::time::Duration;

use super::entry::Name;
use super::tally::Class;
use super::{Batch, POISONED};
use crate::engine::memory::MemoryPool;
use crate::solver::narrow_cells;
use crate::{Board, Certificate, CheckError, Evidence, FewestCells, Limit, Options, Outcome, Solver, Verdict};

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
    batch: &'a Batch<'a>,
    memory: &'a Memory,
    solver: Solver,
    /// Kept from one search to the next, because taking it makes the threads meet.
    sharing: Option<RwLockReadGuard<'a, ()>>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(batch: &'a Batch<'a>, memory: &'a Memory) -> Worker<'a> {
        let wants_certificates = batch.checks_proofs || batch.keep.is_some();
        let evidence = if wants_certificates { Evidence::Certificate } else { Evidence::Verdict };
        let solver = Solver::sharing(Options { evidence, ..batch.options.clone() }, memory.pool.clone());
        Worker { batch, memory, solver, sharing: None }
    }

    pub(super) fn decide(&mut self, name: &Name, board: &Board) -> Findings {
        let Batch { finds_fewest_cells, checks_proofs, .. } = *self.batch;
        let (mut time_left, mut proofs) = (self.batch.options.time_limit, 0);
        let mut search = |board: &Board| {
            let outcome = self.search(name, board, &mut time_left);
            proofs += u64::from(matches!(outcome.verdict, Verdict::Unsolvable(_)));
            outcome
        };
        let (fewest_cells, outcome) = if finds_fewest_cells {
            let (fewest, outcome) = narrow_cells(board, search);
            (Some(fewest), self.shorten(board, outcome, time_left))
        } else {
            (None, search(board))
        };
        Findings { outcome, fewest_cells, checked_proofs: checks_proofs.then_some(proofs) }
    }

    /// Lets a worker that needs all the memory have its turn.
    pub(super) fn pause(&mut self) {
        self.sharing = None;
    }

    fn search(&mut self, name: &Name, board: &Board, time_left: &mut Option<Duration>) -> Outcome {
        let time_before = *time_left;
        self.with_enough_memory(|worker, own_bytes| {
            *time_left = time_before;
            worker.attempt(name, board, time_left, own_bytes)
        })
    }

    /// Brings a solution that the search for the fewest cells came by up to the aim of the batch.
    fn shorten(&mut self, board: &Board, found: Outcome, time_left: Option<Duration>) -> Outcome {
        let Verdict::Solved(first) = &found.verdict else { return found };
        let shorter = self.with_enough_memory(|worker, _| worker.solver.shorten(board, first.clone(), time_left));
        Outcome { positions: found.positions + shorter.positions, ..shorter }
    }

    /// Does `work` beside the other workers, and again alone if it runs short. It is told its share of the memory.
    fn with_enough_memory(&mut self, mut work: impl FnMut(&mut Self, u64) -> Outcome) -> Outcome {
        let (memory, all_bytes) = (self.memory, self.batch.options.memory_limit);
        self.sharing.get_or_insert_with(|| memory.turn.read().expect(POISONED));
        let beside = work(self, all_bytes / memory.workers as u64);
        if memory.workers == 1 || limit_of(&beside) != Some(Limit::Memory) {
            return beside;
        }
        // Only a try with all the memory counts, so no result depends on the other threads. The search
        // is repeated even if it was the check that ran short: no certificate may wait outside the pool.
        self.pause();
        let _alone = memory.turn.write().expect(POISONED);
        let alone = work(self, all_bytes);
        let was_cut_short = matches!(limit_of(&alone), Some(Limit::Time | Limit::Interrupted));
        if was_cut_short && length_of(&beside) < length_of(&alone) { beside } else { alone }
    }

    /// Searches once, and is done with the certificate before it returns.
    fn attempt(&mut self, name: &Name, board: &Board, time_left: &mut Option<Duration>, check_bytes: u64) -> Outcome {
        let mut outcome = if self.batch.finds_fewest_cells {
            self.solver.solve_part(board, time_left)
        } else {
            self.solver.solve(board)
        };
        if let Verdict::Unsolvable(proof) = &mut outcome.verdict
            && let Some(certificate) = proof.take_certificate()
            && let Err(limit) = self.accept(name, board, &certificate, check_bytes)
        {
            outcome.verdict = Verdict::Unknown(limit);
        }
        outcome
    }

    /// Checks and keeps a certificate, as far as the batch asks for that.
    fn accept(&self, name: &Name, board: &Board, certificate: &Certificate, check_bytes: u64) -> Result<(), Limit> {
        let mut loan = self.memory.pool.loan();
        loan.resize(if self.batch.checks_proofs { check_bytes } else { certificate.bytes() } as usize)?;
        if self.batch.checks_proofs {
            let options = Options { time_limit: None, memory_limit: check_bytes, ..self.batch.options.clone() };
            certificate.check(board, &options).map_err(|error| match error {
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
    use crate::{Deal, Rules};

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
        let mut worker = Worker::new(&batch, &memory);
        let Verdict::Unsolvable(proof) = worker.solver.solve(&board).verdict else { panic!("{board:?}") };
        let mut certificate = proof.certificate().unwrap().clone();
        certificate.layers.pop();
        assert_eq!(worker.accept(&Name::Deal(deal), &board, &certificate, bytes), Err(Limit::Defect));
    }
}
