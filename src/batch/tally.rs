//! The counts of a batch, in constant memory.

use super::entry::Name;
use super::finding::Finding;
use crate::budget::Limit;
use crate::game::rules::MAX_CELLS;
use crate::solver::{Solution, Verdict, VerdictKind};

/// How a deal is counted. This tells more than its [`VerdictKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Solved,
    Unsolvable,
    /// Unsolvable while no card comes back from home, which the rules allow.
    Provisional,
    Unknown(Limit),
    Unreadable,
}

impl Class {
    pub(crate) fn kind(self) -> VerdictKind {
        match self {
            Class::Solved => VerdictKind::Solved,
            Class::Unsolvable | Class::Provisional => VerdictKind::Unsolvable,
            Class::Unknown(_) | Class::Unreadable => VerdictKind::Unknown,
        }
    }

    /// An empty list asks for all.
    pub(crate) fn is_among(self, only: &[VerdictKind]) -> bool {
        only.is_empty() || only.contains(&self.kind())
    }
}

/// How many deals of each kind are remembered by number.
const MAX_LISTED: usize = 2000;

/// Some deals and boards of a [`Summary`](super::Summary): how many there are, and the names of the first ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameList {
    count: u64,
    first: Vec<Name>,
}

impl NameList {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The names of the first 2,000 at most, in the order of the batch.
    pub fn first(&self) -> &[Name] {
        &self.first
    }

    fn extend(&mut self, count: u64, first: &[Name]) {
        self.count += count;
        self.first.extend(first.iter().take(MAX_LISTED - self.first.len()).cloned());
    }

    fn append(&mut self, later: &NameList) {
        self.extend(later.count, &later.first);
    }
}

/// The deals whose search a limit stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stopped {
    out_of_time: NameList,
    out_of_memory: NameList,
    interrupted: NameList,
    refused: NameList,
    out_of_positions: NameList,
    spoiled_by_autoplay: NameList,
}

impl Stopped {
    fn list(&mut self, limit: Limit) -> &mut NameList {
        match limit {
            Limit::Time => &mut self.out_of_time,
            Limit::Memory => &mut self.out_of_memory,
            Limit::Interrupted => &mut self.interrupted,
            Limit::Defect => &mut self.refused,
            Limit::Positions => &mut self.out_of_positions,
            Limit::Autoplay => &mut self.spoiled_by_autoplay,
        }
    }

    pub(crate) fn add(&mut self, limit: Limit, deal: &Name) {
        self.list(limit).extend(1, std::slice::from_ref(deal));
    }

    fn append(&mut self, later: &Stopped) {
        later.by_limit().for_each(|(limit, deals)| self.list(limit).append(deals));
    }

    /// Each limit that stopped any deal, with those deals.
    pub(crate) fn by_limit(&self) -> impl Iterator<Item = (Limit, &NameList)> {
        let lists = [
            (Limit::Time, &self.out_of_time),
            (Limit::Memory, &self.out_of_memory),
            (Limit::Interrupted, &self.interrupted),
            (Limit::Defect, &self.refused),
            (Limit::Positions, &self.out_of_positions),
            (Limit::Autoplay, &self.spoiled_by_autoplay),
        ];
        lists.into_iter().filter(|(_, deals)| deals.count > 0)
    }
}

/// The solutions that come from a search for a short or a shortest one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lengths {
    pub(crate) solutions: u64,
    /// The moves of all of them together.
    pub(crate) moves: u64,
    /// How many are proved shortest.
    pub(crate) shortest: u64,
    pub(crate) stopped: Stopped,
}

impl Lengths {
    fn add(&mut self, deal: &Name, solution: &Solution) {
        self.solutions += 1;
        self.moves += solution.moves().len() as u64;
        if solution.is_shortest() {
            self.shortest += 1;
        } else if let Some(limit) = solution.stopped() {
            self.stopped.add(limit, deal);
        }
    }

    fn append(&mut self, later: &Lengths) {
        self.solutions += later.solutions;
        self.moves += later.moves;
        self.shortest += later.shortest;
        self.stopped.append(&later.stopped);
    }
}

/// How many deals need each number of cells. The last count is of those for which none is enough.
pub(crate) type CellCounts = [u64; MAX_CELLS + 2];

/// What became of some consecutive deals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) solved: u64,
    pub(crate) unsolvable: NameList,
    /// Those of them that are [`Class::Provisional`].
    pub(crate) provisional: NameList,
    pub(crate) undecided: Stopped,
    pub(crate) unreadable: NameList,
    /// The boards, whatever became of them, whose rules are a guess.
    pub(crate) guessed: NameList,
    pub(crate) fewest_cells: CellCounts,
    pub(crate) lengths: Lengths,
    /// `None` unless proofs are checked.
    pub(crate) checked_proofs: Option<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, finding: &Finding) {
        let deal = &finding.name;
        self.count(deal, finding.class());
        if finding.has_guessed_rules() {
            self.count_guess(deal);
        }
        let Some(decision) = finding.decision() else { return };
        self.add_checked(decision.checked_proofs);
        if let Verdict::Solved(solution) = &decision.outcome.verdict
            && solution.lower_bound().is_some()
        {
            self.lengths.add(deal, solution);
        }
        if let Some(fewest) = decision.fewest_cells.filter(|fewest| fewest.stopped.is_none()) {
            self.fewest_cells[fewest.at_least] += 1;
        }
    }

    fn add_checked(&mut self, proofs: Option<u64>) {
        if let Some(more) = proofs {
            *self.checked_proofs.get_or_insert(0) += more;
        }
    }

    pub(crate) fn count(&mut self, deal: &Name, class: Class) {
        match class {
            Class::Solved => self.solved += 1,
            Class::Unsolvable => self.unsolvable.extend(1, std::slice::from_ref(deal)),
            Class::Provisional => {
                self.count(deal, Class::Unsolvable);
                self.provisional.extend(1, std::slice::from_ref(deal));
            }
            Class::Unknown(limit) => self.undecided.add(limit, deal),
            Class::Unreadable => self.unreadable.extend(1, std::slice::from_ref(deal)),
        }
    }

    pub(crate) fn count_guess(&mut self, board: &Name) {
        self.guessed.extend(1, std::slice::from_ref(board));
    }

    /// Adds the deals that come next.
    pub(crate) fn append(&mut self, later: &Tally) {
        self.solved += later.solved;
        self.add_checked(later.checked_proofs);
        self.fewest_cells.iter_mut().zip(later.fewest_cells).for_each(|(count, more)| *count += more);
        self.unsolvable.append(&later.unsolvable);
        self.provisional.append(&later.provisional);
        self.undecided.append(&later.undecided);
        self.unreadable.append(&later.unreadable);
        self.guessed.append(&later.guessed);
        self.lengths.append(&later.lengths);
    }

    pub(crate) fn unknown(&self) -> u64 {
        self.undecided.by_limit().map(|(_, deals)| deals.count).sum()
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
        let deals: Vec<Name> = (1..=3000).flat_map(crate::Deal::new).map(Name::of_deal).collect();
        let mut total = Tally::default();
        for stretch in deals.chunks(700) {
            let mut tally = Tally::default();
            stretch.iter().for_each(|deal| tally.count(deal, Class::Unknown(Limit::Time)));
            total.append(&tally);
        }
        assert_eq!(total.tried(), 3000);
        assert_eq!(total.undecided.out_of_time.first, deals[..MAX_LISTED]);
    }
}
