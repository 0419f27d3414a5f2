//! All the work on one position, as stages that can be left and taken up again after any turn.

use super::calm::Calming;
use super::decide::{Decided, Decision};
use super::options::{Aim, Evidence, Request};
use super::outcome::{Outcome, Proof, Solution, Verdict};
use super::shorten::Shortening;
use super::straighten::straighten;
use crate::budget::{Budget, Limit, Progress};
use crate::engine::prover::Certifier;
use crate::engine::quick::Quick;
use crate::game::Board;
use crate::proof::Obstacles;

pub(super) struct Task {
    request: Request,
    stage: Stage,
    positions: u64,
}

enum Stage {
    /// Looking for a win or a proof.
    Deciding(Decision),
    /// The position is lost, and the evidence is being written down.
    Gathering(Proof, Box<Certifier>),
    /// The position is won, and a shorter win is being looked for.
    Shortening(Box<Shortening>),
    /// The position is won, and a calmer win is being looked for.
    Calming(Box<Calming>),
    Finished(Verdict),
}

impl Task {
    pub(super) fn new(board: &Board, request: Request) -> Task {
        Task { request, stage: Stage::Deciding(Decision::new(board.rules(), request)), positions: 0 }
    }

    pub(super) fn from_solution(board: &Board, first: Solution, request: Request) -> Task {
        Task { request, stage: Stage::after_win(board, first, request), positions: 0 }
    }

    /// Takes turns until the task is finished, or until the budget makes it pause.
    pub(super) fn run(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Result<(), Limit> {
        budget.progress = Progress { positions: budget.positions(), ..Progress::default() };
        while !self.is_finished() {
            let makes_certificate =
                matches!(self.stage, Stage::Gathering(..)) && self.request.evidence == Evidence::Certificate;
            if makes_certificate {
                budget.off_the_clock(|budget| self.take_turn(board, quick, budget))?;
            } else {
                self.take_turn(board, quick, budget)?;
            }
        }
        Ok(())
    }

    pub(super) fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Finished(_))
    }

    /// What is known after [`Task::run`] has `ended` so.
    pub(super) fn into_outcome(self, ended: Result<(), Limit>) -> Outcome {
        match self.stage {
            Stage::Finished(verdict) => Outcome { verdict, positions: self.positions },
            _ => self.outcome(ended),
        }
    }

    /// The same, for a task that may go on.
    pub(super) fn outcome(&self, ended: Result<(), Limit>) -> Outcome {
        // A task that ended with no limit is finished, and then no limit is asked for.
        Outcome { verdict: self.verdict_at(ended.err().unwrap_or(Limit::Defect)), positions: self.positions }
    }

    /// The verdict if `limit` stops the task now.
    fn verdict_at(&self, limit: Limit) -> Verdict {
        match &self.stage {
            Stage::Finished(verdict) => verdict.clone(),
            // Nothing that the searches have said is to be trusted then.
            _ if limit == Limit::Defect => Verdict::Unknown(limit),
            Stage::Gathering(proof, _) if self.request.evidence == Evidence::Obstacles => {
                Verdict::Unsolvable(proof.clone())
            }
            Stage::Deciding(_) | Stage::Gathering(..) => Verdict::Unknown(limit),
            Stage::Shortening(search) => Verdict::Solved(Solution { stopped: Some(limit), ..search.best().clone() }),
            Stage::Calming(search) => Verdict::Solved(Solution { stopped: Some(limit), ..search.best().clone() }),
        }
    }

    fn take_turn(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Result<(), Limit> {
        let positions_before = budget.positions();
        // A search that fails in the middle of a turn, for want of memory or by a defect, cannot go on.
        let next =
            self.advance(board, quick, budget).unwrap_or_else(|limit| Some(Stage::Finished(self.verdict_at(limit))));
        self.positions += budget.positions() - positions_before;
        if let Some(next) = next {
            self.stage = next;
        }
        match &self.stage {
            Stage::Finished(_) => return Ok(()),
            Stage::Deciding(_) | Stage::Calming(_) => {}
            Stage::Gathering(..) => budget.progress.proved = true,
            Stage::Shortening(search) => {
                budget.progress.length = Some(search.best().moves.len());
                budget.progress.lower_bound = search.best().lower_bound;
            }
        }
        budget.progress.memory = budget.pool().lent();
        match budget.check() {
            // A proof that is in hand gets its certificate, however late it is.
            Err(Limit::Time) if budget.progress.proved && self.request.evidence == Evidence::Certificate => Ok(()),
            checked => checked,
        }
    }

    /// Works for one turn, and gives the next stage if that ends this one.
    fn advance(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Result<Option<Stage>, Limit> {
        let request = self.request;
        Ok(match &mut self.stage {
            Stage::Deciding(decision) => decision.advance(board, quick, budget)?.map(|decided| match decided {
                Decided::Won(first) => Stage::after_win(board, first, request),
                Decided::Lost(proof, Some(certifier)) => Stage::Gathering(proof, certifier),
                Decided::Lost(proof, None) => Stage::Finished(Verdict::Unsolvable(proof)),
            }),
            Stage::Gathering(proof, certifier) => certifier.advance(board, budget.pool())?.map(|certificate| {
                let obstacles = Obstacles::new(board, &certificate.layers);
                let certificate = (request.evidence == Evidence::Certificate).then_some(certificate);
                Stage::Finished(Verdict::Unsolvable(proof.clone().with_evidence(obstacles, certificate)))
            }),
            Stage::Shortening(search) => {
                search.advance(board, budget)?;
                search.is_finished().then(|| Stage::Finished(Verdict::Solved(search.best().clone())))
            }
            Stage::Calming(search) => {
                search.advance(board, quick, budget)?;
                search.is_finished().then(|| Stage::Finished(Verdict::Solved(search.best().clone())))
            }
            Stage::Finished(_) => None,
        })
    }
}

impl Stage {
    fn after_win(board: &Board, first: Solution, request: Request) -> Stage {
        match request.aim {
            Aim::Verdict => Stage::Finished(Verdict::Solved(first)),
            Aim::Quick => Stage::Finished(Verdict::Solved(straighten(board, first))),
            Aim::Short | Aim::Shortest => Stage::Shortening(Box::new(Shortening::new(board, first, request))),
            Aim::Calm => Stage::Calming(Box::new(Calming::new(board, first, request))),
        }
    }
}
