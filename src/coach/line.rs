//! A line of play, with what is true of each of its steps and phases.

use super::facts::Facts;
use super::phases::{self, Phase};
use super::remarks::{self, Remark};
use super::review::Conclusion;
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
    pub(crate) phases: Vec<Phase>,
    /// What a teacher would point out, each with the index of its step.
    pub(crate) remarks: Vec<(usize, Remark)>,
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
        let mut line = Line { author, steps: facts, boards, phases: Vec::new(), remarks: Vec::new() };
        line.phases = phases::cut(&line);
        line.remarks = remarks::of(&line);
        line
    }

    /// A player's line, with a remark on the move that lost it.
    pub(crate) fn with_blame(mut self, conclusion: &Conclusion) -> Line {
        self.remarks.extend(conclusion.loss().map(|loss| (loss.index, Remark::Loss(Box::new(loss.clone())))));
        self
    }

    /// A solver's line from the step at `index` on.
    pub(super) fn rest_from(&self, index: usize) -> Line {
        let steps: Vec<Step> = self.steps[index..].iter().map(|facts| facts.step.clone()).collect();
        Line::new(&self.boards[index], &steps)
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

    pub(crate) fn remarks_on(&self, index: usize) -> impl Iterator<Item = &Remark> {
        self.remarks.iter().filter(move |(step, _)| *step == index).map(|(_, remark)| remark)
    }
}
