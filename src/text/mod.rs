//! Reading and writing what people type: boards, deal numbers and lists of deals.

pub(crate) mod board;
pub(crate) mod deal_list;
pub(crate) mod deals;
pub(crate) mod decode;
pub(crate) mod lines;
pub(crate) mod moves;

pub(crate) use crate::names;

/// Enough of a word to recognise it in a message, however long it is.
fn excerpt(word: &str) -> String {
    const LONGEST: usize = 40;
    match word.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &word[..end]),
        None => word.to_owned(),
    }
}
