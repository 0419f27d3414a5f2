//! Boards as people type, paste and save them. `docs/boards.md` lists the forms.
//!
//! The text is [cleaned](clean), cut into [tokens] and sorted into headers and [lines] of cards.
//! The cards are [counted](census) before their [layout] is settled, so that a mistyped card is
//! never reported as a strange shape.

mod cards;
mod census;
mod clean;
pub(crate) mod fault;
pub(crate) mod fuzz;
mod headers;
mod json;
mod layout;
mod lines;
mod rows;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use crate::{Board, Rules};
pub(crate) use fault::ReadError;
use fault::{Fault, Note};
pub(crate) use write::write;

/// What one line of cards stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Columns,
    Rows,
}

impl super::names::Named for Layout {
    const NAMES: &[(Layout, &str)] = &[(Layout::Columns, "columns"), (Layout::Rows, "rows")];
}

/// What the user has said about a text, which outranks what the text suggests.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Given {
    pub(crate) layout: Option<Layout>,
    /// Whether the rules' number of cells was asked for, and is no mere default.
    pub(crate) cells: bool,
}

/// A position, and what was assumed to get it.
#[derive(Debug)]
pub(crate) struct Reading {
    pub(crate) board: Board,
    pub(crate) notes: Vec<Note>,
}

/// Reads a position. It has the number of cells that the text states, unless one is `given`.
pub(crate) fn read(text: &str, rules: Rules, given: Given) -> Result<Reading, ReadError> {
    let text = clean::clean(text);
    let (text, rules) = match json::rewrite(&text, rules) {
        Ok(Some((rewritten, rules))) => (clean::clean(&rewritten), rules),
        Ok(None) => (text, rules),
        Err(fault) => return Err(ReadError::new(vec![fault], &text)),
    };
    assemble(&text, rules, given).map_err(|faults| ReadError::new(faults, &text))
}

fn assemble(text: &str, mut rules: Rules, given: Given) -> Result<Reading, Vec<Fault>> {
    if text.trim().is_empty() {
        return Err(vec![Fault::Empty]);
    }
    let sheet = lines::sort(text, rules.columns());
    let mut notes = Vec::new();
    let cells = &sheet.headers.cells;
    // A short list may only leave out its empty cells, so it states nothing.
    let stated = sheet.headers.cell_count.or((cells.len() > rules.cells()).then_some(cells.len()));
    if let Some(count) = stated.filter(|&count| !given.cells && count != rules.cells()) {
        rules = rules.with_cells(count).map_err(|cause| vec![Fault::Rules(cause)])?;
        notes.push(Note::Cells(count));
    }
    let home = census::check(&sheet, rules)?;
    if sheet.headers.home.is_none() && home != [0; 4] {
        notes.push(Note::Home(home));
    }
    let columns = layout::columns(&sheet, rules, given.layout).map_err(|fault| vec![fault])?;
    let cells: Vec<_> = cells.iter().map(|cell| cell.and_then(tokens::Token::card)).collect();
    let board = Board::new(rules, &columns, &cells, home).map_err(|cause| vec![Fault::Position(cause)])?;
    Ok(Reading { board, notes })
}
