//! Boards as people type, paste and save them. `docs/boards.md` lists the forms.
//!
//! The text is [cleaned](clean()), cut into [tokens] and sorted into headers and [lines] of cards.
//! The cards are [counted](census) before their [layout] is settled, so that a mistyped card is
//! never reported as a strange shape.

mod census;
pub(crate) mod fault;
mod headers;
mod json;
mod layout;
mod lines;
mod rows;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::str::FromStr;

use self::fault::{Assumption, Fault, Note, ReadError};
use super::clean::clean;
use super::rules::{StatedRules, differences};
use crate::game::{Board, Rules};

/// What one line of cards stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// Each line is a column, with its buried card first.
    Columns,
    /// Each line is a row across the columns, as on the screen.
    Rows,
}

/// What is known about a board besides its text.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BoardOptions {
    /// What a line stands for. Without this, the shape of the text must show it.
    pub layout: Option<Layout>,
    /// The rules that were asked for. They outrank those that the text states.
    pub rules: StatedRules,
    /// The rules that hold where neither `rules` nor the text says otherwise.
    pub default_rules: Rules,
}

/// A board, and what was assumed to get it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardReading {
    /// The position.
    pub board: Board,
    /// What the user should be told, since it may not be what they meant.
    pub notes: Vec<Note>,
}

/// Reads a board in any of the forms that people type, paste and save.
///
/// ```
/// use freecell::text::{BoardOptions, Layout, read_board};
///
/// let text = "Foundations: C-Q D-Q H-K S-J\nKC KD\nKS QS";
/// let mut options = BoardOptions::default();
/// let error = read_board(text, options).unwrap_err();
/// assert!(error.to_string().contains("a column or a row"));
///
/// options.layout = Some(Layout::Rows);
/// let reading = read_board(text, options)?;
/// assert!(reading.board.to_string().contains("KC KS\nKD QS\n"));
/// assert!(reading.notes.is_empty());
/// # Ok::<(), freecell::text::ReadError>(())
/// ```
pub fn read_board(text: &str, given: BoardOptions) -> Result<BoardReading, ReadError> {
    let rules = given.rules.over(given.default_rules).map_err(|cause| ReadError::new(vec![Fault::Rules(cause)], ""))?;
    let text = clean(text);
    let (text, stated) = match json::rewrite(&text) {
        Ok(Some((rewritten, stated))) => (clean(&rewritten), stated),
        Ok(None) => take_stated_rules(text),
        Err(fault) => return Err(ReadError::new(vec![fault], &text)),
    };
    let read = adopt(stated, rules, given).and_then(|adopted| {
        let mut reading = assemble(&text, adopted, given)?;
        reading.notes.extend((differences(adopted) != differences(rules)).then_some(Note(Assumption::Rules(adopted))));
        Ok(reading)
    });
    read.map_err(|faults| ReadError::new(faults, &text))
}

/// Reads as [`read_board`] does with the default options, and drops the notes.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Board, ReadError> {
        read_board(text, BoardOptions::default()).map(|reading| reading.board)
    }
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
fn adopt(stated: Option<StatedRules>, rules: Rules, given: BoardOptions) -> Result<Rules, Vec<Fault>> {
    let Some(stated) = stated else { return Ok(rules) };
    let stated = StatedRules { cells: None, program: Some(rules.program()), count: Some(rules.count()), ..stated };
    given.rules.or(stated).rules().map_err(|cause| vec![Fault::Rules(cause)])
}

fn assemble(text: &str, mut rules: Rules, given: BoardOptions) -> Result<BoardReading, Vec<Fault>> {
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
        notes.push(Note(Assumption::Cells(count)));
    }
    let home = census::check(&sheet, rules)?;
    if sheet.headers.home.is_none() && home != [0; 4] {
        notes.push(Note(Assumption::Home(home)));
    }
    let columns = layout::columns(&sheet, rules, given.layout).map_err(|fault| vec![fault])?;
    let cells: Vec<_> = cells.iter().map(|cell| cell.and_then(tokens::Token::card)).collect();
    let board = Board::new(rules, &columns, &cells, home).map_err(|cause| vec![Fault::Position(cause)])?;
    Ok(BoardReading { board, notes })
}
