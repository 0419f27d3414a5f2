//! What a batch, or some records together, come to.

use std::fmt;
use std::time::Duration;

use super::contents::Flag;
use super::slots::Slots;
use super::sums::Figure;
use super::tally::{NameList, Tally};
use crate::solver::Status;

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
    /// The deals that merged records should have, and that none of them has.
    pub(super) gaps: Slots,
    /// An empty file is a gap too, although nothing tells which deals it was meant for.
    pub(super) has_empty_record: bool,
    /// The deals that several merged records have decided alike. They are counted once.
    pub(super) overlaps: Slots,
    /// The deals on whose verdict, fewest cells or shortest length merged records disagree. They are not counted.
    pub(super) conflicts: Slots,
    /// How many deals another release has rated, on a scale that is not ours.
    pub(super) on_other_scales: u64,
    /// What some records were made with, and does not hold for all deals.
    pub(super) dropped: Vec<Flag>,
    /// The sums of the tally that are given.
    pub(super) figures: Vec<Figure>,
    /// The figures that all records were made for, and that cannot be had with each deal counted once.
    pub(super) left_out: Vec<Figure>,
}

/// How many deals a run tried, and in what time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub(super) deals: u64,
    pub(super) elapsed: Duration,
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
            on_other_scales: 0,
            dropped: Vec::new(),
            figures: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// How the whole ended. It is [`Status::Done`] if every deal is decided, even if some are unsolvable. A conflict or
    /// an unreadable board makes it [`Status::Failed`], and an unknown or missing deal makes it [`Status::Unknown`].
    pub fn status(&self) -> Status {
        if self.is_interrupted {
            Status::Interrupted
        } else if !self.conflicts.is_empty() || self.tally.unreadable.count > 0 {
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

    /// The boards that could not be read.
    pub fn unreadable(&self) -> &NameList {
        &self.tally.unreadable
    }

    /// How many deals are known to need exactly so many cells. It is 0 unless the summary has that histogram.
    pub fn needing_cells(&self, cells: usize) -> u64 {
        let [by_cells @ .., _never_enough] = &self.tally.sums.fewest_cells;
        by_cells.get(cells).copied().filter(|_| self.figures.contains(&Figure::FewestCells)).unwrap_or(0)
    }

    /// The deals that merged records should have, and that none of them has. It prints its first ranges, as in `1-5 7`.
    pub fn gaps(&self) -> impl fmt::Display {
        &self.gaps
    }
}
