//! What `page/table.js` needs to lay cards out, for any page that uses that script.
//!
//! A card is its [index](Card::index). A pile is a number: the columns come first, then the cells, and then the four
//! foundations.

use serde_json::{Value, json};

use crate::game::{Board, Card, Place, Rules, Suit};
use crate::words::{self, Language};

/// The pile of a place. At home, that depends on the card.
pub fn pile(place: Place, card: Card, rules: Rules) -> usize {
    match place {
        Place::Column(column) => usize::from(column),
        Place::Cell(cell) => rules.columns() + usize::from(cell),
        Place::Home => rules.columns() + rules.cells() + card.suit() as usize,
    }
}

/// The cards of each pile.
pub fn piles(board: &Board) -> Vec<Vec<usize>> {
    let in_play = board.places().map(|place| indices(board.cards_at(place)));
    let home =
        |suit| (1..=board.foundation(suit)).filter_map(move |rank| Card::new(rank, suit)).map(Card::index).collect();
    in_play.chain(Suit::ALL.map(home)).collect()
}

/// The index of each card.
pub fn indices(cards: &[Card]) -> Vec<usize> {
    cards.iter().map(|card| card.index()).collect()
}

/// The script's `Shape`: the number of columns, and the names of the cells.
pub fn shape(rules: Rules) -> Value {
    let cells: Vec<String> = (0..rules.cells() as u8).map(|cell| Place::Cell(cell).to_string()).collect();
    json!({"columns": rules.columns(), "cells": cells})
}

/// The script's `TableWords`: the names of the cards and of the piles.
pub fn words(rules: Rules, language: Language) -> Value {
    let names = Card::deck(rules.top_rank()).map(|card| language.bare_name(card)).collect();
    words::page::table(language)
        .into_iter()
        .map(|(name, text)| (name, Value::from(text)))
        .chain([("names", names)])
        .collect()
}
