//! A move that names its cards, and leaves it to the board to say where they lie.

use super::playthrough::{Cards, Reason};
use super::{Board, Card, Move, Place};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedMove {
    /// The highest first, and at least one. A single card takes along those that lie on it.
    pub(crate) cards: Vec<Card>,
    /// Where they are said to lie.
    pub(crate) from: Option<Place>,
    pub(crate) to: Target,
    /// What it means if its `C` is Spanish, where the text leaves that open.
    pub(crate) with_corazones: Option<Box<NamedMove>>,
}

/// Where a named card goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Place(Place),
    /// The first cell that is empty.
    FreeCell,
    /// The first column that is empty.
    EmptyColumn,
    /// A card, and the place where it is said to lie.
    Onto(Card, Option<Place>),
}

impl NamedMove {
    pub(crate) fn of_card(card: Card, to: Place) -> NamedMove {
        NamedMove { cards: vec![card], from: None, to: Target::Place(to), with_corazones: None }
    }

    /// Adds the places that notation gives for this move. `None` if they contradict the places that it names itself.
    pub(crate) fn between(self, from: Place, to: Place) -> Option<NamedMove> {
        let with_corazones = self.with_corazones.and_then(|other| other.between(from, to)).map(Box::new);
        let to = match (self.to, to) {
            (Target::Onto(parent, _), Place::Column(_) | Place::Home) => Target::Onto(parent, Some(to)),
            (Target::FreeCell, Place::Cell(_)) | (Target::EmptyColumn, Place::Column(_)) => Target::Place(to),
            _ => Some(self.to).filter(|&named| named == Target::Place(to))?,
        };
        self.from.is_none_or(|named| named == from).then_some(NamedMove {
            cards: self.cards,
            from: Some(from),
            to,
            with_corazones,
        })
    }

    /// The move that is meant. It is for the referee to say whether it is legal.
    pub(crate) fn resolve(&self, board: &Board) -> Result<Move, Reason> {
        let card = self.cards[0];
        let (from, depth) = board.locate(card);
        if from == Place::Home && self.to == Target::Place(Place::Home) {
            return Err(Reason::AlreadyHome(card));
        } else if from == Place::Home && !board.rules().lets_cards_back() {
            return Err(Reason::StaysHome(card));
        }
        if let Some(place) = self.from.filter(|&place| place != from) {
            return Err(Reason::NotThere { named: card, place, found: None });
        }
        let to = self.destination(board)?;
        if self.cards.len() > 1 || from == Place::Home {
            return Cards::Named(self.cards.clone(), None).resolve(board, from, to);
        }
        let most_cards = if matches!(to, Place::Column(_)) { board.run_length(from) } else { 1 };
        if depth < most_cards { Ok(Move::run(from, to, depth as u8 + 1)) } else { Err(Reason::Covered(card)) }
    }

    fn destination(&self, board: &Board) -> Result<Place, Reason> {
        let mut empty_places = board.places().filter(|&place| board.cards_at(place).is_empty());
        match self.to {
            Target::Place(place) => Ok(place),
            Target::FreeCell => empty_places.find(|place| matches!(place, Place::Cell(_))).ok_or(Reason::NoFreeCell),
            Target::EmptyColumn => {
                empty_places.find(|place| matches!(place, Place::Column(_))).ok_or(Reason::NoEmptyColumn)
            }
            Target::Onto(parent, Some(place)) if place != board.locate(parent).0 => {
                Err(Reason::NotThere { named: parent, place, found: None })
            }
            Target::Onto(parent, _) => match board.locate(parent) {
                // "2H on AH" is a move home.
                (Place::Home, _) if Card::new(parent.rank() + 1, parent.suit()) == Some(self.cards[0]) => {
                    Ok(Place::Home)
                }
                (Place::Home, _) => Err(Reason::AlreadyHome(parent)),
                (place, 0) => Ok(place),
                _ => Err(Reason::Covered(parent)),
            },
        }
    }
}
