//! The features that a score is summed from, and their trained weights.
//!
//! The weights are in `weights/`, one line for each table below. `docs/training.md` tells how they
//! are made.

use std::sync::{LazyLock, OnceLock};

use crate::engine::core::vector::{LANES, Lanes};
use crate::engine::strategy::Training;

/// The weight that makes a move `e` times less likely to be chosen in training.
#[cfg(feature = "train")]
pub(super) const UNIT: f32 = 6.0;
pub(super) const FEATURES: usize = ROWS * LANES;

/// Signed bytes, in rows that one vector instruction can pick from.
pub(super) struct Weights([[u8; LANES]; ROWS]);

impl Weights {
    pub(super) fn from_fn(mut weight: impl FnMut(usize) -> i8) -> Weights {
        Weights(std::array::from_fn(|row| std::array::from_fn(|column| weight(row * LANES + column) as u8)))
    }

    #[cfg(feature = "train")]
    pub(super) fn iter(&self) -> impl Iterator<Item = i8> {
        self.0.as_flattened().iter().map(|&weight| weight as i8)
    }

    #[inline(always)]
    pub(super) fn get(&self, feature: Feature) -> i32 {
        (self.0.as_flattened()[feature.0] as i8).into()
    }

    #[inline(always)]
    pub(super) fn row(&self, row: Row) -> Lanes {
        Lanes::new(self.0[row.0])
    }
}

/// One entry of one table.
#[derive(Clone, Copy)]
pub(super) struct Feature(usize);

#[cfg(feature = "train")]
impl Feature {
    pub(super) fn index(self) -> usize {
        self.0
    }
}

/// One row of one table.
#[derive(Clone, Copy)]
pub(super) struct Row(usize);

impl Row {
    #[inline(always)]
    pub(super) fn entry(self, column: usize) -> Feature {
        Feature(self.0 * LANES + column)
    }
}

/// A grid of weights.
#[derive(Clone, Copy)]
pub(super) struct Table {
    #[cfg(any(test, feature = "train"))]
    name: &'static str,
    start: usize,
    rows: usize,
    columns: usize,
}

impl Table {
    #[inline(always)]
    pub(super) fn row(self, row: usize) -> Row {
        Row(self.start + row.min(self.rows - 1))
    }

    /// The entry for two counts. A count beyond the table shares its last row or column.
    #[inline(always)]
    pub(super) fn at(self, row: usize, column: usize) -> Feature {
        self.row(row).entry(column.min(self.columns - 1))
    }

    /// Every entry, with its row and column.
    pub(super) fn entries(self) -> impl Iterator<Item = (usize, usize, Feature)> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (row, column, self.at(row, column))))
    }
}

/// Declares tables that follow one another in the weights. `NAME: 3 x 4` has three rows and four columns.
macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident: $rows:literal x $columns:literal,)*) => {
        tables!(@from 0; $($(#[$doc])* $name $rows $columns)*);
        pub(super) const TABLES: &[Table] = &[$($name),*];
    };
    (@from $start:expr; $(#[$doc:meta])* $name:ident $rows:literal $columns:literal $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: Table = Table {
            #[cfg(any(test, feature = "train"))]
            name: stringify!($name),
            start: $start,
            rows: $rows,
            columns: $columns,
        };
        tables!(@from $name.start + $rows; $($rest)*);
    };
    (@from $start:expr;) => {
        const ROWS: usize = $start;
    };
}

// Ranks count from 0, and rank 15 stands for no card. Tables of 15 rows have one for each amount of
// room, and tables of 6 one for each phase: see `Overview`. `score.rs` says what picks the column.
tables! {
    /// A stuck card: its rank, by the lowest rank beneath it.
    STUCK_RANK: 13 x 13,
    /// A stuck card: the lower cards of its suit beneath it, by its parents beneath it.
    STUCK_BLOCKS: 3 x 3,
    /// A position: free cells, by empty columns.
    ROOM: 9 x 5,
    /// A position: stuck cards in fours, by room.
    PHASE: 12 x 15,
    /// A position: cards at home in twos, by heads that have a parent to go to.
    HOME_COUNT: 20 x 4,
    /// A run on other cards.
    RUN: 15 x 16,
    /// A run that stands alone.
    BASE: 15 x 16,
    BASE_RANK: 6 x 13,
    /// A hidden card that a foundation needs next, or after that.
    NEXT: 15 x 16,
    NEXT_COVER: 6 x 16,
    AFTER_NEXT: 6 x 16,
    /// A card in a cell.
    IN_CELL: 15 x 16,
    IN_CELL_RANK: 6 x 13,
    /// A dig, whichever way its run goes.
    DIG_OUTLOOK: 15 x 16,
    DIG_UNCOVERS: 15 x 16,
    DIG_TAKES: 15 x 16,
    DIG_DEEPER: 15 x 16,
    DIG_HEIGHT: 15 x 8,
    DIG_NEXT: 15 x 16,
    DIG_LOWEST: 6 x 16,
    DIG_AGAIN: 15 x 16,
    /// A run that goes onto a parent.
    ONTO_LOWEST: 6 x 16,
    ONTO_NEXT: 15 x 16,
    ONTO_RUN: 15 x 16,
    ONTO_BLOCKING: 15 x 16,
    /// A run that goes into cells.
    CELLS_RANK: 6 x 13,
    CELLS_RUN: 15 x 16,
    CELLS_WAIT: 15 x 13,
    CELLS_OUTLOOK: 15 x 16,
    /// A run that goes into an empty column.
    EMPTY_RANK: 15 x 13,
    EMPTY_RUN: 15 x 16,
    EMPTY_NEAR: 15 x 8,
    /// A head that goes home before it is safe there.
    HEAD_HOME: 15 x 16,
    /// A look at the moves that are no digs, by their kinds.
    OTHERS: 15 x 16,
    /// Any other card that goes home: its lead over the lowest foundation, by a cell or the cards on it.
    CARD_HOME: 6 x 4,
    /// Part of a run moved to a twin: what that uncovers, by the cards left behind.
    SPLIT: 4 x 3,
    /// A card from a cell to an empty column: its rank, by the cards that it would take.
    CELL_TO_COLUMN: 13 x 4,
}

/// The weights that were trained on one game. Their file is parsed when they are first used.
struct WeightSet {
    text: &'static str,
    parsed: OnceLock<Weights>,
}

impl WeightSet {
    const fn new(text: &'static str) -> WeightSet {
        WeightSet { text, parsed: OnceLock::new() }
    }

    fn weights(&self) -> &Weights {
        self.parsed.get_or_init(|| parse(self.text))
    }
}

static SPRINT: WeightSet = WeightSet::new(include_str!("weights/sprint.txt"));
static FOUR_CELLS: WeightSet = WeightSet::new(include_str!("weights/4-cells.txt"));
static TWO_CELLS: WeightSet = WeightSet::new(include_str!("weights/2-cells.txt"));
static FORECELL: WeightSet = WeightSet::new(include_str!("weights/forecell.txt"));
static SEAHAVEN: WeightSet = WeightSet::new(include_str!("weights/seahaven.txt"));

pub(super) fn of(training: Training) -> &'static Weights {
    let set = match training {
        Training::Sprints => &SPRINT,
        Training::Freecell => &FOUR_CELLS,
        Training::TwoCells => &TWO_CELLS,
        Training::Forecell => &FORECELL,
        Training::Seahaven => &SEAHAVEN,
    };
    set.weights()
}

/// What a novice knows, and training starts from: stuck cards are bad, and room is good.
pub(super) static NOVICE: LazyLock<Weights> = LazyLock::new(|| {
    let mut weights = vec![0; FEATURES];
    for (table, weight) in
        [(STUCK_BLOCKS, 21), (IN_CELL, 12), (BASE, 6), (DIG_NEXT, -9), (CELLS_RUN, 9), (EMPTY_RUN, 9)]
    {
        table.entries().for_each(|(_, _, feature)| weights[feature.0] = weight);
    }
    Weights::from_fn(|index| weights[index])
});

/// The numbers of a weights file, in order. A test checks that the files fit the tables.
fn parse(text: &str) -> Weights {
    let mut numbers = text.split_whitespace().filter_map(|word| word.parse().ok());
    let mut weights = vec![0; FEATURES];
    for (_, _, feature) in TABLES.iter().flat_map(|table| table.entries()) {
        weights[feature.0] = numbers.next().unwrap_or(0);
    }
    Weights::from_fn(|index| weights[index])
}

/// The text of a weights file.
#[cfg(any(test, feature = "train"))]
pub(super) fn to_text(weights: &Weights) -> String {
    let mut text = String::new();
    for table in TABLES {
        text.push_str(table.name);
        for (_, _, feature) in table.entries() {
            text += &format!(" {}", weights.get(feature));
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
        for WeightSet { text, .. } in [&SPRINT, &FOUR_CELLS, &TWO_CELLS, &FORECELL, &SEAHAVEN] {
            assert_eq!(to_text(&parse(text)), text.replace("\r\n", "\n"));
        }
    }
}
