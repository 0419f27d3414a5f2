//! The solver's verdicts against brute force and against known deals.

use crate::testing::SMALL_GAMES;
use crate::{Board, Deal, Options, Rules, Solver, Verdict};

fn is_winnable(solver: &mut Solver, start: &Board) -> bool {
    match solver.solve(start).verdict {
        Verdict::Solved(solution) => {
            let mut board = start.clone();
            solution.moves().iter().for_each(|&next| board.play(next).unwrap());
            assert!(board.is_won(), "{start:?}");
            true
        }
        Verdict::Unsolvable(_) => false,
        Verdict::Unknown(limit) => panic!("{limit:?} on {start:?}"),
    }
}

#[test]
fn verdicts_equal_brute_force() {
    let mut solver = Solver::new(Options::default());
    for (board, winnable) in SMALL_GAMES.iter() {
        assert_eq!(is_winnable(&mut solver, board), *winnable, "{board:?}");
    }
}

#[test]
fn known_hard_deals_get_their_verdicts() {
    let mut solver = Solver::new(Options::default());
    for (number, winnable) in [(1941, true), (98714, true), (12795, true), (11982, false)] {
        let board = Deal::new(number).unwrap().board(Rules::FREECELL);
        assert_eq!(is_winnable(&mut solver, &board), winnable, "deal {number}");
    }
}
