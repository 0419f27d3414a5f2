//! The solver's verdicts against brute force and against known deals.

use crate::budget::memory::MemoryPool;
use crate::engine::short::survey::{Survey, Surveyed};
use crate::game::{Board, Build, Card, Count, Deal, Program, Rules, Runs, Suit, Variant};
use crate::solver::{Evidence, Options, Solver, Verdict};
use crate::testing::{SMALL_GAMES, reachable, wins};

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
fn the_survey_agrees_with_brute_force_and_on_full_decks_with_the_prover() {
    let pool = MemoryPool::new(1 << 30);
    let mut prover = Solver::new(Options { evidence: Evidence::Certificate, ..Options::default() });
    let games = [Variant::BakersGame, Variant::Seahaven].map(Rules::of);
    let games = games.into_iter().flat_map(|rules| [rules, rules.with_runs(Runs::Whole).with_cells(2).unwrap()]);
    let deals = games.flat_map(|rules| (1..=50).map(move |number| Deal::new(number).unwrap().board(rules)));
    let proved =
        deals.map(|board| (is_winnable(&mut prover, &board), board)).map(|(winnable, board)| (board, winnable));
    let small = SMALL_GAMES.iter().filter(|(board, _)| board.rules().build() == Build::SameSuit).cloned();
    for (board, winnable) in small.chain(proved) {
        let mut survey = Survey::new(&board);
        match std::iter::repeat_with(|| survey.advance(&pool).unwrap()).flatten().next().unwrap() {
            Surveyed::Won(plan) => assert!(winnable && wins(&board, &plan), "{board:?}"),
            Surveyed::Lost(_) => assert!(!winnable, "{board:?}"),
            Surveyed::TooLarge => panic!("{board:?}"),
        }
    }
}

#[test]
fn no_play_gets_past_the_obstacles() {
    let mut solver = Solver::new(Options { evidence: Evidence::Obstacles, ..Options::default() });
    let mut immovable_cards = 0;
    let mut exact_foundations = 0;
    let mut games = 0;
    for (start, _) in SMALL_GAMES.iter().filter(|(_, winnable)| !winnable) {
        let Verdict::Unsolvable(proof) = solver.solve(start).verdict else { panic!("{start:?}") };
        let obstacles = proof.obstacles().unwrap();
        let pile_up_to = |board: &Board, card: &Card| {
            board.columns().find_map(|column| Some(column[..=column.iter().position(|other| other == card)?].to_vec()))
        };
        let mut highest = [0; 4];
        for board in reachable(start) {
            highest = Suit::ALL.map(|suit| board.foundation(suit).max(highest[suit as usize]));
            let has_stayed = |card| pile_up_to(&board, card) == pile_up_to(start, card);
            assert!(obstacles.immovable.iter().all(has_stayed), "{start:?}");
        }
        assert!(highest.iter().zip(obstacles.highest_home).all(|(&real, bound)| real <= bound), "{start:?}");
        immovable_cards += obstacles.immovable.len();
        exact_foundations += usize::from(highest == obstacles.highest_home);
        games += 1;
    }
    assert!(immovable_cards > games && exact_foundations > games * 9 / 10);
}

#[test]
fn known_hard_deals_get_their_verdicts() {
    let mut solver = Solver::new(Options::default());
    for (number, winnable) in [(1941, true), (98714, true), (12795, true), (11982, false)] {
        let board = Deal::new(number).unwrap().board(Rules::FREECELL);
        assert_eq!(is_winnable(&mut solver, &board), winnable, "deal {number}");
    }
}

#[test]
fn a_lost_deal_with_a_vast_real_game_is_proved_in_few_positions() {
    let outcome =
        Solver::default().solve(&Deal::new(300_145_332).unwrap().board(Rules::FREECELL.with_cells(0).unwrap()));
    assert!(matches!(outcome.verdict, Verdict::Unsolvable(_)) && outcome.positions < 500_000, "{outcome:?}");
}

/// A change that is meant to leave the searches alone must leave these sums alone.
#[test]
fn node_count_signature() {
    let mut solver = Solver::new(Options::default());
    let mut positions = |cells, deals: &mut dyn Iterator<Item = u64>| -> u64 {
        let rules = Rules::FREECELL.with_cells(cells).unwrap();
        deals.map(|number| solver.solve(&Deal::new(number).unwrap().board(rules)).positions).sum()
    };
    let signature = [positions(4, &mut (1..=2000).chain([11982])), positions(1, &mut (1..=30))];
    assert_eq!(signature, [57_858, 66_262]);
}

#[test]
fn solutions_follow_each_programs_autoplay_and_limit_on_runs() {
    let mut solver = Solver::new(Options::default());
    let programs = [Program::Windows, Program::FreecellPro, Program::Kpat, Program::Pysol];
    for (program, count) in programs.into_iter().flat_map(|program| [(program, Count::Moves), (program, Count::Cards)])
    {
        let rules = Rules::FREECELL.with_program(program).with_count(count);
        for number in 1..=200 {
            let mut board = Deal::new(number).unwrap().board(rules);
            let Verdict::Solved(solution) = solver.solve(&board).verdict else { panic!("{number} for {program:?}") };
            for (played, &next) in solution.moves().iter().enumerate() {
                let due = board.automatic_move().filter(|_| played > 0 || program == Program::Kpat);
                assert_eq!(next.automatic.then_some(next), due, "{number} for {program:?}");
                assert!(count == Count::Moves || next.count == 1);
                board.play(next).unwrap();
            }
            assert!(board.is_won());
        }
    }
}
