//! What joined records come to. A figure is given for all deals, or not at all.

use super::agreement::Agreed;
use super::{Joined, Merge, MergeError};
use crate::batch::record::checkpoint::{LengthSums, Sums};
use crate::batch::record::{Flag, RecordError};
use crate::batch::slots::Slots;
use crate::batch::tally::{Lengths, Tally};
use crate::game::Named;

/// A part of a summary that is summed over the deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    CheckedProofs,
    FewestCells,
    MeanLength,
}

#[derive(Default)]
pub(crate) struct Merged {
    pub(crate) tally: Tally,
    pub(crate) gaps: Slots,
    /// The deals that several records have decided alike.
    pub(crate) overlaps: Slots,
    /// The deals on whose verdict, fewest cells or shortest length records disagree. They are not counted.
    pub(crate) conflicts: Slots,
    /// What some records were made with, and does not hold for all deals.
    pub(crate) dropped: Vec<Flag>,
    /// The figures that all records were made for, and that cannot be had with each deal counted once.
    pub(crate) unsummed: Vec<Figure>,
    summed: Vec<Figure>,
    /// Whether what the checkpoints sum up beyond the lines is part of the figures.
    pub(super) has_unlisted_sums: bool,
}

impl Merged {
    /// Leaves out what the summary leaves out.
    pub(super) fn only_summed(&self, sums: Sums) -> Sums {
        let if_summed = |figure| if self.summed.contains(&figure) { sums } else { Sums::default() };
        Sums {
            checked_proofs: if_summed(Figure::CheckedProofs).checked_proofs,
            fewest_cells: if_summed(Figure::FewestCells).fewest_cells,
            lengths: if_summed(Figure::MeanLength).lengths,
        }
    }

    fn enter(&mut self, sums: Sums) {
        let Sums { checked_proofs, fewest_cells, lengths } = self.only_summed(sums);
        let LengthSums { solutions, moves, shortest } = lengths;
        let stopped = std::mem::take(&mut self.tally.lengths.stopped);
        self.tally.lengths = Lengths { solutions, moves, shortest, stopped };
        self.tally.fewest_cells = fewest_cells;
        self.tally.checked_proofs = self.summed.contains(&Figure::CheckedProofs).then_some(checked_proofs);
    }
}

/// What a sweep gathers on the way to a summary.
#[derive(Default)]
struct Totals {
    listed: Sums,
    unlisted: Sums,
    /// The deals that have a solution, and count as unknown for their fewest cells.
    unknown_with_length: u64,
    /// For each record, how many of its deals another one left unknown.
    retried: Vec<u64>,
}

impl Merge {
    pub(super) fn summarise(&self) -> Result<Merged, MergeError> {
        let mut merged = Merged {
            gaps: self.header.deals.without(&self.done),
            overlaps: self.repeated.clone(),
            dropped: self.dropped(),
            ..Merged::default()
        };
        let mut totals = Totals { retried: vec![0; self.records.len()], ..Totals::default() };
        let swept = self.sweep(|joined| {
            self.count(joined, &mut merged, &mut totals);
            Ok(())
        });
        swept.map_err(MergeError::Io)?;
        self.refuse_lesser_retries(&totals.retried)?;
        merged.tally.solved += self.done.count() - merged.conflicts.count() - merged.tally.tried();
        self.add_figures(&mut merged, &totals);
        Ok(merged)
    }

    fn dropped(&self) -> Vec<Flag> {
        let is_dropped = |flag: &Flag| {
            self.records
                .iter()
                .any(|record| record.header.contents.beyond(self.header.contents).any(|its| its == *flag))
        };
        Flag::ALL.iter().copied().filter(is_dropped).collect()
    }

    fn count(&self, joined: Joined, merged: &mut Merged, totals: &mut Totals) {
        let Joined { slot, agreed, is_overlap, unknown_in, unlisted } = joined;
        totals.unlisted += unlisted;
        if !is_overlap {
            merged.overlaps.remove(slot);
        }
        if !unknown_in.is_empty() && self.repeated.contains(slot) {
            let retriers = self.doers_of(slot).filter(|number| unknown_in.iter().any(|other| other != number));
            retriers.for_each(|number| totals.retried[number] += 1);
        }
        match agreed {
            Agreed::Listed(listed) => {
                totals.listed += listed.sums;
                totals.unknown_with_length += if listed.is_unknown() { listed.sums.lengths.solutions } else { 0 };
                if let Some(limit) = listed.stopped.filter(|_| self.header.contents.lengths) {
                    merged.tally.lengths.stopped.record(limit, listed.name.clone());
                }
                merged.tally.count(listed.name, listed.class);
            }
            Agreed::Conflict => merged.conflicts.insert(slot),
            Agreed::Solved => {}
        }
    }

    /// A second try at a few unknown deals must not cost all other deals their options.
    fn refuse_lesser_retries(&self, retried: &[u64]) -> Result<(), MergeError> {
        let records = || self.records.iter().zip(retried);
        let (retries, firsts): (Vec<_>, Vec<_>) =
            records().partition(|&(record, &retried)| retried > 0 && retried == record.done.count());
        let contents = firsts.iter().map(|(record, _)| record.contents).reduce(|all, more| all.shared_with(more));
        for (retry, _) in retries {
            if let Some(flag) = contents.and_then(|contents| contents.beyond(retry.contents).next()) {
                return Err(MergeError::Refused(retry.path.clone(), RecordError::RetriedWithout(flag)));
            }
        }
        Ok(())
    }

    fn add_figures(&self, merged: &mut Merged, totals: &Totals) {
        let contents = self.header.contents;
        // A deal without a line cannot be taken out of a sum again.
        merged.has_unlisted_sums =
            contents.has_unlisted_sums() && merged.overlaps.is_empty() && merged.conflicts.is_empty();
        let mut sums = totals.listed;
        if merged.has_unlisted_sums {
            sums += totals.unlisted;
        }
        let Tally { solved, unsolvable, .. } = &merged.tally;
        let has_all_proofs = !contents.fewest_cells
            || (merged.has_unlisted_sums && self.records.iter().all(|record| record.counts_proofs));
        let has_all_cells = sums.fewest_cells.into_iter().fold(0, u64::saturating_add) == solved + unsolvable.count;
        let has_all_lengths = sums.lengths.solutions == solved + totals.unknown_with_length;
        for (figure, is_wanted, is_whole) in [
            (Figure::CheckedProofs, contents.checked_proofs, has_all_proofs),
            (Figure::FewestCells, contents.fewest_cells, has_all_cells),
            (Figure::MeanLength, contents.lengths, has_all_lengths),
        ] {
            if is_wanted {
                if is_whole { &mut merged.summed } else { &mut merged.unsummed }.push(figure);
            }
        }
        merged.enter(sums);
    }
}
