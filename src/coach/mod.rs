//! Coaching: the facts behind moves, hints, reviews and ratings. `docs/coaching.md` has the methods.

pub(crate) mod difficulty;
pub(crate) mod explain;
pub(crate) mod facts;
pub(crate) mod hint;
mod phases;
pub(crate) mod rate;
pub(crate) mod review;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::{Aim, Board, Interrupt, Limit, Move, Options, Solution, Solver, Verdict};

/// Whether a position can be won, or the limit that leaves this open.
pub(crate) type Winnable = Result<bool, Limit>;

/// Answers a question that takes several searches. They share one time limit.
pub(crate) struct Coach {
    solver: Solver,
    time_left: Option<Duration>,
    interrupt: Interrupt,
}

impl Coach {
    pub(crate) fn new(options: Options) -> Coach {
        Coach {
            time_left: options.time_limit,
            interrupt: options.interrupt.clone(),
            solver: Solver::new(Options { aim: Aim::Short, ..options }),
        }
    }

    fn is_winnable(&mut self, board: &Board) -> Winnable {
        self.any_solution(board).map(|solution| solution.is_some())
    }

    fn any_solution(&mut self, board: &Board) -> Result<Option<Solution>, Limit> {
        solution_of(self.solver.solve_part(board, &mut self.time_left).verdict)
    }

    fn short_solution(&mut self, board: &Board) -> Result<Option<Solution>, Limit> {
        let Some(first) = self.any_solution(board)? else { return Ok(None) };
        let started = Instant::now();
        let outcome = self.solver.shorten(board, first, self.time_left);
        self.time_left = self.time_left.map(|left| left.saturating_sub(started.elapsed()));
        solution_of(outcome.verdict)
    }
}

fn solution_of(verdict: Verdict) -> Result<Option<Solution>, Limit> {
    match verdict {
        Verdict::Solved(solution) => Ok(Some(solution)),
        Verdict::Unsolvable(_) => Ok(None),
        Verdict::Unknown(limit) => Err(limit),
    }
}

/// Where a legal move leads, with what the program then plays by itself.
fn after(board: &Board, chosen: Move) -> Board {
    let mut next = board.clone();
    next.transfer(chosen);
    next.autoplay();
    next
}

/// The legal moves that do more than change the order of cells or columns, and of two that differ only so, the first.
fn distinct_moves(board: &Board) -> Vec<Move> {
    let mut seen = HashSet::from([board.identity()]);
    let is_new = |&chosen: &Move| {
        let mut next = board.clone();
        next.transfer(chosen);
        seen.insert(next.identity())
    };
    board.legal_moves().into_iter().filter(is_new).collect()
}
