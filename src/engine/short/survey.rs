//! A small complete search for games in suit, where the prover has no twins to gain from.
//!
//! It takes whole [steps](super::game), and so skips the many positions in which cards lie in cells to no
//! purpose. After each step the cells are unloaded onto parents. That loses no win: such a move can be undone.
//! Nor can it undo the search's progress. Count the moves of a win, leaving out those between a cell and a
//! parent. Unloading does not change the fewest that are needed, and some step lowers it, because in suit a
//! card that is lifted off its parent uncovers a place for no card but itself.

use std::collections::BinaryHeap;

use ahash::AHashSet;

use super::game::{Child, Puzzle};
use super::guess::guess;
use super::position::Position;
use crate::budget::Limit;
use crate::budget::memory::{Loan, MemoryPool, list_bytes, set_bytes};
use crate::engine::Exhausted;
use crate::engine::cpu::accelerated;
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{card_of, each};
use crate::game::rules::MAX_COLUMNS;
use crate::game::{Board, Build, Rules};

/// Past this many positions, the prover does better: it needs less memory, and uses all cores.
const MOST_POSITIONS: usize = 100_000;
/// The positions of one turn.
const TURN: usize = 2_000;
/// More steps than any position has.
const MOST_STEPS: usize = 512;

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
    /// An entry is an inverted guess above the number of a node: the best guess comes first, and of those the newest.
    waiting: BinaryHeap<u64>,
    positions: u64,
    loan: Loan,
}

impl Survey {
    pub(crate) fn new(board: &Board) -> Survey {
        debug_assert!(board.rules().build() == Build::SameSuit);
        let puzzle = Puzzle::unbounded(&board.under(board.rules().game()));
        let root = puzzle.root();
        let mut seen = AHashSet::with_capacity(MOST_STEPS);
        seen.insert(root);
        Survey { puzzle, nodes: vec![(root, 0)], seen, waiting: [0].into(), positions: 0, loan: Loan::default() }
    }

    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// Works for one turn.
    pub(crate) fn advance(&mut self, pool: &MemoryPool) -> Result<Option<Surveyed>, Limit> {
        const STANDARD: usize = Rules::FREECELL.columns();
        accelerated(
            #[inline(always)]
            || {
                if self.puzzle.columns() <= STANDARD {
                    self.search::<STANDARD>(pool)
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
                return Ok(Some(Surveyed::Lost(Exhausted::new())));
            };
            let position = nodes[number as usize].0;
            if puzzle.is_won(position) {
                return Ok(Some(Surveyed::Won(plan_to::<N>(puzzle, nodes, number))));
            } else if nodes.len() > MOST_POSITIONS {
                return Ok(Some(Surveyed::TooLarge));
            }
            let bytes = set_bytes(seen, MOST_STEPS)
                + list_bytes::<(Position, u32)>(nodes.len(), nodes.capacity(), MOST_STEPS)
                + list_bytes::<u64>(waiting.len(), waiting.capacity(), MOST_STEPS);
            if bytes > loan.bytes() {
                loan.resize(pool, bytes)?;
            }
            *positions += 1;
            puzzle.all_children::<N>(
                position,
                #[inline(always)]
                |child| {
                    let next = unloaded(puzzle, child, |_| {});
                    if seen.insert(next) {
                        waiting.push(u64::from(!guess(next, child.hidden, 0)) << 32 | nodes.len() as u64);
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
fn unloaded(puzzle: &Puzzle, Child { mut position, hidden, .. }: Child, mut played: impl FnMut(Shift)) -> Position {
    while let Some(card) = each(position.cells() & (position.exposed_in_suit(hidden) & puzzle.deck()) >> 4).next() {
        let shift = Shift { card: card_of(card), to: Target::On(card_of(card << 4)) };
        position = position.moved(shift);
        played(shift);
    }
    position
}

#[inline(always)]
fn plan_to<const N: usize>(puzzle: &Puzzle, nodes: &[(Position, u32)], mut number: u32) -> Vec<Shift> {
    let mut children = Vec::new();
    while number > 0 {
        let ((position, before), mut step) = (nodes[number as usize], None);
        puzzle.all_children::<N>(
            nodes[before as usize].0,
            #[inline(always)]
            |child| step = step.or((unloaded(puzzle, child, |_| {}) == position).then_some(child)),
        );
        children.push(step.expect("the path was made of steps"));
        number = before;
    }
    let mut steps = Vec::new();
    for child in children.into_iter().rev() {
        steps.push((child.lifted, child.shift));
        unloaded(puzzle, child, |shift| steps.push((0, shift)));
    }
    puzzle.plan_of_steps(steps)
}
