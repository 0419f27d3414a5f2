//! The quick search against the referee.

use fastrand::Rng;

use super::{AttemptSpec, Manner, Quick, Surcharges, weights};
use crate::engine::core::cpu::with_each_cpu;
use crate::engine::strategy::{Strategy, Techniques};
use crate::game::{Board, Rules};
use crate::testing::{SMALL_GAMES, random_position, random_rules, wins};

/// Makes an attempt in each manner at each board on each processor, and counts the boards that were solved.
fn count_solved(boards: impl Iterator<Item = Board>) -> usize {
    let mut quick = Quick::default();
    let is_solved = |board: &Board| {
        let Strategy { techniques, weights, .. } = Strategy::new(board.rules(), Techniques::ALL);
        let mut solved = false;
        for (seed, manner) in (0..).zip([Manner::Sprint, Manner::Thorough, Manner::Plain]) {
            let surcharges = &Surcharges::noise(seed, 10);
            let spec = AttemptSpec { manner, techniques, weights: weights::of(weights), board, quota: 300, surcharges };
            let (plan, _) = with_each_cpu(|| {
                let attempt = quick.trees.search(&mut quick.queue, spec, None);
                (attempt.plan.map(<[_]>::to_vec), attempt.positions)
            });
            assert!(plan.as_ref().is_none_or(|plan| wins(board, plan)), "manner {seed} at {board:?}");
            solved |= plan.is_some();
        }
        solved
    };
    boards.filter(is_solved).count()
}

#[test]
fn plans_for_small_decks_win_and_are_the_same_on_each_processor() {
    let winnable = SMALL_GAMES.iter().filter(|(_, winnable)| *winnable).count();
    assert!(count_solved(SMALL_GAMES.iter().map(|(board, _)| board.clone())) > winnable / 2);
}

#[test]
fn plans_for_the_standard_game_win_and_are_the_same_on_each_processor() {
    let mut rng = Rng::with_seed(5);
    assert!(count_solved((0..1000).map(|_| random_position(&mut rng, Rules::FREECELL))) > 500);
}

#[test]
fn plans_for_full_decks_under_any_rules_win_and_are_the_same_on_each_processor() {
    let mut rng = Rng::with_seed(6);
    let position = |_| {
        let rules = random_rules(&mut rng, 13).with_cells(rng.usize(..=10)).unwrap();
        let rules = rules.with_columns(rng.usize(4..=13)).unwrap();
        random_position(&mut rng, rules)
    };
    assert!(count_solved((0..1000).map(position)) > 200);
}
