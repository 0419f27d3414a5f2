//! Proves that a lost position stays lost where cards may *return*: come back from home.
//!
//! A return leads to an earlier layer, so the prover's depth-first search cannot take it. But to show that no win is in
//! reach it is enough to list all that is, in any order. This search lists the positions of the easiest game that has any,
//! and leaves out the layers that are dead even with returns. If it comes upon a win there, it has shown nothing.
//!
//! **Settled cards go home at once, and stay there.** Horne's rule does not serve, since a child that is home may return
//! and need its parent. But the children of a card that passes Raymond's rule, or on any suit the usual one, pass it too,
//! at home or not, and so do the cards that the rule counts on. So only settled cards can be put on a settled one. Leave
//! their moves out of a win: no other card loses its place, and every move has at least the room that it had.

use super::moves::LayerGame;
use super::problem::Problem;
use super::rearrangement::Exits;
use super::region::USUAL_MOVES;
use super::shape::Precision;
use super::transpositions::Fate;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, list_bytes};
use crate::engine::core::layer::Layer;
use crate::engine::core::planes::{Cards, each, lowest, next_home, rank_below, raymond_safe, safe_home, up_to_rank};
use crate::engine::core::position::Position;
use crate::engine::core::table::Table;
use crate::engine::plan::Target;
use crate::engine::strategy::{Technique, Techniques};
use crate::game::{Board, Build};

const POSITIONS_A_TURN: usize = 2_000;
/// It gives up after so many positions and layers, which take about a tenth of a second.
const MOST_POSITIONS: u64 = 1_000_000;
/// A layer counts as alive if so many others have not shown it dead.
const LAYERS_A_QUESTION: usize = 20_000;

pub(crate) enum Returned {
    Lost(Reach),
    Open,
}

/// How far play can get.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    /// No other card ever goes home.
    pub(crate) home: Cards,
    /// Any other card is stuck for good.
    pub(crate) moved: Cards,
}

impl Reach {
    fn widen(&mut self, stuck: Cards, home: Cards) {
        *self = Reach { home: self.home | home, moved: self.moved | !stuck };
    }
}

pub(crate) struct Returns {
    problem: Problem,
    reached: Table<Position>,
    /// Those of them whose moves have yet to be made.
    waiting: Vec<(Layer, Position)>,
    /// Of layers, by their stuck cards and their cards at home.
    fates: Table<[Cards; 2], Fate>,
    reach: Reach,
    pub(crate) positions: u64,
    loan: Loan,
}

impl Returns {
    pub(crate) fn new(board: &Board, allowed: Techniques) -> Returns {
        // Both count on cards that are home to stay there.
        let problem = Problem::new(board, allowed.without(Technique::SafeHome).without(Technique::RoomlessShortcuts));
        let (layer, position) = (problem.layer, problem.start.position);
        let (reached, waiting, fates, reach, loan) = Default::default();
        let mut returns = Returns { problem, reached, waiting, fates, reach, positions: 0, loan };
        returns.enter(layer, position);
        returns
    }

    /// Works for one turn.
    pub(crate) fn advance(&mut self, pool: &MemoryPool) -> Result<Option<Returned>, Limit> {
        let more = USUAL_MOVES * POSITIONS_A_TURN;
        let waiting = list_bytes::<(Layer, Position)>(self.waiting.len(), self.waiting.capacity(), more);
        self.loan.resize(pool, self.reached.bytes(more) + waiting + self.fates.bytes(LAYERS_A_QUESTION))?;
        let until = self.positions + POSITIONS_A_TURN as u64;
        let mut exits = Vec::new();
        while self.positions < until {
            let Some((layer, position)) = self.waiting.pop() else {
                return Ok(Some(Returned::Lost(self.reach)));
            };
            // Waiting positions count too. A proof must expand them all, and they take most of the memory.
            if layer.stuck == 0 || self.positions + self.waiting.len() as u64 >= MOST_POSITIONS {
                return Ok(Some(Returned::Open));
            }
            self.positions += 1;
            let game = game(&self.problem, layer);
            let moves = game.moves(position);
            moves.within_layer(|_, next| {
                if self.reached.insert(next, ()).is_none() {
                    self.waiting.push((layer, next));
                }
            });
            for card in each(returning(&self.problem, layer)) {
                moves.returns_of(card, |next| exits.push((Layer { home: layer.home ^ card, ..layer }, next)));
            }
            moves.exits(|exit| exits.push((exit.game.layer, exit.position)));
            exits.drain(..).for_each(|(layer, next)| self.enter(layer, next));
        }
        Ok(None)
    }

    fn enter(&mut self, layer: Layer, position: Position) {
        let layer = settled(&self.problem, layer);
        if self.fate(layer) == Fate::Winnable {
            self.reach.widen(layer.stuck, layer.home);
            let tidy = game(&self.problem, layer).tidied(position.with_at_home(layer.home));
            if self.reached.insert(tidy, ()).is_none() {
                self.waiting.push((layer, tidy));
            }
        }
    }

    /// The fate of a layer with free rearrangement, in which a card may return whether or not there is a place for it.
    fn fate(&mut self, first: Layer) -> Fate {
        let key = |layer: Layer| [layer.stuck, layer.home];
        if let Some(fate) = self.fates.get(key(first)) {
            return fate;
        }
        let problem = &self.problem;
        let successors = |layer: Layer| {
            let returns = each(returning(problem, layer)).map(move |card| Layer { home: layer.home ^ card, ..layer });
            Exits::new(problem, layer).map(|next| settled(problem, next)).chain(returns)
        };
        let mut seen = Table::default();
        seen.insert(key(first), ());
        let mut path = vec![(first, successors(first))];
        while let Some((layer, onward)) = path.last_mut() {
            if layer.stuck == 0 || seen.len() >= LAYERS_A_QUESTION {
                break;
            }
            match onward.next().map(|next| (next, self.fates.get(key(next)))) {
                None => _ = path.pop(),
                Some((_, Some(Fate::Winnable))) => break,
                Some((next, None)) if seen.insert(key(next), ()).is_none() => path.push((next, successors(next))),
                Some(_) => {}
            }
        }
        self.positions += seen.len() as u64;
        // A layer that has left the path may lead back to it, so it is dead only if they all are.
        if path.is_empty() {
            for &([stuck, home], ()) in seen.iter() {
                self.fates.insert([stuck, home], Fate::Lost);
                self.reach.widen(stuck, home);
            }
            return Fate::Lost;
        }
        path.iter().for_each(|&(layer, _)| _ = self.fates.insert(key(layer), Fate::Winnable));
        Fate::Winnable
    }
}

fn game(problem: &Problem, layer: Layer) -> LayerGame<'_> {
    LayerGame::new(problem, layer, Precision::coarsest(problem.start.rules.build()))
}

/// The next cards of the foundations that are settled.
fn settling(problem: &Problem, home: Cards) -> Cards {
    match problem.start.rules.build() {
        Build::AlternateColours => next_home(home) & (raymond_safe(home) | up_to_rank(2)),
        build => safe_home(build, home),
    }
}

fn settled(problem: &Problem, mut layer: Layer) -> Layer {
    while let card @ 1.. = lowest(settling(problem, layer.home) & problem.start.deck & !layer.hidden) {
        layer = layer.after(&problem.start, card, Target::HOME);
    }
    layer
}

/// The last cards of the foundations that are not settled.
fn returning(problem: &Problem, layer: Layer) -> Cards {
    each(layer.home & !rank_below(layer.home)).filter(|&card| settling(problem, layer.home ^ card) & card == 0).sum()
}
