//! The fee that a calm beam charges for cards in the cells. It is on the [scale](GUESS_SCALE) of guesses.

use super::network::GUESS_SCALE;
use crate::engine::core::planes::count;
use crate::engine::core::position::Position;

// Both were found by trial, on the deals for training.
/// For each detour that a card has spent in a cell.
const FOR_TIME: i32 = GUESS_SCALE * 12 / 10;
/// For each card that is in a cell now, since it is likely to stay a while.
const FOR_A_CARD: i32 = GUESS_SCALE * 25 / 10;

/// The detours that cards have spent in cells on the way to a position, added up over the cards.
#[derive(Clone, Copy)]
pub(super) struct Parking(usize);

impl Parking {
    /// `way` has the positions from the first on, each with its stage.
    pub(super) fn along(way: impl Iterator<Item = (Position, usize)>) -> Parking {
        let mut stage_before = 0;
        let times = way
            .map(|(position, stage)| count(position.cells()) * (stage - std::mem::replace(&mut stage_before, stage)));
        Parking(times.sum())
    }

    /// The fee of the successor that so many more detours reach.
    #[inline(always)]
    pub(super) fn fee(self, successor: Position, detours: usize) -> i32 {
        let parked = count(successor.cells());
        FOR_TIME * (self.0 + parked * detours) as i32 + FOR_A_CARD * parked as i32
    }
}
