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

use super::rules::{StatedRules, differences};
use crate::game::{Board, Rules};
pub(crate) use fault::ReadError;
use fault::{Fault, Note};
pub(crate) use write::write;

/// What one line of cards stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Layout {
    Columns,
    Rows,
}

/// What the user has said about a text, which outranks what the text suggests.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Given {
    pub(crate) layout: Option<Layout>,
    /// Those of the rules that were asked for, and are no mere defaults.
    pub(crate) rules: StatedRules,
}

/// A position, and what was assumed to get it.
#[derive(Debug)]
pub(crate) struct Reading {
    pub(crate) board: Board,
    pub(crate) notes: Vec<Note>,
}

/// Reads a position. It has the rules that the text states, as far as others are not `given`.
pub(crate) fn read(text: &str, rules: Rules, given: Given) -> Result<Reading, ReadError> {
    let text = clean::clean(text);
    let (text, stated) = match json::rewrite(&text) {
        Ok(Some((rewritten, stated))) => (clean::clean(&rewritten), stated),
        Ok(None) => take_stated_rules(text),
        Err(fault) => return Err(ReadError::new(vec![fault], &text)),
    };
    let read = adopt(stated, rules, given).and_then(|adopted| {
        let mut reading = assemble(&text, adopted, given)?;
        reading.notes.extend((differences(adopted) != differences(rules)).then_some(Note::Rules(adopted)));
        Ok(reading)
    });
    read.map_err(|faults| ReadError::new(faults, &text))
}

/// Our titles end in the rules that are not FreeCell's, in brackets. Gives the text without them.
fn take_stated_rules(text: String) -> (String, Option<StatedRules>) {
    let bracketed = text.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    match bracketed.filter_map(|inside| Some((inside, StatedRules::from_differences(inside)?))).next() {
        Some((inside, stated)) => (text.replacen(&format!("({inside})"), "", 1), Some(stated)),
        None => (text, None),
    }
}

/// The cells that a text states are settled later, and where its moves are played is for the user to say.
fn adopt(stated: Option<StatedRules>, rules: Rules, given: Given) -> Result<Rules, Vec<Fault>> {
    let Some(stated) = stated else { return Ok(rules) };
    let stated = StatedRules { cells: None, program: Some(rules.program()), count: Some(rules.count()), ..stated };
    given.rules.or(stated).rules().map_err(|cause| vec![Fault::Rules(cause)])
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
    if let Some(count) = stated.filter(|&count| given.rules.cells.is_none() && count != rules.cells()) {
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
