//! The line that ends a block, and what it sums up.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::batch::slots::Slots;
use crate::batch::tally::{CellCounts, Tally};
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
    /// It has the sums that are not zero, and the number of proofs if it `counts_proofs`.
    pub(super) fn new(done: Slots, counts: LineCounts, sums: Sums, counts_proofs: bool) -> Checkpoint {
        let LineCounts { listed, unsolvable, unknown } = counts;
        Checkpoint {
            solved: done.count() - unsolvable - unknown,
            done,
            unsolvable,
            unknown,
            listed,
            checked_proofs: counts_proofs.then_some(sums.checked_proofs),
            deals_by_min_cells: Some(sums.fewest_cells).filter(|counts| *counts != CellCounts::default()),
            lengths: Some(sums.lengths).filter(|lengths| lengths.solutions > 0),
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
            && self.sums().figures().all(|sum| *sum <= deals.saturating_mul(MOST_A_DEAL))
    }

    pub(super) fn sums(&self) -> Sums {
        Sums {
            checked_proofs: self.checked_proofs.unwrap_or_default(),
            fewest_cells: self.deals_by_min_cells.unwrap_or_default(),
            lengths: self.lengths.unwrap_or_default(),
        }
    }
}

/// The figures of a summary besides the verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sums {
    pub(super) checked_proofs: u64,
    pub(super) fewest_cells: CellCounts,
    pub(super) lengths: LengthSums,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct LengthSums {
    pub(super) solutions: u64,
    pub(super) moves: u64,
    pub(super) shortest: u64,
}

impl Sums {
    fn figures(&mut self) -> impl Iterator<Item = &mut u64> {
        let LengthSums { solutions, moves, shortest } = &mut self.lengths;
        self.fewest_cells.iter_mut().chain([solutions, moves, shortest, &mut self.checked_proofs])
    }

    /// What these have beyond `part`.
    pub(super) fn beyond(mut self, mut part: Sums) -> Sums {
        self.figures().zip(part.figures()).for_each(|(sum, part)| *sum = sum.saturating_sub(*part));
        self
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, mut more: Sums) {
        self.figures().zip(more.figures()).for_each(|(sum, more)| *sum = sum.saturating_add(*more));
    }
}

impl From<&Tally> for Sums {
    fn from(tally: &Tally) -> Sums {
        let lengths = &tally.lengths;
        Sums {
            checked_proofs: tally.checked_proofs.unwrap_or_default(),
            fewest_cells: tally.fewest_cells,
            lengths: LengthSums { solutions: lengths.solutions, moves: lengths.moves, shortest: lengths.shortest },
        }
    }
}
