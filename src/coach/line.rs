//! A line of play, with what is true of each of its steps.

use super::facts::Facts;
use crate::game::{Board, Playthrough, Step};
use crate::solver::Verdict;

/// Whose moves they are. A player's may be mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    Solver,
    Player,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) author: Author,
    pub(crate) steps: Vec<Facts>,
    /// The position before each step, and the last one.
    pub(crate) boards: Vec<Board>,
}

impl Line {
    /// Explains steps that the solver has found, and the referee has played from `start`.
    pub(crate) fn new(start: &Board, steps: &[Step]) -> Line {
        let numbers = steps.iter().scan(0, |number, step| {
            *number += usize::from(!step.automatic);
            Some(*number)
        });
        Line::numbered(Author::Solver, start, steps, numbers)
    }

    /// Explains the verdict's solution, or no steps if it has none.
    pub(crate) fn of_verdict(start: &Board, verdict: &Verdict) -> Line {
        let steps = if let Verdict::Solved(solution) = verdict { solution.steps(start) } else { Vec::new() };
        Line::new(start, &steps)
    }

    /// Explains a player's moves, under the numbers that they were written with.
    pub(crate) fn of_game(game: &Playthrough) -> Line {
        Line::numbered(Author::Player, &game.start.board, &game.steps, game.numbers.iter().copied())
    }

    fn numbered(author: Author, start: &Board, steps: &[Step], numbers: impl Iterator<Item = usize>) -> Line {
        let mut boards = vec![start.clone()];
        let mut facts = Vec::new();
        for ((index, step), number) in steps.iter().enumerate().zip(numbers) {
            let mut next = boards[index].clone();
            next.transfer(step.into());
            facts.push(Facts::new(steps, index, number, &boards[index], &next));
            boards.push(next);
        }
        Line { author, steps: facts, boards }
    }

    pub(crate) fn start(&self) -> &Board {
        &self.boards[0]
    }

    pub(crate) fn end(&self) -> &Board {
        &self.boards[self.steps.len()]
    }

    /// The step that a hint or a better move names. Such a line is never empty.
    pub(crate) fn first_step(&self) -> &Step {
        &self.steps[0].step
    }

    /// The most cells that are in use at once, from the position before a step on.
    pub(crate) fn most_cells_from(&self, index: usize) -> usize {
        self.boards[index..].iter().map(Board::cells_in_use).max().unwrap_or(0)
    }
}
