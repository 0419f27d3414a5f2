//! What solvers print: the steps of `solve` and of `fc-solve -m`, and the lines around them.
//!
//! A step is read by what it names: its cards, where they lie, and where they go. The words between these are passed
//! over, so the sentences can be reworded. The few words that matter are all in this file. People keep printed
//! solutions, so a word may be added to them, but none may be taken away.

use super::Notation;
use crate::game::named_move::NamedMove;
use crate::game::playthrough::{Action, Cards};
use crate::game::{Card, Place};
use crate::text::card::{self, Letters};
use crate::text::vocabulary::{is_digits, is_one_of};

/// The first word of a player's step.
const MOVE: [&str; 2] = ["move", "mueve"];
/// The first word of a step that the program plays.
const AUTOMATIC: [&str; 2] = ["automatic", "automático"];
pub(super) const FIRST_WORDS: [&str; 4] = [MOVE[0], MOVE[1], AUTOMATIC[0], AUTOMATIC[1]];
/// What stands before the step of a hint.
pub(super) const HINT_LABELS: [&str; 1] = ["next:"];
/// The labels in the drawing of a board.
const DRAWING_LABELS: [&str; 4] = ["cells", "celdas", "home", "bases"];
/// This tells a solution of no moves from a text that is no solution.
pub(super) const ALREADY_HOME: [&str; 2] = ["already home", "están ya en su base"];
/// How the verdict below notation starts. Below steps, any sentence will do.
pub(super) const SOLVED: [&str; 2] = ["solved in ", "resuelto en "];
/// How verdicts without a solution start.
const NO_SOLUTION: [&str; 4] =
    ["unsolvable. this is a proof", "sin solución. está demostrado", "unknown after ", "sin decidir tras "];
/// How fc-solve starts the lines around its moves.
const FC_SOLVE_FRAME: [&str; 6] =
    ["-=-=", "foundations:", "freecells:", "this game is solveable", "total number of states", "this scan generated"];

/// What a step names.
enum Item {
    /// Cards that stand side by side.
    Cards(Vec<Card>),
    /// So many cards, as fc-solve says.
    Count(u8),
    /// The word that leads to the source. It tells a step from two moves, such as `Move 2H to cell a, AC home`.
    From,
    Place(Place),
}

/// Whether these words are meant as a step, well formed or not.
pub(super) fn is_step(words: &[&str]) -> bool {
    let leads_somewhere =
        |word: &&str| ["from", "to", "onto", "sobre", "columna", "celda", "base", "bases"].contains(word);
    let Some(first) = words.first() else { return false };
    is_one_of(first, &AUTOMATIC) || (is_one_of(first, &MOVE) && words.iter().any(leads_somewhere))
}

/// The moves of a step: one, or one for each of several cards that go home. `None` if it is not well formed.
pub(super) fn read_step(words: &[&str]) -> Option<Vec<Action>> {
    let is_automatic = is_one_of(words[0], &AUTOMATIC);
    let (words, in_brackets) = match words {
        [step @ .., last] if step.len() > 1 && closes_brackets(last) => (step, Some(*last)),
        _ => (words, None),
    };
    let items = items(&words[1..])?;
    let mut places = items.iter().filter_map(|item| if let Item::Place(place) = *item { Some(place) } else { None });
    if in_brackets.is_some_and(|word| !places.next().is_some_and(|from| repeats_step(word, from, places.next()))) {
        return None;
    }
    if let [Item::Cards(cards), Item::Place(Place::Home)] = &items[..] {
        let home = |&card| match is_automatic {
            true => Action::Automatic { card, from: None },
            false => Action::Named(NamedMove::of_card(card, Place::Home)),
        };
        return (is_automatic || cards.len() > 1).then(|| cards.iter().map(home).collect());
    }
    let [ref what, Item::From, Item::Place(from), ref between @ .., Item::Place(to)] = items[..] else { return None };
    let cards = match (what, between) {
        _ if is_automatic => return None,
        (Item::Count(1), []) if to == Place::Home => return Some(vec![Action::Home { from }]),
        (&Item::Count(count), []) => Cards::Count(count),
        // People type such a step too, and name only the first card of a run.
        (Item::Cards(cards), []) if cards.len() == 1 && matches!(to, Place::Column(_)) => {
            return Some(vec![Action::Named(NamedMove { from: Some(from), ..NamedMove::of_card(cards[0], to) })]);
        }
        (Item::Cards(cards), []) => Cards::Named(cards.clone(), None),
        (Item::Cards(cards), [Item::Cards(parent)]) if parent.len() == 1 && matches!(to, Place::Column(_)) => {
            Cards::Named(cards.clone(), Some(parent[0]))
        }
        _ => return None,
    };
    Some(vec![Action::Play { from, to, cards }])
}

fn closes_brackets(word: &str) -> bool {
    word.trim_end_matches('.').ends_with(')')
}

/// Whether a word is the notation in brackets with which a hint repeats its step.
fn repeats_step(word: &str, from: Place, to: Option<Place>) -> bool {
    let places: String = [from].into_iter().chain(to).map(|place| Notation::Standard.name_of(place)).collect();
    closes_brackets(word) && word.replace('-', "").starts_with(&places)
}

/// What the words name, in their order. `None` if another word may be a move, or follows the last of the items.
fn items(mut words: &[&str]) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    while let [first, rest @ ..] = words {
        let cards: Vec<Card> = words.iter().map_while(|word| card::parse(word, Letters::English)).collect();
        let (length, item) = match (*first, rest) {
            _ if !cards.is_empty() => (cards.len(), Some(Item::Cards(cards))),
            ("from" | "de", _) if items.len() == 1 => (1, Some(Item::From)),
            ("home" | "foundation" | "foundations" | "base" | "bases", _) => (1, Some(Item::Place(Place::Home))),
            ("a", ["card", ..]) => (2, Some(Item::Count(1))),
            (count, ["cards", ..]) => (2, Some(Item::Count(count.parse().ok()?))),
            ("columna", ["vacía", name, ..]) => (3, Some(Item::Place(place(first, name)?))),
            ("column" | "columna" | "cell" | "celda" | "stack" | "freecell", [name, ..]) => {
                (2, Some(Item::Place(place(first, name)?)))
            }
            (_, [_, ..]) if first.chars().all(char::is_alphabetic) => (1, None),
            _ => return None,
        };
        items.extend(item);
        words = &words[length..];
    }
    Some(items)
}

/// fc-solve counts its stacks and freecells from 0.
fn place(kind: &str, name: &str) -> Option<Place> {
    match (kind, Notation::Standard.place(name)) {
        ("column" | "columna", column @ Some(Place::Column(_))) => column,
        ("cell" | "celda", cell @ Some(Place::Cell(_))) => cell,
        ("stack", _) => name.parse().ok().map(Place::Column),
        ("freecell", _) => name.parse().ok().map(Place::Cell),
        _ => None,
    }
}

pub(super) fn says_no_solution(line: &str) -> bool {
    NO_SOLUTION.iter().any(|start| line.get(..start.len()).is_some_and(|said| said.eq_ignore_ascii_case(start)))
}

/// Whether this is a line of fc-solve's that holds no move. With `-sam`, it prints boards between the moves.
pub(super) fn is_fc_solve_frame(line: &str, words: &[&str]) -> bool {
    let is_column = line.starts_with(": ") && words.iter().all(|word| card::is_printed(word));
    is_column || FC_SOLVE_FRAME.iter().any(|start| line.trim_start().starts_with(start))
}

/// Whether this line starts the summary that `batch` prints below its solutions.
pub(super) fn starts_batch_summary(words: &[&str]) -> bool {
    let is_count = |groups: &[&str]| groups.iter().all(|group| is_digits(group.trim_end_matches('.')));
    matches!(words, ["deals" | "repartos", count @ ..] if !count.is_empty() && is_count(count))
}

/// Whether this is a line of the board that `solve` draws above its steps.
pub(super) fn is_drawing(words: &[&str]) -> bool {
    let has_label = is_one_of(words[0], &DRAWING_LABELS);
    let numbers_the_columns = (1..).zip(words).all(|(column, word)| word.parse() == Ok(column));
    has_label || numbers_the_columns || words.iter().all(|word| card::is_printed(word))
}
