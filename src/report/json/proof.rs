//! What proofs add to a report: obstacles, the fewest cells, and what the checker says.

use serde::Serialize;

use super::{Assumption, FoundationsReport, Parts, Report, Text, Word};
use crate::budget::Limit;
use crate::coach::ProofCheck;
use crate::game::Position;
use crate::game::{Board, Card, Named};
use crate::solver::{FewestCells, Verdict};
use crate::words::{self, Language, Voice};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct ObstaclesReport {
    highest_home: FoundationsReport,
    immovable: Vec<Text<Card>>,
    buried: Vec<Text<Card>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct CellsReport {
    min_cells: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_cells_bounds: Option<BoundsReport>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct BoundsReport {
    at_least: usize,
    at_most: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Word<Limit>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct JudgementReport {
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_layers: Option<u64>,
}

impl ProofCheck {
    /// Whether the proof holds for `position`, which is the one that it was checked against.
    pub fn report(&self, position: &Position, voice: Voice) -> Report {
        let fails =
            |reason| JudgementReport { valid: Some(false), reason: Some(reason), states: None, dead_layers: None };
        let judgement = match self {
            ProofCheck::Holds(checked) => JudgementReport {
                valid: Some(true),
                reason: None,
                states: Some(checked.states),
                dead_layers: Some(checked.dead_layers),
            },
            ProofCheck::Unreadable(error) => fails(error.to_string()),
            ProofCheck::Refused(error) => {
                fails(words::proof::refusal(error, Voice { language: Language::English, ..voice }))
            }
            ProofCheck::Stopped(limit) => {
                JudgementReport { valid: None, reason: Some(limit.name().into()), states: None, dead_layers: None }
            }
        };
        let is_partial = matches!(self, ProofCheck::Holds(checked) if checked.assumes_cards_stay_home);
        Report(Parts { judgement: Some(judgement), ..position.report().0 })
            .assuming(Assumption::NoCardComesBack, is_partial)
    }
}

impl Report {
    /// Adds what keeps `board` from being won, if the verdict tells.
    pub(crate) fn with_obstacles(self, board: &Board, verdict: &Verdict) -> Report {
        let Verdict::Unsolvable(proof) = verdict else { return self };
        let obstacles = proof.obstacles().map(|obstacles| ObstaclesReport {
            highest_home: obstacles.highest_home.into(),
            immovable: obstacles.immovable.iter().copied().map(Text).collect(),
            buried: obstacles.buried(board).into_iter().map(Text).collect(),
        });
        Report(Parts { obstacles, ..self.0 })
    }

    pub(crate) fn with_fewest_cells(self, fewest: FewestCells) -> Report {
        Report(Parts { cells: Some(fewest.into()), ..self.0 })
            .assuming(Assumption::NoCardComesBack, fewest.assumes_cards_stay_home)
    }

    /// Says that the checker has confirmed the proofs on which the result rests.
    pub(crate) fn with_checked_proofs(self) -> Report {
        Report(Parts { checked: true, ..self.0 })
    }
}

impl From<FewestCells> for CellsReport {
    fn from(fewest: FewestCells) -> CellsReport {
        let FewestCells { at_least, at_most, stopped, .. } = fewest;
        let bounds = BoundsReport { at_least, at_most, reason: stopped.map(Word) };
        CellsReport { min_cells: fewest.exact(), min_cells_bounds: fewest.exact().is_none().then_some(bounds) }
    }
}
