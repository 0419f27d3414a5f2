//! What `explain`, `hint`, `review`, `rate` and `pick` add to a report.

use serde::Serialize;

use super::proof::CellsReport;
use super::{Assumption, MoveReport, Parts, Report, Text, Word};
use crate::budget::Limit;
use crate::coach::conclusion::Conclusion;
use crate::coach::difficulty::Difficulty;
use crate::coach::explain::{self, Ace};
use crate::coach::facts::Facts;
use crate::coach::hint::Judged;
use crate::coach::line::Line;
use crate::coach::mistake::{Blunder, Mistake};
use crate::coach::phases::Phase;
use crate::coach::review::{Critique, NarrowTurn, Narrows};
use crate::coach::scale;
use crate::coach::trial::{Cost, Trial};
use crate::coach::waste::Waste;
use crate::coach::{Explanation, Hint, Level, Pick, Rating, Review, Standing, Winnable};
use crate::game::{Card, Place, Step};
use crate::solver::VerdictKind;
use crate::words::narration::{self, Chapter};
use crate::words::{self, Voice};

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum CoachReport {
    Explain(ExplainReport),
    Hint(HintReport),
    Review(ReviewReport),
    Rate(RateReport),
    Difficulty(DifficultyReport),
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct ExplainReport {
    aces: Vec<AceReport>,
    opening: String,
    steps: Vec<StepReport>,
    phases: Vec<PhaseReport>,
    lesson: Option<String>,
    lost_at: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct AceReport {
    card: Text<Card>,
    column: Option<Text<Place>>,
    place: Text<Place>,
    covered_by: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct StepReport {
    #[serde(flatten)]
    step: MoveReport,
    reveals: Option<Text<Card>>,
    text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PhaseReport {
    title: String,
    first: usize,
    last: usize,
    plan: String,
    text: String,
    closing: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ProspectReport {
    verdict: Word<VerdictKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Word<Limit>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct HintReport {
    #[serde(flatten)]
    prospect: ProspectReport,
    #[serde(rename = "move")]
    next: Option<StepReport>,
    plan: Option<PlanReport>,
    lost_at: Option<usize>,
    take_back: Option<usize>,
    #[serde(rename = "try", skip_serializing_if = "Option::is_none")]
    trial: Option<TrialReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<Vec<JudgedReport>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PlanReport {
    text: String,
    moves: Vec<MoveReport>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct TrialReport {
    #[serde(flatten)]
    judged: JudgedReport,
    mistake: Option<&'static str>,
    cells_needed: Option<usize>,
    extra_moves: Option<usize>,
    text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct JudgedReport {
    #[serde(flatten)]
    step: MoveReport,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["winning", "losing", "unknown"])))]
    outcome: &'static str,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct ReviewReport {
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["won", "winnable", "lost", "never-winnable", "unknown"])))]
    outcome: &'static str,
    lost_at: Option<usize>,
    losing_move: Option<MoveReport>,
    mistake: Option<&'static str>,
    better: Option<StepReport>,
    #[serde(flatten)]
    unsure: Option<UnsureReport>,
    #[serde(flatten)]
    critique: Option<CritiqueReport>,
    text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct CritiqueReport {
    wasted: Vec<Vec<usize>>,
    narrowest: Option<NarrowReport>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct NarrowReport {
    at: Option<usize>,
    losing: usize,
    moves: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct DifficultyReport {
    percentile: Option<f64>,
    effort: Option<u64>,
    level: Option<Word<Level>>,
    scale: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct UnsureReport {
    reason: Word<Limit>,
    winnable_after: Option<usize>,
    lost_after: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct RateReport {
    #[serde(flatten)]
    prospect: ProspectReport,
    #[serde(flatten)]
    difficulty: DifficultyReport,
    aces: Vec<AceReport>,
    ace_depth: usize,
    #[serde(flatten)]
    cells: CellsReport,
    length: Option<usize>,
    first_moves: FirstMovesReport,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct FirstMovesReport {
    winning: usize,
    losing: usize,
    unknown: usize,
}

impl Explanation {
    /// The steps and phases with their texts, and the verdict if there was a search.
    pub fn report(&self, voice: Voice) -> Report {
        let told = narration::narrate(&self.commentary(), voice);
        let phase = |Chapter { title, plan, steps, paragraphs, closing, .. }| PhaseReport {
            title,
            first: steps.start + 1,
            last: steps.end,
            plan,
            text: paragraphs.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" "),
            closing,
        };
        let report = self.position.report().with_coach(CoachReport::Explain(ExplainReport {
            aces: aces(&explain::aces(self.line.start())),
            opening: told.opening,
            steps: self.line.steps.iter().zip(told.steps).map(|(facts, text)| StepReport::new(facts, text)).collect(),
            phases: told.chapters.into_iter().map(phase).collect(),
            lesson: told.lesson,
            lost_at: self.lost_at(),
        }));
        let report = report.assuming(Assumption::NoCardComesBack, self.assumes_cards_stay_home);
        let Some(outcome) = &self.outcome else { return report };
        report
            .with_outcome(outcome)
            .with_obstacles(&self.position.board, &outcome.verdict)
            .with_length(&outcome.verdict)
    }
}

impl Hint {
    /// The verdict, the next move with its plan, and whatever else was asked.
    pub fn report(&self, voice: Voice) -> Report {
        let plan = |win: &Line| PlanReport {
            text: narration::first_plan(win, voice),
            moves: win.steps[Phase::first_plan(win).steps].iter().map(|facts| facts.step.clone().into()).collect(),
        };
        let judged = |judged: &Judged| JudgedReport::new(&judged.step, judged.wins);
        let report = self.position.report().assuming(Assumption::NoCardComesBack, self.assumes_cards_stay_home);
        report.with_coach(CoachReport::Hint(HintReport {
            prospect: self.winnable().into(),
            next: self.advice.win().map(|win| StepReport::first(win, voice)),
            plan: self.advice.win().map(plan),
            lost_at: self.hindsight.as_ref().and_then(Conclusion::loss).map(|loss| loss.number),
            take_back: self.take_back(),
            trial: self.trial.as_ref().map(|trial| self.trial_report(trial, words::trial::answer(trial, voice))),
            all: self.all_moves.as_ref().map(|all| all.iter().map(judged).collect()),
        }))
    }

    fn trial_report(&self, trial: &Trial, text: String) -> TrialReport {
        let judged = JudgedReport::new(trial.step(), trial.wins());
        let plain = TrialReport { judged, mistake: None, cells_needed: None, extra_moves: None, text };
        match &trial.cost {
            Cost::Moves(extra) => TrialReport { extra_moves: Some(*extra), ..plain },
            Cost::Cells(too_few, _) => TrialReport { cells_needed: Some(too_few + 1), ..plain },
            Cost::Game(blunder) => {
                TrialReport { mistake: self.advice.win().map(|win| mistake_name(blunder, win)), ..plain }
            }
            Cost::Nothing | Cost::AlreadyLost | Cost::Unknown(_) => plain,
        }
    }
}

impl Review {
    /// Where the game was lost and why, with the position that it started from.
    pub fn report(&self, voice: Voice) -> Report {
        let text = self.paragraphs(voice).join("\n");
        let critique = self.critique.as_ref().map(CritiqueReport::from);
        let plain = |outcome| ReviewReport { outcome, text, critique, ..ReviewReport::default() };
        let report = self.game.start.report().assuming(Assumption::NoCardComesBack, self.assumes_cards_stay_home);
        report.with_coach(CoachReport::Review(match &self.conclusion {
            Conclusion::Won => plain("won"),
            Conclusion::Winnable => plain("winnable"),
            Conclusion::NeverWinnable(_) => plain("never-winnable"),
            Conclusion::Lost(loss) => ReviewReport {
                lost_at: Some(loss.number),
                losing_move: Some(loss.blunder.step.clone().into()),
                mistake: Some(mistake_name(&loss.blunder, &loss.better)),
                better: Some(StepReport::first(&loss.better, voice)),
                ..plain("lost")
            },
            &Conclusion::Unknown { winnable_after, lost_after, limit } => ReviewReport {
                unsure: Some(UnsureReport { reason: Word(limit), winnable_after, lost_after }),
                ..plain("unknown")
            },
        }))
    }
}

impl Rating {
    /// Every figure.
    pub fn report(&self) -> Report {
        let [winning, losing, unknown] = [Some(true), Some(false), None].map(|win| self.first_moves_that(win));
        let report = self.position.report().assuming(Assumption::NoCardComesBack, self.assumes_cards_stay_home);
        report.with_coach(CoachReport::Rate(RateReport {
            prospect: self.winnable.into(),
            difficulty: self.difficulty.into(),
            aces: aces(&self.aces),
            ace_depth: self.ace_depth(),
            cells: self.fewest_cells.into(),
            length: self.length,
            first_moves: FirstMovesReport { winning, losing, unknown },
        }))
    }
}

impl Standing {
    /// The position, its verdict and its obstacles, as in the report of a search but with no moves.
    pub fn report(&self) -> Report {
        let report = Report::new(None).with_position(&self.board).with_verdict(&self.verdict, None);
        report.with_obstacles(&self.board, &self.verdict)
    }
}

impl Pick {
    /// The deal, its difficulty and its fewest cells.
    pub fn report(&self) -> Report {
        Report::solved(self.deal).with_difficulty(Some(self.difficulty)).with_fewest_cells(self.fewest_cells)
    }
}

impl Report {
    /// A position that cannot be won has none.
    pub(crate) fn with_difficulty(self, difficulty: Option<Difficulty>) -> Report {
        self.with_coach(CoachReport::Difficulty(difficulty.into()))
    }

    fn with_coach(self, coach: CoachReport) -> Report {
        Report(Parts { coach: Some(coach), ..self.0 })
    }
}

impl StepReport {
    fn new(facts: &Facts, text: String) -> StepReport {
        StepReport { step: facts.step.clone().into(), reveals: facts.reveals.map(Text), text }
    }

    fn first(win: &Line, voice: Voice) -> StepReport {
        StepReport::new(&win.steps[0], narration::first_step(win, voice))
    }
}

impl JudgedReport {
    fn new(step: &Step, wins: Winnable) -> JudgedReport {
        let outcome = wins.map_or("unknown", |wins| if wins { "winning" } else { "losing" });
        JudgedReport { step: step.clone().into(), outcome }
    }
}

impl From<&Critique> for CritiqueReport {
    fn from(critique: &Critique) -> CritiqueReport {
        let narrowest = match critique.narrows {
            Narrows::At(NarrowTurn { number, losing, moves, .. }) => Some(NarrowReport { at: number, losing, moves }),
            Narrows::Nowhere | Narrows::Unknown => None,
        };
        CritiqueReport { wasted: critique.waste.iter().map(Waste::numbers).collect(), narrowest }
    }
}

impl From<Option<Difficulty>> for DifficultyReport {
    fn from(difficulty: Option<Difficulty>) -> DifficultyReport {
        DifficultyReport {
            percentile: difficulty.map(|difficulty| difficulty.percentile),
            effort: difficulty.map(|difficulty| difficulty.effort),
            level: difficulty.map(|difficulty| Word(difficulty.level())),
            scale: difficulty.map(|_| scale::VERSION),
        }
    }
}

impl From<Winnable> for ProspectReport {
    fn from(winnable: Winnable) -> ProspectReport {
        let verdict = Word(winnable.map_or(VerdictKind::Unknown, |winnable| {
            if winnable { VerdictKind::Solved } else { VerdictKind::Unsolvable }
        }));
        ProspectReport { verdict, reason: winnable.err().map(Word) }
    }
}

fn aces(aces: &[Ace]) -> Vec<AceReport> {
    let report = |&Ace { card, place, covered_by }| {
        let column = matches!(place, Place::Column(_)).then_some(Text(place));
        AceReport { card: Text(card), column, place: Text(place), covered_by }
    };
    aces.iter().map(report).collect()
}

/// Where the better move goes to the same kind of place, the name says that the card was the wrong one.
fn mistake_name(blunder: &Blunder, better: &Line) -> &'static str {
    let better = &better.steps[0];
    match blunder.mistake {
        Mistake::Parked(_) | Mistake::ParentInCell(_) if better.parks() => "wrong-card-in-cell",
        Mistake::Parked(_) | Mistake::ParentInCell(_) => "cell-too-early",
        Mistake::WrongCardInColumn(_) => "wrong-card-in-column",
        Mistake::HomeTooSoon(_) => "home-too-soon",
        Mistake::Covered(parent, _) if better.step.onto == Some(parent) => "wrong-card-on-parent",
        Mistake::Covered(..) => "covered-too-soon",
    }
}
