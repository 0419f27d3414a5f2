//! Where the loose cards of a layer lie.
//!
//! An arrangement says what each loose card lies on, and never in which column or cell:
//!
//! ```text
//! cells  bases  swapped  recoloured     the card is
//!   1      0       0         0          in a cell
//!   0      1       0         0          at the base of a column
//!   0      0       s         r          on the card one rank up whose suit is its own, changed
//!                                       to its twin's if s and to the other colour if r
//! ```
//!
//! With the layer this fixes every pile, so equal arrangements mean one position up to the order of the columns and
//! cells, and nothing needs sorting.

use crate::engine::core::hash::mix;
use crate::engine::core::planes::{
    BLACK, Cards, FIRST_TWINS, each, rank_above, rank_below, recoloured, siblings, twins,
};
use crate::engine::core::table::Key;
use crate::game::Build;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Arrangement {
    pub(super) cells: Cards,
    pub(super) bases: Cards,
    pub(super) swapped: Cards,
    pub(super) recoloured: Cards,
}

/// Where a card lies, or where a move puts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Home,
    Cell,
    Base,
    On(Cards),
}

impl Arrangement {
    /// The places of these cards, and of no others.
    #[inline(always)]
    pub(super) fn only(self, cards: Cards) -> Arrangement {
        Arrangement {
            cells: self.cells & cards,
            bases: self.bases & cards,
            swapped: self.swapped & cards,
            recoloured: self.recoloured & cards,
        }
    }

    /// With the places of some `other` cards too.
    #[inline(always)]
    pub(super) fn and(self, other: Arrangement) -> Arrangement {
        Arrangement {
            cells: self.cells | other.cells,
            bases: self.bases | other.bases,
            swapped: self.swapped | other.swapped,
            recoloured: self.recoloured | other.recoloured,
        }
    }

    /// With `card` in another place.
    #[inline(always)]
    pub(super) fn moved(self, card: Cards, to: Spot) -> Arrangement {
        let mut moved = self.only(!card);
        match to {
            Spot::Home => {}
            Spot::Cell => moved.cells |= card,
            Spot::Base => moved.bases |= card,
            Spot::On(parent) => {
                let differs = |plane: Cards| if (card & plane == 0) != (parent & plane == 0) { card } else { 0 };
                moved.swapped |= differs(FIRST_TWINS);
                moved.recoloured |= differs(BLACK);
            }
        }
        moved
    }

    /// The cards that the loose `cards` lie on.
    #[inline(always)]
    pub(super) fn beneath(self, cards: Cards) -> Cards {
        let by_twin = |cards: Cards| (cards & !self.swapped) | twins(cards & self.swapped);
        let on_parents = cards & !(self.cells | self.bases);
        rank_above(by_twin(on_parents & !self.recoloured) | recoloured(by_twin(on_parents & self.recoloured)))
    }

    /// The one of the `loose` cards that lies on `parent`, if any does.
    #[inline(always)]
    pub(super) fn child_of(self, parent: Cards, loose: Cards) -> Option<Cards> {
        each(loose & rank_below(siblings(Build::AnySuit, parent))).find(|&child| self.beneath(child) == parent)
    }

    /// Where a loose card lies.
    #[inline(always)]
    pub(super) fn spot_of(self, card: Cards) -> Spot {
        match self.beneath(card) {
            0 if card & self.cells != 0 => Spot::Cell,
            0 => Spot::Base,
            parent => Spot::On(parent),
        }
    }
}

impl Key for Arrangement {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(mix(self.cells, self.swapped), self.bases ^ self.recoloured.rotate_left(u64::BITS / 2))
    }
}
