//! Takes the wandering out of a solution: moves that a later one undoes, and stops on the way.

use std::ops::Range;

use super::outcome::Solution;
use super::replay::{plan_of, replay};
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Move};

/// A solution that no change to two successive moves of one card makes shorter.
pub(super) fn straighten(board: &Board, mut solution: Solution) -> Solution {
    let mut plan = plan_of(board, &solution);
    // One gain can make room for another anywhere, so the search goes round until a whole lap gains nothing.
    let mut place = 0;
    let mut since_gain = 0;
    while since_gain < plan.len() {
        place %= plan.len();
        let mut replayed =
            shortcuts(&plan, &solution.moves, place).filter_map(|shortcut| replay(board, &shortcut).ok());
        let shorter = replayed.find(|other| other.moves.len() < solution.moves.len());
        drop(replayed);
        if let Some(shorter) = shorter {
            plan = plan_of(board, &shorter);
            solution = shorter;
            since_gain = 0;
        } else {
            place += 1;
            since_gain += 1;
        }
    }
    solution
}

/// The plans that spare the move at `first`, or the next move of its card, or both.
fn shortcuts(plan: &[Shift], moves: &[Move], first: usize) -> impl Iterator<Item = Vec<Shift>> {
    let Shift { card, to } = plan[first];
    let second = (first + 1..plan.len()).find(|&place| to != Target::Home && plan[place].card == card);
    second.into_iter().flat_map(move |second| {
        // The program makes its own moves when it can, which may be at other times now, so only the player's are kept.
        let players = |places: Range<usize>| places.filter(|&at| !moves[at].automatic).map(|at| plan[at]).collect();
        let [before, between, after]: [Vec<Shift>; 3] =
            [0..first, first + 1..second, second + 1..plan.len()].map(players);
        let stop = &plan[first..=first];
        let goal = &plan[second..=second];
        // What to play at the time of each of the two moves. The card stays where it is, or goes straight to its
        // goal late or early, or stays at its stop.
        let ways: [(&[Shift], &[Shift]); 4] = [(&[], &[]), (&[], goal), (goal, &[]), (stop, &[])];
        ways.into_iter().map(move |(early, late)| [&before, early, &between, late, &after].concat())
    })
}
