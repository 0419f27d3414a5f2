//! How hard a position is.

use super::difficulty::{Difficulty, Level};
use super::explain::{Ace, aces};
use super::hint::Judged;
use super::{Coach, SIDE_EFFORT, Winnable};
use crate::budget::{Budget, Limit};
use crate::game::Position;
use crate::solver::{FewestCells, Status};

/// Says how hard a position is. The fewest cells and the first moves get a bounded effort, whatever the budget.
///
/// ```
/// use freecell::{Budget, Deal, Rules, coach};
///
/// let rating = coach::rate(Deal::new(1941)?.board(Rules::FREECELL), &mut Budget::default());
/// assert!(rating.percentile() > Some(99.0));
/// assert_eq!(rating.fewest_cells().exact(), Some(4));
/// # Ok::<(), freecell::NoSuchDeal>(())
/// ```
pub fn rate(position: impl Into<Position>, budget: &mut Budget) -> Rating {
    Coach::new(budget).rate(position.into())
}

/// The answer of [`rate`].
#[derive(Clone, Debug)]
pub struct Rating {
    pub(crate) position: Position,
    pub(crate) winnable: Winnable,
    pub(crate) aces: Vec<Ace>,
    pub(crate) fewest_cells: FewestCells,
    /// The length of a short solution.
    pub(crate) length: Option<usize>,
    /// The first moves that differ.
    pub(crate) first_moves: Vec<Judged>,
    /// `None` unless the position can be won.
    pub(crate) difficulty: Option<Difficulty>,
    /// What kept the scale of its rules from being measured. It has no difficulty then.
    scale_stopped: Option<Limit>,
    /// The budget had enough positions for each side figure to get its whole effort.
    had_side_effort: bool,
    /// Something that it calls lost is proved so only while no card comes back from home.
    pub(crate) assumes_cards_stay_home: bool,
}

impl Rating {
    /// Whether the position can be won.
    pub fn winnable(&self) -> Winnable {
        self.winnable
    }

    /// The share of the game's winnable deals that are easier, from 0 to 99.9, if the position can be won.
    pub fn percentile(&self) -> Option<f64> {
        self.difficulty.map(|difficulty| difficulty.percentile)
    }

    /// How hard it is, if it can be won.
    pub fn level(&self) -> Option<Level> {
        self.difficulty.map(Difficulty::level)
    }

    /// What is proved about the fewest cells that win.
    pub fn fewest_cells(&self) -> FewestCells {
        self.fewest_cells
    }

    /// The length of a short solution.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// Done unless a limit of the budget left something open.
    pub fn status(&self) -> Status {
        self.stopped().map_or(Status::Done, Status::from)
    }

    /// The cards on all four aces together.
    pub(crate) fn ace_depth(&self) -> usize {
        self.aces.iter().map(|ace| ace.covered_by).sum()
    }

    /// How many first moves have this outcome; `None` stands for unknown.
    pub(crate) fn first_moves_that(&self, win: Option<bool>) -> usize {
        self.first_moves.iter().filter(|judged| judged.wins.ok() == win).count()
    }

    /// The limit, if any, that left something open. A side figure that has had its own effort does not count.
    pub(crate) fn stopped(&self) -> Option<Limit> {
        let of_moves = self.first_moves.iter().filter_map(|judged| judged.wins.err());
        let mut of_side_figures = of_moves.chain(self.fewest_cells.stopped);
        let counts = |&limit: &Limit| limit != Limit::Positions || !self.had_side_effort;
        self.winnable.err().or(self.scale_stopped).or(of_side_figures.find(counts))
    }
}

impl Coach<'_, '_> {
    fn rate(&mut self, position: Position) -> Rating {
        let board = &position.board;
        let length = self.good_solution(board).map(|found| found.map(|solution| solution.moves().len()));
        let mut winnable = length.map(|length| length.is_some());
        let mut first_turn = board.clone();
        first_turn.opening_autoplay();
        let mut first_moves = self.on_the_side(|coach| coach.judge_moves(&first_turn, winnable));
        first_moves.retain(|judged| judged.is_distinct);
        let had_side_effort = self.budget.positions_left().is_none_or(|left| left >= SIDE_EFFORT);
        let fewest_cells = self.fewest_cells(board);
        self.assumes_cards_stay_home |= fewest_cells.assumes_cards_stay_home;
        if contradicts(fewest_cells, board.rules().cells(), winnable) {
            self.note_contradiction();
        }
        if self.has_defect {
            winnable = Err(Limit::Defect);
        }
        let difficulty =
            (winnable == Ok(true)).then(|| Difficulty::of(board, &mut self.solver, self.budget)).transpose();
        Rating {
            winnable,
            aces: aces(board),
            fewest_cells,
            length: length.ok().flatten(),
            first_moves,
            difficulty: difficulty.ok().flatten(),
            scale_stopped: difficulty.err(),
            had_side_effort,
            position,
            assumes_cards_stay_home: self.assumes_cards_stay_home,
        }
    }
}

/// Whether the bounds on the fewest cells rule out what is said of the game with so many `cells`.
fn contradicts(fewest: FewestCells, cells: usize, winnable: Winnable) -> bool {
    match winnable {
        Ok(true) => fewest.at_least > cells,
        Ok(false) => fewest.at_most.is_some_and(|enough| enough <= cells),
        Err(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deal, Rules};

    #[test]
    fn a_hopeless_side_figure_gets_a_bounded_effort() {
        let mut budget = Budget::default();
        let rating = rate(Deal::new(3_180_061_532).unwrap().board(Rules::FREECELL), &mut budget);
        let expected = FewestCells {
            at_least: 0,
            at_most: Some(1),
            stopped: Some(Limit::Positions),
            assumes_cards_stay_home: false,
        };
        assert_eq!((rating.winnable, rating.fewest_cells, rating.stopped()), (Ok(true), expected, None));
        assert!(budget.positions() < 3_000_000, "{}", budget.positions());
    }

    #[test]
    fn bounds_on_the_cells_can_contradict_a_verdict() {
        let three = FewestCells { at_least: 3, at_most: Some(3), stopped: None, assumes_cards_stay_home: false };
        let cases = [(2, true), (3, true), (2, false), (3, false)];
        assert_eq!(cases.map(|(cells, wins)| contradicts(three, cells, Ok(wins))), [true, false, false, true]);
    }
}
