//! Makes a solution shorter, and proves how short one can be.
//!
//! A beam search lowers the length of the best solution. For a shortest one, A* then raises the lower bound until
//! it meets that length. A* stores only the positions that might beat the best solution, so now and then it pauses
//! for a wider beam: each move that the beam saves makes the proof several times smaller.

use super::options::{Aim, Request};
use super::outcome::Solution;
use super::replay::{plan_of, position_after, replay};
use super::straighten::straighten;
use crate::budget::{Budget, Limit};
use crate::engine::plan::Shift;
use crate::engine::short::{Ending, Order, Puzzle, Sweep};
use crate::game::Board;

/// Where a beam finds nothing from the start, the known solution is cut into so many parts, and a beam starts
/// from the end of each but the last.
const PARTS: usize = 4;
/// A* pauses for a beam once it has looked at this many times as many positions as the beam is wide.
const POSITIONS_PER_WIDTH: u64 = 256;
/// Each such beam is this many times as wide as the one before it.
const WIDENING: usize = 4;

pub(super) struct Shortening {
    request: Request,
    puzzle: Puzzle,
    best: Solution,
    /// The beam that is running, if any. A* waits for it.
    beam: Option<(Sweep, Occasion)>,
    a_star: Option<Sweep>,
    /// The width of the next beam that A* pauses for.
    next_width: usize,
    is_finished: bool,
}

/// Why a beam runs, which decides what follows it.
enum Occasion {
    /// The beam of the width that was asked for.
    First,
    /// With little room a beam can miss the narrow way through the opening, and still find a better ending.
    Ending { part: usize, opening: Vec<Shift>, rest: Box<Puzzle> },
    /// A* has run for long enough that a wider beam is worth its time.
    PauseOfAStar,
    /// Memory that is too small for a proof still holds a wide beam, and the proof may fit after it.
    OutOfMemory,
}

impl Shortening {
    pub(super) fn new(board: &Board, first: Solution, request: Request) -> Shortening {
        let puzzle = Puzzle::new(board);
        let lower_bound = Some(puzzle.cards_left() + puzzle.least_detours());
        let best = Solution { lower_bound, ..straighten(board, first) };
        let next_width = request.beam_width.saturating_mul(2);
        let is_finished = best.is_shortest();
        let mut search = Shortening { request, puzzle, best, beam: None, a_star: None, next_width, is_finished };
        search.start_beam(request.beam_width, Occasion::First);
        search
    }

    pub(super) fn best(&self) -> &Solution {
        &self.best
    }

    pub(super) fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Works for one turn. It cannot go on after an error.
    pub(super) fn advance(&mut self, board: &Board, budget: &mut Budget) -> Result<(), Limit> {
        self.check_bound()?;
        if self.is_finished {
            return Ok(());
        }
        let turn = match self.beam.take() {
            Some((beam, occasion)) => self.beam_turn(board, beam, occasion, budget),
            None => self.a_star_turn(board, budget),
        };
        self.check_bound()?;
        self.is_finished |= self.best.is_shortest();
        match turn {
            Err(Limit::Memory) if self.a_star.take().is_some() => {
                self.start_beam(self.next_width / 2, Occasion::OutOfMemory);
                Ok(())
            }
            turn => turn,
        }
    }

    /// The referee has replayed the best solution, so a bound above its length is wrong.
    fn check_bound(&self) -> Result<(), Limit> {
        if self.best.lower_bound > Some(self.best.moves.len()) { Err(Limit::Defect) } else { Ok(()) }
    }

    /// The most detours that a better solution can have.
    fn most_detours(&self) -> usize {
        self.best.moves.len().saturating_sub(self.puzzle.cards_left() + 1)
    }

    fn start_beam(&mut self, width: usize, occasion: Occasion) {
        self.beam = Some((Sweep::new(&self.puzzle, Order::Beam(width), self.most_detours()), occasion));
    }

    fn beam_turn(
        &mut self,
        board: &Board,
        mut beam: Sweep,
        occasion: Occasion,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let (opening, puzzle) = match &occasion {
            Occasion::Ending { opening, rest, .. } => (opening.as_slice(), &**rest),
            _ => (&[][..], &self.puzzle),
        };
        let Some(ending) = sweep_turn(&mut beam, puzzle, budget)? else {
            self.beam = Some((beam, occasion));
            return Ok(());
        };
        let length_before = self.best.moves.len();
        if let Ending::Won(plan) = &ending {
            self.offer(board, &[opening, plan].concat())?;
        }
        if !matches!(occasion, Occasion::Ending { .. }) {
            self.raise_bound(beam.least_detours());
        }
        match (occasion, ending) {
            _ if self.best.is_shortest() => {}
            (Occasion::First, Ending::RanDry) => self.start_ending(board, 1)?,
            (Occasion::Ending { part, .. }, Ending::RanDry) => self.start_ending(board, part + 1)?,
            (Occasion::PauseOfAStar, _) => self.next_width = self.next_width.saturating_mul(WIDENING),
            (Occasion::OutOfMemory, _) if self.best.moves.len() == length_before => return Err(Limit::Memory),
            _ => {}
        }
        self.is_finished = self.beam.is_none() && self.request.aim != Aim::Shortest;
        Ok(())
    }

    /// Starts a beam after so many parts of the best solution, unless there is nothing to gain there.
    fn start_ending(&mut self, board: &Board, part: usize) -> Result<(), Limit> {
        if part == PARTS {
            return Ok(());
        }
        let mut opening = plan_of(board, &self.best);
        let ending = opening.split_off(opening.len() * part / PARTS);
        let rest = Box::new(Puzzle::new(&position_after(board, &opening)?.under(board.rules())));
        if let Some(most_detours) = ending.len().checked_sub(rest.cards_left() + 1) {
            let beam = Sweep::new(&rest, Order::Beam(self.request.beam_width / 2), most_detours);
            self.beam = Some((beam, Occasion::Ending { part, opening, rest }));
        }
        Ok(())
    }

    fn a_star_turn(&mut self, board: &Board, budget: &mut Budget) -> Result<(), Limit> {
        let most_detours = self.most_detours();
        let a_star = self.a_star.get_or_insert_with(|| Sweep::new(&self.puzzle, Order::AStar, most_detours));
        a_star.most_detours = most_detours;
        let ending = sweep_turn(a_star, &self.puzzle, budget)?;
        let is_beam_due = a_star.positions > (self.next_width as u64).saturating_mul(POSITIONS_PER_WIDTH);
        let least_detours = a_star.least_detours();
        self.raise_bound(least_detours);
        if let Some(Ending::Won(plan)) = ending {
            self.offer(board, &plan)?;
            // Only a defect could leave a gap now, and going on would hide it.
            return if self.best.is_shortest() { Ok(()) } else { Err(Limit::Defect) };
        }
        if is_beam_due && !self.best.is_shortest() {
            self.start_beam(self.next_width, Occasion::PauseOfAStar);
        }
        Ok(())
    }

    fn raise_bound(&mut self, least_detours: usize) {
        self.best.lower_bound = self.best.lower_bound.max(Some(self.puzzle.cards_left() + least_detours));
    }

    /// Replays a plan, and keeps it if it is the shortest so far.
    fn offer(&mut self, board: &Board, plan: &[Shift]) -> Result<(), Limit> {
        let found = straighten(board, replay(board, plan)?);
        if found.moves.len() < self.best.moves.len() {
            self.best.moves = found.moves;
        }
        Ok(())
    }
}

fn sweep_turn(sweep: &mut Sweep, puzzle: &Puzzle, budget: &mut Budget) -> Result<Option<Ending>, Limit> {
    let positions_before = sweep.positions;
    let ending = sweep.advance(puzzle, budget.pool());
    budget.progress.positions += sweep.positions - positions_before;
    ending
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::solution_of;
    use crate::{Deal, Rules, Solver};

    #[test]
    fn a_bound_above_a_replayed_length_is_a_defect() {
        let board = Deal::new(2).unwrap().board(Rules::FREECELL);
        let first = solution_of(&mut Solver::default(), &board);
        let mut search = Shortening::new(&board, first, Request { aim: Aim::Shortest, ..Request::VERDICT });
        // The search itself is sound, so it is handed a false bound: the beam finds 73 or 74 moves.
        search.best.lower_bound = Some(search.best.moves.len() - 1);
        let mut turns = std::iter::repeat_with(|| search.advance(&board, &mut Budget::default()));
        assert_eq!(turns.by_ref().take(100_000).find_map(Result::err), Some(Limit::Defect));
    }
}
