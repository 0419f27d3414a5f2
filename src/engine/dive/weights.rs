//! The tables that a score is summed from, and their trained weights.
//!
//! The weights are in `weights.txt`, one line for each table. `docs/training.md` tells how they are made.

use std::sync::LazyLock;

use strum::EnumCount;

use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::{Bytes, LANES};

/// A row of weights, with what picks its entry. `score.rs` defines ease, room and welcome.
#[derive(Clone, Copy, EnumCount, strum::VariantNames)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(super) enum Table {
    /// Any move from a column: which of the four nearest hidden cards are due.
    ColumnDue,
    /// Which of those could leave if they were uncovered, for home or for a parent.
    ColumnCanLeave,
    /// The *outlook*: whether the two nearest could leave, and what waits for the nearest as its parent.
    ColumnOutlook,
    /// The number of hidden cards, and whether the last move was from this column too.
    ColumnHidden,
    /// A top card that goes home: how far its rank is above the lowest that is due.
    HomeLead,
    /// The *length* is the cards of the run, together with the ease.
    HomeLength,
    /// A run that goes onto a parent.
    ParentWelcome,
    ParentRank,
    ParentLength,
    /// A run that goes into an empty column.
    EmptyRank,
    EmptyLength,
    /// A run that goes into cells.
    CellsLength,
    /// The room that is left for its head.
    CellsRoom,
    /// The outlook, if it takes the last free cell.
    LastCellOutlook,
    /// The number of hidden cards, and whether the cells could take those too.
    CellsHidden,
    /// A top card that goes from its run to the twin of its parent.
    SplitLength,
    /// A card that goes home from a cell.
    UnloadHomeLead,
    /// A card that goes from a cell onto a parent.
    UnloadParentWelcome,
    /// What waits for it as a parent, together with the ease.
    UnloadParentTakes,
    /// A card that goes from a cell into an empty column.
    UnloadEmptyRank,
    UnloadEmptyTakes,
}

/// A table, and for each lane the entry of it that counts. If the high bit is set, none does.
pub(super) type Term<C> = (Table, Bytes<C>);

#[cfg(feature = "train")]
pub(super) const WEIGHTS: usize = Table::COUNT * LANES;

/// Signed bytes. The move with the highest sum is the best.
pub(super) struct Weights([[u8; LANES]; Table::COUNT]);

const TRAINED_TEXT: &str = include_str!("weights.txt");

pub(super) static TRAINED: LazyLock<Weights> =
    LazyLock::new(|| Weights::new(TRAINED_TEXT.split_whitespace().filter_map(|word| word.parse().ok())));

impl Weights {
    /// Fills the tables in order. A test checks that the file fits them.
    pub(super) fn new(numbers: impl Iterator<Item = i8>) -> Weights {
        let mut rows = [[0; LANES]; Table::COUNT];
        rows.as_flattened_mut().iter_mut().zip(numbers).for_each(|(weight, number)| *weight = number as u8);
        Weights(rows)
    }

    /// Adds the weights of the terms to a score.
    #[inline(always)]
    pub(super) fn add<C: Cpu>(&self, mut score: Bytes<C>, terms: &[Term<C>]) -> Bytes<C> {
        for &(table, entries) in terms {
            score = score.plus(entries.pick_from(&self.0[table as usize]));
        }
        score
    }

    /// The text of a weights file.
    #[cfg(any(test, feature = "train"))]
    pub(super) fn to_text(&self) -> String {
        let line = |(name, row): (&&str, &[u8; LANES])| {
            format!("{name} {}\n", row.map(|weight| (weight as i8).to_string()).join(" "))
        };
        <Table as strum::VariantNames>::VARIANTS.iter().zip(&self.0).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_fits_the_tables() {
        assert_eq!(TRAINED.to_text(), TRAINED_TEXT.replace("\r\n", "\n"));
    }
}
