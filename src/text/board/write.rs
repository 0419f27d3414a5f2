//! Boards as text: one column a line, the buried card first, under optional headers.

use std::fmt;

use crate::game::card::rank_letter;
use crate::game::{Board, Card, Suit};

/// One column a line, under the foundations and the cells if they hold a card. The rules are not printed.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self))
    }
}

/// Writes a position so that [`read_board`](super::read_board) gives it back. A header appears only if it has a card.
pub(crate) fn write(board: &Board) -> String {
    let mut lines = Vec::new();
    if Suit::ALL.iter().any(|&suit| board.foundation(suit) > 0) {
        let piles = Suit::ALL.map(|suit| format!("{}-{}", suit.letter(), rank_letter(board.foundation(suit))));
        lines.push(format!("Foundations: {}", piles.join(" ")));
    }
    if board.cells().iter().any(Option::is_some) {
        let cells: Vec<_> = board.cells().iter().map(|cell| cell.map_or("-".into(), |card| card.to_string())).collect();
        lines.push(format!("Freecells: {}", cells.join(" ")));
    }
    let mark = if could_be_rows(board) { ": " } else { "" };
    for column in board.columns() {
        let cards: Vec<_> = column.iter().map(Card::to_string).collect();
        lines.push(if cards.is_empty() { ":".into() } else { format!("{mark}{}", cards.join(" ")) });
    }
    lines.join("\n") + "\n"
}

/// Rows get no longer from top to bottom, and the first is as wide as the table.
fn could_be_rows(board: &Board) -> bool {
    let heights: Vec<_> = board.columns().map(<[Card]>::len).collect();
    heights[0] == heights.len() && heights.is_sorted_by(|upper, lower| upper >= lower)
}
