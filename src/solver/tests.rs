//! The solver's verdicts against brute force and against known deals.

use super::Request;
use crate::budget::memory::MemoryPool;
use crate::budget::{Budget, Limit};
use crate::engine::prover::{Finding, Prover};
use crate::engine::strategy::Techniques;
use crate::engine::survey::{Survey, Surveyed};
use crate::game::{Board, Build, Card, Count, Deal, Program, Rules, Runs, Suit, Variant};
use crate::solver::{Evidence, Options, Solver, Verdict};
use crate::testing::{SMALL_GAMES, brute_force_positions, random_position, random_rules, reachable, scale, wins};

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
fn the_survey_agrees_with_brute_force_and_on_larger_decks_with_the_prover() {
    let pool = MemoryPool::new(1 << 30);
    let games = [Variant::BakersGame, Variant::Seahaven].map(Rules::of);
    let games = games.into_iter().flat_map(|rules| [rules, rules.with_runs(Runs::Whole).with_cells(2).unwrap()]);
    let deals = games.flat_map(|rules| (1..=50).map(move |number| Deal::new(number).unwrap().board(rules)));
    let mut rng = fastrand::Rng::with_seed(19);
    let middling = (0..4000 * scale()).map(|_| {
        let top_rank = rng.u8(5..=9);
        let rules = random_rules(&mut rng, top_rank).game().with_build(Build::SameSuit);
        let rules = rules.with_cells(rng.usize(1..=4)).unwrap().with_columns(rng.usize(3..=7)).unwrap();
        random_position(&mut rng, rules)
    });
    let proved = deals.chain(middling).map(|board| (board.clone(), prover_alone_wins(&board)));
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

#[test]
fn solutions_follow_each_programs_autoplay_and_limit_on_runs() {
    let mut solver = Solver::new(Options::default());
    let programs = [Program::Windows, Program::FreecellPro, Program::Kpat, Program::Pysol, Program::Aisleriot];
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

#[test]
fn a_win_for_kpat_survives_its_autoplay_where_runs_build_on_any_suit() {
    let mut solver = Solver::new(Options::default());
    for game in [Variant::Citadel, Variant::StreetsAndAlleys, Variant::BakersDozen] {
        let mut wins = 0;
        for number in 1..=40 {
            let mut board = Deal::new(number).unwrap().board(Rules::of(game).with_program(Program::Kpat));
            let request = Request { may_take_back: false, ..Request::VERDICT };
            let verdict = solver.answer(&board, request, &mut Budget::default()).verdict;
            let Verdict::Solved(solution) = verdict else { continue };
            for &next in solution.moves() {
                assert_eq!(next.automatic.then_some(next), board.automatic_move(), "{game:?} {number}");
                board.play(next).unwrap();
            }
            wins += usize::from(board.is_won());
        }
        let mut is_won_by_hand = |number| is_winnable(&mut solver, &Deal::new(number).unwrap().board(Rules::of(game)));
        assert_eq!(wins, (1..=40).filter(|&number| is_won_by_hand(number)).count(), "{game:?}");
    }
}

#[test]
fn a_position_that_only_kpats_autoplay_loses_is_not_called_unsolvable() {
    let mut solver = Solver::new(Options::default());
    let mut spoiled = 0;
    for (board, winnable) in SMALL_GAMES.iter().filter(|(board, _)| board.rules().build() == Build::AnySuit) {
        match solver.solve(&board.under(board.rules().with_program(Program::Kpat))).verdict {
            Verdict::Unknown(Limit::Autoplay) if *winnable => spoiled += 1,
            Verdict::Solved(_) if *winnable => {}
            Verdict::Unsolvable(_) if !winnable => {}
            other => panic!("{other:?} on {board:?}"),
        }
    }
    assert!((1..20 * scale()).contains(&spoiled), "{spoiled}");
}

#[test]
fn the_shortcuts_of_roomless_games_change_no_verdict() {
    let mut rng = fastrand::Rng::with_seed(18);
    let mut with_shortcuts = Solver::new(Options { evidence: Evidence::Obstacles, ..Options::default() });
    let mut counts = [0, 0];
    for _ in 0..1500 * scale() {
        let top_rank = rng.u8(3..=7);
        let rules =
            Rules::of(Variant::BakersDozen).with_runs(if rng.u8(..4) == 0 { Runs::Whole } else { Runs::Limited });
        let rules = rules.with_top_rank(top_rank).unwrap().with_columns(rng.usize(4..=7)).unwrap();
        let board = random_position(&mut rng, rules);
        let mut positions = reachable(&board);
        let winnable = positions.by_ref().take(brute_force_positions()).any(|board| board.is_won());
        if winnable || positions.next().is_none() {
            assert_eq!(is_winnable(&mut with_shortcuts, &board), winnable, "{board:?}");
            assert_eq!(prover_alone_wins(&board), winnable, "{board:?}");
            counts[usize::from(winnable)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

/// The quick search would find most wins first, and so hide a shortcut that loses one.
fn prover_alone_wins(board: &Board) -> bool {
    let pool = MemoryPool::new(1 << 30);
    let mut prover = Prover::new(board, Techniques::ALL);
    loop {
        match prover.advance(&pool).unwrap() {
            None | Some(Finding::Lead(_)) => {}
            Some(Finding::Solved(plan)) => return wins(board, &plan),
            Some(Finding::Unsolvable(_)) => return false,
        }
    }
}
