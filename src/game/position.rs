//! A board with its name.

use super::{Board, Deal, Rules};

/// A board, and the numbered deal that it is the start of, if it is one. Titles and reports name that deal.
///
/// Functions that take `impl Into<Position>` also take a [`Board`], or a reference to either.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The deal, as long as no card has moved.
    pub deal: Option<Deal>,
    /// Where the cards lie.
    pub board: Board,
}

impl Position {
    /// The start of a deal.
    pub fn dealt(deal: Deal, rules: Rules) -> Position {
        Position { deal: Some(deal), board: deal.board(rules) }
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Position {
        Position { deal: None, board }
    }
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Position {
        board.clone().into()
    }
}

impl From<&Position> for Position {
    fn from(position: &Position) -> Position {
        position.clone()
    }
}
