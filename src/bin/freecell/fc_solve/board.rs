//! Reads the board. Scripts count on fc-solve to refuse one that is not whole, so nothing is filled in here.

use std::error::Error;
use std::path::Path;

use super::flags::{Flags, Style};
use crate::exit::Failure;
use crate::{input, output, voice};
use freecell::text::{BoardOptions, Layout, read_board};
use freecell::{Board, Card, Count, Runs};

/// The labels of the lines that fc-solve does not take for columns.
const HEADERS: &[&str] = &["freecells", "freecell", "fc", "foundations", "foundation", "founds", "decks", "deck"];

pub(super) fn read(flags: &Flags) -> Result<Board, Box<dyn Error>> {
    let path = flags.board.as_deref().unwrap_or(Path::new("-"));
    let source = input::name(path);
    let text = input::read_board_text(path)?;
    // Plain standard notation cannot say how many cards go into an empty column.
    let by_cards = flags.moves_single_cards || flags.style == Style::Standard;
    let rules = flags.rules.with_count(if by_cards { Count::Cards } else { Count::Moves });
    let mut options = BoardOptions::default();
    options.layout = Some(Layout::Columns);
    options.rules.cells = Some(rules.cells());
    options.default_rules = rules;
    let reading = read_board(&text, options).map_err(|cause| Failure::Board(source.clone(), cause))?;

    let rules = reading.board.rules();
    let lines = text.lines().filter(|line| !is_header(line)).count();
    if lines < rules.columns() {
        let advice = "write one column a line and ':' for an empty one";
        return Err(format!("{source}: expected {} columns but found {lines}; {advice}", rules.columns()).into());
    }
    for note in &reading.notes {
        let absent = note.cards_taken_home();
        if !absent.is_empty() {
            return Err(format!("{source}: {}", missing_cards(&absent)).into());
        }
        output::warning(format_args!("{source}: {}", note.message(voice::plain())));
    }
    if by_cards && rules.runs() == Runs::Whole {
        output::warning("in this game a run is no shorthand for single cards, so the solution may move runs");
    }
    Ok(reading.board)
}

fn is_header(line: &str) -> bool {
    line.split_once(':').is_some_and(|(label, _)| HEADERS.contains(&&*label.trim().to_ascii_lowercase()))
}

fn missing_cards(absent: &[Card]) -> String {
    let cards: Vec<_> = absent.iter().map(Card::to_string).collect();
    format!("the board lacks {}; cards that are home need a line such as \"Foundations: H-2 S-A\"", cards.join(", "))
}
