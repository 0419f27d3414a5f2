//! The counts of a batch, in constant memory.

use crate::{Deal, Limit, Verdict};

/// How many deals of each kind are remembered by number.
const MAX_LISTED: usize = 2000;

/// Some deals: how many there are, and the first [`MAX_LISTED`] of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DealList {
    pub(crate) count: u64,
    pub(crate) first: Vec<Deal>,
}

impl DealList {
    fn extend(&mut self, count: u64, first: &[Deal]) {
        self.count += count;
        self.first.extend(first.iter().take(MAX_LISTED - self.first.len()));
    }
}

/// What became of a stretch of deals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) solved: u64,
    pub(crate) unsolvable: DealList,
    out_of_time: DealList,
    out_of_memory: DealList,
    interrupted: DealList,
    refused: DealList,
}

impl Tally {
    pub(super) fn record(&mut self, deal: Deal, verdict: &Verdict) {
        match verdict {
            Verdict::Solved(_) => self.solved += 1,
            Verdict::Unsolvable(_) => self.unsolvable.extend(1, &[deal]),
            Verdict::Unknown(Limit::Time) => self.out_of_time.extend(1, &[deal]),
            Verdict::Unknown(Limit::Memory) => self.out_of_memory.extend(1, &[deal]),
            Verdict::Unknown(Limit::Interrupted) => self.interrupted.extend(1, &[deal]),
            Verdict::Unknown(Limit::Defect) => self.refused.extend(1, &[deal]),
        }
    }

    /// Adds the stretch that comes next.
    pub(super) fn append(&mut self, later: &Tally) {
        self.solved += later.solved;
        self.unsolvable.extend(later.unsolvable.count, &later.unsolvable.first);
        self.out_of_time.extend(later.out_of_time.count, &later.out_of_time.first);
        self.out_of_memory.extend(later.out_of_memory.count, &later.out_of_memory.first);
        self.interrupted.extend(later.interrupted.count, &later.interrupted.first);
        self.refused.extend(later.refused.count, &later.refused.first);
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
        self.solved + self.unsolvable.count + self.unknown()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_keeps_its_count_and_its_first_deals() {
        let deals: Vec<Deal> = (1..=3000).flat_map(Deal::new).collect();
        let mut total = Tally::default();
        for stretch in deals.chunks(700) {
            let mut tally = Tally::default();
            stretch.iter().for_each(|&deal| tally.record(deal, &Verdict::Unknown(Limit::Time)));
            total.append(&tally);
        }
        assert_eq!(total.tried(), 3000);
        assert_eq!(total.out_of_time.first, deals[..MAX_LISTED]);
    }
}
