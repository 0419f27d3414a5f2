//! Reading and writing what people type: boards, deal numbers and lists of deals.

pub(crate) mod board;
pub(crate) mod deal_list;
pub(crate) mod deals;
pub(crate) mod decode;
pub(crate) mod lines;
pub(crate) mod moves;
pub(crate) mod rules;

/// Enough of a word to recognise it in a message, however long it is.
fn excerpt(word: &str) -> String {
    const LONGEST: usize = 40;
    match word.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &word[..end]),
        None => word.to_owned(),
    }
}

/// Sixteen digits by FNV-1a, which unlike the hashers of tables is the same on every machine and in every version.
pub(crate) fn fingerprint(texts: impl IntoIterator<Item = String>) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", texts.into_iter().flat_map(String::into_bytes).fold(0xcbf2_9ce4_8422_2325, mix))
}
