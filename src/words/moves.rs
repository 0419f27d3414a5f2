//! What is said about moves that were written down.

use super::{counted, place};
use crate::game::playthrough::{Action, Ending, Playthrough, Reason, Refusal};
use crate::text::moves::Reading;
use crate::text::names::Named;
use crate::{Board, Build, Card, Count, Fill, Illegal, Place, Rules, Suit};

/// The answer of `check`.
pub(crate) fn ending(game: &Playthrough, face: impl Fn(Card) -> String) -> String {
    let played = counted(game.played as u64, "move");
    match &game.ending {
        Ending::Won { left_over: 0 } => format!("Won in {played}."),
        Ending::Won { left_over } => {
            format!("Won in {played}, with {} left over.", counted(*left_over as u64, "move"))
        }
        Ending::Refused(refused) => refusal(refused, &game.board, face) + ".",
        Ending::Unfinished => {
            let cards = counted(cards_left(&game.board) as u64, "card");
            let rest =
                if game.only_moves_home_remain() { " Only moves home remain, but they are not listed." } else { "" };
            format!("Not won: no move is illegal, but the game stops after {played} with {cards} left.{rest}")
        }
    }
}

fn cards_left(board: &Board) -> usize {
    board.places().map(|place| board.cards_at(place).len()).sum()
}

/// Which move cannot be played on `board`, and why.
pub(crate) fn refusal(refused: &Refusal, board: &Board, face: impl Fn(Card) -> String) -> String {
    let (number, why) = (refused.written.number, reason(refused.reason, board, &face));
    let route = |from, to| format!("Move {number}, from {} to {}, is illegal: {why}", end(from), end(to));
    match refused.written.action {
        Action::Play { from, to, .. } => route(from, to),
        Action::Home { from } => route(from, Place::Home),
        Action::Automatic { .. } => format!("The automatic move at move {number} is wrong: {why}"),
    }
}

fn end(at: Place) -> String {
    if at == Place::Home { "home".into() } else { place(at) }
}

/// Why a move cannot be played on `board`.
pub(crate) fn reason(reason: Reason, board: &Board, face: impl Fn(Card) -> String) -> String {
    match reason {
        Reason::Illegal(fault) => illegal(fault, board, face),
        Reason::AlreadyHome(card) => format!("{} is already home", face(card)),
        Reason::NotAutomatic(card) => format!("{} does not go home by itself here", face(card)),
        Reason::NotThere { named, place: at, found: Some(found) } => {
            format!("it names {}, but {} has {} there", face(named), place(at), face(found))
        }
        Reason::NotThere { named, place: at, found: None } => format!("{} is not in {}", face(named), place(at)),
    }
}

fn illegal(fault: Illegal, board: &Board, face: impl Fn(Card) -> String) -> String {
    let rules = board.rules();
    match fault {
        Illegal::NoSuchPlace(Place::Cell(_)) => format!("the game has {}", some(rules.cells(), "free cell")),
        Illegal::NoSuchPlace(_) => format!("the game has {}", some(rules.columns(), "column")),
        Illegal::Pointless => "it changes nothing".into(),
        Illegal::FromHome => "a card that is home stays there".into(),
        Illegal::TooFewCards(at) => match board.cards_at(at).len() {
            0 => format!("{} is empty", place(at)),
            cards => format!("{} has only {}", place(at), some(cards, "card")),
        },
        Illegal::OneCardOnly => "only one card at a time can go there".into(),
        Illegal::CellTaken(card) => format!("the cell already holds {}", face(card)),
        Illegal::NotNextHome(card) => {
            format!("{} cannot go home before {}", face(card), face(next_home(board, card.suit()).unwrap_or(card)))
        }
        Illegal::NotARun(card, parent) => {
            format!("{} does not build on {}, so they do not move together", face(card), face(parent))
        }
        Illegal::DoesNotBuild(card, parent) => {
            format!("{} does not go on {}, which takes {}", face(card), face(parent), takers(rules, parent, &face))
        }
        Illegal::CannotFill(_) if rules.fill() == Fill::Nothing => "an empty column stays empty in this game".into(),
        Illegal::CannotFill(card) => format!("only a king may fill an empty column, not {}", face(card)),
        Illegal::RunTooLong { cards, .. } if rules.count() == Count::Cards => {
            format!("{cards} cards, but only one moves at a time")
        }
        Illegal::RunTooLong { cards, free_cells, spare_columns, limit } => {
            let other = if spare_columns < board.empty_columns() { "other empty column" } else { "empty column" };
            let (cells, columns) = (some(free_cells, "free cell"), some(spare_columns, other));
            let whose = if limit < rules.longest_run(free_cells, spare_columns) { " in this program" } else { "" };
            format!("{cards} cards, but {cells} and {columns} move only {limit}{whose}")
        }
    }
}

fn next_home(board: &Board, suit: Suit) -> Option<Card> {
    Card::new(board.foundation(suit) + 1, suit)
}

/// The cards that go on `parent`.
fn takers(rules: Rules, parent: Card, face: impl Fn(Card) -> String) -> String {
    let cards: Vec<_> = Card::deck(rules.top_rank()).filter(|&card| rules.builds_on(card, parent)).map(face).collect();
    match rules.build() {
        _ if cards.is_empty() => "no card".into(),
        Build::AnySuit => "any card one rank lower".into(),
        Build::AlternateColours | Build::SameSuit => cards.join(" or "),
    }
}

fn some(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}") } else { counted(count as u64, noun) }
}

/// Names the options, as they are typed, under which the same moves win.
pub(crate) fn would_win(tried: Reading, winning: &[Reading]) -> String {
    let options = |other: &Reading| {
        let program = (other.program != tried.program).then(|| format!("--for {}", other.program.name()));
        let notation = (other.notation != tried.notation).then(|| format!("--notation {}", other.notation.name()));
        program.into_iter().chain(notation).collect::<Vec<_>>().join(" ")
    };
    format!("These moves win with {}.", winning.iter().map(options).collect::<Vec<_>>().join(", or "))
}
