//! The complete search: it ends with a solution, or with a proof that there is none.
//!
//! The prover works by abstraction and refinement (CEGAR). Each abstraction is an *easier game*, which allows all that
//! the real one does and has far fewer positions. The easiest is [free rearrangement](rearrangement), which keeps every
//! search out of hopeless layers. The others keep the [shape] of a position, and confuse some cards with their siblings.
//!
//! 1. It searches the most precise game so far, which at first confuses all the cards that it can.
//! 2. If that game is lost, so is the real one.
//! 3. If it is won, the prover retraces the win and tries to follow it in the real game. Success is a solution.
//! 4. Otherwise the win was spurious. The prover adds a game that tells more cards apart, and starts again.
//!
//! The last possible game is the real one, so this always ends. `docs/certificates.md` defines the terms game, layer,
//! region, loose and anchor, and proves that the method is sound.

mod certify;
mod deadlock;
mod explorer;
mod layout;
mod moves;
mod problem;
mod rearrangement;
mod refine;
mod region;
mod returns;
mod shape;
mod team;
mod trail;
mod transpositions;

pub(crate) use self::certify::{Certifier, Detail};
pub(crate) use self::deadlock::is_deadlocked;
use self::moves::LayerGame;
use self::problem::Problem;
pub(crate) use self::rearrangement::DeadLayers;
use self::region::Games;
pub(crate) use self::returns::{Reach, Returned, Returns};
use self::shape::Precision;
use self::team::Team;
use self::trail::{Tracker, Tracking, Trail};
use self::transpositions::{Fate, Knowledge, TranspositionTable, key};
use super::core::position::Position;
use super::plan::Shift;
use super::strategy::{Technique, Techniques};
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool};
use crate::game::Board;

/// The layers that free rearrangement may look at in one turn of the prover, which keeps that turn short.
const LAYERS_A_TURN: u64 = 4_000;

/// Shows that the prover found the start lost. The field is private, so only the prover can make one.
pub(crate) struct Exhausted(());

/// What a turn of the prover has come to.
pub(crate) enum Finding {
    /// Real moves towards a win of an easier game. They often get past what is hard about a position.
    Lead(Vec<Shift>),
    Solved(Vec<Shift>),
    Unsolvable(Exhausted),
}

/// What the next turn is spent on.
enum NextTurn {
    /// Finding whether the layer of the start is dead.
    Rearrange,
    /// Finding the fate of the start in the most precise game.
    Search,
    /// Finding the moves of its win there.
    Retrace(Tracker),
}

pub(crate) struct Prover {
    next_turn: NextTurn,
    problem: Problem,
    /// The games so far, each more precise than the one before.
    levels: Vec<Precision>,
    table: TranspositionTable,
    team: Team,
    /// The positions spent on retracing and refining. The team counts its own.
    refining_positions: u64,
    /// The layers that free rearrangement has looked at, other than for the team.
    layers: u64,
    loan: Loan,
}

impl Prover {
    pub(crate) fn new(board: &Board, techniques: Techniques) -> Prover {
        let coarsest = Precision::coarsest(board.rules().build());
        Prover {
            next_turn: NextTurn::Rearrange,
            problem: Problem::new(board, techniques),
            levels: vec![if techniques.has(Technique::Abstraction) { coarsest } else { Precision::EXACT }],
            table: TranspositionTable::for_start(),
            team: Team::default(),
            refining_positions: 0,
            layers: 0,
            loan: Loan::default(),
        }
    }

    /// All its work so far. A layer of free rearrangement counts as one position.
    pub(crate) fn positions(&self) -> u64 {
        self.layers + self.searched_positions()
    }

    /// The part of its work that went into the games with positions.
    pub(crate) fn searched_positions(&self) -> u64 {
        self.refining_positions + self.team.positions
    }

    /// Whether it has yet to find out if the start is in a dead layer.
    pub(crate) fn is_rearranging(&self) -> bool {
        matches!(self.next_turn, NextTurn::Rearrange)
    }

    /// Lets another search ask which layers are dead. The answers may look at about `quota` new layers.
    pub(crate) fn dead_layers(&mut self, pool: &MemoryPool, quota: u64) -> Result<DeadLayers<'_>, Limit> {
        let tracker = if let NextTurn::Retrace(tracker) = &self.next_turn { tracker.bytes_after(0) } else { 0 };
        let table = self.table.bytes(0, rearrangement::most_noted(quota));
        self.loan.resize(pool, table + self.team.bytes_at_rest() + tracker)?;
        let knowledge = Knowledge { notes: &mut self.table, shared: None };
        Ok(DeadLayers { problem: &self.problem, knowledge, until: self.layers + quota, layers: &mut self.layers })
    }

    /// Works for one turn: some milliseconds for each explorer, on the current rayon pool.
    pub(crate) fn advance(&mut self, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        let finding = match std::mem::replace(&mut self.next_turn, NextTurn::Search) {
            NextTurn::Rearrange => self.rearrange(pool),
            NextTurn::Search => self.search(pool),
            NextTurn::Retrace(tracker) => self.retrace(tracker, pool),
        };
        if self.table.has_contradiction { Err(Limit::Defect) } else { finding }
    }

    fn rearrange(&mut self, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        let DeadLayers { problem, mut knowledge, layers, until } = self.dead_layers(pool, LAYERS_A_TURN)?;
        match rearrangement::fate(problem, &mut knowledge, problem.root_layer(), layers, until) {
            Some(Fate::Lost) => return Ok(Some(Finding::Unsolvable(Exhausted(())))),
            Some(Fate::Winnable) => {}
            None => self.next_turn = NextTurn::Rearrange,
        }
        Ok(None)
    }

    fn search(&mut self, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        let (game, root) = LayerGame::root(&self.problem, self.precision());
        match self.fate(&game, root) {
            Some(Fate::Lost) => Ok(Some(Finding::Unsolvable(Exhausted(())))),
            Some(Fate::Winnable) => {
                self.team.release();
                self.retrace(Tracker::new(&self.problem, self.precision()), pool)
            }
            None => {
                let games = Games { problem: &self.problem, levels: &self.levels };
                self.team.take_turn(games, &mut self.table, pool, &mut self.loan).map(|()| None)
            }
        }
    }

    /// Starts to write down the proof that this prover has finished.
    pub(crate) fn into_certifier(mut self, _: &Exhausted, detail: Detail) -> Certifier {
        self.team.release();
        Certifier::new(self, detail)
    }

    fn precision(&self) -> Precision {
        self.levels[self.levels.len() - 1]
    }

    /// What is known of a position of the most precise game.
    #[inline(always)]
    fn fate(&self, game: &LayerGame, position: Position) -> Option<Fate> {
        if game.is_won() {
            return Some(Fate::Winnable);
        }
        self.table.position(key(self.levels.len() - 1, game.tidied(position)))
    }

    /// Borrows enough for the table, and `extra` bytes. The team must hold nothing.
    fn reserve(&mut self, pool: &MemoryPool, extra: u64) -> Result<(), Limit> {
        self.loan.resize(pool, self.table.bytes(0, 0) + extra)
    }

    /// Goes on looking for the moves of the most precise game's win, and then tries them in the real game.
    fn retrace(&mut self, mut tracker: Tracker, pool: &MemoryPool) -> Result<Option<Finding>, Limit> {
        let mut positions = 0;
        self.reserve(pool, tracker.bytes_after(2 * refine::QUOTA))?;
        // Each exit that is known to win starts a new stage.
        let tracking = tracker.track(&self.problem, refine::QUOTA, &mut positions, |stage, before, game, position| {
            match game.layer == before {
                true => Some(stage),
                false => (self.fate(game, position) == Some(Fate::Winnable)).then_some(stage + 1),
            }
        });
        self.refining_positions += positions;
        Ok(match tracking {
            Tracking::OutOfQuota => {
                self.next_turn = NextTurn::Retrace(tracker);
                None
            }
            // Each winnable region has a winnable exit, so only a wrong fate leads here.
            Tracking::Blocked => return Err(Limit::Defect),
            Tracking::Won => Some(self.follow(&tracker.trail(&self.problem))),
        })
    }

    /// Tries a win of the most precise game in the real one. If that fails, it adds a more precise game.
    fn follow(&mut self, win: &Trail) -> Finding {
        if self.precision() == Precision::EXACT {
            return Finding::Solved(win.plan(&self.problem));
        }
        Technique::Abstraction.count(true);
        let (tracking, trail) = refine::follow(&self.problem, self.precision(), win, &mut self.refining_positions);
        if tracking == Tracking::Won {
            return Finding::Solved(trail.plan(&self.problem));
        }
        self.levels.push(refine::refined(&self.problem, self.precision(), win, trail.exits().count()));
        Finding::Lead(trail.plan(&self.problem))
    }
}

#[cfg(test)]
mod tests;
