//! Takes turns between finding and proving. Turns are counted in positions, not in time, so that
//! the verdict and the first win are the same on every machine that has the memory for them.

use super::options::{Evidence, Request};
use super::outcome::{Proof, Solution};
use super::replay::{Followed, follow, position_after};
use super::steer::Steering;
use crate::budget::{Budget, Limit};
use crate::engine::plan::Shift;
use crate::engine::prover::{Certifier, Detail, Finding, Prover, Prunings};
use crate::engine::quick::Quick;
use crate::engine::short::survey::{Survey, Surveyed};
use crate::engine::{Exhausted, has_little_room, is_roomless};
use crate::game::{Board, Build, Fill, Rules};

/// The positions that thorough attempts get before a complete search starts: the more room, the likelier a win.
const HEAD_START_IN_SUIT: u64 = 200;
const HEAD_START_WITH_LITTLE_ROOM: u64 = 5_000;
const HEAD_START: u64 = 20_000;
/// The new layers that free rearrangement may look at to keep one attempt out of dead ones.
const LAYERS_AN_ATTEMPT: u64 = 20_000;
/// The tries at a win that autoplay does not spoil, which take about a second.
const STEERING_TRIES: usize = 20_000;

pub(super) enum Decided {
    Won(Solution),
    /// The certifier is there if evidence is wanted, and has yet to write it down.
    Lost(Proof, Option<Box<Certifier>>),
}

/// The searches for a verdict, and whose turn it is.
pub(super) struct Decision {
    /// How much of a proof is to be written down, if any.
    detail: Option<Detail>,
    may_sprint: bool,
    quick_attempts: usize,
    quick_positions: u64,
    quick_ran_dry: bool,
    survey: SurveyState,
    prover: Option<Box<Prover>>,
    /// It takes over when a win has been found that the program's autoplay spoils.
    steering: Option<Box<Steering>>,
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
    pub(super) fn new(rules: Rules, request: Request) -> Decision {
        Decision {
            detail: match request.evidence {
                Evidence::Verdict => None,
                Evidence::Obstacles => Some(Detail::Layers),
                Evidence::Certificate if request.is_only_checked => Some(Detail::FewestStates),
                Evidence::Certificate => Some(Detail::States),
            },
            may_sprint: Quick::can_sprint(rules),
            quick_attempts: 0,
            quick_positions: 0,
            quick_ran_dry: false,
            survey: if rules.build() == Build::SameSuit { SurveyState::Due } else { SurveyState::Off },
            prover: None,
            steering: None,
        }
    }

    /// Gives one search a turn. The result is the first win that any of them finds, or a proof.
    pub(super) fn advance(
        &mut self,
        board: &Board,
        quick: &mut Quick,
        budget: &mut Budget,
    ) -> Result<Option<Decided>, Limit> {
        if let Some(steering) = &mut self.steering {
            return Ok(steering.advance(board, quick, budget)?.map(Decided::Won));
        }
        if std::mem::take(&mut self.may_sprint) {
            let (positions, won) = quick.sprint(board, |plan| self.won(board, plan));
            budget.progress.positions += positions;
            return won.unwrap_or(Ok(None));
        }
        if self.is_time_to_rearrange(board.rules()) {
            return self.prover_turn(board, quick, budget);
        }
        if !self.quick_ran_dry && self.quick_positions < self.quick_allowance(board.rules()) {
            self.quick_turn(board, quick, budget)
        } else if matches!(self.survey, SurveyState::Due | SurveyState::Running(_)) {
            self.survey_turn(board, budget)
        } else {
            self.prover_turn(board, quick, budget)
        }
    }

    /// Whether the prover is to find out now if the start is in a dead layer. That settles most lost positions, and
    /// what it learns guides the quick search. It does not pay in suit, where the survey is quicker, or before one
    /// attempt has failed where there is as much room as in FreeCell. In a roomless game it can take long, and
    /// must not keep the quick search waiting.
    fn is_time_to_rearrange(&self, rules: Rules) -> bool {
        match &self.prover {
            _ if is_roomless(rules) => false,
            Some(prover) => prover.is_rearranging(),
            None => {
                let has_less_room =
                    rules.cells() + rules.columns() < Rules::FREECELL.cells() + Rules::FREECELL.columns();
                rules.build() != Build::SameSuit && (has_less_room || self.quick_attempts > 0)
            }
        }
    }

    fn prunings(&self) -> Prunings {
        match self.detail {
            None | Some(Detail::Layers) => Prunings::ALL,
            Some(Detail::States | Detail::FewestStates) => Prunings::CERTIFIABLE,
        }
    }

    /// The positions that the quick search may have used by now.
    fn quick_allowance(&self, rules: Rules) -> u64 {
        let Some(prover) = &self.prover else { return head_start(rules) };
        head_start(rules)
            + if is_roomless(rules) {
                unloading_share(prover.positions())
            } else {
                quick_share(prover.searched_positions())
            }
    }

    fn quick_turn(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Result<Option<Decided>, Limit> {
        let dead_layers = self.prover.as_mut().map(|prover| prover.dead_layers(budget.pool(), LAYERS_AN_ATTEMPT));
        let attempt = quick.attempt(board, self.quick_attempts, dead_layers.transpose()?);
        self.quick_attempts += 1;
        self.quick_positions += attempt.positions;
        self.quick_ran_dry = attempt.ran_dry;
        budget.progress.positions += attempt.positions;
        attempt.plan.map_or(Ok(None), |plan| self.won(board, plan))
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
            Some(Surveyed::Won(plan)) => return self.won(board, &plan),
            Some(Surveyed::Lost(exhausted)) if self.detail.is_none() => {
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
        let mut prover = self.prover.take().unwrap_or_else(|| Box::new(Prover::new(board, self.prunings())));
        let positions_before = prover.positions();
        let finding = prover.advance(budget.pool());
        budget.progress.positions += prover.positions() - positions_before;
        let plan = match finding? {
            None => None,
            Some(Finding::Lead(lead)) => finish_lead(board, &lead, quick, &mut prover, budget)?,
            Some(Finding::Solved(plan)) => Some(plan),
            Some(Finding::Unsolvable(exhausted)) => {
                let certifier = self.detail.map(|detail| Box::new(prover.into_certifier(&exhausted, detail)));
                return Ok(Some(Decided::Lost(Proof::new(Exhausted::Prover(exhausted)), certifier)));
            }
        };
        self.prover = Some(prover);
        plan.map_or(Ok(None), |plan| self.won(board, &plan))
    }

    fn won(&mut self, board: &Board, plan: &[Shift]) -> Result<Option<Decided>, Limit> {
        // Without evidence to gather, the survey's "unsolvable" would have been the verdict.
        if matches!(self.survey, SurveyState::Lost) {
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

/// Lets the quick search go on from the end of a lead: the real moves towards a win of an easier game.
fn finish_lead(
    board: &Board,
    lead: &[Shift],
    quick: &mut Quick,
    prover: &mut Prover,
    budget: &mut Budget,
) -> Result<Option<Vec<Shift>>, Limit> {
    let dead_layers = prover.dead_layers(budget.pool(), LAYERS_AN_ATTEMPT)?;
    let attempt = quick.attempt(&position_after(board, lead)?, 0, Some(dead_layers));
    budget.progress.positions += attempt.positions;
    Ok(attempt.plan.map(|ending| [lead, ending].concat()))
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

/// The same in a roomless game, where the quick search finds hard wins far sooner than the prover does.
fn unloading_share(proving_positions: u64) -> u64 {
    const LATE_DIVISOR: u64 = 8;
    const LATE_BONUS: u64 = 300_000;
    proving_positions.min(LATE_BONUS + proving_positions / LATE_DIVISOR)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Deal;

    #[test]
    fn a_win_after_the_survey_found_none_is_a_defect() {
        let board = Deal::new(1).unwrap().board(Rules::FREECELL);
        let mut decision = Decision::new(board.rules(), Request { evidence: Evidence::Obstacles, ..Request::VERDICT });
        decision.may_sprint = false;
        decision.survey = SurveyState::Lost;
        decision.quick_ran_dry = true;
        let mut quick = Quick::default();
        let turn = || decision.advance(&board, &mut quick, &mut Budget::default()).transpose();
        assert!(matches!(std::iter::repeat_with(turn).flatten().next(), Some(Err(Limit::Defect))));
    }
}
