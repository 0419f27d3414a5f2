//! A small complete search for games in suit, where the prover has no twins to gain from.
//!
//! It takes whole [steps](super::game), and so skips the many positions in which cards lie in cells to no
//! purpose. After each step the cells are unloaded onto parents. That loses no win: such a move can be undone.
//! Nor can it undo the search's progress. Count the moves of a win, leaving out those between a cell and a
//! parent. Unloading does not change the fewest that are needed, and some step lowers it, because in suit a
//! card that is lifted off its parent uncovers a place for no card but itself.

use std::collections::BinaryHeap;

use ahash::AHashSet;

use super::game::{Child, Game};
use super::guess::guess;
use super::position::Position;
use crate::board::Board;
use crate::engine::Exhausted;
use crate::engine::cpu::accelerated;
use crate::engine::memory::{Loan, OutOfMemory, list_bytes, set_bytes};
use crate::engine::plan::{Shift, Target};
use crate::engine::planes::{card_of, each};
use crate::rules::{Build, MAX_COLUMNS, Rules};

/// Past this many positions, the prover does better: it needs less memory, and uses all cores.
const MOST_POSITIONS: usize = 100_000;
/// More steps than any position has.
const MOST_STEPS: usize = 512;

pub(crate) enum Surveyed {
    Won(Vec<Shift>),
    Lost(Exhausted),
    TooLarge,
}

/// Searches best-first on exact keys, and adds its work to `positions`. It takes some hundredths of a second at most.
pub(crate) fn survey(board: &Board, loan: Loan, positions: &mut u64) -> Result<Surveyed, OutOfMemory> {
    const STANDARD: usize = Rules::FREECELL.columns();
    debug_assert!(board.rules().build() == Build::SameSuit);
    let game = &Game::unbounded(&board.under(board.rules().game()));
    accelerated(
        #[inline(always)]
        || {
            if game.columns() <= STANDARD {
                search::<STANDARD>(game, loan, positions)
            } else {
                search::<MAX_COLUMNS>(game, loan, positions)
            }
        },
    )
}

#[inline(always)]
fn search<const N: usize>(game: &Game, mut loan: Loan, positions: &mut u64) -> Result<Surveyed, OutOfMemory> {
    // Each position, with the number of the one that it was reached from.
    let mut nodes = vec![(game.root(), 0_u32)];
    let (mut seen, mut waiting) = (AHashSet::with_capacity(MOST_STEPS), BinaryHeap::from([0_u64]));
    seen.insert(game.root());
    // An entry is an inverted guess above the number of a node: the best guess comes first, and of those the newest.
    while let Some(number) = waiting.pop().map(|entry| entry as u32) {
        let position = nodes[number as usize].0;
        if game.is_won(position) {
            return Ok(Surveyed::Won(plan_to::<N>(game, &nodes, number)));
        } else if nodes.len() > MOST_POSITIONS {
            return Ok(Surveyed::TooLarge);
        }
        let bytes = set_bytes(&seen, MOST_STEPS)
            + list_bytes::<(Position, u32)>(nodes.len(), nodes.capacity(), MOST_STEPS)
            + list_bytes::<u64>(waiting.len(), waiting.capacity(), MOST_STEPS);
        if bytes as u64 > loan.bytes() {
            loan.resize(bytes)?;
        }
        *positions += 1;
        game.all_children::<N>(
            position,
            #[inline(always)]
            |child| {
                let next = unloaded(game, child, |_| {});
                if seen.insert(next) {
                    waiting.push(u64::from(!guess(next, child.hidden, 0)) << 32 | nodes.len() as u64);
                    nodes.push((next, number));
                }
            },
        );
    }
    Ok(Surveyed::Lost(Exhausted::new()))
}

/// Puts each card from a cell on its parent, as long as any can go, and tells `played` of each move.
#[inline(always)]
fn unloaded(game: &Game, Child { mut position, hidden, .. }: Child, mut played: impl FnMut(Shift)) -> Position {
    while let Some(card) = each(position.cells() & (position.exposed_in_suit(hidden) & game.deck()) >> 4).next() {
        let shift = Shift { card: card_of(card), to: Target::On(card_of(card << 4)) };
        position = position.moved(shift);
        played(shift);
    }
    position
}

#[inline(always)]
fn plan_to<const N: usize>(game: &Game, nodes: &[(Position, u32)], mut number: u32) -> Vec<Shift> {
    let mut children = Vec::new();
    while number > 0 {
        let ((position, before), mut step) = (nodes[number as usize], None);
        game.all_children::<N>(
            nodes[before as usize].0,
            #[inline(always)]
            |child| step = step.or((unloaded(game, child, |_| {}) == position).then_some(child)),
        );
        children.push(step.expect("the path was made of steps"));
        number = before;
    }
    let mut steps = Vec::new();
    for child in children.into_iter().rev() {
        steps.push((child.lifted, child.shift));
        unloaded(game, child, |shift| steps.push((0, shift)));
    }
    game.plan_of_steps(steps)
}
