//! Spares a beam the guesses of successors that it would hardly ever keep, which are about half of them.
//!
//! A move that takes room, or gains nothing, tends to make the guess worse. Its *toll* is about how much. A position's
//! *lead* is how much better its guess is than the worst that its stage has kept, and it makes only the moves that its lead
//! can pay for. Both are in tenths of the [scale](GUESS_SCALE) of guesses.

use super::super::successors::MacroMove;
use super::network::GUESS_SCALE;
use crate::engine::core::planes::{bit, count};
use crate::engine::core::position::Position;

// The tolls were read off how often a beam keeps each kind of move.
const FOR_A_LIFT: usize = 17;
const FOR_NOT_GOING_HOME: usize = 13;
/// These two come on top of that: for a move to a cell or an empty column, and for one of a card that was laid on a parent.
const FOR_TAKING_ROOM: usize = 15;
const FOR_MOVING_AGAIN: usize = 23;
/// A macro move *wastes* the detours by which it does not lower the bound.
const FOR_A_WASTED_DETOUR: usize = 18;
/// What a position with no lead can pay.
const ALLOWANCE: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Lead(u8);

impl Lead {
    #[inline(always)]
    pub(super) fn new(guess: i32, worst_kept: i32) -> Lead {
        Lead((worst_kept.saturating_sub(guess) / (GUESS_SCALE / 10)).clamp(0, u8::MAX.into()) as u8)
    }

    /// Whether it pays for a move from its position that has so much `waste`.
    #[inline(always)]
    pub(super) fn pays_for(self, from: Position, chosen: MacroMove, waste: usize) -> bool {
        let moves_again = bit(chosen.shift.card) & !from.apart != 0;
        let for_main_move = FOR_NOT_GOING_HOME
            + FOR_TAKING_ROOM * usize::from(chosen.parent == 0)
            + FOR_MOVING_AGAIN * usize::from(moves_again);
        let lifts = count(chosen.lifted);
        let toll = FOR_A_LIFT * lifts + for_main_move * (chosen.detours() - lifts) + FOR_A_WASTED_DETOUR * waste;
        toll <= ALLOWANCE + usize::from(self.0)
    }
}
