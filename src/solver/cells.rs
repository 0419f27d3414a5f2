//! The fewest free cells that win a position.
//!
//! A win stays a win with more cells, so each search bounds the number from one side.

use super::replay::{Followed, follow, plan_of};
use super::{Outcome, Request, Solver, Verdict};
use crate::budget::{Budget, Limit};
use crate::game::rules::MAX_CELLS;
use crate::game::{Board, Move, Place};

/// What most deals need. Nearly all others need one more or one fewer.
const USUAL_CELLS: usize = 2;

/// What has been proved about the fewest cells that win a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FewestCells {
    /// Fewer do not win, or do not hold the cards that are in cells. It is 11 if no number up to 10 wins.
    pub at_least: usize,
    /// So many win.
    pub at_most: Option<usize>,
    /// What kept the bounds apart.
    pub stopped: Option<Limit>,
    /// The lower bound rests on a proof that [holds only while no card comes back](crate::Proof::assumes_cards_stay_home).
    pub assumes_cards_stay_home: bool,
}

impl FewestCells {
    /// The number, if the bounds meet.
    pub fn exact(&self) -> Option<usize> {
        self.at_most.filter(|&cells| cells == self.at_least)
    }

    /// The numbers that may or may not win.
    fn open(&self) -> std::ops::Range<usize> {
        self.at_least..self.at_most.unwrap_or(MAX_CELLS + 1)
    }
}

impl Solver {
    /// Finds the fewest cells, up to 10, that win `board`. The time limit is for all the searches together.
    /// No solution is shortened, whatever the [`Aim`](crate::Aim).
    pub fn fewest_cells(&mut self, board: &Board) -> FewestCells {
        self.fewest_cells_within(board, &mut self.options.budget())
    }

    /// Like [`Solver::fewest_cells`], with the limits of `budget` in place of those of the options.
    pub(crate) fn fewest_cells_within(&mut self, board: &Board, budget: &mut Budget) -> FewestCells {
        narrow_cells(board, |board| budget.leaving_a_tenth(|budget| self.answer(board, Request::VERDICT, budget))).0
    }
}

/// Has `search` decide `board` with one number of cells after another, none twice. Also gives the
/// outcome with the board's own cells, which follows from those searches.
pub(crate) fn narrow_cells(board: &Board, mut search: impl FnMut(&Board) -> Outcome) -> (FewestCells, Outcome) {
    let own_cells = board.rules().cells();
    let mut fewest =
        FewestCells { at_least: board.cells_in_use(), at_most: None, stopped: None, assumes_cards_stay_home: false };
    // For each number of cells, the limit that stopped its search.
    let mut limits = [None; MAX_CELLS + 1];
    let mut verdict = None;
    let mut positions = 0;
    // The usual number is tried first, then the higher ones, and then the lower ones from the top down.
    while let Some(cells) = (USUAL_CELLS..=MAX_CELLS)
        .chain((0..USUAL_CELLS).rev())
        .find(|cells| fewest.open().contains(cells) && limits[*cells].is_none())
    {
        let tried = with_cells(&board.under(board.rules().without_autoplay()), cells);
        let outcome = search(&tried);
        positions += outcome.positions;
        match outcome.verdict {
            Verdict::Solved(solution) => {
                fewest.at_most = Some(cells);
                if cells <= own_cells && verdict.is_none() {
                    let followed = (!solution.takes_a_card_back()).then(|| follow(board, &plan_of(&tried, &solution)));
                    verdict = Some(match followed {
                        Some(Ok(Followed::Whole(solution))) => Verdict::Solved(solution),
                        Some(Ok(Followed::Spoiled(_))) | None => search(board).verdict,
                        Some(Err(limit)) => Verdict::Unknown(limit),
                    });
                }
            }
            lost @ Verdict::Unsolvable(_) => {
                fewest.at_least = cells + 1;
                fewest.assumes_cards_stay_home = lost.assumes_cards_stay_home();
                verdict = verdict.or((cells >= own_cells).then_some(lost));
            }
            Verdict::Unknown(Limit::Interrupted) => limits.fill(Some(Limit::Interrupted)),
            defect @ Verdict::Unknown(Limit::Defect) => {
                limits.fill(Some(Limit::Defect));
                verdict = Some(defect);
            }
            Verdict::Unknown(limit) => limits[cells] = Some(limit),
        }
    }
    fewest.stopped = fewest.open().find_map(|cells| limits[cells]);
    let verdict = verdict.or(limits[own_cells].map(Verdict::Unknown));
    (fewest, Outcome { verdict: verdict.expect("each number of cells is decided or stopped"), positions })
}

/// The same position with so many cells, which must be enough for the cards in them.
pub(crate) fn with_cells(board: &Board, cells: usize) -> Board {
    let mut packed = board.clone();
    let in_use = (0..).zip(board.cells()).filter_map(|(cell, card)| card.map(|_| cell));
    for (to, from) in (0..).zip(in_use) {
        packed.transfer(Move::run(Place::Cell(from), Place::Cell(to), 1));
    }
    packed.under(board.rules().with_cells(cells).expect("no more than the most cells are tried"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::SMALL_GAMES;
    use crate::{Deal, Options, Program, Rules};

    #[test]
    fn the_bounds_and_the_verdict_agree_with_brute_force() {
        let mut solver = Solver::new(Options::default());
        for (board, winnable) in SMALL_GAMES.iter() {
            let (fewest, outcome) = narrow_cells(board, |board| solver.solve(board));
            assert_eq!(fewest.exact().is_some_and(|cells| cells <= board.rules().cells()), *winnable, "{board:?}");
            assert_eq!(matches!(outcome.verdict, Verdict::Solved(_)), *winnable, "{board:?}");
            assert!(fewest.stopped.is_none() && !matches!(outcome.verdict, Verdict::Unknown(_)), "{board:?}");
        }
    }

    #[test]
    fn a_card_in_the_last_cell_counts_as_one_cell() {
        let mut solver = Solver::new(Options::default());
        let mut board = Deal::new(1).unwrap().board(Rules::FREECELL.with_cells(10).unwrap());
        board.play(Move::run(Place::Column(5), Place::Cell(9), 1)).unwrap();
        let mut board = board.under(board.rules().with_program(Program::Kpat));
        let (fewest, outcome) = narrow_cells(&board, |board| solver.solve(board));
        assert_eq!(fewest.exact(), Some(3));
        let Verdict::Solved(solution) = outcome.verdict else { panic!("{outcome:?}") };
        solution.moves().iter().for_each(|&next| board.play(next).unwrap());
        assert!(board.is_won());
    }

    #[test]
    fn a_stopped_search_is_walked_around_and_a_defect_is_not() {
        let mut solver = Solver::new(Options::default());
        let board = Deal::new(1).unwrap().board(Rules::FREECELL);
        for (limit, order, bounds) in [(Limit::Memory, &[2, 3, 1][..], (2, Some(3))), (Limit::Defect, &[2], (0, None))]
        {
            let mut tried = Vec::new();
            let (fewest, outcome) = narrow_cells(&board, |board| {
                tried.push(board.rules().cells());
                if tried.len() == 1 {
                    Outcome { verdict: Verdict::Unknown(limit), positions: 0 }
                } else {
                    solver.solve(board)
                }
            });
            assert_eq!((&tried[..], (fewest.at_least, fewest.at_most), fewest.stopped), (order, bounds, Some(limit)));
            assert_eq!(matches!(outcome.verdict, Verdict::Solved(_)), limit == Limit::Memory);
        }
    }
}
