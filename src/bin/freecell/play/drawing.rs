//! A board that is pasted at the prompt as `show` draws it, in rows.

use super::command::Command;
use super::prompt::Prompt;
use crate::exit::Failure;
use crate::input;
use crate::options::RulesArgs;
use freecell::{Board, text};

/// A title starts with one of these, or has it in lower case after the name of its game.
const SUBJECTS: [&str; 4] = ["Deal", "Reparto", "Position", "Posición"];
const LABELS_OF_CELLS: [&str; 2] = ["Cells ", "Celdas "];
const LABELS_OF_HOME: [&str; 2] = ["Home ", "Bases "];
/// No drawing has more, even with every card in one column.
const MOST_LINES: usize = 64;

/// Whether a line may be the first of a drawing.
pub(super) fn starts_with(line: &str) -> bool {
    let is_title =
        |subject: &&str| line.starts_with(subject) || line.contains(&format!(", {}", subject.to_lowercase()));
    SUBJECTS.iter().any(is_title) || is_heading(line)
}

fn is_heading(line: &str) -> bool {
    has_label(line, LABELS_OF_CELLS) || has_label(line, LABELS_OF_HOME) || numbers_the_columns(line)
}

fn has_label(line: &str, labels: [&str; 2]) -> bool {
    labels.iter().any(|label| line.trim_start().starts_with(label))
}

fn numbers_the_columns(line: &str) -> bool {
    line.split_whitespace().take(3).eq(["1", "2", "3"])
}

/// Takes lines until they make a board, or are no longer those of a drawing. Nothing else marks where a paste ends.
pub(super) fn read(first_line: &str, prompt: &mut Prompt, rules: &RulesArgs) -> Result<Board, Failure> {
    let options = rules.board_options()?;
    let mut lines = vec![first_line.to_owned()];
    // Without the foundations, the cards that are still to come could be taken to be home.
    let is_whole = |lines: &[String]| {
        lines.iter().any(|line| has_label(line, LABELS_OF_HOME)) && text::read_board(&lines.join("\n"), options).is_ok()
    };
    while !is_whole(&lines)
        && lines.len() < MOST_LINES
        && let Some(line) = prompt.ask_as_typed("... ")?
    {
        let is_among_rows = lines.iter().any(|line| numbers_the_columns(line));
        let follows_blank = lines.last().is_some_and(|last| last.trim().is_empty());
        match Command::of(line.trim()) {
            Command::Nothing if is_among_rows || follows_blank => break,
            Command::Nothing => lines.push(line),
            Command::Moves(_) if is_among_rows || is_heading(&line) => lines.push(line),
            _ => {
                prompt.put_back(line);
                break;
            }
        }
    }
    input::parse_board(&input::name("-".as_ref()), &lines.join("\n"), rules)
}
