//! Moves that are spelt out: the steps that `solve` prints, and those of `fc-solve -m`.

use super::Notation;
use crate::game::named_move::NamedMove;
use crate::game::playthrough::{Action, Cards};
use crate::game::{Card, Place};
use crate::text::card;

/// The phrases of our Spanish output, in lower case, each with the English that is read in its place.
const SPANISH: [(&str, &str); 19] = [
    ("mueve ", "move "),
    (" de la columna ", " from column "),
    (" de la celda ", " from cell "),
    (" de su base ", " from its foundation "),
    (" a la columna vacía ", " to empty column "),
    (" a la columna ", " to column "),
    (" a la celda ", " to cell "),
    (" sobre ", " onto "),
    (" en la columna ", " in column "),
    ("automático:", "automatic:"),
    (" sube a su base", " goes home"),
    (" suben a su base", " go home"),
    (" a su base", " to its foundation"),
    (" a las bases", " to the foundations"),
    ("resuelto en ", "solved in "),
    ("están ya en su base", "already home"),
    ("sin solución. está demostrado", "unsolvable. this is a proof"),
    ("sin decidir tras ", "unknown after "),
    ("reparto ", "deal "),
];

const BEFORE_SPANISH_CARDS: [&str; 3] = ["el", "la", "secuencia"];

/// Puts our Spanish steps and verdicts into English, so that one reader serves both languages.
pub(super) fn in_english(text: &str) -> String {
    SPANISH.iter().fold(text.into(), |text, (spanish, english)| text.replace(spanish, english))
}

/// Whether these words are meant as a step, well formed or not.
pub(super) fn is_step(words: &[&str]) -> bool {
    match words {
        ["automatic:" | "automatic", ..] => true,
        ["move", rest @ ..] => rest.contains(&"from") || rest.contains(&"to") || rest.contains(&"onto"),
        _ => false,
    }
}

/// The moves of a step: one, or one for each of several cards that go home. `None` if it is not well formed.
pub(super) fn read(words: &[&str]) -> Option<Vec<Action>> {
    let words: &[&str] = &words.iter().copied().filter(|word| !BEFORE_SPANISH_CARDS.contains(word)).collect::<Vec<_>>();
    if let ["move", names @ .., "to", "the", "foundations"] = words
        && let Some(cards) = cards(names).filter(|cards| cards.len() > 1)
    {
        let home = |card| Action::Named(NamedMove::of_card(card, Place::Home));
        return Some(cards.into_iter().map(home).collect());
    }
    if let ["automatic:" | "automatic", names @ .., "go" | "goes", "home"] = words {
        return Some(cards(names)?.into_iter().map(|card| Action::Automatic { card, from: None }).collect());
    }
    let (what, route) = words.split_at(words.iter().position(|&word| word == "from")?);
    let ["from", kind, name, ref destination @ ..] = *route else { return None };
    let from = place(kind, name)?;
    let to = match *destination {
        ["to", "its" | "the", "foundation" | "foundations"] => Place::Home,
        // Spanish says "onto 7D from column 3".
        ["to", kind, name] | ["to", "empty", kind, name] | ["onto", _, "in" | "from", kind, name] => place(kind, name)?,
        _ => return None,
    };
    let onto = match *destination {
        ["onto", parent, ..] => Some(card::parse(parent, card::Letters::English)?),
        _ => None,
    };
    let action = match what {
        ["move", "a", "card"] if to == Place::Home => Action::Home { from },
        ["move", "a", "card"] => Action::Play { from, to, cards: Cards::Count(1) },
        ["move", count, "cards"] => Action::Play { from, to, cards: Cards::Count(count.parse().ok()?) },
        ["move", names @ ..] => Action::Play { from, to, cards: Cards::Named(cards(names)?, onto) },
        _ => return None,
    };
    Some(vec![action])
}

fn cards(names: &[&str]) -> Option<Vec<Card>> {
    names
        .iter()
        .map(|name| card::parse(name, card::Letters::English))
        .collect::<Option<Vec<_>>>()
        .filter(|cards| !cards.is_empty())
}

/// fc-solve counts its stacks and freecells from 0.
fn place(kind: &str, name: &str) -> Option<Place> {
    match (kind, Notation::Standard.place(name)) {
        ("its" | "the", _) if name == "foundation" => Some(Place::Home),
        ("column", column @ Some(Place::Column(_))) => column,
        ("cell", cell @ Some(Place::Cell(_))) => cell,
        ("stack", _) => name.parse().ok().map(Place::Column),
        ("freecell", _) => name.parse().ok().map(Place::Cell),
        _ => None,
    }
}
