//! All the work on one position, as stages that can be left and taken up again after any turn.

use super::calm::Calming;
use super::decide::{Decided, Decision};
use super::options::{Aim, Evidence, Request};
use super::outcome::{Outcome, Proof, Solution, Verdict};
use super::shorten::Shortening;
use super::straighten::straighten;
use super::take_back::{Walk, Walked};
use crate::budget::{Budget, Limit, Progress};
use crate::engine::prover::Certifier;
use crate::engine::quick::Quick;
use crate::game::{Board, Move, Place};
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
    /// No win leaves every card at home, and one that takes a card back is being looked for. The verdict is the one
    /// that stands if none is found.
    TakingBack(Verdict, Box<Walk>),
    /// The position is won by taking cards back. The moves up to the last such one stand, and a task on the board after
    /// them improves the rest.
    Ending(Vec<Move>, Box<(Board, Task)>),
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
            // A batch tries again with all its memory, which keeps the verdict the same on any number of threads.
            Stage::TakingBack(verdict, _) if limit != Limit::Memory => verdict.clone(),
            Stage::Deciding(_) | Stage::Gathering(..) | Stage::TakingBack(..) => Verdict::Unknown(limit),
            Stage::Ending(opening, rest) => joined(opening, rest.1.verdict_at(limit)),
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
        if self.is_finished() {
            return Ok(());
        }
        if let Stage::Shortening(search) = &self.stage {
            budget.progress.length = Some(search.best().moves.len());
            budget.progress.lower_bound = search.best().lower_bound;
        }
        budget.progress.proved = matches!(self.stage, Stage::Gathering(..));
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
            Stage::Deciding(decision) => match decision.advance(board, quick, budget) {
                Ok(None) => None,
                Ok(Some(Decided::Won(first))) => Some(Stage::after_win(board, first, request)),
                Ok(Some(Decided::Lost(mut proof, certifier))) => {
                    proof.assumes_cards_stay_home = board.rules().can_gain_by_taking_back();
                    Some(match certifier {
                        Some(certifier) => Stage::Gathering(proof, certifier),
                        None => Stage::without_win(board, Verdict::Unsolvable(proof), request),
                    })
                }
                Err(Limit::Autoplay) => Some(Stage::without_win(board, Verdict::Unknown(Limit::Autoplay), request)),
                Err(limit) => return Err(limit),
            },
            Stage::Gathering(proof, certifier) => certifier.advance(board, budget.pool())?.map(|certificate| {
                let obstacles = Obstacles::new(board, &certificate.layers);
                let certificate = (request.evidence == Evidence::Certificate).then_some(certificate);
                let proof = proof.clone().with_evidence(obstacles, certificate);
                Stage::without_win(board, Verdict::Unsolvable(proof), request)
            }),
            Stage::TakingBack(verdict, walk) => {
                walk.advance(quick, budget)?.map(|walked| Stage::after_walk(board, verdict, walk, walked, request))
            }
            Stage::Ending(opening, rest) => {
                let (board, task) = &mut **rest;
                if let Some(next) = task.advance(board, quick, budget)? {
                    task.stage = next;
                }
                task.is_finished().then(|| Stage::Finished(joined(opening, task.outcome(Ok(())).verdict)))
            }
            Stage::Shortening(search) => {
                search.advance(board, budget)?;
                search.is_finished().then(|| Stage::Finished(Verdict::Solved(search.best().clone())))
            }
            Stage::Calming(search) => {
                search.advance(board, budget)?;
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
            _ if first.takes_a_card_back() => Stage::ending(board, first, request),
            Aim::Quick => Stage::Finished(Verdict::Solved(straighten(board, first))),
            Aim::Short | Aim::Shortest => Stage::Shortening(Box::new(Shortening::new(board, first, request))),
            Aim::Calm => Stage::Calming(Box::new(Calming::new(board, first, request))),
        }
    }

    /// The engine can improve only what follows the last card that comes back, and cannot prove the whole shortest.
    fn ending(board: &Board, first: Solution, request: Request) -> Stage {
        let mut opening = first.moves;
        let last_return = opening.iter().rposition(|next| next.from == Place::Home).unwrap_or(0);
        let automatic = opening[last_return + 1..].iter().take_while(|next| next.automatic).count();
        let ending = Solution::of_win(opening.split_off(last_return + 1 + automatic));
        let mut rest = board.clone();
        opening.iter().for_each(|&next| rest.transfer(next));
        let aim = if request.aim == Aim::Shortest { Aim::Short } else { request.aim };
        let task = Task::from_solution(&rest, ending, Request { aim, ..request });
        Stage::Ending(opening, Box::new((rest, task)))
    }

    /// The engine has ended with no win. A proof must cover play without autoplay, and a win must survive it.
    fn without_win(board: &Board, verdict: Verdict, request: Request) -> Stage {
        let rules = board.rules();
        if !request.may_take_back || !rules.can_gain_by_taking_back() {
            return Stage::Finished(verdict);
        }
        let is_to_prove = matches!(verdict, Verdict::Unsolvable(_)) && rules.has_autoplay();
        let start = board.under(if is_to_prove { rules.without_autoplay() } else { rules });
        Stage::TakingBack(verdict, Box::new(Walk::new(start, request.techniques)))
    }

    fn after_walk(board: &Board, verdict: &Verdict, walk: &Walk, walked: Walked, request: Request) -> Stage {
        match (walked, verdict.clone()) {
            (Walked::Won(first), _) if walk.start().rules() == board.rules() => Stage::after_win(board, first, request),
            (Walked::Won(_), _) => Stage::without_win(board, Verdict::Unknown(Limit::Autoplay), request),
            (Walked::Lost, Verdict::Unsolvable(mut proof)) => {
                proof.assumes_cards_stay_home = false;
                proof.obstacles.iter_mut().for_each(|obstacles| walk.widen(obstacles));
                Stage::Finished(Verdict::Unsolvable(proof))
            }
            (Walked::Lost | Walked::GaveUp, verdict) => Stage::Finished(verdict),
        }
    }
}

/// The verdict on a position from which `opening` leads to one with the verdict `rest`.
fn joined(opening: &[Move], rest: Verdict) -> Verdict {
    let Verdict::Solved(ending) = rest else { return rest };
    Verdict::Solved(Solution { stopped: ending.stopped, ..Solution::of_win([opening, &ending.moves].concat()) })
}
