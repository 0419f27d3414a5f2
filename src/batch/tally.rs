//! The counts of a batch, in constant memory.

use super::Findings;
use super::entry::Name;
use crate::rules::MAX_CELLS;
use crate::{Limit, Verdict};

/// How many deals of each kind are remembered by number.
const MAX_LISTED: usize = 2000;

/// Some deals: how many there are, and the first [`MAX_LISTED`] of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DealList {
    pub(crate) count: u64,
    pub(crate) first: Vec<Name>,
}

impl DealList {
    fn extend(&mut self, count: u64, first: &[Name]) {
        self.count += count;
        self.first.extend(first.iter().take(MAX_LISTED - self.first.len()).cloned());
    }
}

/// How many deals need each number of cells. The last count is of those for which none is enough.
pub(crate) type CellCounts = [u64; MAX_CELLS + 2];

/// What became of a stretch of deals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) solved: u64,
    pub(crate) unsolvable: DealList,
    out_of_time: DealList,
    out_of_memory: DealList,
    interrupted: DealList,
    refused: DealList,
    pub(crate) unreadable: DealList,
    pub(crate) fewest_cells: CellCounts,
    /// `None` unless proofs are checked.
    pub(crate) checked_proofs: Option<u64>,
}

impl Tally {
    /// A deal whose fewest cells were asked for and not found is unknown, whatever its verdict.
    pub(super) fn record(&mut self, deal: Name, findings: &Findings) {
        self.add_checked(findings.checked_proofs);
        if let Some(fewest) = findings.fewest_cells {
            match fewest.stopped {
                Some(limit) => return self.record_verdict(deal, &Verdict::Unknown(limit)),
                None => self.fewest_cells[fewest.at_least] += 1,
            }
        }
        self.record_verdict(deal, &findings.outcome.verdict);
    }

    fn add_checked(&mut self, proofs: Option<u64>) {
        if let Some(more) = proofs {
            *self.checked_proofs.get_or_insert(0) += more;
        }
    }

    fn record_verdict(&mut self, deal: Name, verdict: &Verdict) {
        match verdict {
            Verdict::Solved(_) => self.solved += 1,
            Verdict::Unsolvable(_) => self.unsolvable.extend(1, &[deal]),
            Verdict::Unknown(Limit::Time) => self.out_of_time.extend(1, &[deal]),
            Verdict::Unknown(Limit::Memory) => self.out_of_memory.extend(1, &[deal]),
            Verdict::Unknown(Limit::Interrupted) => self.interrupted.extend(1, &[deal]),
            Verdict::Unknown(Limit::Defect) => self.refused.extend(1, &[deal]),
        }
    }

    pub(super) fn record_unreadable(&mut self, source: Name) {
        self.unreadable.extend(1, &[source]);
    }

    /// Adds the stretch that comes next.
    pub(super) fn append(&mut self, later: &Tally) {
        self.solved += later.solved;
        self.add_checked(later.checked_proofs);
        self.fewest_cells.iter_mut().zip(later.fewest_cells).for_each(|(count, more)| *count += more);
        for (list, more) in [
            (&mut self.unsolvable, &later.unsolvable),
            (&mut self.out_of_time, &later.out_of_time),
            (&mut self.out_of_memory, &later.out_of_memory),
            (&mut self.interrupted, &later.interrupted),
            (&mut self.refused, &later.refused),
            (&mut self.unreadable, &later.unreadable),
        ] {
            list.extend(more.count, &more.first);
        }
    }

    /// The unknown deals, by what stopped them.
    pub(crate) fn unknown_by_limit(&self) -> [(Limit, &DealList); 4] {
        [
            (Limit::Time, &self.out_of_time),
            (Limit::Memory, &self.out_of_memory),
            (Limit::Interrupted, &self.interrupted),
            (Limit::Defect, &self.refused),
        ]
    }

    pub(crate) fn unknown(&self) -> u64 {
        self.unknown_by_limit().iter().map(|(_, deals)| deals.count).sum()
    }

    pub(crate) fn tried(&self) -> u64 {
        self.solved + self.unsolvable.count + self.unknown() + self.unreadable.count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_keeps_its_count_and_its_first_deals() {
        let deals: Vec<Name> = (1..=3000).flat_map(crate::Deal::new).map(Name::Deal).collect();
        let mut total = Tally::default();
        for stretch in deals.chunks(700) {
            let mut tally = Tally::default();
            stretch.iter().for_each(|deal| tally.record_verdict(deal.clone(), &Verdict::Unknown(Limit::Time)));
            total.append(&tally);
        }
        assert_eq!(total.tried(), 3000);
        assert_eq!(total.out_of_time.first, deals[..MAX_LISTED]);
    }
}
