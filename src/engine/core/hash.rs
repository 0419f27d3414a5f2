//! The hash for everything that decides the order of a search.
//!
//! It has no random seed, so the order of a search does not depend on the machine or on the run.

/// Scrambles two words into one, by folding their wide product.
#[inline(always)]
pub(crate) fn mix(left: u64, right: u64) -> u64 {
    // Hexadecimal digits of pi keep a zero from wiping out the other word.
    let product = u128::from(left ^ 0x243f_6a88_85a3_08d3) * u128::from(right ^ 0xa409_3822_299f_31d0);
    product as u64 ^ (product >> 64) as u64
}
