//! What joined records come to. A figure is given for all deals, or not at all.

use super::agreement::Agreed;
use super::{Joined, Merge};
use crate::batch::record::checkpoint::{LengthSums, Sums};
use crate::batch::record::{Flag, RecordError, RecordFault};
use crate::batch::summary::{Figure, Summary};
use crate::batch::tally::{Lengths, Tally};
use crate::game::Named;

/// Which sums hold for all deals.
#[derive(Default)]
pub(super) struct Summed {
    figures: Vec<Figure>,
    /// Whether what the checkpoints sum up beyond the lines is part of the figures.
    pub(super) includes_unlisted: bool,
}

impl Summed {
    /// Leaves out what the summary leaves out.
    pub(super) fn keep(&self, sums: Sums) -> Sums {
        let if_summed = |figure| if self.figures.contains(&figure) { sums } else { Sums::default() };
        Sums {
            checked_proofs: if_summed(Figure::CheckedProofs).checked_proofs,
            fewest_cells: if_summed(Figure::FewestCells).fewest_cells,
            lengths: if_summed(Figure::MeanLength).lengths,
        }
    }

    fn enter(&self, sums: Sums, tally: &mut Tally) {
        let Sums { checked_proofs, fewest_cells, lengths } = self.keep(sums);
        let LengthSums { solutions, moves, shortest } = lengths;
        let stopped = std::mem::take(&mut tally.lengths.stopped);
        tally.lengths = Lengths { solutions, moves, shortest, stopped };
        tally.fewest_cells = fewest_cells;
        tally.checked_proofs = self.figures.contains(&Figure::CheckedProofs).then_some(checked_proofs);
    }
}

/// What a sweep gathers on the way to a summary.
#[derive(Default)]
struct Totals {
    listed: Sums,
    unlisted: Sums,
    /// The deals that have a solution, and count as unknown for their fewest cells.
    unknown_with_length: u64,
    unknown_boards: u64,
    /// For each record, how many of its deals another one left unknown.
    retried: Vec<u64>,
}

impl Merge {
    pub(super) fn summarise(&mut self) -> Result<(), RecordError> {
        let mut summary = Summary {
            requested: self.header.deals.count(),
            gaps: self.header.deals.without(&self.done),
            overlaps: self.repeated.clone(),
            dropped: self.dropped(),
            ..Summary::empty()
        };
        let mut totals = Totals { retried: vec![0; self.records.len()], ..Totals::default() };
        let swept = self.sweep(|joined| {
            self.count(joined, &mut summary, &mut totals);
            Ok(())
        });
        swept.map_err(RecordError::Read)?;
        self.refuse_lesser_retries(&totals.retried)?;
        summary.tally.solved += self.done.count() - summary.conflicts.count() - summary.tally.tried();
        self.summed = self.add_figures(&mut summary, &totals);
        self.summary = summary;
        self.unknown_boards = totals.unknown_boards;
        Ok(())
    }

    fn dropped(&self) -> Vec<Flag> {
        let is_dropped = |flag: &Flag| {
            self.records
                .iter()
                .any(|record| record.header.contents.beyond(self.header.contents).any(|its| its == *flag))
        };
        Flag::ALL.iter().copied().filter(is_dropped).collect()
    }

    fn count(&self, joined: Joined, summary: &mut Summary, totals: &mut Totals) {
        let Joined { slot, agreed, is_overlap, unknown_in, unlisted } = joined;
        totals.unlisted += unlisted;
        if !is_overlap {
            summary.overlaps.remove(slot);
        }
        if !unknown_in.is_empty() && self.repeated.contains(slot) {
            let retriers = self.records_with(slot).filter(|number| unknown_in.iter().any(|other| other != number));
            retriers.for_each(|number| totals.retried[number] += 1);
        }
        match agreed {
            Agreed::Listed(listed) => {
                totals.listed += listed.sums;
                totals.unknown_boards += u64::from(listed.is_unknown() && listed.name.deal().is_none());
                totals.unknown_with_length += if listed.is_unknown() { listed.sums.lengths.solutions } else { 0 };
                if let Some(limit) = listed.stopped.filter(|_| self.header.contents.lengths) {
                    summary.tally.lengths.stopped.add(limit, &listed.name);
                }
                summary.tally.count(&listed.name, listed.class);
                if listed.has_guessed_rules {
                    summary.tally.count_guess(&listed.name);
                }
            }
            Agreed::Conflict => summary.conflicts.insert(slot),
            Agreed::Solved => {}
        }
    }

    /// A second try at a few unknown deals must not cost all other deals their options.
    fn refuse_lesser_retries(&self, retried: &[u64]) -> Result<(), RecordError> {
        let records = || self.records.iter().zip(retried);
        let (retries, firsts): (Vec<_>, Vec<_>) =
            records().partition(|&(record, &retried)| retried > 0 && retried == record.done.count());
        let contents = firsts.iter().map(|(record, _)| record.contents).reduce(|all, more| all.shared_with(more));
        for (retry, _) in retries {
            if let Some(flag) = contents.and_then(|contents| contents.beyond(retry.contents).next()) {
                return Err(RecordFault::RetriedWithout(flag.to_string()).of(&retry.path));
            }
        }
        Ok(())
    }

    fn add_figures(&self, summary: &mut Summary, totals: &Totals) -> Summed {
        let contents = self.header.contents;
        // A deal without a line cannot be taken out of a sum again.
        let includes_unlisted =
            contents.has_unlisted_sums() && summary.overlaps.is_empty() && summary.conflicts.is_empty();
        let mut sums = totals.listed;
        if includes_unlisted {
            sums += totals.unlisted;
        }
        let Tally { solved, unsolvable, .. } = &summary.tally;
        let has_all_proofs =
            !contents.fewest_cells || (includes_unlisted && self.records.iter().all(|record| record.counts_proofs));
        let has_all_cells = sums.fewest_cells.into_iter().fold(0, u64::saturating_add) == solved + unsolvable.count();
        let has_all_lengths = sums.lengths.solutions == solved + totals.unknown_with_length;
        let mut summed = Summed { figures: Vec::new(), includes_unlisted };
        for (figure, is_wanted, is_whole) in [
            (Figure::CheckedProofs, contents.checked_proofs, has_all_proofs),
            (Figure::FewestCells, contents.fewest_cells, has_all_cells),
            (Figure::MeanLength, contents.lengths, has_all_lengths),
        ] {
            if is_wanted && is_whole {
                summed.figures.push(figure);
            } else if is_wanted {
                summary.unsummed.push(figure);
            }
        }
        summed.enter(sums, &mut summary.tally);
        summed
    }
}
