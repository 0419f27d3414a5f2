//! Makes a solution shorter, and proves how short one can be.

use super::options::Aim;
use super::outcome::{Limit, Solution};
use super::replay::{plan_of, position_after, replay};
use super::straighten::straighten;
use super::watch::Watch;
use crate::board::Board;
use crate::engine::memory::MemoryPool;
use crate::engine::short::{Ending, Game, Sweep};

/// The width of the beam that looks for a short solution.
const SHORT_WIDTH: usize = 1000;
/// Where a beam finds nothing from the start, it is tried from so many places along the known solution.
const LATER_STARTS: usize = 4;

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
            let ended = search.find_short().and_then(|()| if aim == Aim::Shortest { search.prove() } else { Ok(()) });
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
        if self.best.is_shortest() || self.improve(self.best.moves.len() - 1, SHORT_WIDTH)? {
            return Ok(());
        }
        // With little room a beam can miss the narrow way through the opening, and still find a better ending.
        let plan = plan_of(self.board, &self.best);
        for part in 1..LATER_STARTS {
            let opening = &plan[..plan.len() * part / LATER_STARTS];
            let game = Game::new(&position_after(self.board, opening)?.under(self.board.rules()));
            let Some(most_detours) = (plan.len() - opening.len()).checked_sub(game.cards_left() + 1) else { break };
            if let Some(ending) = self.sweep(&game, most_detours, SHORT_WIDTH / 2)?.plan {
                self.offer(replay(self.board, &[opening, &ending].concat())?);
                break;
            }
        }
        Ok(())
    }

    /// Raises the lower bound one move at a time. Each such sweep costs several times the one before,
    /// so between them a beam of growing width tries to lower the length and spare the last.
    fn prove(&mut self) -> Result<(), Limit> {
        while let Some(length) = self.best.lower_bound.filter(|_| !self.best.is_shortest()) {
            let before = self.watch.progress.positions;
            self.improve(length, usize::MAX)?;
            let width = (self.watch.progress.positions - before) as usize / 64;
            if width > 2 * SHORT_WIDTH && !self.best.is_shortest() {
                self.improve(self.best.moves.len() - 1, width)?;
            }
        }
        Ok(())
    }

    /// Looks for a solution of at most `length` moves, and says whether there is no more to gain from this width.
    fn improve(&mut self, length: usize, width: usize) -> Result<bool, Limit> {
        let cards = self.game.cards_left();
        let Ending { plan, least_detours } = self.sweep(self.game, length - cards, width)?;
        self.best.lower_bound = self.best.lower_bound.max(Some(cards + least_detours));
        if let Some(plan) = &plan {
            self.offer(replay(self.board, plan)?);
        }
        Ok(plan.is_some() || self.best.is_shortest())
    }

    fn offer(&mut self, found: Solution) {
        let found = straighten(self.board, found);
        if found.moves.len() < self.best.moves.len() {
            self.best.moves = found.moves;
        }
    }

    fn sweep(&mut self, game: &Game, most_detours: usize, width: usize) -> Result<Ending, Limit> {
        self.watch.progress.length = Some(self.best.moves.len());
        self.watch.progress.lower_bound = self.best.lower_bound;
        let mut sweep = Sweep::new(game, most_detours, width, self.pool.loan());
        let before = self.watch.progress.positions;
        loop {
            self.watch.check()?;
            let ending = sweep.advance();
            self.watch.progress.positions = before + sweep.positions;
            self.watch.progress.memory = sweep.bytes();
            if let Some(ending) = ending? {
                return Ok(ending);
            }
        }
    }
}
