//! A board that is pasted at the prompt as `show` draws it, in rows.

use super::command::Command;
use super::prompt::Prompt;
use crate::exit::Failure;
use crate::input;
use crate::options::RulesArgs;
use freecell::{Board, text};

/// The title of a drawing has one of these words, and so has each line above its columns.
const HEADINGS: [&str; 8] = ["deal", "reparto", "position", "posición", "cells", "celdas", "home", "bases"];
/// A drawing has one blank line below its title, and one above its columns.
const MOST_BLANK_LINES: usize = 2;
const MOST_LINES: usize = 64;

/// Whether a line that has just been read is the first of a drawing.
pub(super) fn starts_with(line: &str, prompt: &Prompt) -> bool {
    let line = line.to_lowercase();
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_heading = words.iter().any(|word| HEADINGS.contains(word)) || words.starts_with(&["1", "2", "3"]);
    is_heading && prompt.may_be_pasting()
}

/// Takes lines until they make a board, or can no longer be one drawing. Nothing else marks where a paste ends.
pub(super) fn read(first_line: &str, prompt: &mut Prompt, rules: &RulesArgs) -> Result<Board, Failure> {
    let options = rules.board_options()?;
    let mut lines = vec![first_line.to_owned()];
    while text::read_board(&lines.join("\n"), options).is_err()
        && lines.iter().filter(|line| line.trim().is_empty()).count() <= MOST_BLANK_LINES
        && lines.len() < MOST_LINES
        && let Some(line) = prompt.ask_as_typed("... ")?
    {
        if !matches!(Command::of(line.trim()), Command::Nothing | Command::Moves(_)) {
            prompt.put_back(line);
            break;
        }
        lines.push(line);
    }
    input::parse_board(&input::name("-".as_ref()), &lines.join("\n"), rules)
}
