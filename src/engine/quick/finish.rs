//! Plays a roomy position out greedily, with no scores, no queue and no stored positions.
//!
//! Once few cards are stuck nearly any dig leads to the win, so choosing well would cost more than it saves.

use super::piles::Piles;
use super::play::{Route, Setting, put};
use super::tidy::GREEDILY;
use crate::engine::core::planes::{Cards, count};
use crate::engine::plan::Shift;

/// The stuck cards that the finisher can usually cope with, for each free cell and each empty column.
const STUCK_CARDS_A_CELL: usize = 4;
const STUCK_CARDS_A_COLUMN: usize = 8;

impl<const N: usize> Setting<'_, N> {
    /// Whether [`Setting::finish`] is likely to win.
    #[inline(always)]
    pub(super) fn is_roomy(&self, piles: &Piles<N>) -> bool {
        count(piles.stuck)
            < STUCK_CARDS_A_CELL * self.free_cells(piles) + STUCK_CARDS_A_COLUMN * self.empty_columns(piles)
    }

    /// Digs until the game is won or no dig is left, and says which.
    #[inline(always)]
    pub(super) fn finish(&self, mut piles: Piles<N>, log: &mut Vec<Shift>) -> bool {
        let mut unused_route = Route::NONE;
        loop {
            let free_cells = self.free_cells(&piles);
            let into_empty = self.parking(free_cells, self.empty_columns(&piles));
            let Some(column) = self.over_lowest_card(&piles, free_cells.max(into_empty)) else { return false };
            let run = piles.runs[column];
            let needs_column = free_cells == 0 || count(run) > 1;
            let to = (needs_column && count(run) <= into_empty).then(|| piles.empty_column());
            piles.lift(self.layout, column, run);
            put(&mut piles, to, run, 0, log);
            if self.tidy::<GREEDILY>(&mut piles, &mut unused_route, log) {
                return true;
            }
        }
    }

    /// Of the columns whose run has at most `longest` cards, the one that hides the lowest card.
    #[inline(always)]
    fn over_lowest_card(&self, piles: &Piles<N>, longest: usize) -> Option<usize> {
        let mut hidden: Cards = piles.hidden;
        while hidden != 0 {
            let column = piles.column_of(hidden);
            if count(piles.runs[column]) <= longest {
                return Some(column);
            }
            hidden &= !self.layout.segment(piles.floors()[column]).buried;
        }
        None
    }
}
