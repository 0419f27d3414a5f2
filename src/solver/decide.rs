//! Follows the stages of a [`Strategy`] to a verdict.
//!
//! ```text
//! sprints -> first attempt -> rearrangement -> head start -> prover <-> attempts
//!   won           won             lost            won      won, lost     won
//!
//! in suit:                                         survey -> prover <-> attempts
//!                                                won, lost
//! ```
//!
//! Turns are counted in positions, not in time, so that the verdict and the first win are the same on every machine that
//! has the memory for them.

use super::options::{Evidence, Request};
use super::outcome::{Proof, Solution};
use super::replay::{Followed, follow, position_after};
use super::steer::Steering;
use crate::budget::{Budget, Limit};
use crate::engine::Exhausted;
use crate::engine::plan::Shift;
use crate::engine::prover::{Certifier, Detail, Finding, Prover};
use crate::engine::quick::Quick;
use crate::engine::strategy::{Stage, Strategy, Technique};
use crate::engine::survey::{Survey, Surveyed};
use crate::game::{Board, Rules};

/// The new layers that free rearrangement may look at to keep one attempt out of dead ones.
const LAYERS_AN_ATTEMPT: u64 = 20_000;
/// The tries at a win that autoplay does not spoil, which take about a second.
const STEERING_TRIES: usize = 20_000;

pub(super) enum Decided {
    Won(Solution),
    /// The certifier is there if evidence is wanted, and has yet to write it down.
    Lost(Proof, Option<Box<Certifier>>),
}

/// What a turn ends with: a verdict, or none yet.
type Turn = Result<Option<Decided>, Limit>;

/// The searches for a verdict.
pub(super) struct Decision {
    strategy: Strategy,
    /// The place of the present stage among those of the strategy.
    stage: usize,
    /// How much of a proof is to be written down, if any.
    detail: Option<Detail>,
    attempts: Attempts,
    survey: Option<Box<Survey>>,
    prover: Option<Box<Prover>>,
    /// The survey has found no win. The prover still runs, because the evidence comes from its layers.
    awaits_evidence: bool,
    /// It takes over when a win has been found that the program's autoplay spoils.
    steering: Option<Box<Steering>>,
}

/// The thorough attempts so far.
#[derive(Default)]
struct Attempts {
    made: usize,
    positions: u64,
    /// The last one ran out of moves, so another would find nothing new.
    have_run_dry: bool,
}

impl Decision {
    pub(super) fn new(rules: Rules, request: Request) -> Decision {
        let detail = match request.evidence {
            Evidence::Verdict => None,
            Evidence::Obstacles => Some(Detail::Layers),
            Evidence::Certificate if request.is_only_checked => Some(Detail::FewestStates),
            Evidence::Certificate => Some(Detail::States),
        };
        let allowed = match request.evidence {
            // A certificate has no way to state them.
            Evidence::Certificate => request.techniques.without(Technique::RoomlessShortcuts),
            Evidence::Verdict | Evidence::Obstacles => request.techniques,
        };
        Decision {
            strategy: Strategy::new(rules, allowed),
            stage: 0,
            detail,
            attempts: Attempts::default(),
            survey: None,
            prover: None,
            awaits_evidence: false,
            steering: None,
        }
    }

    /// Gives one search a turn.
    pub(super) fn advance(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Turn {
        if let Some(steering) = &mut self.steering {
            return Ok(steering.advance(board, quick, budget)?.map(Decided::Won));
        }
        loop {
            let uses = |technique| self.strategy.uses(technique);
            return match self.strategy.stages[self.stage] {
                Stage::Sprints if uses(Technique::Sprints) => self.sprint(board, quick, budget),
                Stage::FirstAttempt if self.attempts.made == 0 && self.is_attempt_due() => {
                    self.attempt(board, quick, budget)
                }
                Stage::Rearrangement if uses(Technique::EarlyRearrangement) && self.is_rearranging() => {
                    self.prove(board, quick, budget)
                }
                Stage::HeadStart | Stage::Proof if self.is_attempt_due() => self.attempt(board, quick, budget),
                Stage::Survey if uses(Technique::Survey) => self.survey(board, budget),
                Stage::Proof => self.prove(board, quick, budget),
                _ => {
                    self.stage += 1;
                    continue;
                }
            };
        }
    }

    /// Whether the attempts have yet to use up their head start and their share.
    fn is_attempt_due(&self) -> bool {
        let proving_positions = match &self.prover {
            // Unloading learns nothing from free rearrangement, so it has its share of that too.
            Some(prover) if self.strategy.uses(Technique::Unloading) => prover.positions(),
            Some(prover) => prover.searched_positions(),
            None => 0,
        };
        let may_win = self.strategy.uses(Technique::Attempts) && !self.attempts.have_run_dry && !self.awaits_evidence;
        may_win && self.attempts.positions < self.strategy.head_start + self.strategy.share.beside(proving_positions)
    }

    fn is_rearranging(&self) -> bool {
        self.prover.as_ref().is_none_or(|prover| prover.is_rearranging())
    }

    fn sprint(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Turn {
        self.stage += 1;
        let (positions, won) = quick.sprint(board, self.strategy.techniques, |plan| self.won(board, plan));
        budget.progress.positions += positions;
        Technique::Sprints.count(won.is_some());
        won.unwrap_or(Ok(None))
    }

    fn attempt(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Turn {
        let dead_layers = self.prover.as_mut().map(|prover| prover.dead_layers(budget.pool(), LAYERS_AN_ATTEMPT));
        let attempt = quick.attempt(board, &self.strategy, self.attempts.made, dead_layers.transpose()?);
        self.attempts.made += 1;
        self.attempts.positions += attempt.positions;
        self.attempts.have_run_dry = attempt.ran_dry;
        budget.progress.positions += attempt.positions;
        Technique::Attempts.count(attempt.plan.is_some());
        attempt.plan.map_or(Ok(None), |plan| self.won(board, plan))
    }

    fn survey(&mut self, board: &Board, budget: &mut Budget) -> Turn {
        let mut survey = self.survey.take().unwrap_or_else(|| Box::new(Survey::new(board)));
        let positions_before = survey.positions();
        let surveyed = survey.advance(budget.pool());
        budget.progress.positions += survey.positions() - positions_before;
        let Some(surveyed) = surveyed? else {
            self.survey = Some(survey);
            return Ok(None);
        };
        self.stage += 1;
        Technique::Survey.count(!matches!(surveyed, Surveyed::TooLarge));
        match surveyed {
            Surveyed::TooLarge => Ok(None),
            Surveyed::Won(plan) => self.won(board, &plan),
            Surveyed::Lost(exhausted) if self.detail.is_none() => {
                Ok(Some(Decided::Lost(Proof::new(Exhausted::Survey(exhausted)), None)))
            }
            Surveyed::Lost(_) => {
                self.awaits_evidence = true;
                Ok(None)
            }
        }
    }

    fn prove(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Turn {
        let mut prover = self.prover.take().unwrap_or_else(|| Box::new(Prover::new(board, self.strategy.techniques)));
        let positions_before = prover.positions();
        let finding = prover.advance(budget.pool());
        budget.progress.positions += prover.positions() - positions_before;
        let plan = match finding? {
            Some(Finding::Lead(lead)) if self.strategy.uses(Technique::Leads) => {
                self.finish_lead(board, &lead, quick, &mut prover, budget)?
            }
            None | Some(Finding::Lead(_)) => None,
            Some(Finding::Solved(plan)) => Some(plan),
            Some(Finding::Unsolvable(exhausted)) => {
                let certifier = self.detail.map(|detail| Box::new(prover.into_certifier(&exhausted, detail)));
                return Ok(Some(Decided::Lost(Proof::new(Exhausted::Prover(exhausted)), certifier)));
            }
        };
        self.prover = Some(prover);
        plan.map_or(Ok(None), |plan| self.won(board, &plan))
    }

    /// Makes an attempt from the end of a lead: the real moves towards a win of an easier game.
    fn finish_lead(
        &self,
        board: &Board,
        lead: &[Shift],
        quick: &mut Quick,
        prover: &mut Prover,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Shift>>, Limit> {
        let dead_layers = prover.dead_layers(budget.pool(), LAYERS_AN_ATTEMPT)?;
        let attempt = quick.attempt(&position_after(board, lead)?, &self.strategy, 0, Some(dead_layers));
        budget.progress.positions += attempt.positions;
        Technique::Leads.count(attempt.plan.is_some());
        Ok(attempt.plan.map(|ending| [lead, ending].concat()))
    }

    /// Has the referee replay a plan.
    fn won(&mut self, board: &Board, plan: &[Shift]) -> Turn {
        // The two complete searches disagree, so one of them is wrong.
        if self.awaits_evidence {
            return Err(Limit::Defect);
        }
        match follow(board, plan)? {
            Followed::Whole(solution) => Ok(Some(Decided::Won(solution))),
            Followed::Spoiled(line) => {
                self.prover = None;
                self.steering = Some(Box::new(Steering::new(line, STEERING_TRIES)));
                Ok(None)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Deal;

    #[test]
    fn a_win_after_the_survey_found_none_is_a_defect() {
        let board = Deal::new(1).unwrap().board(Rules::FREECELL);
        let mut decision = Decision::new(board.rules(), Request { evidence: Evidence::Obstacles, ..Request::VERDICT });
        decision.stage = decision.strategy.stages.len() - 1;
        decision.awaits_evidence = true;
        let mut quick = Quick::default();
        let turn = || decision.advance(&board, &mut quick, &mut Budget::default()).transpose();
        assert!(matches!(std::iter::repeat_with(turn).flatten().next(), Some(Err(Limit::Defect))));
    }
}
