//! Takes the wandering out of a solution: moves that a later one undoes, stops on the way, and moves that the program
//! would make by itself.

use std::ops::Range;

use super::outcome::Solution;
use super::replay::{Replay, plan_of};
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Move};

/// A solution that no change to two successive moves of one card makes shorter, and from which no move home can be left
/// to the program.
pub(super) fn straighten(board: &Board, mut solution: Solution) -> Solution {
    let mut plan = Plan::of(board, &solution);
    // One gain can make room for another anywhere, so the search goes round until a whole lap gains nothing.
    let mut since_gain = 0;
    while since_gain < plan.all.len() {
        // Each change leaves the moves before it alone, so those are played once a lap.
        let Some(mut opening) = Replay::new(board, plan.all.len()) else { break };
        let mut place = 0;
        while place < plan.all.len() && since_gain < plan.all.len() {
            let mut changed = plan.changes(board, place).filter_map(|parts| opening.ended_with(&parts));
            let shorter = changed.find(|other| cost(&other.moves) < cost(&solution.moves));
            drop(changed);
            if let Some(shorter) = shorter {
                (plan, solution, since_gain) = (Plan::of(board, &shorter), shorter, 0);
            } else if opening.follow(plan.chosen_among(place..place + 1)).is_some() {
                (place, since_gain) = (place + 1, since_gain + 1);
            } else {
                return solution;
            }
        }
    }
    solution
}

/// All moves, and then those of the player.
pub(super) fn cost(moves: &[Move]) -> (usize, usize) {
    (moves.len(), moves.iter().filter(|next| !next.automatic).count())
}

/// A solution, told by its cards.
struct Plan {
    all: Vec<Shift>,
    /// The player's moves. The program makes its own when it can, which may be at other times in a changed plan.
    chosen: Vec<Shift>,
    /// For each place in `all`, and for its end, the player's moves before it.
    chosen_before: Vec<usize>,
}

impl Plan {
    fn of(board: &Board, solution: &Solution) -> Plan {
        let mut plan = Plan { all: plan_of(board, solution), chosen: Vec::new(), chosen_before: vec![0] };
        for (&shift, played) in plan.all.iter().zip(&solution.moves) {
            plan.chosen.extend((!played.automatic).then_some(shift));
            plan.chosen_before.push(plan.chosen.len());
        }
        plan
    }

    fn chosen_among(&self, places: Range<usize>) -> &[Shift] {
        &self.chosen[self.chosen_before[places.start]..self.chosen_before[places.end]]
    }

    /// The ways to go on from the place `first` that spare its move, or the next move of its card, or both.
    fn changes(&self, board: &Board, first: usize) -> impl Iterator<Item = [&[Shift]; 4]> {
        let (Shift { card, to }, end) = (self.all[first], self.all.len());
        let stop = self.chosen_among(first..first + 1);
        let is_for_autoplay = to == Target::Home && board.rules().has_autoplay() && !stop.is_empty();
        let left_out = is_for_autoplay.then(|| [self.chosen_among(first + 1..end), &[], &[], &[]]);
        let second = (first + 1..end).find(|&place| to != Target::Home && self.all[place].card == card);
        let shortcuts = second.into_iter().flat_map(move |second| {
            let (between, after) = (self.chosen_among(first + 1..second), self.chosen_among(second + 1..end));
            let goal = &self.all[second..=second];
            // What to play at the time of each of the two moves. The card stays where it is, or goes straight to its
            // goal late or early, or stays at its stop.
            let ways: [(&[Shift], &[Shift]); 4] = [(&[], &[]), (&[], goal), (goal, &[]), (stop, &[])];
            ways.map(|(early, late)| [early, between, late, after])
        });
        shortcuts.chain(left_out)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::solution_of;
    use crate::{Aim, Deal, Move, Options, Playthrough, Program, Rules, Solver};

    #[test]
    fn no_move_of_the_player_can_be_left_to_the_program() {
        for (number, aim) in (1..=12).zip([Aim::Quick, Aim::Short, Aim::Calm].into_iter().cycle()) {
            let program = [Program::Windows, Program::FreecellPro, Program::Kpat, Program::Aisleriot][number % 4];
            let board = Deal::new(number as u64).unwrap().board(Rules::FREECELL.with_program(program));
            let solution = solution_of(&mut Solver::new(Options { aim, ..Options::default() }), &board);
            let players: Vec<Move> = solution.moves().iter().copied().filter(|next| !next.automatic).collect();
            for left_out in 0..players.len() {
                let rest = [&players[..left_out], &players[left_out + 1..]].concat();
                assert!(!Playthrough::of_moves(&board, &rest).is_won(), "deal {number}, move {}", left_out + 1);
            }
        }
    }
}
