//! Reading and writing moves, as described in `docs/moves.md`.

mod by_card;
mod catalog;
mod json;
mod lines;
mod notation;
mod plain;
mod printed;
mod reading;
mod remarks;
mod sections;
#[cfg(test)]
mod tests;
pub(super) mod title;

use std::io::Read;

pub(crate) use self::catalog::{Catalog, Common, Holding};
pub use self::notation::Notation;
pub(crate) use self::notation::{write, write_unbroken};
pub(crate) use self::reading::Reading;
pub(crate) use self::sections::Section;
use super::board::{BoardOptions, Layout, read_board};
use super::clean::clean;
use super::rules::StatedRules;
use crate::game::move_list::MoveList;
use crate::game::{Board, Deal, Illegal, Move, Named, Rules, RulesError};

/// These limits keep the memory small. A game seldom has more than a few hundred moves.
pub(crate) const MAX_MOVES: usize = 10_000;
pub(crate) const MAX_LINES: usize = 100_000;
pub(crate) const MAX_LINE_KIB: usize = 64;
const MAX_SOLUTION_BYTES: usize = 1 << 20;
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
    RulesInDoubt { line: usize, text: String },
    UnknownRule { line: usize, text: String, option: &'static str },
    RulesBetweenSolutions { line: usize },
    TakesBack { line: usize, text: String },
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
    NotText,
    Read(String),
    LongSolution { line: usize },
    NoPosition,
    LeftOver,
    NoSolutions,
    Rules(RulesError),
}

impl Fault {
    fn line(&mut self) -> Option<&mut usize> {
        match self {
            Fault::NotAMove { line, .. }
            | Fault::Ambiguous { line, .. }
            | Fault::NotAStep { line, .. }
            | Fault::NotANamedMove { line, .. }
            | Fault::RulesInDoubt { line, .. }
            | Fault::UnknownRule { line, .. }
            | Fault::TakesBack { line, .. }
            | Fault::Undecodable { line }
            | Fault::LongLine { line } => Some(line),
            _ => None,
        }
    }
}

/// The cleaned text of one solution, which can be read in either dialect and for any rules.
pub(crate) enum Script<'a> {
    Lines(&'a str),
    Json(json::Solution<'a>),
}

impl<'a> Script<'a> {
    pub(crate) fn new(cleaned: &'a str) -> Result<Script<'a>, Fault> {
        if json::is_json(cleaned) {
            return json::parse(cleaned).map(Script::Json);
        }
        // Shorter texts are within both limits.
        if cleaned.len() > MAX_LINE_KIB << 10 {
            if cleaned.trim_start_matches('\n').lines().filter(|line| !line.is_empty()).count() > MAX_LINES {
                return Err(Fault::TooManyLines);
            }
            if let Some(index) = cleaned.lines().position(|line| line.len() > MAX_LINE_KIB << 10) {
                return Err(Fault::LongLine { line: index + 1 });
            }
        }
        Ok(Script::Lines(cleaned))
    }

    /// The dialect that it shows.
    pub(crate) fn notation(&self) -> Notation {
        if let Script::Lines(text) = self { Notation::of_text(text) } else { Notation::Standard }
    }

    pub(crate) fn read(&self, notation: Notation, rules: Rules) -> Result<MoveList, Fault> {
        Ok(MoveList(match self {
            Script::Lines(text) => lines::read(text, notation, rules)?,
            Script::Json(json) => json.read(notation, rules)?,
        }))
    }

    fn stated_rules(&self) -> Result<StatedRules, Fault> {
        match self {
            Script::Lines(text) => lines::stated_rules(text),
            Script::Json(json) => json.stated_rules(),
        }
    }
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
    let text = clean(text);
    Script::new(&text).and_then(|script| script.read(notation.unwrap_or(script.notation()), rules)).map_err(MovesError)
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
    read_moves_of_deal(text.as_bytes(), deal)
}

/// Like [`moves_of_deal`], for a file, which is decoded as by [`decode`](super::decode()). A catalog may be of any length,
/// and one solution may have 1 MiB.
pub fn read_moves_of_deal(file: impl Read, deal: Option<Deal>) -> Result<String, MovesError> {
    catalog::part_about(file, deal).map_err(MovesError)
}

/// The rules that the text of a solution states: those of its JSON, or those of its title, such as `NumFcs=3`.
///
/// ```
/// let stated = freecell::text::stated_rules(r#"{"rules": {"cells": 2}, "moves": ["3a"]}"#)?;
/// assert_eq!(stated.cells, Some(2));
/// # Ok::<(), freecell::text::MovesError>(())
/// ```
pub fn stated_rules(text: &str) -> Result<StatedRules, MovesError> {
    Script::new(&clean(text)).and_then(|script| script.stated_rules()).map_err(MovesError)
}

/// A cleaned text with its first lines left empty, if they are the board `start`. Each line keeps its number.
///
/// Cards such as `2H` and `3C` are moves too, so only the board itself shows where it ends.
pub(crate) fn without_board(plain: &str, start: &Board) -> Option<String> {
    let is_start = |above: &str, layout| {
        let options = BoardOptions { layout: Some(layout), default_rules: start.rules(), ..BoardOptions::default() };
        read_board(above, options)
            .is_ok_and(|read| start.places().all(|at| read.board.cards_at(at) == start.cards_at(at)))
    };
    let ends = plain.trim_end().match_indices('\n').map(|(end, _)| end).take_while(|&end| end < MAX_BOARD_BYTES);
    let is_end = |&(_, end): &(usize, usize)| Layout::ALL.iter().any(|&layout| is_start(&plain[..end], layout));
    let (lines_above, end) = ends.take(MAX_BOARD_LINES).enumerate().find(is_end)?;
    Some("\n".repeat(lines_above) + &plain[end..])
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
