//! A partial-order reduction: of two macro moves that can be played in either order, only one order is tried.
//!
//! Macro moves are *ranked*. Those that keep their layer rank highest, so they are put off until a move needs them.
//! Otherwise the higher head ranks higher. A move is left out if it ranks below the move that led to
//! its position, and could have been played first:
//!
//! - its cards and its parent are in columns and cells that the last move left alone;
//! - if it goes home, its card was next already;
//! - the cells, and the empty column if it takes one, were free before and were not needed by the last move.
//!
//! # Why no shortest solution is lost
//!
//! Every position on a shortest solution is still reached with its fewest detours. Suppose that the move to it was left
//! out. Then the two moves lead there in the other order too, with as many detours: a card that goes home earlier that
//! way goes home in both orders, and can save no detour in a shortest solution. The position between the two has fewer
//! detours or less depth, so by induction it is reached. There the other move may be left out in its turn, but only
//! for one that ranks higher still, and that cannot go on for ever.
//!
//! This holds whichever of its cheapest last moves a position keeps. It fails in a beam, which may drop the position
//! between the two.

use super::super::play::Sight;
use super::super::successors::MacroMove;
use crate::engine::core::planes::{ALL_CARDS, Cards, SLOTS, count};
use crate::engine::plan::Target;
use crate::game::card::DECK_SIZE;

/// What a position remembers of the move that led to it. The default rules out nothing.
///
/// ```text
/// bits  63-57   56            55             54-52         51-0
///       rank    sent a safe   spares an      spare cells   the playable cards that it left alone
///               card home     empty column
/// ```
///
/// A greater word has a higher rank, and so tends to rule out more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LastMove(u64);

const MOST_SPARE_CELLS: usize = 0b111;
const SPARES_COLUMN: u64 = 1 << 55;
const SENT_SAFE_CARD: u64 = 1 << 56;
const RANK_SHIFT: u32 = 57;

#[inline(always)]
fn rank(chosen: MacroMove, fixed: Cards) -> u64 {
    (chosen.shift.card.index() + if chosen.keeps_layer(fixed) { SLOTS } else { 0 }) as u64
}

/// So many free cells are enough for a macro move, under all rules and with no empty column to help.
#[inline(always)]
fn cells_needed(chosen: MacroMove) -> usize {
    count(chosen.lifted) + count(chosen.cards) - 1 + usize::from(chosen.shift.to == Target::CELL)
}

impl LastMove {
    /// The memory of a move from a position with this `sight` and these `fixed` cards.
    #[inline(always)]
    pub(super) fn new(chosen: MacroMove, sight: &Sight, fixed: Cards) -> LastMove {
        let left_alone = (sight.tops | sight.cells) & !(chosen.moved() | chosen.parent);
        let spare_cells = sight.free_cells.saturating_sub(cells_needed(chosen)).min(MOST_SPARE_CELLS);
        let spares_column = (sight.empty_columns > usize::from(chosen.shift.to == Target::EMPTY_COLUMN))
            & (cells_needed(chosen) <= sight.free_cells);
        LastMove(
            left_alone
                | (spare_cells as u64) << DECK_SIZE
                | if spares_column { SPARES_COLUMN } else { 0 }
                | rank(chosen, fixed) << RANK_SHIFT,
        )
    }

    #[inline(always)]
    pub(super) fn after_settling(self) -> LastMove {
        LastMove(self.0 | SENT_SAFE_CARD)
    }

    /// Whether `next` should have been played before this move. The `sight` and the `fixed` cards are those after it.
    #[inline(always)]
    pub(super) fn rules_out(self, next: MacroMove, sight: &Sight, fixed: Cards) -> bool {
        let touched = (next.moved() | next.parent) & (sight.tops | sight.cells);
        let left_alone = self.0 & ALL_CARDS;
        let spare_cells = (self.0 >> DECK_SIZE) as usize & MOST_SPARE_CELLS;
        let target_was_there = match next.shift.to {
            // A card that the last main move itself made next is higher than that move's, and so outranks it.
            Target::HOME => self.0 & SENT_SAFE_CARD == 0,
            Target::EMPTY_COLUMN => self.0 & SPARES_COLUMN != 0,
            _ => true,
        };
        (rank(next, fixed) < self.0 >> RANK_SHIFT)
            & (touched & !left_alone == 0)
            & (cells_needed(next) <= spare_cells)
            & target_was_there
    }
}
