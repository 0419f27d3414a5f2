//! Reading and writing what people type: cards, boards, moves, deal numbers and lists of deals.
//!
//! | Job | Read | Write |
//! |---|---|---|
//! | The bytes of a file | [`decode`], or [`lines`] for a long one | |
//! | A card or a deal | [`str::parse`] | [`ToString::to_string`] |
//! | A board | [`read_board`], or [`str::parse`] | [`ToString::to_string`] |
//! | Moves | [`read_moves`], [`moves_of_deal`] and [`stated_rules`] | [`write_moves`] |
//! | Many deals | [`DealRange`] and [`DealList`] | |
//! | fc-solve's flags, and its boards | [`fc_solve::Request`] | |
//!
//! ```
//! use freecell::{Board, Card, Deal, Rules};
//!
//! assert_eq!("10♥".parse::<Card>()?.to_string(), "TH");
//!
//! let deal: Deal = "#11,982".parse()?;
//! let board = deal.board(Rules::FREECELL);
//! assert!(board.to_string().starts_with("AH 3D KD JC 6C JD KC\n"));
//! assert_eq!(board.to_string().parse::<Board>()?, board);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod board;
mod card;
mod claims;
mod clean;
pub(crate) mod deal_list;
pub(crate) mod deals;
mod decode;
pub mod fc_solve;
mod labels;
mod lines;
pub(crate) mod moves;
pub(crate) mod rules;
mod vocabulary;

pub use self::board::fault::{Note, ReadError};
pub use self::board::{BoardOptions, BoardReading, Layout, read_board};
pub use self::card::CardError;
pub use self::deal_list::{DealList, ListError};
pub use self::deals::{DealError, DealRange};
pub use self::decode::{NotText, decode};
pub use self::lines::{LineError, Lines, lines};
pub use self::moves::{MovesError, Notation, moves_of_deal, read_moves, read_moves_of_deal, stated_rules, write_moves};
pub use self::rules::{StatedRules, rule_arguments, rule_options};
pub use crate::game::move_list::MoveList;

/// Enough of a word to recognise it in a message, however long it is.
fn excerpt(word: &str) -> String {
    const LONGEST: usize = 40;
    match word.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &word[..end]),
        None => word.to_owned(),
    }
}

/// Where a `word` starts in the `line` of which it is a slice.
fn offset_in(line: &str, word: &str) -> usize {
    word.as_ptr().addr() - line.as_ptr().addr()
}
