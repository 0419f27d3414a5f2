//! Makes a solution shorter, and proves how short one can be.

use super::options::Aim;
use super::outcome::{Limit, Solution};
use super::replay::{plan_of, position_after, replay};
use super::straighten::straighten;
use super::watch::Watch;
use crate::board::Board;
use crate::engine::memory::MemoryPool;
use crate::engine::short::{Ending, Game, Order, Sweep};

/// Where a beam finds nothing from the start, it is tried from so many places along the known solution.
const LATER_STARTS: usize = 4;
/// Beside a proof, a beam gets one of width for so many of the proof's positions.
const POSITIONS_PER_WIDTH: u64 = 256;

/// The best solution that `aim` and the limits allow, given one to start from.
pub(super) fn shorten(board: &Board, first: Solution, aim: Aim, pool: &MemoryPool, watch: &mut Watch) -> Solution {
    match aim {
        Aim::Verdict => first,
        Aim::Quick => straighten(board, first),
        Aim::Short | Aim::Shortest => {
            let game = Game::new(board);
            let lower_bound = Some(game.cards_left() + game.least_detours());
            let best = Solution { lower_bound, ..straighten(board, first) };
            let mut search = Shortening { board, game: &game, pool, watch, best };
            let ended =
                search.find_short().and_then(|()| if aim == Aim::Shortest { search.find_shortest() } else { Ok(()) });
            Solution { stopped: ended.err(), ..search.best }
        }
    }
}

struct Shortening<'a, 'w> {
    board: &'a Board,
    game: &'a Game,
    pool: &'a MemoryPool,
    watch: &'a mut Watch<'w>,
    best: Solution,
}

impl Shortening<'_, '_> {
    fn find_short(&mut self) -> Result<(), Limit> {
        let width = self.watch.options.beam_width;
        if self.best.is_shortest() || self.improve(width)? {
            return Ok(());
        }
        // With little room a beam can miss the narrow way through the opening, and still find a better ending.
        let plan = plan_of(self.board, &self.best);
        for part in 1..LATER_STARTS {
            let opening = &plan[..plan.len() * part / LATER_STARTS];
            let game = Game::new(&position_after(self.board, opening)?.under(self.board.rules()));
            let Some(most_detours) = (plan.len() - opening.len()).checked_sub(game.cards_left() + 1) else { break };
            if let (Ending::Won(ending), _) = self.beam(&game, most_detours, width / 2)? {
                self.offer(replay(self.board, &[opening, &ending].concat())?);
                break;
            }
        }
        Ok(())
    }

    /// Where the memory is too small for a proof, it still holds a wide beam, and each move that this saves
    /// makes the proof smaller.
    fn find_shortest(&mut self) -> Result<(), Limit> {
        let mut width = 2 * self.watch.options.beam_width;
        loop {
            match self.prove(&mut width) {
                Err(Limit::Memory) => {
                    let length = self.best.moves.len();
                    self.improve(width / 2)?;
                    if self.best.moves.len() == length && !self.best.is_shortest() {
                        return Err(Limit::Memory);
                    }
                }
                ended => return ended,
            }
        }
    }

    /// Raises the lower bound until it meets the best length. Now and then a beam of the next `width` tries to
    /// lower that, which is worth its cost: the proof stores the positions that might beat it.
    fn prove(&mut self, width: &mut usize) -> Result<(), Limit> {
        let cards = self.game.cards_left();
        let mut sweep = Sweep::new(self.game, Order::AStar, 0, self.pool.loan());
        while !self.best.is_shortest() {
            sweep.most_detours = self.best.moves.len() - 1 - cards;
            if let Some(Ending::Won(plan)) = self.advance(&mut sweep)? {
                self.offer(replay(self.board, &plan)?);
                // Only a defect could leave a gap now, and going on would hide it.
                return if self.best.is_shortest() { Ok(()) } else { Err(Limit::Defect) };
            }
            self.raise_bound(sweep.least_detours());
            if sweep.positions > *width as u64 * POSITIONS_PER_WIDTH && !self.best.is_shortest() {
                self.improve(*width)?;
                *width *= 4;
            }
        }
        Ok(())
    }

    /// Has a beam look for a shorter solution, and says whether there is no more to gain from this width.
    fn improve(&mut self, width: usize) -> Result<bool, Limit> {
        let most_detours = self.best.moves.len() - 1 - self.game.cards_left();
        let (ending, least_detours) = self.beam(self.game, most_detours, width)?;
        self.raise_bound(least_detours);
        if let Ending::Won(plan) = &ending {
            self.offer(replay(self.board, plan)?);
        }
        Ok(matches!(ending, Ending::Won(_)) || self.best.is_shortest())
    }

    fn raise_bound(&mut self, least_detours: usize) {
        self.best.lower_bound = self.best.lower_bound.max(Some(self.game.cards_left() + least_detours));
    }

    fn offer(&mut self, found: Solution) {
        let found = straighten(self.board, found);
        if found.moves.len() < self.best.moves.len() {
            self.best.moves = found.moves;
        }
    }

    /// How a beam search ends, and the least detours that it proves.
    fn beam(&mut self, game: &Game, most_detours: usize, width: usize) -> Result<(Ending, usize), Limit> {
        let mut sweep = Sweep::new(game, Order::Beam(width), most_detours, self.pool.loan());
        loop {
            if let Some(ending) = self.advance(&mut sweep)? {
                return Ok((ending, sweep.least_detours()));
            }
        }
    }

    fn advance(&mut self, sweep: &mut Sweep) -> Result<Option<Ending>, Limit> {
        self.watch.progress.length = Some(self.best.moves.len());
        self.watch.progress.lower_bound = self.best.lower_bound;
        self.watch.check()?;
        let before = sweep.positions;
        let ending = sweep.advance();
        self.watch.progress.positions += sweep.positions - before;
        self.watch.progress.memory = sweep.bytes();
        Ok(ending?)
    }
}
