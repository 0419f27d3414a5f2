//! The tables that a score is summed from, and their trained weights.

use std::sync::LazyLock;

use super::Purpose;
use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::{Bytes, LANES};
use crate::engine::core::weights::{self, Table, tables};
use crate::engine::strategy::Training;

// Each table with what picks its entry. `score.rs` defines ease, room, lead, urgency and welcome.
tables! {
    /// Any move from a column: which of the four nearest hidden cards are due.
    COLUMN_DUE: 1 x 16,
    /// Which of those could leave if they were uncovered, for home or for a parent.
    COLUMN_CAN_LEAVE: 1 x 16,
    /// The *outlook*: whether the two nearest could leave, and what waits for the nearest as its parent.
    COLUMN_OUTLOOK: 1 x 16,
    /// The number of hidden cards, and whether the last move was from this column too.
    COLUMN_HIDDEN: 1 x 16,
    COLUMN_URGENCY: 1 x 16,
    /// Any move onto a parent, by the column that it goes to. These three make up its welcome.
    WELCOME_URGENCY: 1 x 16,
    WELCOME_DUE: 1 x 16,
    /// How far the parent's rank is above the lowest that is hidden there.
    WELCOME_BURDEN: 1 x 16,
    /// A top card that goes home.
    HOME_LEAD: 1 x 16,
    /// The *length* is the cards of the run, together with the ease.
    HOME_LENGTH: 1 x 16,
    /// A run that goes onto a parent.
    PARENT_RANK: 1 x 16,
    PARENT_LENGTH: 1 x 16,
    /// A run that goes into an empty column.
    EMPTY_RANK: 1 x 16,
    EMPTY_LENGTH: 1 x 16,
    /// A run that goes into cells.
    CELLS_LENGTH: 1 x 16,
    CELLS_LEAD: 1 x 16,
    /// The room that is left for its head.
    CELLS_ROOM: 1 x 16,
    /// The outlook, if it takes the last free cell.
    LAST_CELL_OUTLOOK: 1 x 16,
    /// The number of hidden cards, and whether the cells could take those too.
    CELLS_HIDDEN: 1 x 16,
    /// A top card that goes from its run to the twin of its parent.
    SPLIT_LENGTH: 1 x 16,
    /// A card that goes home from a cell.
    UNLOAD_HOME_LEAD: 1 x 16,
    /// A card that goes from a cell onto a parent.
    UNLOAD_PARENT_LEAD: 1 x 16,
    /// What waits for it as a parent, together with the ease.
    UNLOAD_PARENT_TAKES: 1 x 16,
    /// A card that goes from a cell into an empty column.
    UNLOAD_EMPTY_RANK: 1 x 16,
    UNLOAD_EMPTY_TAKES: 1 x 16,
}

/// A table, and for each lane the entry of it that counts. If the high bit is set, none does.
pub(super) type Term<C> = (Table, Bytes<C>);

/// The move with the highest sum is the best.
pub(super) type Weights = weights::Weights<i8, ROWS, LANES>;

impl Weights {
    pub(super) fn of(training: Training, purpose: Purpose) -> &'static Weights {
        macro_rules! set {
            ($file:literal) => {{
                static SET: LazyLock<Weights> = LazyLock::new(|| Weights::parse(TABLES, include_str!($file)));
                &SET
            }};
        }
        match (training, purpose) {
            (Training::Forecell, _) => set!("weights/forecell.txt"),
            (Training::Seahaven, _) => set!("weights/seahaven.txt"),
            (_, Purpose::Verdict) => set!("weights/verdicts.txt"),
            (_, Purpose::Solution) => set!("weights/solutions.txt"),
        }
    }

    /// Adds the weights of the terms to a score.
    #[inline(always)]
    pub(super) fn add<C: Cpu>(&self, mut score: Bytes<C>, terms: &[Term<C>]) -> Bytes<C> {
        for (table, entries) in terms {
            score = score.plus(entries.pick_from(bytemuck::cast_ref(&self.0[table.first_row])));
        }
        score
    }
}
