//! The games that KPat saves.
//!
//! The file gives the cards, but not the rules: KPat keeps those in its settings, and has one name, such as
//! "freecell" or "castle", for a whole family of games. So the game is told from the way in which it was dealt and played.

mod history;
#[cfg(test)]
mod tests;

use self::history::{Family, History};
use super::fault::{Assumption, Fault, Note};
use super::{BoardOptions, BoardReading};
use crate::game::layout::cells_dealt_by_kpat;
use crate::game::{Board, Rules, Variant};
use crate::text::rules::StatedRules;

/// The games that KPat offers by name and saves as "freecell".
const FREECELL_GAMES: [Variant; 5] =
    [Variant::Freecell, Variant::BakersGame, Variant::Forecell, Variant::EightOff, Variant::Seahaven];

/// Why a saved game gives no board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum KpatFault {
    /// KPat would not have written what is in this line.
    Damaged {
        line: usize,
    },
    /// The older format, which KPat can still be asked to write. It does not tell cells from columns.
    LegacyFormat,
    /// KPat's name for the game.
    OtherGame(String),
    ForecellOrEightOff,
    /// The moves are legal neither in a named game nor under the rules that were asked for.
    CustomRules,
    /// The saved game has so many columns, and the rules that were asked for do not.
    Columns(usize),
    /// It has a card in the cell of this number, and the rules that were asked for have fewer.
    Cells(usize),
}

impl From<KpatFault> for Fault {
    fn from(fault: KpatFault) -> Fault {
        Fault::Kpat(fault)
    }
}

/// The position that was on the screen when the game was saved, or `None` if `text` is no file of KPat's.
pub(super) fn read(text: &str, given: BoardOptions) -> Option<Result<BoardReading, Fault>> {
    if text.contains("<!DOCTYPE kpat>") {
        return Some(Err(KpatFault::LegacyFormat.into()));
    }
    text.contains("<kpat-game").then(|| reading(&History::parse(text)?, given))
}

fn reading(history: &History, given: BoardOptions) -> Result<BoardReading, Fault> {
    let is_named = given.rules.game.is_some();
    let stated = if is_named { given.rules } else { given.rules.or(recognise(history, given)?) };
    let rules = stated.over(given.default_rules).map_err(Fault::Rules)?;
    let table = &history.current;
    if rules.columns() != history.columns {
        return Err(KpatFault::Columns(history.columns).into());
    }
    if rules.cells() < table.cells.len() {
        return Err(KpatFault::Cells(table.cells.len()).into());
    }
    let board = Board::new(rules, &table.columns, &table.cells, table.foundations).map_err(Fault::Position)?;
    let notes = if is_named { Vec::new() } else { vec![Note(Assumption::KpatRules(rules))] };
    Ok(BoardReading { board, notes })
}

/// The game that is dealt and played as this one was.
fn recognise(history: &History, given: BoardOptions) -> Result<StatedRules, Fault> {
    let game = match (history.family, history.dealt_home) {
        (Family::Freecell, _) => return recognise_freecell(history, given),
        (Family::BakersDozen, _) => Variant::BakersDozen,
        (Family::Castle, 0) => Variant::StreetsAndAlleys,
        // A deal of Citadel in which only the aces went home is the same as one of Beleaguered Castle.
        (Family::Castle, 1..=4) => Variant::BeleagueredCastle,
        (Family::Castle, _) => Variant::Citadel,
    };
    with_given_rules(history, Some(game), given)
}

fn recognise_freecell(history: &History, given: BoardOptions) -> Result<StatedRules, Fault> {
    let fits = |game: &Variant| {
        let rules = Rules::of(*game);
        usize::from(cells_dealt_by_kpat(rules)) == history.dealt_cells && history.obeys(rules)
    };
    match FREECELL_GAMES.into_iter().filter(fits).collect::<Vec<_>>()[..] {
        [Variant::Forecell, Variant::EightOff] => Err(KpatFault::ForecellOrEightOff.into()),
        // Until a card is built on, Baker's Game looks like FreeCell. Any board without rules is taken for FreeCell.
        [game, ..] => Ok(StatedRules { game: Some(game), ..StatedRules::default() }),
        [] => with_given_rules(history, None, given),
    }
}

/// The file's columns, and the single rules that were asked for, if they allow its moves.
fn with_given_rules(history: &History, game: Option<Variant>, given: BoardOptions) -> Result<StatedRules, Fault> {
    let stated = StatedRules { game, columns: Some(history.columns), ..given.rules };
    let rules = stated.over(given.default_rules).map_err(Fault::Rules)?;
    if history.obeys(rules) { Ok(stated) } else { Err(KpatFault::CustomRules.into()) }
}
