//! Makes a solution shorter, and proves how short one can be.
//!
//! A beam search lowers the length of the best solution. For a shortest one, sweeps then raise the lower bound until it
//! meets that length. Each detour more that a sweep allows makes it several times larger. So another beam runs before
//! each large sweep, from the seeds of the last, in the hope that it shortens the best solution and spares the largest.
//!
//! Where room is short, a beam can fill with positions that look good and are lost, and then miss by dozens of moves. So
//! outside FreeCell a *pursuit* follows the beams for a short solution: it goes on in the same way, but only until the
//! bound is within a few moves. That takes little if the beam was right, and finds the better solution if it was not.

use super::options::{Aim, Request};
use super::outcome::Solution;
use super::schedule::{Extent, Schedule};
use super::steer::follow_or_steer;
use super::straighten::{cost, straighten};
use crate::budget::{Budget, Limit};
use crate::engine::plan::Shift;
use crate::engine::short::{Beam, Ending, Puzzle, Seeds, Sweep};
use crate::engine::strategy::{Strategy, Technique};
use crate::game::Board;

/// The scout is this many times as narrow as the main beam.
const SCOUT_NARROWING: usize = 8;

/// How the search goes on after its first beams. The figures were found by trial.
#[derive(Clone, Copy)]
struct Effort {
    /// It ends when the best solution is proved to be at most so many moves above the shortest, or after so many positions.
    tolerance: usize,
    most_positions: u64,
    /// The bytes that its sweeps are shaped for, if not the whole memory limit.
    memory: Option<u64>,
    /// The beam before a sweep has one position of width for so many that the sweep is expected to take. The second figure
    /// is for the last sweep, which any win of the beam makes smaller.
    positions_per_width: [u64; 2],
    /// A narrower beam finds nothing that those before it have missed, and a wider one would keep a limit waiting.
    narrowest_beam: u64,
    widest_beam: u64,
}

impl Effort {
    const PROOF: Effort = Effort {
        tolerance: 0,
        most_positions: u64::MAX,
        memory: None,
        positions_per_width: [2500, 500],
        narrowest_beam: 100,
        widest_beam: 60_000,
    };
    /// Nothing in it depends on the machine, so neither do the moves of a short solution.
    const PURSUIT: Effort = Effort {
        tolerance: 6,
        most_positions: 2_000_000,
        memory: Some(128 << 20),
        positions_per_width: [100, 100],
        narrowest_beam: 450,
        widest_beam: 8000,
    };
    const NONE: Effort = Effort { tolerance: usize::MAX, ..Effort::PROOF };
}

pub(super) struct Shortening {
    beam_width: usize,
    effort: Effort,
    puzzle: Puzzle,
    best: Solution,
    /// The search that is running. Between two searches there is none.
    search: Option<Running>,
    schedule: Schedule,
    /// Those of the last sweep, until the next search starts.
    seeds: Option<Seeds>,
    /// Those of all its searches.
    positions: u64,
    is_finished: bool,
}

enum Running {
    Beam(Beam<'static>, Occasion),
    Sweep { sweep: Sweep, detours: usize },
}

/// Why a beam runs, which decides what follows it.
enum Occasion {
    /// A narrow beam goes first. The length that it finds lets the bound rule out much of the next one.
    Scout,
    /// The beam of the width that was asked for.
    Main,
    BeforeSweep,
}

/// The board for the beams and the sweeps, with the techniques that suit its rules and the request.
pub(super) fn puzzle_of(board: &Board, request: Request) -> Puzzle {
    Puzzle::new(board).with(Strategy::new(board.rules(), request.techniques).techniques)
}

impl Shortening {
    pub(super) fn new(board: &Board, first: Solution, request: Request) -> Shortening {
        let puzzle = puzzle_of(board, request);
        let lower_bound = Some(puzzle.cards_left() + puzzle.least_detours());
        let assumes_cards_stay_home = board.rules().can_gain_by_taking_back();
        let best = Solution { lower_bound, assumes_cards_stay_home, ..straighten(board, first) };
        let is_finished = best.is_shortest();
        let schedule = Schedule::new(puzzle.least_detours());
        let effort = match request.aim {
            Aim::Shortest => Effort::PROOF,
            _ if puzzle.uses(Technique::Pursuit) => Effort::PURSUIT,
            _ => Effort::NONE,
        };
        let beam_width = request.beam_width;
        let mut search = Shortening {
            beam_width,
            effort,
            puzzle,
            best,
            search: None,
            schedule,
            seeds: None,
            positions: 0,
            is_finished,
        };
        if search.puzzle.uses(Technique::Scout) {
            search.start_beam(beam_width.div_ceil(SCOUT_NARROWING), Occasion::Scout);
        } else {
            search.start_beam(beam_width, Occasion::Main);
        }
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
        let positions_before = budget.positions();
        let turn = match self.search.take() {
            Some(Running::Beam(beam, occasion)) => self.beam_turn(board, beam, occasion, budget),
            Some(Running::Sweep { sweep, detours }) => self.sweep_turn(board, sweep, detours, budget),
            None => {
                self.start_towards_proof(budget);
                Ok(())
            }
        };
        self.check_bound()?;
        self.positions += budget.positions() - positions_before;
        self.is_finished |= self.best.is_shortest() || self.has_done_enough();
        turn
    }

    fn has_done_enough(&self) -> bool {
        let is_spent = self.positions > self.effort.most_positions;
        match self.search {
            None => is_spent || self.best.moves.len() - self.best.lower_bound.unwrap_or(0) <= self.effort.tolerance,
            Some(Running::Sweep { .. }) => is_spent,
            Some(Running::Beam(..)) => false,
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
        let beam =
            Beam::new(&self.puzzle, width, self.most_detours()).with_seeds(self.seeds.take().unwrap_or_default());
        self.search = Some(Running::Beam(beam, occasion));
    }

    /// Starts the next sweep, or the beam that is due before it.
    fn start_towards_proof(&mut self, budget: &Budget) {
        let least_detours = self.best.lower_bound.unwrap_or(0).saturating_sub(self.puzzle.cards_left());
        let Effort { tolerance, most_positions, memory, positions_per_width, narrowest_beam, widest_beam } =
            self.effort;
        let memory = memory.unwrap_or(budget.pool().size());
        let most_detours = self.most_detours() - tolerance;
        let Extent { detours, positions } = self.schedule.next(least_detours, most_detours);
        let width = positions / positions_per_width[usize::from(detours == most_detours)];
        let width = width.min(widest_beam).min(Beam::widest_within(memory));
        if width >= narrowest_beam && self.seeds.is_some() && self.puzzle.uses(Technique::BeamBetweenSweeps) {
            self.start_beam(width as usize, Occasion::BeforeSweep);
        } else {
            Technique::Pursuit.count(tolerance > 0);
            self.seeds = None;
            let sweep = Sweep::new(&mut self.puzzle, detours, positions, memory);
            self.search = Some(Running::Sweep { sweep, detours });
            // A sweep that is broken off proves nothing.
            self.is_finished = positions / 2 > most_positions;
        }
    }

    fn beam_turn(
        &mut self,
        board: &Board,
        mut beam: Beam<'static>,
        occasion: Occasion,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let positions_before = beam.positions();
        let ending = beam.advance(&self.puzzle, budget.pool());
        budget.progress.positions += beam.positions() - positions_before;
        let Some(ending) = ending? else {
            self.search = Some(Running::Beam(beam, occasion));
            return Ok(());
        };
        if let Ending::Won(plan) = &ending {
            self.offer(board, plan, budget)?;
            Technique::Scout.count(matches!(occasion, Occasion::Scout));
            Technique::BeamBetweenSweeps.count(matches!(occasion, Occasion::BeforeSweep));
        }
        self.raise_bound(beam.least_detours());
        if matches!(occasion, Occasion::Scout) && !self.best.is_shortest() {
            self.start_beam(self.beam_width, Occasion::Main);
        }
        Ok(())
    }

    fn sweep_turn(
        &mut self,
        board: &Board,
        mut sweep: Sweep,
        detours: usize,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let positions_before = sweep.positions();
        let ending = sweep.advance(&self.puzzle, budget.pool());
        budget.progress.positions += sweep.positions() - positions_before;
        self.raise_bound(sweep.least_detours());
        match ending? {
            None => self.search = Some(Running::Sweep { sweep, detours }),
            Some(Ending::RanDry) => {
                self.schedule.record(Extent { detours, positions: sweep.positions() });
                self.seeds = Some(sweep.into_seeds());
            }
            Some(Ending::Won(plan)) => {
                self.offer(board, &plan, budget)?;
                // Unless autoplay has spoiled the plan, only a defect could leave a gap now, and going on would hide it.
                match (self.best.is_shortest(), board.rules().has_risky_autoplay()) {
                    (false, false) => return Err(Limit::Defect),
                    (false, true) if self.effort.tolerance == 0 => return Err(Limit::Autoplay),
                    _ => self.is_finished = true,
                }
            }
        }
        Ok(())
    }

    fn raise_bound(&mut self, least_detours: usize) {
        self.best.lower_bound = self.best.lower_bound.max(Some(self.puzzle.cards_left() + least_detours));
    }

    /// Replays a plan, and keeps it if it is the shortest so far.
    fn offer(&mut self, board: &Board, plan: &[Shift], budget: &mut Budget) -> Result<(), Limit> {
        let Some(found) = follow_or_steer(board, plan, budget)? else { return Ok(()) };
        let found = straighten(board, found);
        if cost(&found.moves) < cost(&self.best.moves) {
            self.best.moves = found.moves;
        }
        Ok(())
    }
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
