//! Deals to practise on.

use rand_mt::Mt64;

use super::Coach;
use super::difficulty::{Difficulty, Level};
use super::scale::CLASSIC_DEALS;
use crate::budget::{Budget, Limit};
use crate::game::{Board, Deal, Rules};
use crate::solver::{FewestCells, Status, with_cells};

/// Which deals are wanted. Start from the default and set the fields that matter.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Wanted {
    /// How many; one by default.
    pub count: usize,
    /// How hard they are to be.
    pub level: Option<Level>,
    /// The fewest cells that are to win them.
    pub needs_cells: Option<usize>,
    /// The same seed gives the same deals.
    pub seed: u64,
}

impl Default for Wanted {
    fn default() -> Wanted {
        Wanted { count: 1, level: None, needs_cells: None, seed: 0 }
    }
}

/// Draws deals from Microsoft's first 32,000 that can be won under `rules`. Each was won by the solver, and a deal
/// that takes long to decide is passed over.
///
/// ```
/// use freecell::coach::{self, Level, Wanted};
/// use freecell::{Budget, Rules};
///
/// let mut wanted = Wanted::default();
/// wanted.count = 2;
/// wanted.level = Some(Level::Easy);
/// let selection = coach::pick(Rules::FREECELL, wanted, &mut Budget::default());
/// assert_eq!(selection.picks().len(), 2);
/// assert!(selection.picks().iter().all(|pick| pick.percentile() < 25.0));
/// ```
pub fn pick(rules: Rules, wanted: Wanted, budget: &mut Budget) -> Selection {
    let mut coach = Coach::new(budget);
    let mut selection = Selection { wanted, picks: Vec::new(), stopped: None };
    let can_be_met = wanted.needs_cells.is_none_or(|cells| cells <= rules.cells());
    for deal in shuffled_deals(wanted.seed).filter(|_| can_be_met) {
        if selection.picks.len() == wanted.count {
            break;
        }
        selection.picks.extend(coach.consider(deal, rules, wanted));
        selection.stopped = if coach.has_defect { Some(Limit::Defect) } else { coach.budget.check().err() };
        if selection.stopped.is_some() {
            break;
        }
    }
    selection
}

/// The answer of [`pick`].
#[derive(Clone, Debug)]
pub struct Selection {
    pub(crate) wanted: Wanted,
    pub(crate) picks: Vec<Pick>,
    pub(crate) stopped: Option<Limit>,
}

impl Selection {
    /// The deals. They are fewer than were wanted if no more fit, or if a limit came first.
    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    /// Done if there are as many as were wanted, and lost if no more fit.
    pub fn status(&self) -> Status {
        match self.stopped {
            _ if self.picks.len() == self.wanted.count => Status::Done,
            Some(limit) => limit.into(),
            None => Status::Lost,
        }
    }
}

/// A deal that can be won.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub(crate) deal: Deal,
    pub(crate) difficulty: Difficulty,
    pub(crate) fewest_cells: FewestCells,
}

impl Pick {
    /// Which deal it is.
    pub fn deal(&self) -> Deal {
        self.deal
    }

    /// How hard it is.
    pub fn level(&self) -> Level {
        self.difficulty.level()
    }

    /// The share of the game's winnable deals that are easier, from 0 to 99.9.
    pub fn percentile(&self) -> f64 {
        self.difficulty.percentile
    }

    /// What a bounded effort has proved about the fewest cells that win it.
    pub fn fewest_cells(&self) -> FewestCells {
        self.fewest_cells
    }
}

impl Coach<'_, '_> {
    /// The tests that cost least come first.
    fn consider(&mut self, deal: Deal, rules: Rules, wanted: Wanted) -> Option<Pick> {
        let board = deal.board(rules);
        let fits = wanted.needs_cells.is_none_or(|cells| self.needs_exactly(&board, cells));
        if !fits || self.glance(&board) != Ok(true) {
            return None;
        }
        let difficulty = Difficulty::of(&board, &mut self.solver, self.budget).ok()?;
        let fits = wanted.level.is_none_or(|level| level == difficulty.level());
        fits.then(|| Pick { deal, difficulty, fewest_cells: self.fewest_cells(&board) })
    }

    fn needs_exactly(&mut self, board: &Board, cells: usize) -> bool {
        cells >= board.cells_in_use()
            && cells.checked_sub(1).is_none_or(|fewer| self.needs_more_cells(board, fewer))
            && self.glance(&with_cells(board, cells)) == Ok(true)
    }
}

/// Fisher and Yates's shuffle, one deal at a time.
fn shuffled_deals(seed: u64) -> impl Iterator<Item = Deal> {
    let mut generator = Mt64::new(seed);
    let mut numbers: Vec<u64> = (1..=CLASSIC_DEALS).collect();
    std::iter::from_fn(move || {
        let place = generator.next_u64().checked_rem(numbers.len() as u64)?;
        Deal::new(numbers.swap_remove(place as usize)).ok()
    })
}
