//! Places on the table, and moves between them.

use std::fmt;

use crate::game::rules::MAX_COLUMNS;
use crate::game::{Card, Suit};

/// The names of the cells. `h` is skipped because it stands for home in move notation.
pub(crate) const CELL_LETTERS: &str = "abcdefgijk";

/// Where a card can be. It prints as `1`, `2`, ... for columns, `a`, `b`, ... for cells, or `home`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A column, counted from 0.
    Column(u8),
    /// A free cell, counted from 0.
    Cell(u8),
    /// The foundations.
    Home,
}

impl Place {
    /// How it prints, if any rules have it.
    pub(crate) fn name(self) -> &'static str {
        const COLUMNS: [&str; MAX_COLUMNS] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"];
        match self {
            Place::Column(column) => COLUMNS.get(usize::from(column)).unwrap_or(&"?"),
            Place::Cell(cell) => CELL_LETTERS.get(usize::from(cell)..=usize::from(cell)).unwrap_or("?"),
            Place::Home => "home",
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // A message can be about a column that no rules have.
            Place::Column(column) => write!(f, "{}", usize::from(column) + 1),
            _ => f.write_str(self.name()),
        }
    }
}

/// A move as a player asks for it: some cards from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Where the cards are taken from.
    pub from: Place,
    /// Where they are put.
    pub to: Place,
    /// How many cards move: more than one only for a run between columns.
    pub count: u8,
    /// The program plays this move by itself.
    pub automatic: bool,
    /// The foundation that a card leaves, if it comes back from home.
    pub suit: Option<Suit>,
}

impl Move {
    /// A move of one card.
    pub const fn new(from: Place, to: Place) -> Move {
        Move::run(from, to, 1)
    }

    /// A move of the last `count` cards of a column.
    pub const fn run(from: Place, to: Place, count: u8) -> Move {
        Move { from, to, count, automatic: false, suit: None }
    }

    /// A move that takes the last card of a foundation back, which [some programs allow](crate::Rules::lets_cards_back).
    pub const fn back(suit: Suit, to: Place) -> Move {
        Move { suit: Some(suit), ..Move::new(Place::Home, to) }
    }
}

/// A move that was played, with the cards that it touched.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The cards that moved, the highest first.
    pub cards: Vec<Card>,
    /// Where they came from.
    pub from: Place,
    /// Where they went.
    pub to: Place,
    /// The card that they were put on, if they went to a column that was not empty.
    pub onto: Option<Card>,
    /// The program played this move by itself.
    pub automatic: bool,
}

impl Step {
    /// A step of the player's that names no card beneath. Whether it can be played is for a board to say.
    pub fn new(cards: Vec<Card>, from: Place, to: Place) -> Step {
        Step { cards, from, to, onto: None, automatic: false }
    }
}

impl From<&Step> for Move {
    fn from(step: &Step) -> Move {
        let suit = step.cards.first().filter(|_| step.from == Place::Home).map(|card| card.suit());
        Move { from: step.from, to: step.to, count: step.cards.len() as u8, automatic: step.automatic, suit }
    }
}
