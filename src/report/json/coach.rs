//! What `explain`, `hint`, `review` and `rate` add to a report.

use serde::Serialize;

use super::proof::CellsReport;
use super::{MoveReport, Parts, Report, Text, Word};
use crate::budget::Limit;
use crate::coach::explain::{self, Ace, Line};
use crate::coach::facts::Facts;
use crate::coach::hint::{Advice, Judged};
use crate::coach::rate::Rating;
use crate::coach::review::{Conclusion, Mistake};
use crate::coach::{Explanation, Hint, Review, Winnable};
use crate::game::{Card, Place};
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
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct ExplainReport {
    aces: Vec<AceReport>,
    opening: String,
    steps: Vec<StepReport>,
    phases: Vec<PhaseReport>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<Vec<JudgedReport>>,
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
    text: String,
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
    percentile: Option<f64>,
    effort: Option<u64>,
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
        let report = self.position.report().with_explanation(&self.line, voice);
        let Some(outcome) = &self.outcome else { return report };
        report
            .with_outcome(outcome)
            .with_obstacles(&self.position.board, &outcome.verdict)
            .with_length(&outcome.verdict)
    }
}

impl Hint {
    /// The verdict, the next move with its reason, and every move if they were judged.
    pub fn report(&self, voice: Voice) -> Report {
        self.position.report().with_hint(&self.advice, self.all_moves.as_deref(), voice)
    }
}

impl Review {
    /// Where the game was lost and why, with the position that it started from.
    pub fn report(&self, voice: Voice) -> Report {
        let text = words::coach::review(&self.conclusion, voice).join("\n");
        self.game.start.report().with_review(&self.conclusion, text, voice)
    }
}

impl Rating {
    /// Every figure.
    pub fn report(&self) -> Report {
        self.position.report().with_rating(self)
    }
}

impl Report {
    fn with_explanation(self, game: &Line, voice: Voice) -> Report {
        let told = narration::narrate(game, voice);
        let phase = |Chapter { title, steps, closing, .. }| PhaseReport {
            title,
            first: steps.start + 1,
            last: steps.end,
            closing,
        };
        self.with_coach(CoachReport::Explain(ExplainReport {
            aces: aces(&explain::aces(&game.start)),
            opening: told.opening,
            steps: game.steps.iter().zip(told.steps).map(|(facts, text)| StepReport::new(facts, text)).collect(),
            phases: told.chapters.into_iter().map(phase).collect(),
        }))
    }

    fn with_hint(self, hint: &Advice, all: Option<&[Judged]>, voice: Voice) -> Report {
        let judged = |judged: &Judged| JudgedReport {
            step: judged.step.clone().into(),
            outcome: judged.wins.map_or("unknown", |wins| if wins { "winning" } else { "losing" }),
        };
        self.with_coach(CoachReport::Hint(HintReport {
            prospect: hint.winnable().into(),
            next: if let Advice::Play(win) = hint { Some(StepReport::first(win, voice)) } else { None },
            all: all.map(|all| all.iter().map(judged).collect()),
        }))
    }

    fn with_review(self, review: &Conclusion, text: String, voice: Voice) -> Report {
        let plain = |outcome| ReviewReport { outcome, text, ..ReviewReport::default() };
        self.with_coach(CoachReport::Review(match review {
            Conclusion::Won => plain("won"),
            Conclusion::Winnable(_) => plain("winnable"),
            Conclusion::NeverWinnable => plain("never-winnable"),
            Conclusion::Lost(loss) => ReviewReport {
                lost_at: Some(loss.number),
                losing_move: Some(loss.step.clone().into()),
                mistake: loss.mistake.as_ref().map(mistake_name),
                better: Some(StepReport::first(&loss.better, voice)),
                ..plain("lost")
            },
            &Conclusion::Unknown { winnable_after, lost_after, limit } => ReviewReport {
                unsure: Some(UnsureReport { reason: Word(limit), winnable_after, lost_after }),
                ..plain("unknown")
            },
        }))
    }

    fn with_rating(self, rating: &Rating) -> Report {
        let [winning, losing, unknown] = [Some(true), Some(false), None].map(|win| rating.first_moves_that(win));
        self.with_coach(CoachReport::Rate(RateReport {
            prospect: rating.winnable.into(),
            percentile: rating.difficulty.map(|difficulty| difficulty.percentile),
            effort: rating.difficulty.map(|difficulty| difficulty.effort),
            aces: aces(&rating.aces),
            ace_depth: rating.ace_depth(),
            cells: rating.fewest_cells.into(),
            length: rating.length,
            first_moves: FirstMovesReport { winning, losing, unknown },
        }))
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

fn mistake_name(mistake: &Mistake) -> &'static str {
    match mistake {
        Mistake::CellTooEarly | Mistake::ParentInCell => "cell-too-early",
        Mistake::WrongCardInColumn(_) => "wrong-card-in-column",
        Mistake::HomeTooSoon(_) => "home-too-soon",
        Mistake::Covered(_) => "covered-too-soon",
    }
}
