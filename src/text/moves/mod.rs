//! Reading and writing moves, as described in `docs/moves.md`.

mod by_card;
mod catalog;
mod json;
mod lines;
mod notation;
mod printed;
mod reading;
mod remarks;
#[cfg(test)]
mod tests;
mod title;

pub use self::notation::Notation;
pub(crate) use self::notation::write;
pub(crate) use self::reading::Reading;
use super::board::{BoardOptions, Layout, read_board};
use super::clean::clean;
use super::rules::StatedRules;
use crate::game::move_list::MoveList;
use crate::game::{Board, Deal, Illegal, Move, Named, Rules};

/// These limits keep the memory small. A game seldom has more than a few hundred moves.
pub(crate) const MAX_MOVES: usize = 10_000;
pub(crate) const MAX_LINES: usize = 100_000;
pub(crate) const MAX_LINE_KIB: usize = 64;
/// A board above the moves is looked for in so many lines, and so many bytes.
const MAX_BOARD_LINES: usize = 100;
const MAX_BOARD_BYTES: usize = 1 << 13;

/// Why a text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MovesError(pub(crate) Fault);

/// The facts of a [`MovesError`]. The sentences are in [`crate::words::moves`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NotAMove { line: usize, word: String },
    Ambiguous { line: usize, word: String },
    NotAStep { line: usize, text: String },
    NotANamedMove { line: usize, text: String },
    Undecodable { line: usize },
    NoMoves,
    TooManyMoves,
    TooManyLines,
    LongLine { line: usize },
    WhichDeal { solutions: usize },
    NotInCatalog(Deal),
    TwiceInCatalog { deal: Deal, lines: [usize; 2] },
    Json(String),
    Entry { number: usize, fault: String },
}

/// Reads moves in notation, by their cards, as printed steps or as JSON. Of a catalog, give it [one deal's](moves_of_deal).
///
/// Without a `notation`, the dialect is fc-solve's if the text has the lines that it prints around its moves, and else
/// the standard one. The `rules` say which columns there are, on which the meaning of a word such as `103` depends.
/// There may be 10,000 moves.
///
/// ```
/// use freecell::Rules;
/// use freecell::text::read_moves;
///
/// let moves = read_moves("Game 1\n1. 3a  2. 32  3. 7b", None, Rules::FREECELL)?;
/// assert_eq!(moves.len(), 3);
/// assert_eq!(moves, read_moves("3a327b", None, Rules::FREECELL)?);
/// # Ok::<(), freecell::text::MovesError>(())
/// ```
pub fn read_moves(text: &str, notation: Option<Notation>, rules: Rules) -> Result<MoveList, MovesError> {
    let text = &cleaned(text).map_err(MovesError)?;
    let notation = notation.unwrap_or_else(|| Notation::of_text(text));
    let moves =
        if json::is_json(text) { json::read(text, notation, rules) } else { lines::read(text, notation, rules) };
    moves.map(MoveList).map_err(MovesError)
}

/// The part of a catalog that holds the moves of `deal`. A text with one solution is given whole, whatever its title.
///
/// Without a deal, a catalog is an error. Each line keeps its number.
///
/// ```
/// let catalog = "#1 Ann\n3a 32\n#2 Bob\n1h 1a\n";
/// let moves = freecell::text::moves_of_deal(catalog, Some("2".parse()?))?;
/// assert_eq!(moves.trim(), "#2 Bob\n1h 1a");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn moves_of_deal(text: &str, deal: Option<Deal>) -> Result<String, MovesError> {
    let entry = cleaned(text).and_then(|text| catalog::entry(&text, deal)).map_err(MovesError)?;
    Ok(entry.unwrap_or_else(|| text.into()))
}

/// The rules that the text of a solution states: those of its JSON, or those of its title, such as `NumFcs=3`.
///
/// ```
/// let stated = freecell::text::stated_rules(r#"{"rules": {"cells": 2}, "moves": ["3a"]}"#)?;
/// assert_eq!(stated.cells, Some(2));
/// # Ok::<(), freecell::text::MovesError>(())
/// ```
pub fn stated_rules(text: &str) -> Result<StatedRules, MovesError> {
    let text = &cleaned(text).map_err(MovesError)?;
    if json::is_json(text) { json::stated_rules(text).map_err(MovesError) } else { Ok(lines::stated_rules(text)) }
}

/// The text with its first lines left empty, if they are the board `start`. Each line keeps its number.
///
/// Cards such as `2H` and `3C` are moves too, so only the board itself shows where it ends.
pub(crate) fn without_board(text: &str, start: &Board) -> String {
    let is_start = |above: &str, layout| {
        let options = BoardOptions { layout: Some(layout), default_rules: start.rules(), ..BoardOptions::default() };
        read_board(above, options)
            .is_ok_and(|read| start.places().all(|at| read.board.cards_at(at) == start.cards_at(at)))
    };
    // The output of `solve` is left whole. Its drawing is read with its steps, and its JSON has moves beside the board.
    let plain = clean(text);
    if json::is_json(&plain) || read_moves(text, None, start.rules()).is_ok() {
        return text.into();
    }
    let ends = plain.trim_end().match_indices('\n').map(|(end, _)| end).take_while(|&end| end < MAX_BOARD_BYTES);
    let is_end = |&(_, end): &(usize, usize)| Layout::ALL.iter().any(|&layout| is_start(&plain[..end], layout));
    match ends.take(MAX_BOARD_LINES).enumerate().find(is_end) {
        Some((lines_above, end)) => "\n".repeat(lines_above) + &plain[end..],
        None => text.into(),
    }
}

/// The text as [`clean`] leaves it, if it is within the limits.
fn cleaned(text: &str) -> Result<String, Fault> {
    let text = clean(text);
    if text.lines().count() > MAX_LINES {
        return Err(Fault::TooManyLines);
    }
    match text.lines().position(|line| line.len() > MAX_LINE_KIB << 10) {
        Some(index) if !json::is_json(&text) => Err(Fault::LongLine { line: index + 1 }),
        _ => Ok(text),
    }
}

/// Writes moves in notation, ten a line. It fails if they are not legal from `start`.
///
/// ```
/// use freecell::text::{Notation, write_moves};
/// use freecell::{Deal, Move, Place, Rules};
///
/// let start = Deal::new(1)?.board(Rules::FREECELL);
/// let to_cell = Move::new(Place::Column(2), Place::Cell(0));
/// assert_eq!(write_moves(&start, &[to_cell], Notation::Standard), Ok("3a\n".to_owned()));
/// assert!(write_moves(&start, &[to_cell, to_cell], Notation::Standard).is_err());
/// # Ok::<(), freecell::NoSuchDeal>(())
/// ```
pub fn write_moves(start: &Board, moves: &[Move], notation: Notation) -> Result<String, Illegal> {
    let mut board = start.clone();
    moves.iter().try_for_each(|&next| board.play(next))?;
    Ok(write(start, moves, notation))
}
