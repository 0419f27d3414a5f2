//! Solutions as the searches know them: by card, with no names for columns and cells.

use super::core::planes::{Cards, card_of};
use crate::game::Card;
use crate::game::support::Support;

/// Where a card goes.
pub(crate) type Target = Support;

/// One move of a plan: a card goes to a target, with all the cards that lie on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    pub(crate) card: Card,
    pub(crate) to: Target,
}

impl Shift {
    /// The move of a card that is given as a set of one.
    #[inline(always)]
    pub(crate) fn of(card: Cards, to: Target) -> Shift {
        debug_assert!(card.is_power_of_two());
        Shift { card: card_of(card), to }
    }
}
