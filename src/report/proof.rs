//! What proofs add to a report: obstacles and the fewest cells.

use serde::Serialize;

use super::{FoundationsReport, Report, Text, limit_name};
use crate::{Board, Card, FewestCells, Verdict};

#[derive(Serialize)]
pub(super) struct ObstaclesReport {
    highest_home: FoundationsReport,
    immovable: Vec<Text<Card>>,
    buried: Vec<Text<Card>>,
}

#[derive(Serialize)]
pub(super) struct CellsReport {
    min_cells: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_cells_bounds: Option<BoundsReport>,
}

#[derive(Serialize)]
struct BoundsReport {
    at_least: usize,
    at_most: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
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
        Report { obstacles, ..self }
    }

    pub(crate) fn with_fewest_cells(self, fewest: Option<FewestCells>) -> Report {
        let cells = fewest.map(|fewest| {
            let FewestCells { at_least, at_most, stopped } = fewest;
            let bounds = BoundsReport { at_least, at_most, reason: stopped.map(limit_name) };
            CellsReport { min_cells: fewest.exact(), min_cells_bounds: fewest.exact().is_none().then_some(bounds) }
        });
        Report { cells, ..self }
    }
}
