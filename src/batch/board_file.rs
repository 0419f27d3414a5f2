//! Files that hold one board, or many as JSON Lines.

use std::fmt::Display;
use std::io::Read;
use std::{iter, vec};

use serde::de::IgnoredAny;

use super::entry::BoardEntry;
use super::input::BoardStream;
use crate::game::Board;
use crate::text::{LineError, Lines, lines};

const MAX_BOARD_BYTES: usize = 1 << 20;
/// So many lines that are each a whole board show that a file is a list.
const BOARDS_THAT_MAKE_A_LIST: usize = 2;

/// Why a file gives no boards at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BoardFileError {
    /// Its first lines cannot be read.
    #[error(transparent)]
    Line(#[from] LineError),
    /// It is no list, and is too large for one board.
    #[error("it is larger than 1 MiB, which is the limit for a board")]
    TooLarge,
}

/// The board in `file`, or each of its boards if it is JSON Lines with a board on each line. A list is read only as
/// its boards are taken, and a bad line becomes an [unreadable](BoardEntry::unreadable) entry.
///
/// The source of a board is `name`, with the number of its line if it is in a list. `parse` is given the source and
/// the text of each board.
///
/// ```
/// use freecell::batch::{Batch, Workers, read_boards};
/// use freecell::{Board, Deal, Rules};
///
/// let line = serde_json::to_string(&Deal::new(617)?.board(Rules::FREECELL).to_string())?;
/// let file = format!("{line}\n{line}\nnot a board\n");
///
/// let mut batch = Batch::new(Rules::FREECELL);
/// batch.add_board_stream(read_boards("list", file.as_bytes(), |_, text| text.parse::<Board>())?);
/// let summary = batch.summarise(&Workers::new(1)?);
/// assert_eq!(summary.solved(), 2);
/// assert_eq!(summary.unreadable().first()[0].to_string(), "list:3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_boards<'a, E: Display>(
    name: &str,
    file: impl Read + Send + 'a,
    parse: impl FnMut(&str, &str) -> Result<Board, E> + Send + 'a,
) -> Result<Box<dyn Iterator<Item = BoardEntry> + Send + 'a>, BoardFileError> {
    read(name, file, parse, false)
}

/// Like [`read_boards`], for a pipe whose writer may wait for the answer to each board. If the first line is a whole
/// board, that alone makes it a list.
pub fn read_piped_boards<'a, E: Display>(
    name: &str,
    pipe: impl Read + Send + 'a,
    parse: impl FnMut(&str, &str) -> Result<Board, E> + Send + 'a,
) -> Result<Box<dyn Iterator<Item = BoardEntry> + Send + 'a>, BoardFileError> {
    read(name, pipe, parse, true)
}

fn read<'a, E: Display>(
    name: &str,
    file: impl Read + Send + 'a,
    mut parse: impl FnMut(&str, &str) -> Result<Board, E> + Send + 'a,
    is_pipe: bool,
) -> Result<BoardStream<'a>, BoardFileError> {
    let mut entry = move |source: &str, text: &str| match parse(source, text) {
        Ok(board) => BoardEntry::new(source, board),
        Err(cause) => BoardEntry::unreadable(source, cause),
    };
    let mut lines = lines(file);
    // Lines are kept until they have shown that this is a list, or the file has ended.
    let mut start = String::new();
    let (mut whole_boards, mut is_blank, mut is_list) = (0, true, false);
    while !is_list && let Some((_, line)) = lines.next().transpose()? {
        start.extend([&line, "\n"]);
        if start.len() > MAX_BOARD_BYTES {
            return Err(BoardFileError::TooLarge);
        }
        whole_boards += usize::from(is_whole_board(&line));
        is_list = whole_boards >= if is_pipe && is_blank { 1 } else { BOARDS_THAT_MAKE_A_LIST };
        is_blank &= line.trim().is_empty();
    }
    // One whole board among other lines that begin as objects is a list whose other lines are broken.
    let objects = start.lines().filter(|line| line.trim_start().starts_with('{')).count();
    is_list |= whole_boards > 0 && objects >= BOARDS_THAT_MAKE_A_LIST;
    if !is_list {
        return Ok(Box::new(iter::once(entry(name, &start))));
    }
    let first_lines = (1..).zip(start.lines()).filter(|(_, line)| !line.trim().is_empty());
    let first_lines = Vec::from_iter(first_lines.map(|(number, line)| Ok((number, line.to_owned()))));
    Ok(Box::new(List { name: name.to_owned(), lines: first_lines.into_iter().chain(lines), entry }))
}

/// The boards of JSON Lines. Unlike a filter, it passes on whether the next one has arrived.
struct List<R, F> {
    name: String,
    lines: iter::Chain<vec::IntoIter<NumberedLine>, Lines<R>>,
    entry: F,
}

type NumberedLine = Result<(usize, String), LineError>;

impl<R: Read, F: FnMut(&str, &str) -> BoardEntry> Iterator for List<R, F> {
    type Item = BoardEntry;

    fn next(&mut self) -> Option<BoardEntry> {
        let name = &self.name;
        Some(match self.lines.find(|line| !matches!(line, Ok((_, line)) if line.trim().is_empty()))? {
            Ok((number, line)) => {
                // A board's text may stand in a JSON string.
                let text = serde_json::from_str(&line).unwrap_or(line);
                (self.entry)(&format!("{name}:{number}"), &text)
            }
            Err(cause) => BoardEntry::unreadable(name, format_args!("{name}: {cause}")),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.lines.size_hint().0, None)
    }
}

/// No values are built here, since they take far more memory than their text.
fn is_whole_board(line: &str) -> bool {
    let line = line.trim_start();
    let is_list_of_lists = line.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['));
    if line.starts_with('{') || is_list_of_lists {
        serde_json::from_str::<IgnoredAny>(line).is_ok()
    } else {
        serde_json::from_str::<String>(line).is_ok_and(|text| text.contains('\n'))
    }
}
