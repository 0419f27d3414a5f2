//! Looks for a calm solution: one that keeps few cards in the cells, and not for long, and is still short.
//!
//! A narrow beam finds a short solution, which bounds the length. A calm beam then looks for one that is easier on the
//! cells. The moves of each are put in the order in which a player would think of them, and the calmer is kept.

use super::options::{Aim, Request};
use super::outcome::Solution;
use super::reorder::reorder;
use super::shorten::{Shortening, puzzle_of};
use super::steer::follow_or_steer;
use super::straighten::straighten;
use crate::budget::{Budget, Limit};
use crate::engine::short::{Beam, Ending, Puzzle};
use crate::game::{Board, Move, Place};

/// One move more is as bad as a card that stays in a cell for so many moves more.
const MOVE_WEIGHT: usize = 3;
/// A calm solution has at most so many moves more than the short one.
const EXTRA_MOVES: usize = 15;
/// The two beams are so many times as narrow as that of a search for a short solution.
const SHORT_NARROWING: usize = 16;
const CALM_NARROWING: usize = 3;

pub(super) struct Calming {
    request: Request,
    best: Solution,
    search: Option<Running>,
}

enum Running {
    Short(Box<Shortening>),
    Calm(Box<(Puzzle, Beam<'static>)>),
}

impl Calming {
    pub(super) fn new(board: &Board, first: Solution, request: Request) -> Calming {
        // With no cells, the short solution is the calm one, and gets all the effort.
        let beam_width = request.beam_width.div_ceil(if board.rules().cells() > 0 { SHORT_NARROWING } else { 1 });
        let short = Shortening::new(board, first, Request { aim: Aim::Short, beam_width, ..request.without_pursuit() });
        Calming { request, best: short.best().clone(), search: Some(Running::Short(Box::new(short))) }
    }

    pub(super) fn best(&self) -> &Solution {
        &self.best
    }

    pub(super) fn is_finished(&self) -> bool {
        self.search.is_none()
    }

    /// Works for one turn. It cannot go on after an error.
    pub(super) fn advance(&mut self, board: &Board, budget: &mut Budget) -> Result<(), Limit> {
        match &mut self.search {
            Some(Running::Short(search)) => {
                search.advance(board, budget)?;
                if search.is_finished() {
                    let short = search.best().clone();
                    self.search =
                        (board.rules().cells() > 0).then(|| self.calm_search(board, short.moves.len() + EXTRA_MOVES));
                    self.offer(board, short);
                }
            }
            Some(Running::Calm(search)) => {
                let (puzzle, beam) = &mut **search;
                let positions_before = beam.positions();
                let ending = beam.advance(puzzle, budget.pool());
                budget.progress.positions += beam.positions() - positions_before;
                let Some(ending) = ending? else { return Ok(()) };
                if let Ending::Won(plan) = ending
                    && let Some(found) = follow_or_steer(board, &plan, budget)?
                {
                    self.offer(board, found);
                }
                self.search = None;
            }
            None => {}
        }
        Ok(())
    }

    fn calm_search(&self, board: &Board, most_moves: usize) -> Running {
        let puzzle = puzzle_of(board, self.request);
        let width = self.request.beam_width.div_ceil(CALM_NARROWING);
        let beam = Beam::new(&puzzle, width, most_moves - puzzle.cards_left()).calm();
        Running::Calm(Box::new((puzzle, beam)))
    }

    fn offer(&mut self, board: &Board, found: Solution) {
        // The new order can show that a card's stop on its way was needless.
        let found = straighten(board, reorder(board, found));
        if unrest(board, &found.moves) <= unrest(board, &self.best.moves) {
            self.best.moves = found.moves;
        }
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
