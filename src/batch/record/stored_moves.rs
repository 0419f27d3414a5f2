//! Notation for the moves in a line of a record.

use std::borrow::Cow;

use serde::Deserialize;

use crate::game::{Board, Card, Move, Place, Rules, Step};
use crate::text::Notation;
use crate::text::moves::write_unbroken;

/// No string in JSON holds these bytes, since its quotes are escaped.
const MOVES_FIELD: &str = r#","moves":["#;

#[derive(Deserialize)]
struct Fields {
    rules: Option<Rules>,
    moves: Vec<Step>,
}

/// The line with the field `notation` where a batch puts it, if it has moves. `rules` stand in for those that it lacks.
pub(super) fn with_notation(line: &[u8], rules: Rules, notation: Option<Notation>) -> Cow<'_, [u8]> {
    let extended = || {
        let notation = notation?;
        let (before, after) = str::from_utf8(line).ok()?.split_once(MOVES_FIELD)?;
        let fields: Fields = serde_json::from_slice(line).ok()?;
        let start = start_of(&fields.moves, fields.rules.unwrap_or(rules))?;
        let moves: Vec<Move> = fields.moves.iter().map(Move::from).collect();
        let mut board = start.clone();
        moves.iter().try_for_each(|&next| board.play(next)).ok()?;
        let string = serde_json::Value::from(write_unbroken(&start, &moves, notation));
        Some(format!(r#"{before},"notation":{string}{MOVES_FIELD}{after}"#).into_bytes())
    };
    extended().map_or(line.into(), Cow::Owned)
}

/// A record does not hold its boards. But a win moves every card, so taking it back lays them out again.
fn start_of(win: &[Step], rules: Rules) -> Option<Board> {
    let mut columns: Vec<Vec<Card>> = vec![Vec::new(); rules.columns()];
    let mut cells = vec![None; rules.cells()];
    let mut foundations = [rules.top_rank(); 4];
    for Step { cards, from, to, .. } in win.iter().rev() {
        let head = *cards.first()?;
        match *to {
            Place::Column(column) => {
                let column = columns.get_mut(usize::from(column))?;
                column.truncate(column.len().checked_sub(cards.len())?);
            }
            Place::Cell(cell) => *cells.get_mut(usize::from(cell))? = None,
            Place::Home => foundations[head.suit() as usize] = head.rank() - 1,
        }
        match *from {
            Place::Column(column) => columns.get_mut(usize::from(column))?.extend(cards),
            Place::Cell(cell) => *cells.get_mut(usize::from(cell))? = Some(head),
            Place::Home => foundations[head.suit() as usize] = head.rank(),
        }
    }
    Board::new(rules, &columns, &cells, foundations).ok()
}
