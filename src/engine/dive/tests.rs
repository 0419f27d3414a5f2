//! Dives against the referee, and against one another.

use super::{Dives, dive};
use crate::engine::core::cpu::with_each_cpu;
use crate::engine::strategy::{Strategy, Technique, Techniques};
use crate::game::{Board, Count, Deal, Program, Rules, Variant};
use crate::testing::wins;

fn suits(rules: Rules) -> bool {
    Strategy::new(rules, Techniques::ALL).uses(Technique::Dives)
}

fn boards(numbers: impl Iterator<Item = u64>) -> Vec<Board> {
    numbers.map(|number| Deal::new(number).unwrap().board(Rules::FREECELL)).collect()
}

#[test]
fn nearly_all_deals_are_won_and_every_plan_is_legal() {
    let boards = boards(1..=2000);
    let results: Vec<Dives> = dive(&boards).collect();
    for (board, dives) in boards.iter().zip(&results) {
        assert!(dives.plan.as_ref().is_none_or(|plan| wins(board, plan)), "{board:?}");
    }
    // A signature: it changes with the weights and the moves, and with nothing else.
    let won = results.iter().filter(|dives| dives.plan.is_some()).count();
    let positions: u64 = results.iter().map(|dives| dives.positions).sum();
    assert_eq!((won, positions), (1969, 246_790));
}

#[test]
fn lost_deals_are_given_up() {
    let lost = [Deal::new(11982).unwrap(), Deal::MINUS_TWO].map(|deal| deal.board(Rules::FREECELL));
    assert_eq!(dive(&lost).map(|dives| dives.plan).collect::<Vec<_>>(), [None, None]);
}

#[test]
fn results_are_the_same_on_each_processor() {
    let boards = boards(11_800..=12_100);
    with_each_cpu(|| dive(&boards).collect::<Vec<_>>());
}

#[test]
fn a_result_does_not_depend_on_the_other_deals() {
    let boards = boards(11_800..=12_100);
    let together: Vec<Dives> = dive(&boards).collect();
    for size in [1, 7, 100] {
        assert_eq!(boards.chunks(size).flat_map(dive).collect::<Vec<_>>(), together, "{size} at a time");
    }
}

#[test]
fn plans_are_legal_with_fewer_cells_and_with_more() {
    for (cells, least_won) in [(2, 60), (3, 250), (6, 290)] {
        let rules = Rules::FREECELL.with_cells(cells).unwrap();
        let boards: Vec<Board> = (1..=300).map(|number| Deal::new(number).unwrap().board(rules)).collect();
        let won: Vec<_> =
            boards.iter().zip(dive(&boards)).filter_map(|(board, dives)| Some((board, dives.plan?))).collect();
        assert!(suits(rules) && won.len() >= least_won, "{} with {cells} cells", won.len());
        assert!(won.iter().all(|(board, plan)| wins(board, plan)), "{cells} cells");
    }
}

#[test]
fn other_games_do_not_suit() {
    let rules = Rules::FREECELL;
    assert!(suits(rules) && suits(rules.with_program(Program::Windows).with_count(Count::Cards)));
    let others = [rules.with_cells(1), rules.with_columns(9), rules.with_top_rank(12)].map(Result::unwrap);
    assert!(!others.into_iter().chain([Rules::of(Variant::Forecell), Rules::of(Variant::BakersGame)]).any(suits));
}
