//! How hard a position is.

use super::difficulty::Difficulty;
use super::explain::{Ace, aces};
use super::hint::Judged;
use super::{Coach, Winnable};
use crate::solver::narrow_cells;
use crate::{Board, FewestCells, Limit};

pub(crate) struct Rating {
    pub(crate) winnable: Winnable,
    pub(crate) aces: Vec<Ace>,
    pub(crate) fewest_cells: FewestCells,
    /// The length of a short solution.
    pub(crate) length: Option<usize>,
    /// The first moves that differ.
    pub(crate) first_moves: Vec<Judged>,
    /// `None` unless the position can be won.
    pub(crate) difficulty: Option<Difficulty>,
}

impl Rating {
    /// The cards on all four aces together.
    pub(crate) fn ace_depth(&self) -> usize {
        self.aces.iter().map(|ace| ace.covered_by).sum()
    }

    /// How many first moves have this outcome; `None` stands for unknown.
    pub(crate) fn first_moves_that(&self, win: Option<bool>) -> usize {
        self.first_moves.iter().filter(|judged| judged.wins.ok() == win).count()
    }

    /// The limit, if any, that left something open.
    pub(crate) fn stopped(&self) -> Option<Limit> {
        let of_moves = self.first_moves.iter().find_map(|judged| judged.wins.err());
        self.winnable.err().or(of_moves).or(self.fewest_cells.stopped)
    }
}

impl Coach {
    pub(crate) fn rate(&mut self, board: &Board) -> Rating {
        let length = self.short_solution(board).map(|found| found.map(|solution| solution.moves().len()));
        let winnable = length.map(|length| length.is_some());
        let mut first_turn = board.clone();
        first_turn.opening_autoplay();
        let mut first_moves = self.judge_moves(&first_turn, winnable);
        first_moves.retain(|judged| judged.is_distinct);
        let (fewest_cells, _) = narrow_cells(board, |board| self.solver.solve_part(board, &mut self.time_left));
        let difficulty = (winnable == Ok(true)).then(|| Difficulty::of(board));
        Rating { winnable, aces: aces(board), fewest_cells, length: length.ok().flatten(), first_moves, difficulty }
    }
}
