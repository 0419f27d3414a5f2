//! The features that a score is summed from, and their trained weights.
//!
//! The weights are in `weights/`, one line for each table below. `docs/training.md` tells how they
//! are made.

use std::fmt::Write;
use std::sync::LazyLock;

use crate::rules::Rules;

/// The weight that makes a move `e` times less likely to be chosen in training.
pub(super) const UNIT: f32 = 32.0;

pub(super) type Weights = [i16; FEATURES];

/// One entry of one table.
#[derive(Clone, Copy)]
pub(super) struct Feature(usize);

impl Feature {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0
    }
}

/// A grid of weights.
#[derive(Clone, Copy)]
pub(super) struct Table {
    name: &'static str,
    start: usize,
    rows: usize,
    columns: usize,
}

impl Table {
    /// The entry for two counts. A count beyond the table shares its last row or column.
    #[inline(always)]
    pub(super) fn at(self, row: usize, column: usize) -> Feature {
        Feature(self.start + row.min(self.rows - 1) * self.columns + column.min(self.columns - 1))
    }

    pub(super) const fn range(self) -> std::ops::Range<usize> {
        self.start..self.start + self.rows * self.columns
    }

    pub(super) const fn columns(self) -> usize {
        self.columns
    }
}

/// Declares tables that follow one another in the weights.
macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident: $rows:literal x $columns:literal,)*) => {
        tables!(@from 0; $($(#[$doc])* $name $rows $columns)*);
        pub(super) const TABLES: &[Table] = &[$($name),*];
    };
    (@from $start:expr; $(#[$doc:meta])* $name:ident $rows:literal $columns:literal $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: Table = Table { name: stringify!($name), start: $start, rows: $rows, columns: $columns };
        tables!(@from $name.range().end; $($rest)*);
    };
    (@from $start:expr;) => {
        pub(super) const FEATURES: usize = $start;
    };
}

// Ranks count from 0, and rank 15 stands for no card.
tables! {
    /// A stuck card: its rank, by the lowest rank beneath it.
    STUCK_RANK: 13 x 13,
    /// A stuck card: the lower cards of its suit beneath it, by its parents beneath it.
    STUCK_BLOCKS: 3 x 3,
    /// A stuck card: the cards beneath it, by the length of the run that it lies on.
    STUCK_DEPTH: 7 x 3,
    /// A position: free cells, by empty columns.
    ROOM: 6 x 4,
    /// A position: stuck cards in fours, by free cells and empty columns together.
    PHASE: 12 x 6,
    /// A position: cards at home in twos, by stuck heads that have a parent to go to.
    HOME_COUNT: 20 x 4,
    /// A column: the lowest rank beneath its run, by the run's length.
    RUN: 16 x 6,
    /// A card in a cell: its rank, by its parents that are not buried.
    IN_CELL: 13 x 3,
    /// The head of a run that stands alone: its rank, by its parents that are not buried.
    BASE: 13 x 3,
    /// A foundation's next card: its lead over the lowest of them, by the cards on it (0: not buried).
    NEXT_COVER: 4 x 8,
    /// A dig towards such a card, indexed alike.
    DIG_NEXT: 4 x 8,
    /// A dig: what it uncovers, as the bits of `Scorer::outlook`, by the room after it.
    DIG_OUTLOOK: 128 x 4,
    /// A dig: the cards in cells that a buried card would take, by the cards beneath the run.
    DIG_DEPTH: 3 x 8,
    /// A dig: where the run goes, by whether the last move was from or to this column.
    DIG_AGAIN: 4 x 3,
    /// A dig: where the run goes, by the rank of its head.
    DIG_RANK: 4 x 13,
    /// A dig: where the run goes and its length, by the room after it.
    DIG_ROOM: 16 x 6,
    /// A dig: where the run goes, by its head's parents in the next segments and in other runs.
    DIG_PARENTS: 4 x 9,
    /// A run put on a parent: the lowest rank beneath, by the length of the joined run.
    ONTO_RUN: 16 x 6,
    /// A run put on a column: parent or empty, and whether next cards are buried there, by the cards
    /// that its top would take.
    ONTO_OUTLOOK: 6 x 4,
    /// A move home that is not safe: its lead over the lowest foundation, by where the card is.
    UNSAFE_HOME: 6 x 5,
    /// Part of a run moved to a twin: what that uncovers, by the cards left behind.
    SPLIT: 4 x 3,
    /// A card from a cell to an empty column: its rank, by the cards that it would take.
    CELL_TO_COLUMN: 13 x 4,
}

/// The weights that were trained for the number of cells nearest to these rules'.
pub(super) fn for_rules(rules: Rules) -> &'static Weights {
    static FEW_CELLS: LazyLock<Weights> = LazyLock::new(|| parse(include_str!("weights/2-cells.txt")));
    static MANY_CELLS: LazyLock<Weights> = LazyLock::new(|| parse(include_str!("weights/4-cells.txt")));
    if rules.cells() <= 2 { &FEW_CELLS } else { &MANY_CELLS }
}

/// The numbers of a weights file, in order. A test checks that the files fit the tables.
fn parse(text: &str) -> Weights {
    let mut numbers = text.split_whitespace().filter_map(|word| word.parse().ok());
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}

/// The text of a weights file.
pub(super) fn to_text(weights: &Weights) -> String {
    let mut text = String::new();
    for table in TABLES {
        text.push_str(table.name);
        for weight in &weights[table.range()] {
            let _ = write!(text, " {weight}");
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_fit_the_tables() {
        for text in [include_str!("weights/2-cells.txt"), include_str!("weights/4-cells.txt")] {
            assert_eq!(to_text(&parse(text)), text.replace("\r\n", "\n"));
        }
    }
}
