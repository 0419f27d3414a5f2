//! The boards that `batch --boards` names. They are read as they are needed, and a bad one stops nothing.

use std::iter;
use std::path::Path;

use super::exit::Failure;
use super::input;
use super::options::RulesArgs;
use freecell::batch::{BoardEntry, BoardFileError, read_boards, read_piped_boards};

type Boards<'a> = Box<dyn Iterator<Item = BoardEntry> + Send + 'a>;

/// The boards of a file, which is opened only when the first of them is taken.
pub(super) fn entries<'a>(path: &'a Path, rules: &'a RulesArgs) -> impl Iterator<Item = BoardEntry> + Send + 'a {
    iter::once(path).flat_map(|path| {
        open(path, rules)
            .unwrap_or_else(|cause| Box::new(iter::once(BoardEntry::unreadable(&input::name(path), cause))))
    })
}

fn open<'a>(path: &Path, rules: &'a RulesArgs) -> Result<Boards<'a>, Failure> {
    let name = input::name(path);
    let read = if path.is_file() && !input::is_stdin(path) { read_boards } else { read_piped_boards };
    let boards = read(&name, input::open(path)?, |source: &str, text: &str| input::parse_board(source, text, rules));
    boards.map_err(|error| match error {
        BoardFileError::Line(freecell::text::LineError::NotText(_)) => Failure::BoardNotText(name),
        BoardFileError::Line(cause) => Failure::List(name, cause.into()),
        _ => Failure::TooLarge(name),
    })
}
