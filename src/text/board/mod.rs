//! Boards as people type, paste and save them. `docs/boards.md` lists the forms.
//!
//! The text is [cleaned](clean()), cut into [tokens] and sorted into a [sheet]. Its cards are
//! [counted](count), and its lines are [laid out](layout) as columns or as rows. A text that could stand for two boards
//! is refused.

mod columns;
mod count;
mod exact;
pub(crate) mod fault;
pub(super) mod json;
pub(crate) mod kpat;
mod layout;
pub(crate) mod lines;
mod reading;
mod rows;
mod sections;
mod shape;
mod sheet;
#[cfg(test)]
mod tests;
mod titles;
mod tokens;
mod top_line;
pub(crate) mod write;

use std::str::FromStr;

use self::fault::{Assumption, Fault, Note, ReadError};
use self::titles::Titles;
use super::card::Letters;
use super::clean::clean;
use super::rules::{StatedRules, differences};
use crate::game::{Board, Rules, RulesError};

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
    /// What was asked for, if some moves have added to the `rules`.
    pub(crate) rules_before_moves: Option<StatedRules>,
}

impl BoardOptions {
    /// The options of a user who has asked for these rules, if there are such rules.
    pub fn new(rules: StatedRules, layout: Option<Layout>) -> Result<BoardOptions, RulesError> {
        Ok(BoardOptions { layout, rules, default_rules: rules.rules()?, rules_before_moves: None })
    }

    /// The same, for a board from which moves start. The rules that they [state](super::stated_rules) hold where the user
    /// has asked for none. A board that states another game or another number of cells is refused.
    pub fn for_moves(rules: StatedRules, of_moves: StatedRules, layout: Option<Layout>) -> Result<Self, RulesError> {
        let options = BoardOptions::new(rules.or(of_moves), layout)?;
        Ok(BoardOptions { rules_before_moves: (options.rules != rules).then_some(rules), ..options })
    }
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
/// assert_eq!(reading.notes[0].to_string(), "columns 3, 4, 5, 6, 7 and 8 are taken to be empty");
/// # Ok::<(), freecell::text::ReadError>(())
/// ```
pub fn read_board(text: &str, given: BoardOptions) -> Result<BoardReading, ReadError> {
    let rules = given.rules.over(given.default_rules).map_err(|cause| ReadError::new(vec![Fault::Rules(cause)], ""))?;
    if let Some(board) = overruled_by_moves(text, given) {
        return Err(ReadError::new(vec![Fault::OtherRulesThanMoves { board, moves: rules }], ""));
    }
    let exact = || exact::from_json(text, rules).or_else(|| exact::from_text(text, rules));
    match (given.layout != Some(Layout::Rows)).then(exact).flatten() {
        Some(board) => Ok(BoardReading { board, notes: Vec::new() }),
        None => read_any_form(text, rules, given),
    }
}

/// The rules of a board by itself, if it states some that the moves would take away without a word.
fn overruled_by_moves(text: &str, given: BoardOptions) -> Option<Rules> {
    let alone = read_board(text, BoardOptions::new(given.rules_before_moves?, given.layout).ok()?).ok()?;
    let is_overruled = |note: &Note| match note.0 {
        Assumption::Cells(count) => given.rules.cells.is_some_and(|cells| cells != count),
        Assumption::Rules(own) => given.rules.over(own).is_ok_and(|rules| differences(rules) != differences(own)),
        _ => false,
    };
    alone.notes.iter().any(is_overruled).then(|| alone.board.rules())
}

fn read_any_form(text: &str, rules: Rules, given: BoardOptions) -> Result<BoardReading, ReadError> {
    // This comes before the cleaning, which drops all tags.
    if let Some(read) = kpat::read(text, given) {
        return read.map_err(|fault| ReadError::new(vec![fault], ""));
    }
    let text = clean(text);
    let json = json::rewrite(&text).map_err(|fault| ReadError::new(vec![fault], &text))?;
    let (text, stated, layout, titles) = match (json, StatedRules::in_title(&text)) {
        (Some(json), _) => (clean(&json.text), json.rules, json.layout, json.titles),
        (None, Some((rest, stated))) => (rest, Some(stated), None, Titles::default()),
        (None, None) => (text, None, None, Titles::default()),
    };
    read_text(&text, stated, titles, rules, BoardOptions { layout: given.layout.or(layout), ..given })
        .map_err(|faults| ReadError::new(faults, &text))
}

/// Reads as [`read_board`] does with the default options, and drops the notes.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Board, ReadError> {
        read_board(text, BoardOptions::default()).map(|reading| reading.board)
    }
}

/// The board in a cleaned text, under the `rules` or else those that it has `stated` or that its `titles` claim.
fn read_text(
    text: &str,
    mut stated: Option<StatedRules>,
    mut titles: Titles,
    rules: Rules,
    given: BoardOptions,
) -> Result<BoardReading, Vec<Fault>> {
    // Brackets only part cards, so an empty pair would leave no trace. The dashes are as wide.
    let text = &text.replace("[]", "--").replace("[ ]", "-- ");
    let sorts = lines::sort_lines(text, Letters::English)?;
    lines::read_titles(text, &sorts, &mut titles);
    if titles.says_upside_down && given.layout.is_none() {
        return Err(Fault::UpsideDown.into());
    }
    if given.rules.game.is_none() {
        stated = titles.rules(stated)?;
    }
    // The cells that a text states are settled later.
    let adopt = |stated: StatedRules| {
        let StatedRules { program, count, .. } = stated.with_play_of(rules);
        given.rules.or(StatedRules { cells: None, program, count, ..stated }).over(Rules::FREECELL)
    };
    let adopted = stated.map_or(Ok(rules), adopt).map_err(Fault::Rules)?;
    if text.trim().is_empty() {
        return Err(Fault::Empty.into());
    }
    let mut reading = reading::read(text, &sorts, &titles, adopted, given)?;
    reading.notes.extend((differences(adopted) != differences(rules)).then_some(Note(Assumption::Rules(adopted))));
    let is_played_otherwise =
        adopted.program() != rules.program() || (adopted.count() != rules.count() && adopted.runs() == rules.runs());
    reading.notes.extend(is_played_otherwise.then_some(Note(Assumption::Play(adopted))));
    Ok(reading)
}
