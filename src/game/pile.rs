//! Places as plain numbers.

use crate::game::Place;
use crate::game::rules::{MAX_CELLS, MAX_COLUMNS};

/// The number of a [`Place`]: the columns come first, then the cells, and last home.
///
/// A board stores all piles alike, so a move need not branch on whether it takes from a column or from a cell. The
/// processor could not predict that, and a batch replays a hundred moves for each deal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pile(u8);

impl Pile {
    pub(crate) const COUNT: usize = MAX_COLUMNS + MAX_CELLS + 1;
    pub(crate) const HOME: Pile = Pile(Pile::COUNT as u8 - 1);

    /// The pile of a place, which some rules must have.
    #[inline]
    pub(crate) const fn at(place: Place) -> Pile {
        match place {
            Place::Column(column) => Pile(column),
            Place::Cell(cell) => Pile(MAX_COLUMNS as u8 + cell),
            Place::Home => Pile::HOME,
        }
    }

    #[inline]
    pub(crate) const fn place(self) -> Place {
        const PLACES: [Place; Pile::COUNT] = {
            let mut places = [Place::Home; Pile::COUNT];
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
        self.0 as usize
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
