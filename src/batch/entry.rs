//! One deal or board of a batch, and its name.

use std::fmt;
use std::sync::Arc;

use crate::game::{Board, Deal};
use crate::text::board::write::fingerprint_text;
use crate::text::rules::{differences, unusual_cells};

/// How much of the end of a board's source goes into a file name.
const SOURCE_LETTERS: usize = 60;

/// What a result is filed under: a deal, or the source of a board. It prints as that deal or source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(pub(super) Origin);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Deal(Deal),
    Board { source: Arc<str>, number: u64 },
}

impl Name {
    pub(super) fn of_deal(deal: Deal) -> Name {
        Name(Origin::Deal(deal))
    }

    pub(super) fn of_board(source: Arc<str>, number: u64) -> Name {
        Name(Origin::Board { source, number })
    }

    /// The deal, unless this names a board.
    pub fn deal(&self) -> Option<Deal> {
        match self.0 {
            Origin::Deal(deal) => Some(deal),
            Origin::Board { .. } => None,
        }
    }

    /// A safe file name, without an extension, for something about `board`, such as its certificate.
    /// It tells the rules too, because the search for the fewest cells proves several things about one deal.
    ///
    /// [`Workers::on_certificate`](super::Workers::on_certificate) has an example.
    pub fn file_stem(&self, board: &Board) -> String {
        let mut stem = match &self.0 {
            Origin::Deal(deal) => deal.to_string().replace('-', "minus-").replace(':', "-"),
            // Different sources can come to the same letters, so the cards tell them apart.
            Origin::Board { source, .. } => {
                let safe: String = source.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
                let end = safe[safe.len().saturating_sub(SOURCE_LETTERS)..].trim_matches('-');
                format!("board-{end}-{}", fingerprint([fingerprint_text(board)]))
            }
        };
        for rule in differences(board.rules()) {
            stem += &format!("-{}", rule.trim_start_matches("game ").replace(' ', "-"));
        }
        if let Some(cells) = unusual_cells(board.rules()) {
            stem += &format!("-{cells}cells");
        }
        stem
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Origin::Deal(deal) => deal.fmt(f),
            Origin::Board { source, .. } => source.fmt(f),
        }
    }
}

/// A board for a batch, with its *source*: any text that tells the user where it is from, such as `boards.jsonl:7`.
#[derive(Clone, Debug)]
pub struct BoardEntry {
    pub(super) source: Arc<str>,
    pub(super) board: Result<Box<Board>, String>,
}

impl BoardEntry {
    /// A board that is to be decided.
    pub fn new(source: &str, board: Board) -> BoardEntry {
        BoardEntry { source: source.into(), board: Ok(Box::new(board)) }
    }

    /// A source that gave no board, and why. The batch reports it in its place, and goes on.
    pub fn unreadable(source: &str, cause: impl fmt::Display) -> BoardEntry {
        BoardEntry { source: source.into(), board: Err(cause.to_string()) }
    }
}

pub(super) enum Entry {
    Deal(Deal),
    /// A board with its number in the batch, from 1.
    Board(u64, BoardEntry),
}

impl Entry {
    pub(super) fn deal(&self) -> Option<Deal> {
        match *self {
            Entry::Deal(deal) => Some(deal),
            Entry::Board(..) => None,
        }
    }
}

/// Sixteen digits by FNV-1a, which unlike the hashers of tables is the same on every machine and in every version.
pub(super) fn fingerprint(texts: impl IntoIterator<Item = String>) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    format!("{:016x}", texts.into_iter().flat_map(String::into_bytes).fold(OFFSET_BASIS, mix))
}
