//! What a card lies on.

use crate::game::Card;
use crate::game::card::DECK_SIZE;

/// What a card lies on, or is put on: another card, or one of the three constants.
///
/// It is a number, that of the card or one beyond the deck, so that it can pick from a table. Choosing by the variants
/// of an enum takes a branch that no processor can predict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Support(u8);

impl Support {
    pub(crate) const HOME: Support = Support(DECK_SIZE as u8);
    pub(crate) const CELL: Support = Support(DECK_SIZE as u8 + 1);
    pub(crate) const EMPTY_COLUMN: Support = Support(DECK_SIZE as u8 + 2);
    /// The length of a table by support. As a power of two, it spares the checks of bounds.
    pub(crate) const SLOTS: usize = 64;

    #[inline(always)]
    pub(crate) const fn on(parent: Card) -> Support {
        Support(parent.index() as u8)
    }

    #[inline(always)]
    pub(crate) const fn is_card(self) -> bool {
        self.index() < DECK_SIZE
    }

    #[inline(always)]
    pub(crate) fn parent(self) -> Option<Card> {
        self.is_card().then(|| Card::from_index(self.index()))
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Support::SLOTS
    }
}
