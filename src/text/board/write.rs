//! Boards as text: one column a line, the buried card first, under optional headers.

use std::fmt;

use crate::game::card::{ACE, rank_letter};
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
/// this must never change. The printed form will not do, since it follows what the reader finds unclear.
#[cfg(feature = "batch")]
pub(crate) fn fingerprint_text(board: &Board) -> String {
    write(board, if has_shape_of_full_rows(board) { ": " } else { "" })
}

/// The rank at home for each suit, as in `C-4 S-A D-0 H-0`.
pub(crate) fn foundations_text(ranks: [u8; 4]) -> String {
    Suit::ALL.map(|suit| format!("{}-{}", suit.letter(), rank_letter(ranks[suit as usize]))).join(" ")
}

/// Puts `mark` before each column that has cards.
fn write(board: &Board, mark: &str) -> String {
    let mut lines = Vec::new();
    if Suit::ALL.iter().any(|&suit| board.foundation(suit) > 0) {
        lines.push(format!("Foundations: {}", foundations_text(Suit::ALL.map(|suit| board.foundation(suit)))));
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

/// Whether `text` is just what is printed for `board` with no marks, which is then no table of rows.
pub(super) fn is_plain_form(text: &str, board: &Board) -> bool {
    let plain = write(board, "");
    // The game may have more cells than the one that was printed.
    let lines = |text| str::lines(text).map(|line| line.trim_end_matches([' ', '-']));
    lines(text.trim()).eq(lines(&plain)) && !could_be_rows(board, &plain)
}

/// Whether the `bare` lines of a board might be taken for rows, so that its columns need their mark.
fn could_be_rows(board: &Board, bare: &str) -> bool {
    let heights: Vec<usize> = board.columns().map(<[Card]>::len).collect();
    // With no header and no empty column, the first line could hold the cells and some aces, above full rows.
    let could_have_top_line = !bare.contains(':')
        && heights[0] < heights[1]
        && board.column(0).iter().skip(board.rules().cells()).all(|card| card.rank() == ACE)
        && heights[1] == heights.len()
        && heights[1..].is_sorted_by(|upper, lower| upper >= lower);
    // A stray colon must not make columns of a deal that is typed in rows.
    let filled: Vec<usize> = heights.iter().copied().filter(|&height| height > 0).collect();
    let could_be_dealt_rows = !bare.starts_with('F')
        && filled
            .split_last()
            .is_some_and(|(&last, full)| last < heights.len() && full.iter().all(|&it| it == heights.len()));
    has_shape_of_full_rows(board) || could_have_top_line || could_be_dealt_rows
}

/// Whether the columns look like rows, of which the first is as wide as the table.
fn has_shape_of_full_rows(board: &Board) -> bool {
    board.column(0).len() == board.rules().columns()
        && board.columns().map(<[Card]>::len).is_sorted_by(|upper, lower| upper >= lower)
}
