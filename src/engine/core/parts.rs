//! Shares a range of places in a list out among the threads.

use std::ops::Range;

use rayon::prelude::*;

/// Cuts `places` into parts of this `length`, and does the `work` on each, on the current rayon pool.
///
/// The results come in the order of the parts, so they do not depend on the threads.
pub(crate) fn in_parts<R: Send>(
    places: Range<usize>,
    length: usize,
    work: impl Fn(Range<usize>) -> R + Sync,
) -> Vec<R> {
    let end = places.end;
    places.into_par_iter().step_by(length).map(|first| work(first..end.min(first + length))).collect()
}
