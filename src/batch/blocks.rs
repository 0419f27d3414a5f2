//! How large the blocks of a record get. A block is what one damaged line costs.

use std::ops::Range;

use super::slots::Slot;

pub(super) const MOST_DEALS: u64 = 100_000;
pub(super) const MOST_LINES: usize = 256;
pub(super) const MOST_RANGES: usize = 256;

/// Where a block ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// Before it has too many deals, lines or ranges.
    BySize,
    /// Where its [page](page_of) ends. This is for sums that the lines do not tell: they cannot be taken
    /// apart later, so every run must end its blocks where the finished record will.
    ByPage,
}

impl Cut {
    /// The most deals that are sure to fit in one block.
    pub(super) fn sure_deals(self) -> usize {
        match self {
            Cut::BySize => MOST_LINES.min(MOST_RANGES),
            Cut::ByPage => 1,
        }
    }
}

/// The page of a deal: 1 to 256, 257 to 512, and so on.
pub(super) fn page_of(slot: Slot) -> Range<Slot> {
    // A page has no more deals than a block may have lines.
    const PAGE: Slot = MOST_LINES as Slot;
    let start = slot - (slot - 1).rem_euclid(PAGE);
    start..start + PAGE
}
