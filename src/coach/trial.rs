//! What another move would cost than the one that a win starts with.

use super::line::Line;
use super::mistake::{Blunder, Mistake};
use super::{Coach, Winnable, after};
use crate::budget::Limit;
use crate::game::{Board, Playthrough, Step};
use crate::solver::with_cells;

/// Two searches of like positions can differ by a move or two for no reason.
const NOTABLE_MOVES: usize = 3;

/// A move that has been tried.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// The position in which it was tried.
    pub(crate) board: Board,
    step: Step,
    pub(crate) cost: Cost,
}

#[derive(Clone, Debug)]
pub(crate) enum Cost {
    /// It wins, and no search has found it worse.
    Nothing,
    /// The best win that was found after it is so many moves longer.
    Moves(usize),
    /// It wins, but it is proved that it does not with the cells that the other win needs, which are so many.
    Cells(usize, Mistake),
    Game(Box<Blunder>),
    /// The game is lost with it or without it.
    AlreadyLost,
    Unknown(Limit),
}

impl Trial {
    /// `step` is legal on `board`.
    pub(super) fn new(board: &Board, step: &Step, cost: Cost) -> Trial {
        Trial { board: board.clone(), step: step.clone(), cost }
    }

    pub(crate) fn step(&self) -> &Step {
        &self.step
    }

    pub(crate) fn wins(&self) -> Winnable {
        match self.cost {
            Cost::Nothing | Cost::Moves(_) | Cost::Cells(..) => Ok(true),
            Cost::Game(_) | Cost::AlreadyLost => Ok(false),
            Cost::Unknown(limit) => Err(limit),
        }
    }
}

impl Coach<'_, '_> {
    /// The gravest thing that `step` costs in place of the first move of `win`.
    pub(super) fn cost(&mut self, step: &Step, win: &Line) -> Cost {
        let next = after(win.start(), step.into());
        if next.key() == after(win.start(), win.first_step().into()).key() {
            return Cost::Nothing;
        }
        match self.is_winnable(&next) {
            Err(limit) => Cost::Unknown(limit),
            Ok(false) => Cost::Game(Box::new(self.blunder(step, win))),
            Ok(true) => {
                let cells = win.most_cells_from(0);
                if self.needs_more_cells(&next, cells) {
                    Cost::Cells(cells, Mistake::at_first_sight(step, win.start(), &win.steps))
                } else {
                    self.extra_moves(win.start(), step, win.steps.len()).map_or(Cost::Nothing, Cost::Moves)
                }
            }
        }
    }

    /// Whether a glance proves that so many cells are too few.
    pub(super) fn needs_more_cells(&mut self, board: &Board, cells: usize) -> bool {
        board.cells_in_use() > cells || self.glance(&with_cells(board, cells)) == Ok(false)
    }

    /// How much longer a win from `start` is if it begins with `step`, than one of `length` moves.
    fn extra_moves(&mut self, start: &Board, step: &Step, length: usize) -> Option<usize> {
        let opening = Playthrough::of_moves(start, &[step.into()]);
        let rest = self.good_solution(&opening.board).ok()??;
        (opening.steps.len() + rest.moves().len()).checked_sub(length).filter(|&extra| extra >= NOTABLE_MOVES)
    }
}
