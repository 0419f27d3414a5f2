//! Places as plain numbers.

use std::hint::select_unpredictable;

use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};
use crate::game::{Place, Rules};

/// The number of a [`Place`]: the columns come first, then the cells, and last home.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pile(u8);

impl Pile {
    pub(crate) const COUNT: usize = MAX_COLUMNS + MAX_CELLS + 1;
    pub(crate) const HOME: Pile = Pile(Pile::COUNT as u8 - 1);
    /// The length of a table by pile. As a power of two, it spares the checks of bounds.
    pub(crate) const SLOTS: usize = Pile::COUNT.next_power_of_two();
    /// Sets of piles have a bit for each.
    pub(super) const COLUMNS: u32 = (1 << MAX_COLUMNS) - 1;
    pub(super) const CELLS: u32 = ((1 << MAX_CELLS) - 1) << MAX_COLUMNS;

    #[inline]
    pub(super) const fn all_of(rules: Rules) -> u32 {
        ((1 << rules.columns()) - 1) | ((1 << rules.cells()) - 1) << MAX_COLUMNS | 1 << Pile::HOME.0
    }

    /// The pile of a place, which some rules must have.
    #[inline(always)]
    pub(crate) fn at(place: Place) -> Pile {
        let (Place::Column(number) | Place::Cell(number)) = place else { return Pile::HOME };
        Pile(select_unpredictable(matches!(place, Place::Cell(_)), MAX_COLUMNS as u8, 0) + number)
    }

    /// The first of a set of piles.
    #[inline(always)]
    pub(crate) const fn first_of(piles: u32) -> Pile {
        Pile(piles.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub(crate) const fn place(self) -> Place {
        const PLACES: [Place; Pile::SLOTS] = {
            let mut places = [Place::Home; Pile::SLOTS];
            let mut pile = 0;
            while pile < Pile::HOME.0 {
                let cell = pile.wrapping_sub(MAX_COLUMNS as u8);
                places[pile as usize] = if Pile(pile).is_column() { Place::Column(pile) } else { Place::Cell(cell) };
                pile += 1;
            }
            places
        };
        PLACES[self.index()]
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Pile::SLOTS
    }

    pub(crate) const fn is_column(self) -> bool {
        self.index() < MAX_COLUMNS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_has_a_pile_of_its_own() {
        let columns = (0..MAX_COLUMNS as u8).map(Place::Column);
        let cells = (0..MAX_CELLS as u8).map(Place::Cell);
        for (index, place) in columns.chain(cells).chain([Place::Home]).enumerate() {
            let pile = Pile::at(place);
            assert_eq!((pile.index(), pile.place()), (index, place));
            assert_eq!(pile.is_column(), matches!(place, Place::Column(_)));
        }
    }
}
