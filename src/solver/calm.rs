//! Looks for a calm solution: one that keeps few cards in the cells, and not for long, and is still short.
//!
//! It solves the same position with fewer cells than the game has, plays the result in the real game, and puts its
//! moves in the order in which a player would think of them.

use super::cells::{USUAL_CELLS, with_cells};
use super::decide::{Decided, Decision};
use super::options::{Aim, Evidence, Request};
use super::outcome::Solution;
use super::reorder::reorder;
use super::replay::{plan_of, replay};
use super::shorten::{Shortening, lower_bound};
use super::straighten::straighten;
use crate::budget::{Budget, Limit};
use crate::engine::quick::Quick;
use crate::game::{Board, Move, Place};

/// A win with few cells that takes more positions to find is not one that a player would see.
const POSITIONS_TO_DECIDE: u64 = 60_000;
/// One move more is as bad as a card that stays in a cell for so many moves more.
const MOVE_WEIGHT: usize = 3;
/// The fewest cells that win can make a solution much longer, so one cell more gets its chance too.
/// The searches share the effort of one for a short solution.
const WINS_TO_COMPARE: usize = 2;

pub(super) struct Calming {
    request: Request,
    best: Solution,
    /// The position with the number of cells that is being tried.
    cramped: Board,
    attempt: Attempt,
    wins: usize,
}

enum Attempt {
    Deciding { decision: Decision, positions: u64 },
    Shortening(Box<Shortening>),
    Finished,
}

impl Calming {
    pub(super) fn new(board: &Board, first: Solution, request: Request) -> Calming {
        let beam_width = request.beam_width / WINS_TO_COMPARE;
        let request = Request { aim: Aim::Short, evidence: Evidence::Verdict, beam_width, ..request.without_pursuit() };
        let assumes_cards_stay_home = board.rules().can_gain_by_taking_back();
        let best =
            Solution { lower_bound: Some(lower_bound(board)), assumes_cards_stay_home, ..straighten(board, first) };
        let mut calming = Calming { request, best, cramped: board.clone(), attempt: Attempt::Finished, wins: 0 };
        calming.try_cells(board, USUAL_CELLS.clamp(board.cells_in_use(), board.rules().cells()));
        calming
    }

    pub(super) fn best(&self) -> &Solution {
        &self.best
    }

    pub(super) fn is_finished(&self) -> bool {
        matches!(self.attempt, Attempt::Finished)
    }

    /// Works for one turn. It cannot go on after an error.
    pub(super) fn advance(&mut self, board: &Board, quick: &mut Quick, budget: &mut Budget) -> Result<(), Limit> {
        let one_more_cell = self.cramped.rules().cells() + 1;
        match &mut self.attempt {
            Attempt::Deciding { decision, positions } => {
                let positions_before = budget.positions();
                let decided = decision.advance(&self.cramped, quick, budget);
                *positions += budget.positions() - positions_before;
                match decided {
                    Ok(Some(Decided::Won(first))) => self.shorten(first),
                    Ok(None) if *positions < POSITIONS_TO_DECIDE => {}
                    Ok(None | Some(Decided::Lost(..))) | Err(Limit::Autoplay) => self.try_cells(board, one_more_cell),
                    Err(limit) => return Err(limit),
                }
            }
            Attempt::Shortening(search) => {
                search.advance(&self.cramped, budget)?;
                if search.is_finished() {
                    let found = reorder(board, replay(board, &plan_of(&self.cramped, search.best()))?);
                    // The new order can show that a card's stop on its way was needless.
                    let found = straighten(board, found);
                    if unrest(board, &found.moves) <= unrest(board, &self.best.moves) {
                        self.best.moves = found.moves;
                    }
                    self.wins += 1;
                    self.try_cells(board, one_more_cell);
                }
            }
            Attempt::Finished => {}
        }
        Ok(())
    }

    fn try_cells(&mut self, board: &Board, cells: usize) {
        if self.wins == WINS_TO_COMPARE || cells > board.rules().cells() {
            self.attempt = Attempt::Finished;
        } else if cells == board.rules().cells() {
            self.cramped = board.clone();
            self.shorten(self.best.clone());
        } else {
            self.cramped = with_cells(board, cells);
            let decision = Decision::new(self.cramped.rules(), self.request);
            self.attempt = Attempt::Deciding { decision, positions: 0 };
        }
    }

    fn shorten(&mut self, first: Solution) {
        self.attempt = Attempt::Shortening(Box::new(Shortening::new(&self.cramped, first, self.request)));
    }
}

/// What a calm solution has little of: moves, and cards in the cells after each of them.
pub(crate) fn unrest(start: &Board, moves: &[Move]) -> usize {
    let is_cell = |place| usize::from(matches!(place, Place::Cell(_)));
    let parked = moves.iter().scan(start.cells_in_use(), |parked, next| {
        *parked = *parked + is_cell(next.to) - is_cell(next.from);
        Some(*parked)
    });
    MOVE_WEIGHT * moves.len() + parked.sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{SMALL_GAMES, solution_of};
    use crate::{Deal, Options, Playthrough, Rules, Solver, VerdictKind};

    fn solver(aim: Aim) -> Solver {
        Solver::new(Options { aim, ..Options::default() })
    }

    #[test]
    fn a_calm_solution_wins_whenever_any_does() {
        let mut calm = solver(Aim::Calm);
        for (board, winnable) in SMALL_GAMES.iter().take(2000) {
            assert_eq!(calm.solve(board).verdict.kind() == VerdictKind::Solved, *winnable, "{board:?}");
            assert!(
                !winnable || Playthrough::of_moves(board, solution_of(&mut calm, board).moves()).is_won(),
                "{board:?}"
            );
        }
    }

    #[test]
    fn calm_solutions_are_a_little_longer_and_far_easier_on_the_cells() {
        let totals = |aim| {
            let boards = (1..=10).map(|number| Deal::new(number).unwrap().board(Rules::FREECELL));
            boards.fold((0, 0), |(moves, parked), board| {
                let found = solution_of(&mut solver(aim), &board).moves;
                (moves + found.len(), parked + unrest(&board, &found) - MOVE_WEIGHT * found.len())
            })
        };
        let (short_moves, short_parked) = totals(Aim::Short);
        let (calm_moves, calm_parked) = totals(Aim::Calm);
        assert!(calm_moves < short_moves + 100 && 5 * calm_parked < 3 * short_parked, "{calm_moves} {calm_parked}");
    }
}
