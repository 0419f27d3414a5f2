//! Reads the board. Scripts count on fc-solve to refuse one that is not whole, so nothing is filled in here.

use std::error::Error;
use std::path::Path;

use super::flags::{Flags, Style};
use crate::cli::exit::Failure;
use crate::cli::{input, output};
use crate::game::{Board, Card, Count, Runs, Suit};
use crate::text::board::fault::Note;
use crate::text::board::{self, Given, Layout};
use crate::text::rules::StatedRules;
use crate::words;

/// The labels of the lines that fc-solve does not take for columns.
const HEADERS: &[&str] = &["freecells", "freecell", "fc", "foundations", "foundation", "founds", "decks", "deck"];

pub(super) fn read(flags: &Flags) -> Result<Board, Box<dyn Error>> {
    let path = flags.board.as_deref().unwrap_or(Path::new("-"));
    let source = input::name(path);
    let text = input::read_text(path)?;
    // Plain standard notation cannot say how many cards go into an empty column.
    let by_cards = flags.moves_single_cards || flags.style == Style::Standard;
    let rules = flags.rules.with_count(if by_cards { Count::Cards } else { Count::Moves });
    let given = Given {
        layout: Some(Layout::Columns),
        rules: StatedRules { cells: Some(rules.cells()), ..StatedRules::default() },
    };
    let reading = board::read(&text, rules, given).map_err(|cause| Failure::Board(source.clone(), cause))?;

    let rules = reading.board.rules();
    let lines = text.lines().filter(|line| !is_header(line)).count();
    if lines < rules.columns() {
        let advice = "write one column a line and ':' for an empty one";
        return Err(format!("{source}: expected {} columns but found {lines}; {advice}", rules.columns()).into());
    }
    for note in reading.notes {
        if let Note::Home(ranks) = note {
            return Err(format!("{source}: {}", missing_cards(ranks)).into());
        }
        output::warning(format_args!("{source}: {}", words::board::note(note, crate::cli::voice::plain())));
    }
    if by_cards && rules.runs() == Runs::Whole {
        output::warning("in this game a run is no shorthand for single cards, so the solution may move runs");
    }
    Ok(reading.board)
}

fn is_header(line: &str) -> bool {
    line.split_once(':').is_some_and(|(label, _)| HEADERS.contains(&&*label.trim().to_ascii_lowercase()))
}

/// Names the absent cards, which are those of each suit up to its rank in `ranks`.
fn missing_cards(ranks: [u8; 4]) -> String {
    let of_suit = |suit: Suit| (1..=ranks[suit as usize]).filter_map(move |rank| Card::new(rank, suit));
    let cards: Vec<_> = Suit::ALL.into_iter().flat_map(of_suit).map(|card| card.to_string()).collect();
    format!("the board lacks {}; cards that are home need a line such as \"Foundations: H-2 S-A\"", cards.join(", "))
}
