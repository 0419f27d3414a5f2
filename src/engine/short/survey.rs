//! A small complete search for games in suit, where the prover has no twins to gain from.
//!
//! It takes whole [macro moves](super::successors), and so skips the many positions in which cards lie in cells to no
//! purpose. After each macro move it unloads the cells onto parents.
//!
//! Unloading loses no win, because each such move can be undone. Nor can it make the search go round in circles and
//! miss a win. To see that, count the moves of a win, leaving out those between a cell and a parent. Unloading does
//! not change the fewest that are needed. And some macro move lowers that number, because in suit a card that is
//! lifted off its parent uncovers a place for no card but itself.

use std::collections::BinaryHeap;

use ahash::AHashSet;

use super::guess::guess;
use super::position::Position;
use super::puzzle::Puzzle;
use super::successors::Successor;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, list_bytes, set_bytes};
use crate::engine::STANDARD_COLUMNS;
use crate::engine::cpu::accelerated;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{card_of, each, rank_above, rank_below};
use crate::game::rules::MAX_COLUMNS;
use crate::game::{Board, Build};

/// Past this many positions, the prover does better: it needs less memory, and uses all cores.
const MOST_POSITIONS: usize = 100_000;
/// The positions of one turn.
const TURN: usize = 2_000;
/// More successors than any position has.
const MOST_SUCCESSORS: usize = 512;

/// Shows that the survey ran out of positions. The field is private, so only this module can make one.
pub(crate) struct Exhausted(());

/// How a survey ended.
pub(crate) enum Surveyed {
    Won(Vec<Shift>),
    Lost(Exhausted),
    TooLarge,
}

/// A best-first search on exact keys.
pub(crate) struct Survey {
    puzzle: Puzzle,
    /// Each position, with the number of the one that it was reached from.
    nodes: Vec<(Position, u32)>,
    seen: AHashSet<Position>,
    /// The open list. The high half of an entry is its inverted guess, and the low half is the number of its node.
    /// So the best guess comes first, and among equals the newest node.
    waiting: BinaryHeap<u64>,
    positions: u64,
    loan: Loan,
}

impl Survey {
    pub(crate) fn new(board: &Board) -> Survey {
        assert!(board.rules().build() == Build::SameSuit);
        let puzzle = Puzzle::unbounded(&board.under(board.rules().game()));
        let root = puzzle.root();
        let mut seen = AHashSet::with_capacity(MOST_SUCCESSORS);
        seen.insert(root);
        Survey { puzzle, nodes: vec![(root, 0)], seen, waiting: [0].into(), positions: 0, loan: Loan::default() }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// Works for one turn.
    pub(crate) fn advance(&mut self, pool: &MemoryPool) -> Result<Option<Surveyed>, Limit> {
        accelerated(
            #[inline(always)]
            || {
                if self.puzzle.columns() <= STANDARD_COLUMNS {
                    self.search::<STANDARD_COLUMNS>(pool)
                } else {
                    self.search::<MAX_COLUMNS>(pool)
                }
            },
        )
    }

    #[inline(always)]
    fn search<const N: usize>(&mut self, pool: &MemoryPool) -> Result<Option<Surveyed>, Limit> {
        let Survey { puzzle, nodes, seen, waiting, positions, loan } = self;
        for _ in 0..TURN {
            let Some(number) = waiting.pop().map(|entry| entry as u32) else {
                return Ok(Some(Surveyed::Lost(Exhausted(()))));
            };
            let position = nodes[number as usize].0;
            if puzzle.is_won(position) {
                return Ok(Some(Surveyed::Won(plan_to::<N>(puzzle, nodes, number))));
            } else if nodes.len() > MOST_POSITIONS {
                return Ok(Some(Surveyed::TooLarge));
            }
            let bytes = set_bytes(seen, MOST_SUCCESSORS)
                + list_bytes::<(Position, u32)>(nodes.len(), nodes.capacity(), MOST_SUCCESSORS)
                + list_bytes::<u64>(waiting.len(), waiting.capacity(), MOST_SUCCESSORS);
            if bytes > loan.bytes() {
                loan.resize(pool, bytes)?;
            }
            *positions += 1;
            puzzle.all_successors::<N>(
                position,
                #[inline(always)]
                |successor| {
                    let next = unloaded(puzzle, successor, |_| {});
                    if seen.insert(next) {
                        waiting.push(u64::from(!guess(next, successor.hidden, 0)) << 32 | nodes.len() as u64);
                        nodes.push((next, number));
                    }
                },
            );
        }
        Ok(None)
    }
}

/// Puts each card from a cell on its parent, as long as any can go, and tells `played` of each move.
#[inline(always)]
fn unloaded(
    puzzle: &Puzzle,
    Successor { mut position, hidden, .. }: Successor,
    mut played: impl FnMut(Shift),
) -> Position {
    while let Some(card) = each(position.cells() & rank_below(position.exposed_in_suit(hidden) & puzzle.deck())).next()
    {
        let shift = Shift { card: card_of(card), to: Target::On(card_of(rank_above(card))) };
        position = position.moved(shift);
        played(shift);
    }
    position
}

#[inline(always)]
fn plan_to<const N: usize>(puzzle: &Puzzle, nodes: &[(Position, u32)], mut number: u32) -> Vec<Shift> {
    let mut path = Vec::new();
    while number > 0 {
        let (position, before) = nodes[number as usize];
        let mut found = None;
        puzzle.all_successors::<N>(
            nodes[before as usize].0,
            #[inline(always)]
            |successor| found = found.or((unloaded(puzzle, successor, |_| {}) == position).then_some(successor)),
        );
        path.push(found.expect("the path was made of macro moves"));
        number = before;
    }
    let mut macro_moves = Vec::new();
    for successor in path.into_iter().rev() {
        macro_moves.push((successor.lifted, successor.shift));
        unloaded(puzzle, successor, |shift| macro_moves.push((0, shift)));
    }
    puzzle.plan_of_macro_moves(macro_moves)
}
