//! Dives against the referee, and against one another.

use strum::VariantArray;

use super::{Dives, Purpose, dive};
use crate::engine::core::cpu::with_each_cpu;
use crate::engine::strategy::Diving;
use crate::game::{Board, Build, Count, Deal, Fill, Program, Rules, Variant};
use crate::testing::wins;

fn boards(numbers: impl Iterator<Item = u64>, rules: Rules) -> Vec<Board> {
    numbers.map(|number| Deal::new(number).unwrap().board(rules)).collect()
}

fn results(boards: &[Board]) -> Vec<Dives> {
    dive(boards, boards[0].rules(), Purpose::Verdict).collect()
}

/// How many of the boards are won, and the moves of their plans and of all dives. Every plan must be legal.
fn sums(boards: &[Board], purpose: Purpose) -> (usize, usize, u64) {
    let (mut won, mut length, mut positions) = (0, 0, 0);
    for (board, dives) in boards.iter().zip(dive(boards, boards[0].rules(), purpose)) {
        positions += dives.positions;
        if let Some(plan) = dives.plan {
            assert!(wins(board, &plan), "{board:?}");
            won += 1;
            length += plan.len();
        }
    }
    (won, length, positions)
}

#[test]
fn nearly_all_deals_are_won_and_solutions_are_shorter_than_verdicts_need() {
    let boards = boards(1..=2000, Rules::FREECELL);
    // A signature: it changes with the weights and the moves, and with nothing else.
    assert_eq!(
        [Purpose::Verdict, Purpose::Solution].map(|purpose| sums(&boards, purpose)),
        [(1995, 202_603, 269_539), (1994, 183_582, 335_263)]
    );
}

#[test]
fn lost_deals_are_given_up() {
    let lost = [Deal::new(11982).unwrap(), Deal::MINUS_TWO].map(|deal| deal.board(Rules::FREECELL));
    assert_eq!(results(&lost).into_iter().map(|dives| dives.plan).collect::<Vec<_>>(), [None, None]);
}

#[test]
fn results_are_the_same_on_each_processor() {
    for variant in [Variant::Freecell, Variant::Seahaven] {
        let boards = boards(11_900..=12_100, Rules::of(variant));
        with_each_cpu(|| results(&boards));
    }
}

#[test]
fn a_result_does_not_depend_on_the_other_deals() {
    // KPat deals these rules with no card in a cell, so a lane gets columns of other lengths than it had.
    let forecell = Rules::of(Variant::Forecell).with_cells(5).unwrap();
    let mixed = (1..=50).flat_map(|number| [Deal::new(number), Deal::kpat(number)]);
    for boards in [boards(11_800..=12_100, Rules::FREECELL), mixed.map(|deal| deal.unwrap().board(forecell)).collect()]
    {
        let together = results(&boards);
        for size in [1, 7, 100] {
            assert_eq!(boards.chunks(size).flat_map(results).collect::<Vec<_>>(), together, "{size} at a time");
        }
    }
}

#[test]
fn most_deals_of_the_other_games_are_won() {
    let cells = |count| Rules::FREECELL.with_cells(count).unwrap();
    let columns = |count| Rules::FREECELL.with_columns(count).unwrap();
    let games = [
        (cells(2), 60),
        (cells(3), 250),
        (cells(6), 300),
        (columns(9), 300),
        (columns(10), 300),
        (Rules::of(Variant::BakersGame), 120),
        (Rules::of(Variant::Forecell), 140),
        (Rules::of(Variant::Seahaven), 190),
        (Rules::of(Variant::EightOff), 280),
        (Rules::of(Variant::RelaxedFreecell), 295),
    ];
    for (rules, least_won) in games {
        let (won, ..) = sums(&boards(1..=300, rules), Purpose::Verdict);
        assert!(won >= least_won, "{won} under {rules:?}");
    }
}

#[test]
fn plans_are_legal_under_all_rules_that_suit() {
    let mut won = 0;
    for &variant in Variant::VARIANTS {
        for (cells, columns) in [(2, 13), (3, 9), (4, 8), (5, 11), (10, 8), (10, 13)] {
            let sized = Rules::of(variant).with_cells(cells).unwrap().with_columns(columns).unwrap();
            let built = Build::VARIANTS.iter().map(|&build| sized.with_build(build));
            for rules in built.flat_map(|rules| Fill::VARIANTS.iter().map(move |&fill| rules.with_fill(fill))) {
                won += sums(&boards(1..=10, rules), Purpose::Solution).0;
            }
        }
    }
    assert!(won > 1200, "{won}");
}

#[test]
fn other_games_do_not_suit() {
    let (rules, suits) = (Rules::FREECELL, |rules| Diving::of(rules).is_some());
    assert!(suits(rules.with_program(Program::Windows).with_count(Count::Cards)));
    let citadel = Rules::of(Variant::Citadel).with_build(rules.build()).with_cells(4);
    let others = [rules.with_cells(1), rules.with_columns(7), rules.with_top_rank(12), citadel].map(Result::unwrap);
    assert!(!others.into_iter().chain([rules.with_build(Build::AnySuit), rules.with_fill(Fill::Nothing)]).any(suits));
}
