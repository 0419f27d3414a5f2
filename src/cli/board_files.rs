//! The boards that `batch --boards` names. They are read as they are needed, and a bad one stops nothing.

use std::iter;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::exit::Failure;
use super::input;
use super::options::RulesArgs;
use crate::batch::entry::{Entry, Name};
use crate::game::Board;
use crate::text::{LineError, lines};

/// A source, and its board or why it has none.
type Found = (String, Result<Box<Board>, String>);
type Entries<'a> = Box<dyn Iterator<Item = Found> + Send + 'a>;

/// The board of each file, or each board of a file of JSON Lines.
pub(super) fn entries<'a>(paths: &'a [PathBuf], rules: &'a RulesArgs) -> impl Iterator<Item = Entry> + Send + 'a {
    let of_file = |path: &PathBuf| {
        read(path, rules).unwrap_or_else(|cause| Box::new(iter::once((input::name(path), Err(cause.to_string())))))
    };
    (1..)
        .zip(paths.iter().flat_map(of_file))
        .map(|(number, (source, board))| Entry::Board(Name::Source(source.into(), number), board))
}

fn read<'a>(path: &Path, rules: &'a RulesArgs) -> Result<Entries<'a>, Failure> {
    let name = input::name(path);
    let failure = |name: &str, cause: LineError| Failure::List(name.into(), cause.into());
    let mut lines = lines(input::open(path)?);
    // Lines are kept until two of them have shown that this is a list, or the file has ended.
    let (mut start, mut bytes, mut whole_boards) = (Vec::new(), 0, 0);
    while whole_boards < 2 {
        let Some(line) = lines.next() else { break };
        let (number, line) = line.map_err(|cause| failure(&name, cause))?;
        bytes += line.len() + 1;
        if bytes > input::MAX_BOARD_BYTES {
            return Err(Failure::TooLarge(name));
        }
        whole_boards += usize::from(is_whole_board(&line));
        start.push((number, line));
    }
    let others_look_alike = || start.iter().filter(|(_, line)| line.trim_start().starts_with('{')).count() > 1;
    if whole_boards == 0 || (whole_boards == 1 && !others_look_alike()) {
        let text: String = start.iter().flat_map(|(_, line)| [line, "\n"]).collect();
        return Ok(Box::new(iter::once(entry(name, &text, rules))));
    }
    Ok(Box::new(start.into_iter().map(Ok).chain(lines).filter_map(move |line| match line {
        Ok((_, line)) if line.trim().is_empty() => None,
        Ok((number, line)) => {
            // A board's text may stand in a JSON string.
            let text = serde_json::from_str(&line).unwrap_or(line);
            Some(entry(format!("{name}:{number}"), &text, rules))
        }
        Err(cause) => Some((name.clone(), Err(failure(&name, cause).to_string()))),
    })))
}

fn is_whole_board(line: &str) -> bool {
    match serde_json::from_str(line) {
        Ok(Value::Object(_)) => true,
        Ok(Value::Array(columns)) => columns.first().is_some_and(Value::is_array),
        Ok(Value::String(text)) => text.contains('\n'),
        _ => false,
    }
}

fn entry(source: String, text: &str, rules: &RulesArgs) -> Found {
    let board = input::parse_board(&source, text, rules).map(Box::new).map_err(|cause| cause.to_string());
    (source, board)
}
