//! The line that ends a block, and what it sums up.

use serde::{Deserialize, Serialize};

use crate::batch::slots::Slots;
use crate::batch::sums::{CellCounts, Figure, LengthSums, Sums};
use crate::solver::VerdictKind;

/// The line that ends a block.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "record-checkpoint"))]
pub(crate) struct Checkpoint {
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub(super) done: Slots,
    solved: u64,
    unsolvable: u64,
    /// Unreadable boards count as unknown here.
    unknown: u64,
    /// The lines in the block.
    pub(super) listed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) checked_proofs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deals_by_min_cells: Option<CellCounts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lengths: Option<LengthSums>,
    /// The CRC-32 of the header up to its checksum, the block's lines, and this line up to this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) checksum: Option<String>,
}

/// The lines of a block.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct LineCounts {
    pub(super) listed: u64,
    pub(super) unsolvable: u64,
    pub(super) unknown: u64,
}

impl LineCounts {
    pub(super) fn add(&mut self, kind: VerdictKind) {
        self.listed += 1;
        self.unsolvable += u64::from(kind == VerdictKind::Unsolvable);
        self.unknown += u64::from(kind == VerdictKind::Unknown);
    }
}

impl Checkpoint {
    /// It has the sums of these `figures`. Of those that are zero, only the number of proofs is written.
    pub(super) fn new(done: Slots, counts: LineCounts, sums: Sums, figures: &[Figure]) -> Checkpoint {
        let wanted = |figure| figures.contains(&figure).then_some(sums);
        let LineCounts { listed, unsolvable, unknown } = counts;
        Checkpoint {
            solved: done.count() - unsolvable - unknown,
            done,
            unsolvable,
            unknown,
            listed,
            checked_proofs: wanted(Figure::CheckedProofs).map(|sums| sums.checked_proofs),
            deals_by_min_cells: wanted(Figure::FewestCells)
                .map(|sums| sums.fewest_cells)
                .filter(|counts| *counts != CellCounts::default()),
            lengths: wanted(Figure::MeanLength).map(|sums| sums.lengths).filter(|lengths| lengths.solutions > 0),
            checksum: None,
        }
    }

    pub(super) fn parse(line: &[u8]) -> Option<Checkpoint> {
        serde_json::from_slice(line).ok()
    }

    /// Whether it has these counts, and no sum is more than a run could have come to.
    pub(super) fn agrees_with(&self, counts: LineCounts) -> bool {
        /// More than the moves, or the proofs, of one deal.
        const MOST_A_DEAL: u64 = 1 << 16;
        let Checkpoint { listed, unsolvable, unknown, .. } = *self;
        let deals = self.done.count();
        counts == LineCounts { listed, unsolvable, unknown }
            && deals.checked_sub(unsolvable + unknown) == Some(self.solved)
            && self.sums().numbers().all(|sum| *sum <= deals.saturating_mul(MOST_A_DEAL))
    }

    pub(super) fn sums(&self) -> Sums {
        Sums {
            checked_proofs: self.checked_proofs.unwrap_or_default(),
            fewest_cells: self.deals_by_min_cells.unwrap_or_default(),
            lengths: self.lengths.unwrap_or_default(),
        }
    }
}
