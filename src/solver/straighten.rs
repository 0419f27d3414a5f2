//! Takes the wandering out of a solution: moves that a later one undoes, and stops on the way.

use super::outcome::Solution;
use super::replay::{plan_of, replay};
use crate::board::Board;
use crate::engine::plan::{Shift, Target};

/// A solution that no change to two successive moves of one card makes shorter.
pub(super) fn straighten(board: &Board, mut solution: Solution) -> Solution {
    let mut plan = plan_of(board, &solution);
    // One gain can make room for another anywhere, so the search goes round until a whole lap gains nothing.
    let (mut place, mut since_gain) = (0, 0);
    while since_gain < plan.len() {
        place %= plan.len();
        let mut replayed = shortcuts(&plan, place).filter_map(|shortcut| replay(board, &shortcut).ok());
        let shorter = replayed.find(|other| other.moves.len() < solution.moves.len());
        drop(replayed);
        if let Some(shorter) = shorter {
            (plan, solution, since_gain) = (plan_of(board, &shorter), shorter, 0);
        } else {
            (place, since_gain) = (place + 1, since_gain + 1);
        }
    }
    solution
}

/// The plans that spare the move at `first`, or the next move of its card, or both.
fn shortcuts(plan: &[Shift], first: usize) -> impl Iterator<Item = Vec<Shift>> {
    let Shift { card, to } = plan[first];
    let second = (first + 1..plan.len()).find(|&place| to != Target::Home && plan[place].card == card);
    second.into_iter().flat_map(move |second| {
        let (before, between, after) = (&plan[..first], &plan[first + 1..second], &plan[second + 1..]);
        let (stop, goal) = (&plan[first..=first], &plan[second..=second]);
        let ways: [(&[Shift], &[Shift]); 4] = [(&[], &[]), (&[], goal), (goal, &[]), (stop, &[])];
        ways.into_iter().map(move |(early, late)| [before, early, between, late, after].concat())
    })
}
