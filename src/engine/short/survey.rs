//! A small complete search for games in suit, where the prover has no twins to gain from.
//!
//! It takes whole [steps](super::game), and so skips the many positions in which cards lie in cells to no
//! purpose. After each step the cells are unloaded onto parents. That loses no win: such a move can be undone.
//! Nor can it undo the search's progress. Count the moves of a win, leaving out those between a cell and a
//! parent. Unloading does not change the fewest that are needed, and some step lowers it, because in suit a
//! card that is lifted off its parent uncovers a place for no card but itself.

use std::cmp::Reverse;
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
use crate::engine::planes::{Cards, card_of, each};
use crate::rules::{Build, MAX_COLUMNS};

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
pub(crate) fn survey(board: &Board, mut loan: Loan, positions: &mut u64) -> Result<Surveyed, OutOfMemory> {
    debug_assert!(board.rules().build() == Build::SameSuit);
    let game = Game::roughly_bounded(&board.under(board.rules().game()));
    // Each position, with the number of the one that it was reached from.
    let mut nodes = vec![(game.root(), 0_u32)];
    let (mut seen, mut waiting) = (AHashSet::from([game.root()]), BinaryHeap::from([(Reverse(0), 0_u32)]));
    accelerated(
        #[inline(always)]
        || {
            while let Some((_, number)) = waiting.pop() {
                let position = nodes[number as usize].0;
                if game.is_won(position) {
                    return Ok(Surveyed::Won(plan_to(&game, &nodes, number)));
                } else if nodes.len() > MOST_POSITIONS {
                    return Ok(Surveyed::TooLarge);
                }
                let bytes = set_bytes(&seen, MOST_STEPS)
                    + list_bytes::<(Position, u32)>(nodes.len(), nodes.capacity(), MOST_STEPS)
                    + list_bytes::<(u16, u32)>(waiting.len(), waiting.capacity(), MOST_STEPS);
                if bytes as u64 > loan.bytes() {
                    loan.resize(bytes)?;
                }
                *positions += 1;
                game.children::<MAX_COLUMNS>(
                    position,
                    usize::MAX,
                    #[inline(always)]
                    |Child { position, hidden, needed, .. }| {
                        let next = unloaded(&game, position, hidden, |_| {});
                        if seen.insert(next) {
                            waiting.push((Reverse(guess(next, hidden, needed)), nodes.len() as u32));
                            nodes.push((next, number));
                        }
                    },
                );
            }
            Ok(Surveyed::Lost(Exhausted::new()))
        },
    )
}

/// Puts each card from a cell on its parent, as long as any can go, and tells `passed` of each position on the way.
#[inline(always)]
fn unloaded(game: &Game, mut position: Position, hidden: Cards, mut passed: impl FnMut(Position)) -> Position {
    while let Some(card) = each(position.cells() & (position.exposed_in_suit(hidden) & game.deck()) >> 4).next() {
        position = position.moved(Shift { card: card_of(card), to: Target::On(card_of(card << 4)) });
        passed(position);
    }
    position
}

fn plan_to(game: &Game, nodes: &[(Position, u32)], last: u32) -> Vec<Shift> {
    let mut numbers: Vec<u32> =
        std::iter::successors(Some(last), |&number| (number > 0).then(|| nodes[number as usize].1)).collect();
    numbers.reverse();
    let mut path = Vec::new();
    for pair in numbers.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|number| nodes[number as usize].0);
        let mut step = None;
        game.children::<MAX_COLUMNS>(from, usize::MAX, |child| {
            step = step.or((unloaded(game, child.position, child.hidden, |_| {}) == to).then_some(child));
        });
        let Child { position, hidden, .. } = step.expect("the path was made of steps");
        path.push(position);
        unloaded(game, position, hidden, |position| path.push(position));
    }
    game.plan(path.into_iter())
}
