//! The quick search against the referee.

use fastrand::Rng;

use super::{AttemptSpec, Manner, Quick, Surcharges, is_standard, weights};
use crate::engine::core::cpu::Portable;
use crate::engine::strategy::{Strategy, Techniques};
use crate::game::{Board, Rules};
use crate::testing::{SMALL_GAMES, random_position, random_rules, wins};

/// Makes an attempt in each manner at each board on both paths, and counts the boards that were solved.
fn count_solved(boards: impl Iterator<Item = Board>) -> usize {
    let mut accelerated = Quick::default();
    let mut portable = Quick::default();
    let is_solved = |board: &Board| {
        let Strategy { techniques, weights, .. } = Strategy::new(board.rules(), Techniques::ALL);
        let mut solved = false;
        for (seed, manner) in (0..).zip([Manner::Sprint, Manner::Thorough, Manner::Plain]) {
            let surcharges = &Surcharges::noise(seed, 10);
            let spec = AttemptSpec { manner, techniques, weights: weights::of(weights), board, quota: 300, surcharges };
            let fast = accelerated.trees.search(&mut accelerated.queue, spec, None);
            let Quick { queue, trees, .. } = &mut portable;
            let plain = if is_standard(board) {
                trees.standard.search(Portable, queue, spec, None)
            } else {
                trees.general.search(Portable, queue, spec, None)
            };
            assert_eq!((fast.plan, fast.positions), (plain.plan, plain.positions), "{board:?}");
            assert!(fast.plan.is_none_or(|plan| wins(board, plan)), "manner {seed} at {board:?}");
            solved |= fast.plan.is_some();
        }
        solved
    };
    boards.filter(is_solved).count()
}

#[test]
fn plans_for_small_decks_win_and_are_the_same_on_both_paths() {
    let winnable = SMALL_GAMES.iter().filter(|(_, winnable)| *winnable).count();
    assert!(count_solved(SMALL_GAMES.iter().map(|(board, _)| board.clone())) > winnable / 2);
}

#[test]
fn plans_for_the_standard_game_win_and_are_the_same_on_both_paths() {
    let mut rng = Rng::with_seed(5);
    assert!(count_solved((0..1000).map(|_| random_position(&mut rng, Rules::FREECELL))) > 500);
}

#[test]
fn plans_for_full_decks_under_any_rules_win_and_are_the_same_on_both_paths() {
    let mut rng = Rng::with_seed(6);
    let position = |_| {
        let rules = random_rules(&mut rng, 13).with_cells(rng.usize(..=10)).unwrap();
        let rules = rules.with_columns(rng.usize(4..=13)).unwrap();
        random_position(&mut rng, rules)
    };
    assert!(count_solved((0..1000).map(position)) > 200);
}
