//! The features that a score is summed from, and their trained weights.

use std::sync::LazyLock;

use crate::engine::core::vector::{LANES, Lanes};
use crate::engine::core::weights::{self, Feature, Table, tables};
use crate::engine::strategy::Training;

/// The move with the lowest sum is the best.
pub(super) type Weights = weights::Weights<i8, ROWS, LANES>;

impl Weights {
    #[inline(always)]
    pub(super) fn get(&self, (row, column): Feature) -> i32 {
        self.0[row][column].into()
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> Lanes {
        Lanes::new(bytemuck::cast::<_, [u8; LANES]>(self.0[row]))
    }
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

static SPRINT: LazyLock<Weights> = LazyLock::new(|| Weights::parse(TABLES, include_str!("weights/sprint.txt")));
static FOUR_CELLS: LazyLock<Weights> = LazyLock::new(|| Weights::parse(TABLES, include_str!("weights/4-cells.txt")));
static TWO_CELLS: LazyLock<Weights> = LazyLock::new(|| Weights::parse(TABLES, include_str!("weights/2-cells.txt")));
static FORECELL: LazyLock<Weights> = LazyLock::new(|| Weights::parse(TABLES, include_str!("weights/forecell.txt")));
static SEAHAVEN: LazyLock<Weights> = LazyLock::new(|| Weights::parse(TABLES, include_str!("weights/seahaven.txt")));

pub(super) fn of(training: Training) -> &'static Weights {
    match training {
        Training::Sprints => &SPRINT,
        Training::Freecell => &FOUR_CELLS,
        Training::TwoCells => &TWO_CELLS,
        Training::Forecell => &FORECELL,
        Training::Seahaven => &SEAHAVEN,
    }
}

/// What a novice knows, and training starts from: stuck cards are bad, and room is good.
pub(super) static NOVICE: LazyLock<Weights> = LazyLock::new(|| {
    let mut weights = Weights::zeros();
    for (table, weight) in
        [(STUCK_BLOCKS, 21), (IN_CELL, 12), (BASE, 6), (DIG_NEXT, -9), (CELLS_RUN, 9), (EMPTY_RUN, 9)]
    {
        table.features().for_each(|(row, column)| weights.0[row][column] = weight);
    }
    weights
});
