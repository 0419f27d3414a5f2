//! Solutions as the searches know them: by card, with no names for columns and cells.

use crate::game::Card;

/// Where a card goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Home,
    Cell,
    EmptyColumn,
    On(Card),
}

/// One move of a plan: a card goes to a target, with all the cards that lie on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    pub(crate) card: Card,
    pub(crate) to: Target,
}
