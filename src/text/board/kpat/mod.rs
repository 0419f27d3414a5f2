//! The games that KPat saves.
//!
//! The file gives the cards, but not the rules: KPat keeps those in its settings, and has one name, such as
//! "freecell" or "castle", for a whole family of games. So the game is told from the way in which it was dealt and played.
//! Where that leaves a choice, the board keeps the candidates, so that each answer can say that its rules are a guess.

mod history;
#[cfg(test)]
mod tests;

use self::history::History;
use super::fault::{Assumption, Fault, Note};
use super::{BoardOptions, BoardReading};
use crate::game::kpat::KpatGame;
use crate::game::layout::cells_dealt_by_kpat;
use crate::game::{Board, Named, Program, Rules, Variant};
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
    text.contains("<kpat-game").then(|| reading(text, given))
}

fn reading(text: &str, given: BoardOptions) -> Result<BoardReading, Fault> {
    let (history, table) = &History::parse(text)?;
    let is_named = given.rules.game.is_some();
    let games = if is_named { Vec::new() } else { fitting_games(history, given) };
    let stated = match games[..] {
        _ if is_named => given.rules,
        // Neither is the usual game, and they differ too much for a guess to be of use.
        [KpatGame::Forecell, KpatGame::EightOff] => return Err(KpatFault::ForecellOrEightOff.into()),
        [game, ..] => stated_for(game, given),
        [] => custom_rules(history, given)?,
    };
    let rules = stated.over(given.default_rules).map_err(Fault::Rules)?;
    // Where KPat lets a card come back from home, a verdict for any other program might be false of this game.
    let for_kpat = rules.with_program(Program::Kpat);
    let is_program_open = given.rules.program.is_none() && rules.program() == Program::Any;
    let rules = if is_program_open && for_kpat.lets_cards_back() { for_kpat } else { rules };
    if rules.columns() != history.columns {
        return Err(KpatFault::Columns(history.columns).into());
    }
    if rules.cells() < table.cells.len() {
        return Err(KpatFault::Cells(table.cells.len()).into());
    }
    let mut board = Board::new(rules, &table.columns, &table.cells, table.foundations).map_err(Fault::Position)?;
    board.candidates = games.into_iter().collect();
    let notes = if is_named { Vec::new() } else { vec![Note(Assumption::KpatRules(rules))] };
    Ok(BoardReading { board, notes })
}

/// The named games that are dealt and played as this one was, less those that the given rules make alike.
fn fitting_games(history: &History, given: BoardOptions) -> Vec<KpatGame> {
    let played_under = |game: KpatGame| stated_for(game, given).over(given.default_rules).map(Rules::game);
    let mut games = Vec::new();
    for &game in KpatGame::ALL {
        let fits = is_dealt_as(history, game) && history.obeys(game.rules());
        if fits && games.iter().all(|&earlier| played_under(earlier) != played_under(game)) {
            games.push(game);
        }
    }
    games
}

fn is_dealt_as(history: &History, game: KpatGame) -> bool {
    let rules = game.rules();
    let dealt_cells = history.dealt.cells.iter().flatten().count();
    // Castles in Spain is the one that hides cards.
    let hides_cards_alike = history.is_dealt_face_down == (game == KpatGame::CastlesInSpain);
    match dealt_variant(history) {
        Some(Variant::BakersDozen) => rules.variant() == Variant::BakersDozen && hides_cards_alike,
        Some(castle) => rules.variant() == castle,
        None => FREECELL_GAMES.contains(&rules.variant()) && usize::from(cells_dealt_by_kpat(rules)) == dealt_cells,
    }
}

/// The way in which the cards were dealt, outside the family of FreeCell.
fn dealt_variant(history: &History) -> Option<Variant> {
    match (history.family.as_deref()?, history.dealt.foundations.iter().sum::<u8>()) {
        ("bakersdozen", _) => Some(Variant::BakersDozen),
        ("castle", 0) => Some(Variant::StreetsAndAlleys),
        ("castle", 1..=4) => Some(Variant::BeleagueredCastle),
        // Citadel deals at least the twos home as well.
        ("castle", _) => Some(Variant::Citadel),
        _ => None,
    }
}

/// The rules of a named game, as far as the given ones leave them open.
fn stated_for(game: KpatGame, given: BoardOptions) -> StatedRules {
    let rules = game.rules();
    given.rules.or(StatedRules {
        game: Some(rules.variant()),
        cells: Some(rules.cells()),
        build: Some(rules.build()),
        fill: Some(rules.fill()),
        ..StatedRules::default()
    })
}

/// The file's columns and deal, and the single rules that were asked for, if they allow its moves.
fn custom_rules(history: &History, given: BoardOptions) -> Result<StatedRules, Fault> {
    let stated = StatedRules { game: dealt_variant(history), columns: Some(history.columns), ..given.rules };
    let rules = stated.over(given.default_rules).map_err(Fault::Rules)?;
    if history.obeys(rules) { Ok(given.rules.or(stated)) } else { Err(KpatFault::CustomRules.into()) }
}
