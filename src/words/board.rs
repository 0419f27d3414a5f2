//! What is said about a text that was meant as a board.

use super::joined;
use crate::text::board::ReadError;
use crate::text::board::fault::{Fault, Note, Spot};
use crate::{Card, Suit};

/// More faults than a deck has cards would only bury the first.
const MOST_FAULTS: usize = 52;
const MOST_QUOTED_LINES: usize = 20;
const WIDEST_QUOTE: usize = 160;

/// Every fault, then the lines at fault with their places marked.
pub(crate) fn error(error: &ReadError) -> String {
    let shown = &error.faults[..error.faults.len().min(MOST_FAULTS)];
    let mut sentences: Vec<_> = shown.iter().map(|each| fault(each, error)).collect();
    if error.faults.len() > shown.len() {
        sentences.push(format!("{} more faults follow", error.faults.len() - shown.len()));
    }
    let mut text = match (&sentences[..], shown) {
        ([first, second], [Fault::Repeated(..), Fault::Missing { .. }]) => format!("{first}, and {second}"),
        ([only], _) => only.clone(),
        _ => format!("{} faults:\n  {}", error.faults.len(), sentences.join("\n  ")),
    };
    for (&number, line) in error.lines.iter().take(MOST_QUOTED_LINES) {
        let spots: Vec<_> = shown.iter().flat_map(Fault::spots).filter(|spot| spot.line == number).collect();
        text += &quote(number, line, &spots);
    }
    text
}

pub(crate) fn note(note: Note) -> String {
    match note {
        Note::Cells(count) => {
            format!(
                "playing with {}, as the board says (--cells overrides it)",
                super::counted(count as u64, "free cell")
            )
        }
        Note::Home(ranks) => {
            let tops: Vec<_> = Suit::ALL.iter().filter_map(|&suit| Card::new(ranks[suit as usize], suit)).collect();
            format!("no foundations are given, so the cards up to {} are taken to be home", joined(&tops, "and"))
        }
    }
}

fn fault(fault: &Fault, error: &ReadError) -> String {
    let at = lines(fault.spots());
    match fault {
        Fault::Empty => "it is empty".into(),
        Fault::NoCards => "it has no line of cards; cards look like AS, 7D or 10H".into(),
        Fault::NotACard { spot, meant: Some(card) } => {
            format!("{at}: {} is not a card; {card} is missing, did you mean that?", error.word(*spot))
        }
        Fault::NotACard { spot, meant: None } => {
            format!("{at}: {} is not a card; cards look like AS, 7D or 10H", error.word(*spot))
        }
        Fault::NotAFoundation(spot) => {
            format!("{at}: {} is not a foundation; foundations look like H-5 or S-0, each suit once", error.word(*spot))
        }
        Fault::RepeatedHeader(_) => format!("{at}: the free cells were already given"),
        Fault::Repeated(card, spots) if spots.len() == 2 => format!("{card} appears twice ({at})"),
        Fault::Repeated(card, spots) => format!("{card} appears {} times ({at})", spots.len()),
        Fault::AlsoHome(card, _) => format!("{card} is in play ({at}), but its foundation says that it is home"),
        Fault::Missing { cards, could_be_home } => format!(
            "{} {} missing{}",
            joined(cards, "and"),
            if cards.len() == 1 { "is" } else { "are" },
            if *could_be_home { "; cards that are home go on a line such as 'Foundations: H-A S-2'" } else { "" }
        ),
        Fault::TooManyCells { cells, .. } => {
            format!("{at}: there are more cells than the {cells} in play (see --cells)")
        }
        Fault::ColumnCount { found, expected } => format!(
            "expected {expected} columns but found {found}; write one column a line and ':' for an empty one, \
             or give --layout rows if the cards are dealt across"
        ),
        Fault::Ambiguous => {
            "each line could be a column or a row; say which with --layout columns or --layout rows".into()
        }
        Fault::ShortRows => "these lines look like rows, but nothing shows where the cards of the short ones lie; \
             write -- for each gap, or give --layout rows if they lie to the left"
            .into(),
        Fault::Unaligned => "these rows do not line up in columns; write -- for each gap, \
             or give --layout columns if each line is a column"
            .into(),
        Fault::BrokenJson(_) => format!("{at}: the JSON is broken here"),
        Fault::NoBoardInJson => "this JSON has no \"board\" or \"columns\"".into(),
        Fault::SeveralBoards => "it holds several boards; use `freecell batch --boards`".into(),
        Fault::Rules(cause) => cause.to_string(),
        Fault::Position(cause) => cause.to_string(),
    }
}

fn lines(spots: &[Spot]) -> String {
    let mut numbers: Vec<_> = spots.iter().map(|spot| spot.line).collect();
    numbers.dedup();
    numbers.truncate(MOST_QUOTED_LINES);
    format!("line{} {}", if numbers.len() == 1 { "" } else { "s" }, joined(&numbers, "and"))
}

/// A long line is cut to the stretch around its first fault.
fn quote(number: usize, line: &str, spots: &[&Spot]) -> String {
    let Some(first) = spots.iter().map(|spot| spot.start).min() else { return String::new() };
    let from = if first < WIDEST_QUOTE - 10 { 0 } else { first - WIDEST_QUOTE / 2 };
    let shown: String = line.replace('\t', " ").chars().skip(from).take(WIDEST_QUOTE).collect();
    let mark = |at| if spots.iter().any(|spot| (spot.start..spot.end).contains(&at)) { '^' } else { ' ' };
    let marks: String = (from..from + WIDEST_QUOTE).map(mark).collect();
    format!("\n{number:>5} | {}\n      | {}", shown.trim_end(), marks.trim_end())
}
