//! Takes the wandering out of a solution: moves that a later one undoes, stops on the way, and moves that the program
//! would make by itself.

use super::outcome::Solution;
use super::replay::{plan_of, replay};
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Move};

/// A solution that no change to two successive moves of one card makes shorter, and from which no move home can be left
/// to the program.
pub(super) fn straighten(board: &Board, mut solution: Solution) -> Solution {
    let mut plan = plan_of(board, &solution);
    // One gain can make room for another anywhere, so the search goes round until a whole lap gains nothing.
    let mut place = 0;
    let mut since_gain = 0;
    while since_gain < plan.len() {
        place %= plan.len();
        let is_for_autoplay =
            board.rules().has_autoplay() && plan[place].to == Target::Home && !solution.moves[place].automatic;
        let left_out =
            is_for_autoplay.then(|| players(&plan, &solution.moves, (0..plan.len()).filter(|&at| at != place)));
        let mut replayed = shortcuts(&plan, &solution.moves, place)
            .chain(left_out)
            .filter_map(|shortcut| replay(board, &shortcut).ok());
        let shorter = replayed.find(|other| cost(&other.moves) < cost(&solution.moves));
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

/// All moves, and then those of the player.
pub(super) fn cost(moves: &[Move]) -> (usize, usize) {
    (moves.len(), moves.iter().filter(|next| !next.automatic).count())
}

/// The player's moves at some places of a plan. The program makes its own when it can, which may be at other times in a
/// changed plan.
fn players(plan: &[Shift], moves: &[Move], places: impl Iterator<Item = usize>) -> Vec<Shift> {
    places.filter(|&at| !moves[at].automatic).map(|at| plan[at]).collect()
}

/// The plans that spare the move at `first`, or the next move of its card, or both.
fn shortcuts(plan: &[Shift], moves: &[Move], first: usize) -> impl Iterator<Item = Vec<Shift>> {
    let Shift { card, to } = plan[first];
    let second = (first + 1..plan.len()).find(|&place| to != Target::Home && plan[place].card == card);
    second.into_iter().flat_map(move |second| {
        let [before, between, after]: [Vec<Shift>; 3] =
            [0..first, first + 1..second, second + 1..plan.len()].map(|places| players(plan, moves, places));
        let stop = &plan[first..=first];
        let goal = &plan[second..=second];
        // What to play at the time of each of the two moves. The card stays where it is, or goes straight to its
        // goal late or early, or stays at its stop.
        let ways: [(&[Shift], &[Shift]); 4] = [(&[], &[]), (&[], goal), (goal, &[]), (stop, &[])];
        ways.into_iter().map(move |(early, late)| [&before, early, &between, late, &after].concat())
    })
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
