//! Takes turns between finding and proving. Turns are counted in positions, not in time, so that
//! every machine gives the same answer.

use super::options::Evidence;
use super::outcome::{Proof, Solution};
use super::replay::{position_after, replay};
use crate::budget::{Budget, Limit};
use crate::engine::plan::Shift;
use crate::engine::prover::{Certifier, Detail, Finding, Prover, Prunings};
use crate::engine::quick::Quick;
use crate::engine::short::survey::{Survey, Surveyed};
use crate::engine::{Exhausted, has_little_room};
use crate::game::{Board, Build, Fill, Rules};

/// A lead is the real moves towards a win of an easier game. The quick search starts from so many places along it,
/// and makes so many attempts from each.
const LEAD_PLACES: usize = 4;
const LEAD_ATTEMPTS: u64 = 3;

/// The positions that the quick search gets before a complete search starts: the more room, the likelier a win.
const HEAD_START_IN_SUIT: u64 = 200;
const HEAD_START_WITH_LITTLE_ROOM: u64 = 1_000;
const HEAD_START: u64 = 5_000;

pub(super) enum Decided {
    Won(Solution),
    /// The certifier is there if evidence is wanted, and has yet to write it down.
    Lost(Proof, Option<Box<Certifier>>),
}

/// The searches for a verdict, and whose turn it is.
pub(super) struct Decision {
    evidence: Evidence,
    head_start: u64,
    quick_attempts: u64,
    quick_positions: u64,
    quick_ran_dry: bool,
    survey: SurveyState,
    prover: Option<Box<Prover>>,
}

enum SurveyState {
    /// It will start when the quick search has had its head start.
    Due,
    Running(Box<Survey>),
    /// It does not suit the game, or it gave up.
    Off,
    /// It found no win. The prover still runs, because the evidence comes from its layers.
    Lost,
}

impl Decision {
    pub(super) fn new(rules: Rules, evidence: Evidence) -> Decision {
        Decision {
            evidence,
            head_start: head_start(rules),
            quick_attempts: 0,
            quick_positions: 0,
            quick_ran_dry: false,
            survey: if rules.build() == Build::SameSuit { SurveyState::Due } else { SurveyState::Off },
            prover: None,
        }
    }

    /// Gives one search a turn. The result is the first win that any of them finds, or a proof.
    pub(super) fn advance(
        &mut self,
        board: &Board,
        quick: &mut Quick,
        budget: &mut Budget,
    ) -> Result<Option<Decided>, Limit> {
        let proving_positions = self.prover.as_ref().map_or(0, |prover| prover.positions());
        if !self.quick_ran_dry && self.quick_positions < self.head_start + quick_share(proving_positions) {
            self.quick_turn(board, quick, budget)
        } else if matches!(self.survey, SurveyState::Due | SurveyState::Running(_)) {
            self.survey_turn(board, budget)
        } else {
            self.prover_turn(board, quick, budget)
        }
    }

    fn quick_turn(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Result<Option<Decided>, Limit> {
        let attempt = quick.attempt(board, self.quick_attempts);
        self.quick_attempts += 1;
        self.quick_positions += attempt.positions;
        self.quick_ran_dry = attempt.ran_dry;
        budget.progress.positions += attempt.positions;
        attempt.plan.map(|plan| self.won(board, plan)).transpose()
    }

    fn survey_turn(&mut self, board: &Board, budget: &mut Budget) -> Result<Option<Decided>, Limit> {
        let mut survey = match std::mem::replace(&mut self.survey, SurveyState::Off) {
            SurveyState::Running(survey) => survey,
            _ => Box::new(Survey::new(board)),
        };
        let positions_before = survey.positions();
        let surveyed = survey.advance(budget.pool());
        budget.progress.positions += survey.positions() - positions_before;
        match surveyed? {
            None => self.survey = SurveyState::Running(survey),
            Some(Surveyed::TooLarge) => {}
            Some(Surveyed::Won(plan)) => return self.won(board, &plan).map(Some),
            Some(Surveyed::Lost(exhausted)) if self.evidence == Evidence::Verdict => {
                return Ok(Some(Decided::Lost(Proof::new(Exhausted::Survey(exhausted)), None)));
            }
            Some(Surveyed::Lost(_)) => {
                self.survey = SurveyState::Lost;
                self.quick_ran_dry = true;
            }
        }
        Ok(None)
    }

    fn prover_turn(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Result<Option<Decided>, Limit> {
        let mut prover = self.prover.take().unwrap_or_else(|| Box::new(Prover::new(board, Prunings::ALL)));
        let positions_before = prover.positions();
        let finding = prover.advance(budget.pool());
        budget.progress.positions += prover.positions() - positions_before;
        let plan = match finding? {
            None => None,
            Some(Finding::Lead(lead)) => finish_lead(board, &lead, quick, budget)?,
            Some(Finding::Solved(plan)) => Some(plan),
            Some(Finding::Unsolvable(exhausted)) => {
                let detail = match self.evidence {
                    Evidence::Verdict => None,
                    Evidence::Obstacles => Some(Detail::Layers),
                    Evidence::Certificate => Some(Detail::States),
                };
                let certifier = detail.map(|detail| Box::new(prover.into_certifier(&exhausted, detail)));
                return Ok(Some(Decided::Lost(Proof::new(Exhausted::Prover(exhausted)), certifier)));
            }
        };
        self.prover = Some(prover);
        plan.map(|plan| self.won(board, &plan)).transpose()
    }

    fn won(&self, board: &Board, plan: &[Shift]) -> Result<Decided, Limit> {
        match self.survey {
            // Without evidence to gather, the survey's "unsolvable" would have been the verdict.
            SurveyState::Lost => Err(Limit::Defect),
            _ => replay(board, plan).map(Decided::Won),
        }
    }
}

/// Lets the quick search go on from a few places along the prover's lead, the furthest first.
fn finish_lead(
    board: &Board,
    lead: &[Shift],
    quick: &mut Quick,
    budget: &mut Budget,
) -> Result<Option<Vec<Shift>>, Limit> {
    for share in (1..=LEAD_PLACES).rev() {
        let opening = &lead[..lead.len() * share / LEAD_PLACES];
        let position = position_after(board, opening)?;
        for number in 0..LEAD_ATTEMPTS {
            let attempt = quick.attempt(&position, number);
            budget.progress.positions += attempt.positions;
            match attempt.plan {
                Some(ending) => return Ok(Some([opening, ending].concat())),
                None if attempt.ran_dry => break,
                None => {}
            }
        }
    }
    Ok(None)
}

fn head_start(rules: Rules) -> u64 {
    if rules.build() == Build::SameSuit {
        HEAD_START_IN_SUIT
    } else if rules.fill() != Fill::AnyCard || has_little_room(rules) {
        HEAD_START_WITH_LITTLE_ROOM
    } else {
        HEAD_START
    }
}

/// How many positions the quick search may have used by the time that the prover has used `proving_positions`.
/// At first it gets half as many. Its chances fade as the search goes on, so in the long run it gets a twentieth.
fn quick_share(proving_positions: u64) -> u64 {
    const EARLY_DIVISOR: u64 = 2;
    const LATE_DIVISOR: u64 = 20;
    const LATE_BONUS: u64 = 100_000;
    (proving_positions / EARLY_DIVISOR).min(LATE_BONUS + proving_positions / LATE_DIVISOR)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Deal;

    #[test]
    fn a_win_after_the_survey_found_none_is_a_defect() {
        let board = Deal::new(1).unwrap().board(Rules::FREECELL);
        let mut decision = Decision::new(board.rules(), Evidence::Obstacles);
        decision.survey = SurveyState::Lost;
        decision.quick_ran_dry = true;
        let mut quick = Quick::default();
        let turn = || decision.advance(&board, &mut quick, &mut Budget::default()).transpose();
        assert!(matches!(std::iter::repeat_with(turn).flatten().next(), Some(Err(Limit::Defect))));
    }
}
