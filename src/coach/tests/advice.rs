use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use rayon::prelude::*;

use super::{careless_game, deal};
use crate::budget::{Budget, Limit};
use crate::coach::conclusion::Conclusion;
use crate::coach::difficulty::Difficulty;
use crate::coach::line::Line;
use crate::coach::mistake::{Blunder, Mistake, Use};
use crate::coach::progress::{Advice, disorder};
use crate::coach::{Coach, Level, Pick, Wanted, after, hint_in_full, pick};
use crate::game::{Board, Deal, Named, Place, Playthrough, Rules, Variant};
use crate::solver::{Request, Solver};
use crate::testing::{SMALL_GAMES, reachable, scale};

/// It does not shorten its solutions, which makes it quick, and leaves more to the rule that keeps hints from circling.
fn hasty_coach<'a, 'b>(budget: &'a mut Budget<'b>) -> Coach<'a, 'b> {
    Coach { polish: Request::VERDICT, ..Coach::new(budget) }
}

fn follow_hints(coach: &mut Coach, start: &Board) {
    let (mut board, mut seen) = (start.clone(), HashSet::new());
    board.opening_autoplay();
    while let Advice::Play(win) = coach.hint(&board) {
        assert!(seen.insert(board.key()), "a circle from {start:?}");
        let before = disorder(&board);
        board.play((&win.steps[0].step).into()).unwrap();
        board.autoplay();
        assert!(disorder(&board) <= before);
    }
    assert!(board.is_won(), "{start:?}");
}

#[test]
fn following_hints_wins_a_thousand_deals() {
    (1..=1000).into_par_iter().for_each(|number| follow_hints(&mut hasty_coach(&mut Budget::default()), &deal(number)));
}

#[test]
fn following_hints_wins_under_all_rules() {
    let mut budget = Budget::default();
    let mut coach = Coach::for_hints(&mut budget);
    (1..=3).for_each(|number| follow_hints(&mut coach, &deal(number)));
    SMALL_GAMES
        .iter()
        .filter(|(_, winnable)| *winnable)
        .take(500)
        .for_each(|(board, _)| follow_hints(&mut coach, board));
}

#[test]
fn hints_hold_no_more_than_the_memory_limit_and_still_name_a_winning_move() {
    for board in (1..=20).map(deal) {
        // Shortening and the search for progress both run short at once.
        let Advice::Play(win) = Coach::for_hints(&mut Budget::default().with_memory(0)).hint(&board) else {
            panic!("{board:?}")
        };
        assert!(win.end().is_won());
    }
}

#[test]
fn a_winnable_position_whose_moves_all_lose_is_a_defect() {
    let mut budget = Budget::default();
    let judged = hasty_coach(&mut budget).judge_moves(&deal(11982), Ok(true));
    assert!(judged.len() > 8 && judged.iter().all(|judged| judged.wins == Err(Limit::Defect)));
}

#[test]
fn the_marks_of_all_moves_agree_with_brute_force() {
    let mut budget = Budget::default();
    let mut coach = hasty_coach(&mut budget);
    let mut marks = [0, 0];
    for (board, winnable) in SMALL_GAMES.iter().filter(|(board, _)| board.rules().top_rank() <= 4).take(600 * scale()) {
        let judged = coach.judge_moves(board, Ok(*winnable));
        assert_eq!(judged.len(), board.legal_moves().len());
        for judged in judged {
            let wins = reachable(&after(board, (&judged.step).into())).any(|board| board.is_won());
            assert_eq!(judged.wins, Ok(wins), "{board:?}");
            marks[usize::from(wins)] += usize::from(*winnable);
        }
    }
    assert!(marks.iter().all(|&count| count > 20), "{marks:?}");
}

/// The reason must be true of the losing move, and false of the better one.
pub(super) fn check_contrast(blunder: &Blunder, better: &Line) {
    let card = blunder.step.cards[0];
    let kept = &better.boards[1];
    let mut taken = better.start().clone();
    taken.play((&blunder.step).into()).unwrap();
    let is_in_a_column = |board: &Board, card| matches!(board.locate(card).0, Place::Column(_));
    let takes =
        |parent, child| better.steps.iter().any(|facts| facts.step.onto == Some(parent) && facts.card() == child);
    let holds = match blunder.mistake {
        Mistake::Parked(_) => {
            let spares_a_cell = taken.free_cells() < kept.free_cells();
            !is_in_a_column(&taken, card) && (spares_a_cell || better.steps[0].parks() && is_in_a_column(kept, card))
        }
        Mistake::ParentInCell(child) => {
            is_in_a_column(kept, card) && !is_in_a_column(&taken, card) && takes(card, child)
        }
        Mistake::WrongCardInColumn(heir) => {
            let base = kept.cards_at(blunder.step.to).first().copied();
            taken.cards_at(blunder.step.to)[0] == card && base != Some(card) && (base.is_none() || base == heir)
        }
        Mistake::HomeTooSoon(child) => kept.locate(card).0 != Place::Home && takes(card, child.unwrap()),
        Mistake::Covered(parent, wanted) => {
            let is_kept = kept.locate(parent).1 == 0 || better.first_step().onto == Some(parent);
            let is_needed = match wanted {
                Some(Use::Takes(child)) => child != card && takes(parent, child),
                _ => true,
            };
            blunder.step.onto == Some(parent) && is_kept && is_needed
        }
    };
    assert!(holds, "{blunder:?} beside {:?}", better.first_step());
}

#[test]
fn reviews_of_careless_games_agree_with_solving_every_prefix() {
    let mut budget = Budget::default();
    let mut coach = hasty_coach(&mut budget);
    let mut rng = Rng::with_seed(9);
    let mut mistakes = Vec::new();
    let deals = (1..=200).map(deal);
    for start in deals.chain(SMALL_GAMES.iter().take(2000).map(|(board, _)| board.clone())) {
        let game = careless_game(&mut rng, &start, 25);
        let mut boards = vec![start.clone()];
        for step in game.steps.iter().filter(|step| !step.automatic) {
            let mut board = boards[boards.len() - 1].clone();
            board.opening_autoplay();
            boards.push(after(&board, step.into()));
        }
        let first_lost = boards.iter().position(|board| !coach.is_winnable(board).unwrap());
        match (coach.conclude(&game), first_lost) {
            (Conclusion::Won, None) => assert!(game.board.is_won()),
            (Conclusion::Winnable, None) | (Conclusion::NeverWinnable(Some(_)), Some(0)) => {}
            (Conclusion::Lost(loss), Some(number)) => {
                assert_eq!(loss.number, number, "{start:?}");
                let mut board = loss.better.start().clone();
                assert_eq!(after(&board, (&loss.blunder.step).into()), boards[number]);
                assert_eq!(loss.take_back, boards.len() - number);
                loss.better.steps.iter().for_each(|facts| board.play((&facts.step).into()).unwrap());
                assert!(board.is_won());
                check_contrast(&loss.blunder, &loss.better);
                mistakes.push(std::mem::discriminant(&loss.blunder.mistake));
            }
            _ => panic!("the first lost prefix is {first_lost:?} in {game:?}"),
        }
    }
    assert!(mistakes.len() > 200 && mistakes.iter().collect::<HashSet<_>>().len() == 5, "{}", mistakes.len());
}

#[test]
fn a_review_that_is_cut_short_brackets_the_losing_move() {
    let (mut rng, mut unsure) = (Rng::with_seed(10), 0);
    for start in (1..=30).map(deal) {
        let game = careless_game(&mut rng, &start, 25);
        let hurried = Coach::new(&mut Budget::default().with_time(Duration::ZERO)).conclude(&game);
        if let (Conclusion::Unknown { winnable_after, lost_after, limit }, Conclusion::Lost(loss)) =
            (hurried, hasty_coach(&mut Budget::default()).conclude(&game))
        {
            assert_eq!(limit, Limit::Time);
            assert!(winnable_after < Some(loss.number) && lost_after.is_none_or(|last| last >= loss.number));
            unsure += 1;
        }
    }
    assert!(unsure > 10);
}

#[test]
fn deal_1941_is_among_the_hardest_and_deals_spread_over_the_scale() {
    let percentile =
        |board: &Board| Difficulty::of(board, &mut Solver::default(), &mut Budget::default()).unwrap().percentile;
    assert!(percentile(&deal(1941)) >= 99.0);
    let percentiles: Vec<f64> = (1..=100).into_par_iter().map(|number| percentile(&deal(number))).collect();
    for quarter in [0.0..25.0, 25.0..50.0, 50.0..75.0, 75.0..100.0] {
        assert!(
            (13..=37).contains(&percentiles.iter().filter(|&share| quarter.contains(share)).count()),
            "{percentiles:?}"
        );
    }
    let effort = |cells| {
        let board = Deal::new(1941).unwrap().board(Rules::FREECELL.with_cells(cells).unwrap());
        Difficulty::of(&board, &mut Solver::default(), &mut Budget::default()).unwrap().effort
    };
    assert!(2 * effort(8) < effort(4));
}

#[test]
fn every_level_of_every_game_is_picked_with_little_work() {
    let without_a_stored_scale = Rules::of(Variant::BakersGame).with_cells(5).unwrap();
    for rules in Variant::ALL.iter().map(|&game| Rules::of(game)).chain([without_a_stored_scale]) {
        for &level in Level::ALL {
            let wanted = Wanted { level: Some(level), ..Wanted::default() };
            let selection = pick(rules, wanted, &mut Budget::default().with_positions(3_000_000));
            assert_eq!(Vec::from_iter(selection.picks().iter().map(Pick::level)), [level], "{rules:?}");
        }
    }
}

#[test]
fn following_the_hints_that_come_with_all_moves_wins_and_so_does_taking_turns() {
    let small_games = SMALL_GAMES.iter().filter(|(_, winnable)| *winnable).take(200).map(|(board, _)| board.clone());
    for (number, mut board) in (1..=6).map(deal).chain(small_games).enumerate() {
        let mut seen = HashSet::new();
        board.opening_autoplay();
        while !board.is_won() {
            assert!(seen.insert(board.key()), "a circle through {board:?}");
            let judges_all_moves = number % 2 == 0 || seen.len() % 4 > 0;
            let game = Playthrough::of_moves(&board, &[]);
            let hint = hint_in_full(&game, None, judges_all_moves, &mut Budget::default()).unwrap();
            let step = hint.next_step().unwrap();
            assert!(hint.advice.win().unwrap().end().is_won());
            assert_eq!(hint.all_moves().any(|judged| judged == (step, Ok(true))), judges_all_moves);
            board = after(&board, step.into());
        }
    }
}
