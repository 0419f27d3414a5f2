//! Boards as text: one column a line, the buried card first, under optional headers.

use std::fmt;

use super::{BoardOptions, read_board};
use crate::game::card::rank_letter;
use crate::game::{Board, Card, Suit};

/// One column a line, under the foundations and the cells if they hold a card. The rules are not printed.
/// It reads back under the same rules.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bare = write(self, "");
        if could_be_rows(self, &bare) { f.write_str(&write(self, ": ")) } else { f.write_str(&bare) }
    }
}

/// The text from which a board's fingerprint is made. Records and the names of certificates hold fingerprints, so
/// this must never change. The printed form will not do, since it depends on what the reader finds unclear.
#[cfg(feature = "batch")]
pub(crate) fn fingerprint_text(board: &Board) -> String {
    write(board, if has_shape_of_full_rows(board) { ": " } else { "" })
}

/// Puts `mark` before each column that has cards.
fn write(board: &Board, mark: &str) -> String {
    let mut lines = Vec::new();
    if Suit::ALL.iter().any(|&suit| board.foundation(suit) > 0) {
        let piles = Suit::ALL.map(|suit| format!("{}-{}", suit.letter(), rank_letter(board.foundation(suit))));
        lines.push(format!("Foundations: {}", piles.join(" ")));
    }
    if board.cells().iter().any(Option::is_some) {
        let cells: Vec<_> = board.cells().iter().map(|cell| cell.map_or("-".into(), |card| card.to_string())).collect();
        lines.push(format!("Freecells: {}", cells.join(" ")));
    }
    for column in board.columns() {
        let cards: Vec<_> = column.iter().map(Card::to_string).collect();
        lines.push(if cards.is_empty() { ":".into() } else { format!("{mark}{}", cards.join(" ")) });
    }
    lines.join("\n") + "\n"
}

/// Whether the `bare` lines of a board might be taken for rows, so that its columns need their mark.
fn could_be_rows(board: &Board, bare: &str) -> bool {
    let options = BoardOptions { default_rules: board.rules(), ..BoardOptions::default() };
    let reads_back = || read_board(bare, options).is_ok_and(|reading| reading.board == *board);
    has_shape_of_full_rows(board) || (has_descending_heights(board) && !reads_back())
}

/// A row never has more cards than the one above it, so only such columns can look like rows.
fn has_descending_heights(board: &Board) -> bool {
    board.columns().map(<[Card]>::len).is_sorted_by(|upper, lower| upper >= lower)
}

/// Whether the columns look like rows, of which the first is as wide as the table.
fn has_shape_of_full_rows(board: &Board) -> bool {
    board.column(0).len() == board.rules().columns() && has_descending_heights(board)
}
