//! What a batch, or some records together, come to.

use std::fmt;
use std::time::Duration;

use super::record::Flag;
use super::sentences;
use super::slots::{Slots, deal_at};
use super::tally::{NameList, Tally};
use crate::budget::Limit;
use crate::game::Deal;
use crate::solver::Status;
use crate::words::Voice;

/// The counts and lists of a batch, or of merged records. Its counts of "deals" include boards.
///
/// A figure covers every decided deal once, or it is not given.
///
/// ```
/// use freecell::Rules;
/// use freecell::batch::{Batch, Workers};
///
/// let summary = Batch::of("11981-11983".parse()?, Rules::FREECELL).summarise(&Workers::new(2)?);
/// assert_eq!((summary.deals(), summary.solved(), summary.unknown()), (3, 2, 0));
/// assert_eq!(summary.unsolvable().first()[0].to_string(), "11982");
/// assert!(summary.text(Default::default()).ends_with("Proved unsolvable: 11982\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) tally: Tally,
    /// How many deals were asked for, as far as that was known beforehand.
    pub(super) requested: u64,
    pub(super) timing: Option<Timing>,
    pub(super) is_interrupted: bool,
    pub(super) gaps: Slots,
    /// An empty file is a gap too, although nothing tells which deals it was meant for.
    pub(super) has_empty_record: bool,
    pub(super) overlaps: Slots,
    pub(super) conflicts: Slots,
    /// What some records were made with, and does not hold for all deals.
    pub(super) dropped: Vec<Flag>,
    /// The figures that all records were made for, and that cannot be had with each deal counted once.
    pub(super) unsummed: Vec<Figure>,
}

/// How many deals a run tried, and in what time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub(super) deals: u64,
    pub(super) elapsed: Duration,
}

/// A part of a summary that is summed over the deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    CheckedProofs,
    FewestCells,
    MeanLength,
}

impl Summary {
    pub(super) fn empty() -> Summary {
        Summary {
            tally: Tally::default(),
            requested: 0,
            timing: None,
            is_interrupted: false,
            gaps: Slots::default(),
            has_empty_record: false,
            overlaps: Slots::default(),
            conflicts: Slots::default(),
            dropped: Vec::new(),
            unsummed: Vec::new(),
        }
    }

    /// How the whole ended. It is [`Status::Done`] if every deal is decided, even if some are unsolvable. A conflict or
    /// an unreadable board makes it [`Status::Failed`], and an unknown or missing deal makes it [`Status::Unknown`].
    pub fn status(&self) -> Status {
        if self.is_interrupted {
            Status::Interrupted
        } else if !self.conflicts.is_empty() || self.unreadable().count() > 0 {
            Status::Failed
        } else if self.unknown() > 0 || !self.gaps.is_empty() || self.has_empty_record {
            Status::Unknown
        } else {
            Status::Done
        }
    }

    /// How many deals were asked for.
    pub fn deals(&self) -> u64 {
        self.requested.max(self.tally.tried())
    }

    /// How many deals are solved.
    pub fn solved(&self) -> u64 {
        self.tally.solved
    }

    /// The deals that are proved unsolvable.
    pub fn unsolvable(&self) -> &NameList {
        &self.tally.unsolvable
    }

    /// How many deals a limit left unknown.
    pub fn unknown(&self) -> u64 {
        self.tally.unknown()
    }

    /// Each limit that left any deal unknown, with those deals.
    pub fn unknown_by_limit(&self) -> impl Iterator<Item = (Limit, &NameList)> {
        self.tally.undecided.by_limit()
    }

    /// The boards that could not be read.
    pub fn unreadable(&self) -> &NameList {
        &self.tally.unreadable
    }

    /// How many deals have no result, because of an interrupt, a gap or a conflict.
    pub fn not_tried(&self) -> u64 {
        self.deals() - self.tally.tried()
    }

    /// How many proofs the checker confirmed, if it was asked to.
    pub fn checked_proofs(&self) -> Option<u64> {
        self.tally.checked_proofs
    }

    /// How many deals are known to need exactly so many cells. It is 0 unless the fewest cells were asked for.
    pub fn needing_cells(&self, cells: usize) -> u64 {
        let [by_cells @ .., _never_enough] = &self.tally.fewest_cells;
        by_cells.get(cells).copied().unwrap_or(0)
    }

    /// The mean number of moves, if short or shortest solutions were asked for and any were found.
    pub fn mean_length(&self) -> Option<f64> {
        let lengths = &self.tally.lengths;
        (lengths.solutions > 0).then(|| lengths.moves as f64 / lengths.solutions as f64)
    }

    /// The deals that merged records should have, and that none of them has.
    pub fn gaps(&self) -> DealSet<'_> {
        DealSet(&self.gaps)
    }

    /// The deals that several merged records have decided alike. They are counted once.
    pub fn overlaps(&self) -> DealSet<'_> {
        DealSet(&self.overlaps)
    }

    /// The deals on whose verdict, fewest cells or shortest length merged records disagree. They are not counted.
    pub fn conflicts(&self) -> DealSet<'_> {
        DealSet(&self.conflicts)
    }

    /// The whole summary for people to read. It is in English, and `voice` gives only the names of settings.
    pub fn text(&self, voice: Voice) -> String {
        sentences::summary(self, voice)
    }
}

/// Some deals and boards of a [`Summary`]. It prints its first ranges, as in `1-5 7 board:3`.
#[derive(Clone, Copy, Debug)]
pub struct DealSet<'a>(&'a Slots);

impl<'a> DealSet<'a> {
    /// How many deals and boards there are.
    pub fn count(self) -> u64 {
        self.0.count()
    }

    /// The deals, without the boards, in the order of their numbers.
    pub fn deals(self) -> impl Iterator<Item = Deal> + 'a {
        self.0.spans().flatten().filter_map(deal_at)
    }
}

impl fmt::Display for DealSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
