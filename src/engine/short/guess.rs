//! Which positions a beam keeps. A guess is no bound, and nothing that is proved rests on it.

use super::position::Position;
use crate::engine::planes::{Cards, count, next_home, rank_above, up_to_rank};

/// What each thing adds to the guess. These are round numbers, from trials on deals 200,000,001 and on.
const DETOUR: usize = 16;
const CARD_IN_CELL: usize = 16;
const CARD_IN_CELL_CLOSE_TO_HOME: usize = 10;
const COLUMN_WITH_STUCK_CARDS: usize = 16;
const COLUMN_OF_ONE_HIGH_RUN: usize = 11;
const COLUMN_OF_ONE_LOW_RUN: usize = 18;
const STUCK_CARD: usize = 6;
const HIDDEN_CARD: usize = 2;
const CARD_NOT_HOME: usize = 2;

/// A run is low if its head has at most this rank.
const HIGHEST_LOW_RANK: u8 = 10;

/// How far a position seems from a win. The bound on its `detours` assumes unlimited cells, so the guess adds the
/// cells and columns that are in use.
#[inline(always)]
pub(super) fn guess(position: Position, hidden: Cards, detours: usize) -> u16 {
    let next = next_home(position.home());
    let close_to_home = next | rank_above(next) | rank_above(rank_above(next));
    let run_bases = position.bases() & !hidden;
    let low = up_to_rank(HIGHEST_LOW_RANK);
    let sum = DETOUR * detours
        + CARD_IN_CELL * count(position.cells() & !close_to_home)
        + CARD_IN_CELL_CLOSE_TO_HOME * count(position.cells() & close_to_home)
        + COLUMN_WITH_STUCK_CARDS * count(position.stuck() & !hidden)
        + COLUMN_OF_ONE_HIGH_RUN * count(run_bases & !low)
        + COLUMN_OF_ONE_LOW_RUN * count(run_bases & low)
        + STUCK_CARD * count(position.stuck())
        + HIDDEN_CARD * count(hidden)
        + CARD_NOT_HOME * count(!position.home());
    sum as u16
}
