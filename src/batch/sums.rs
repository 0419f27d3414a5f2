//! The figures of a summary that are summed over its deals.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::game::rules::MAX_CELLS;

/// A part of [`Sums`] that a batch can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    CheckedProofs,
    FewestCells,
    MeanLength,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sums {
    pub(super) checked_proofs: u64,
    pub(super) fewest_cells: CellCounts,
    pub(super) lengths: LengthSums,
}

/// How many deals need each number of cells. The last count is of those for which none is enough.
pub(super) type CellCounts = [u64; MAX_CELLS + 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct LengthSums {
    /// Those that come from a search for a short, shortest or calm one.
    pub(super) solutions: u64,
    /// The moves of all of them together.
    pub(super) moves: u64,
    /// How many are proved shortest.
    pub(super) shortest: u64,
}

impl Sums {
    pub(super) fn numbers(&mut self) -> impl Iterator<Item = &mut u64> {
        let LengthSums { solutions, moves, shortest } = &mut self.lengths;
        self.fewest_cells.iter_mut().chain([solutions, moves, shortest, &mut self.checked_proofs])
    }

    /// What these have beyond `part`.
    pub(super) fn beyond(mut self, mut part: Sums) -> Sums {
        self.numbers().zip(part.numbers()).for_each(|(sum, part)| *sum = sum.saturating_sub(*part));
        self
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, mut more: Sums) {
        self.numbers().zip(more.numbers()).for_each(|(sum, more)| *sum = sum.saturating_add(*more));
    }
}
