//! Reading and writing moves, as described in `docs/moves.md`.

mod by_card;
mod catalog;
mod json;
mod lines;
mod notation;
mod reading;
mod remarks;
mod sentence;
#[cfg(test)]
mod tests;
mod title;

pub use self::notation::Notation;
pub(crate) use self::notation::write;
pub(crate) use self::reading::Reading;
use super::clean::clean;
use super::rules::StatedRules;
use crate::game::move_list::MoveList;
use crate::game::{Board, Deal, Illegal, Move, Rules};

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
    NoMoves,
    WhichDeal { solutions: usize },
    NotInCatalog(Deal),
    TwiceInCatalog { deal: Deal, lines: [usize; 2] },
    Json(String),
    Entry { number: usize, fault: String },
}

/// Reads moves in notation, by their cards, as printed steps or as JSON. Of a catalog, give it [one deal's](moves_of_deal).
///
/// Without a `notation`, the dialect is [the one that the text shows](Notation::of_text). The `rules` say which
/// columns there are, on which the meaning of a word such as `103` depends.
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
    let text = &clean(text);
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
    let entry = catalog::entry(&clean(text), deal).map_err(MovesError)?;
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
    let text = &clean(text);
    if json::is_json(text) { json::stated_rules(text).map_err(MovesError) } else { Ok(lines::stated_rules(text)) }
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
