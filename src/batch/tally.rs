//! The counts of a batch, in constant memory.

use super::decision::Class;
use super::entry::Name;
use super::finding::Finding;
use super::sums::Sums;
use crate::budget::Limit;
use crate::game::Named;
use crate::solver::{Solution, Verdict};

/// How many deals of each kind are remembered by name.
const MAX_LISTED: usize = 2000;

/// Some deals and boards of a [`Summary`](super::Summary): how many there are, and the names of the first ones.
#[derive(Clone, Debug, Default)]
pub struct NameList {
    pub(super) count: u64,
    pub(super) first: Vec<Name>,
}

impl NameList {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Up to 2,000 names, in the order of the batch.
    pub fn first(&self) -> &[Name] {
        &self.first
    }

    pub(super) fn add(&mut self, deal: &Name) {
        self.extend(1, std::slice::from_ref(deal));
    }

    fn append(&mut self, later: &NameList) {
        self.extend(later.count, &later.first);
    }

    fn extend(&mut self, count: u64, first: &[Name]) {
        self.count += count;
        self.first.extend(first.iter().take(MAX_LISTED - self.first.len()).cloned());
    }
}

/// For each limit, the deals whose search it stopped.
#[derive(Clone, Debug, Default)]
pub(super) struct Stopped([NameList; Limit::ALL.len()]);

impl Stopped {
    pub(super) fn add(&mut self, limit: Limit, deal: &Name) {
        self.0[limit as usize].add(deal);
    }

    fn append(&mut self, later: &Stopped) {
        self.0.iter_mut().zip(&later.0).for_each(|(deals, more)| deals.append(more));
    }

    pub(super) fn by_limit(&self) -> impl Iterator<Item = (Limit, &NameList)> {
        Limit::ALL.iter().map(|&limit| (limit, &self.0[limit as usize]))
    }
}

/// What became of some consecutive deals.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub(super) solved: u64,
    pub(super) unsolvable: NameList,
    /// Those of them that are [`Class::Provisional`].
    pub(super) provisional: NameList,
    pub(super) undecided: Stopped,
    pub(super) unreadable: NameList,
    /// The boards, whatever became of them, whose rules are a guess.
    pub(super) guessed: NameList,
    pub(super) not_proved_shortest: Stopped,
    pub(super) sums: Sums,
}

impl Tally {
    pub(super) fn add(&mut self, finding: &Finding) {
        let deal = &finding.name;
        self.count(deal, finding.class());
        if finding.has_guessed_rules() {
            self.guessed.add(deal);
        }
        let Some(decision) = finding.decision() else { return };
        self.sums.checked_proofs += decision.checked_proofs;
        if let Verdict::Solved(solution) = &decision.outcome.verdict
            && solution.lower_bound().is_some()
        {
            self.add_length(deal, solution);
        }
        if let Some(fewest) = decision.fewest_cells.filter(|fewest| fewest.stopped.is_none()) {
            self.sums.fewest_cells[fewest.at_least] += 1;
        }
    }

    fn add_length(&mut self, deal: &Name, solution: &Solution) {
        let lengths = &mut self.sums.lengths;
        lengths.solutions += 1;
        lengths.moves += solution.moves().len() as u64;
        if solution.is_shortest() {
            lengths.shortest += 1;
        } else if let Some(limit) = solution.stopped() {
            self.not_proved_shortest.add(limit, deal);
        }
    }

    pub(super) fn count(&mut self, deal: &Name, class: Class) {
        match class {
            Class::Solved => self.solved += 1,
            Class::Unsolvable => self.unsolvable.add(deal),
            Class::Provisional => {
                self.unsolvable.add(deal);
                self.provisional.add(deal);
            }
            Class::Unknown(limit) => self.undecided.add(limit, deal),
            Class::Unreadable => self.unreadable.add(deal),
        }
    }

    /// Adds the deals that come next.
    pub(super) fn append(&mut self, later: &Tally) {
        self.solved += later.solved;
        self.unsolvable.append(&later.unsolvable);
        self.provisional.append(&later.provisional);
        self.undecided.append(&later.undecided);
        self.unreadable.append(&later.unreadable);
        self.guessed.append(&later.guessed);
        self.not_proved_shortest.append(&later.not_proved_shortest);
        self.sums += later.sums;
    }

    pub(super) fn unknown(&self) -> u64 {
        self.undecided.by_limit().map(|(_, deals)| deals.count).sum()
    }

    pub(super) fn tried(&self) -> u64 {
        self.solved + self.unsolvable.count + self.unknown() + self.unreadable.count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_keeps_its_count_and_its_first_deals() {
        let deals: Vec<Name> = (1..=3000).flat_map(crate::Deal::new).map(Name::of_deal).collect();
        let mut total = Tally::default();
        for stretch in deals.chunks(700) {
            let mut tally = Tally::default();
            stretch.iter().for_each(|deal| tally.count(deal, Class::Unknown(Limit::Time)));
            total.append(&tally);
        }
        assert_eq!(total.tried(), 3000);
        assert_eq!(total.undecided.0[Limit::Time as usize].first, deals[..MAX_LISTED]);
    }
}
