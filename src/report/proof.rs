//! What proofs add to a report: obstacles, the fewest cells, and what the checker says.

use schemars::JsonSchema;
use serde::Serialize;

use super::{FoundationsReport, Report, Text, Word};
use crate::budget::Limit;
use crate::game::{Board, Card, Named};
use crate::solver::{FewestCells, Verdict};
use crate::words::proof::Judgement;

#[derive(Serialize, JsonSchema)]
pub(super) struct ObstaclesReport {
    highest_home: FoundationsReport,
    immovable: Vec<Text<Card>>,
    buried: Vec<Text<Card>>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct CellsReport {
    min_cells: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_cells_bounds: Option<BoundsReport>,
}

#[derive(Serialize, JsonSchema)]
struct BoundsReport {
    at_least: usize,
    at_most: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Word<Limit>>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct JudgementReport {
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u64>,
}

impl Report {
    pub(crate) fn with_judgement(self, judgement: &Judgement) -> Report {
        let (valid, reason, states) = match judgement {
            Judgement::Holds(checked) => (Some(true), None, Some(checked.states)),
            Judgement::Fails(reason) => (Some(false), Some(reason.clone()), None),
            Judgement::Stopped(limit) => (None, Some(limit.name().into()), None),
        };
        Report { judgement: Some(JudgementReport { valid, reason, states }), ..self }
    }

    /// Adds what keeps `board` from being won, if the verdict tells.
    pub(crate) fn with_obstacles(self, board: &Board, verdict: &Verdict) -> Report {
        let Verdict::Unsolvable(proof) = verdict else { return self };
        let obstacles = proof.obstacles().map(|obstacles| ObstaclesReport {
            highest_home: obstacles.highest_home.into(),
            immovable: obstacles.immovable.iter().copied().map(Text).collect(),
            buried: obstacles.buried(board).into_iter().map(Text).collect(),
        });
        Report { obstacles, ..self }
    }

    pub(crate) fn with_fewest_cells(self, fewest: FewestCells) -> Report {
        Report { cells: Some(fewest.into()), ..self }
    }

    /// Says that the checker has confirmed the proofs on which the result rests.
    pub(crate) fn with_checked_proofs(self) -> Report {
        Report { checked: true, ..self }
    }
}

impl From<FewestCells> for CellsReport {
    fn from(fewest: FewestCells) -> CellsReport {
        let FewestCells { at_least, at_most, stopped } = fewest;
        let bounds = BoundsReport { at_least, at_most, reason: stopped.map(Word) };
        CellsReport { min_cells: fewest.exact(), min_cells_bounds: fewest.exact().is_none().then_some(bounds) }
    }
}
