use fastrand::Rng;
use rayon::prelude::*;

use super::advice::check_contrast;
use super::{careless_game, deal};
use crate::coach::lesson::Lesson;
use crate::coach::line::Line;
use crate::coach::remarks::Remark;
use crate::coach::review::Narrows;
use crate::coach::trial::{Cost, Trial};
use crate::coach::waste::{self, Waste};
use crate::coach::{self, after};
use crate::game::{Board, Playthrough};
use crate::solver::with_cells;
use crate::testing::{SMALL_GAMES, reachable, scale};
use crate::words::{Language, Voice};
use crate::{Aim, Budget, Solver, VerdictKind};

fn wins_by_brute_force(board: &Board) -> bool {
    reachable(board).any(|board| board.is_won())
}

/// Gives a letter for the kind of the cost.
fn check_trial(trial: &Trial, win: &Line, wins: impl Fn(&Board) -> bool) -> char {
    let next = after(win.start(), trial.step().into());
    assert_eq!(trial.wins(), Ok(wins(&next)), "{trial:?}");
    match &trial.cost {
        Cost::Game(blunder) => {
            check_contrast(blunder, win);
            'g'
        }
        &Cost::Cells(cells, _) => {
            assert!(win.boards.iter().all(|board| board.cells_in_use() <= cells));
            assert!(next.cells_in_use() > cells || !wins(&with_cells(&next, cells)), "{trial:?}");
            'c'
        }
        _ => '-',
    }
}

#[test]
fn temptations_and_lessons_are_true_and_rare() {
    let told = (1..=60).into_par_iter().map(|number| {
        let explanation = coach::explain(deal(number), Aim::Calm, &mut Budget::default());
        let commentary = explanation.commentary();
        let line = commentary.line;
        let lesson = Lesson::of(line);
        match lesson {
            Some(Lesson::Patience { ace, number }) => {
                assert_eq!([number - 1, number].map(|played| line.boards[played].foundation(ace.suit())), [0, 1])
            }
            Some(Lesson::NoCell) => assert!(line.boards.iter().all(|board| board.cells_in_use() == 0)),
            None => {}
        }
        for (index, remark) in &commentary.remarks {
            let Remark::Temptation(temptation) = remark else { panic!("{remark:?}") };
            let tried = after(&line.boards[*index], (&temptation.step).into());
            assert_eq!(Solver::default().solve(&tried).verdict.kind(), VerdictKind::Unsolvable, "deal {number}");
        }
        [usize::from(lesson.is_some()), commentary.remarks.len()]
    });
    let counts = told.reduce(|| [0, 0], |[lessons, remarks], [lesson, remark]| [lessons + lesson, remarks + remark]);
    assert!(counts.iter().all(|count| (1..=15).contains(count)), "{counts:?}");
}

#[test]
fn a_hint_takes_at_most_sixty_words() {
    (1..=12).into_par_iter().for_each(|number| {
        let explanation = coach::explain(deal(number), Aim::Calm, &mut Budget::default());
        for board in explanation.commentary().line.boards.iter().step_by(4) {
            let hint = coach::hint(board, &mut Budget::default());
            for language in [Language::English, Language::Spanish] {
                let advice = hint.advice_text(Voice::new(language));
                assert!(advice.split_whitespace().count() <= 60, "{advice}");
            }
        }
    });
}

#[test]
fn the_cost_of_a_tried_move_agrees_with_brute_force() {
    let mut kinds = String::new();
    for (board, _) in
        SMALL_GAMES.iter().filter(|(board, winnable)| *winnable && board.rules().top_rank() <= 4).take(300 * scale())
    {
        let hint = coach::hint(board, &mut Budget::default());
        for chosen in hint.position.board.distinct_moves() {
            let tried = hint.clone().with_trial(chosen, &mut Budget::default()).unwrap();
            kinds.push(check_trial(tried.trial.as_ref().unwrap(), hint.advice.win().unwrap(), wins_by_brute_force));
        }
    }
    assert!("gc-".chars().all(|kind| kinds.matches(kind).count() > 5), "{kinds}");
}

#[test]
fn the_narrowest_turn_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(11);
    let mut narrow_games = 0;
    for (start, _) in
        SMALL_GAMES.iter().filter(|(board, winnable)| *winnable && board.rules().top_rank() <= 4).take(600 * scale())
    {
        let game = careless_game(&mut rng, start, 4);
        let Some(critique) = coach::review(&game, &mut Budget::default()).critique else { continue };
        let line = Line::of_game(&game);
        let turns =
            (0..line.boards.len()).filter(|&index| line.steps.get(index).is_none_or(|facts| !facts.step.automatic));
        let shares = turns.map(|index| {
            let board = &line.boards[index];
            let moves = board.distinct_moves();
            let losing = moves.iter().filter(|&&chosen| !wins_by_brute_force(&after(board, chosen))).count();
            losing as f64 / moves.len().max(1) as f64
        });
        let found = match critique.narrows {
            Narrows::At(turn) => turn.losing as f64 / turn.moves as f64,
            Narrows::Nowhere => 0.0,
            Narrows::Unknown => panic!("{game:?}"),
        };
        assert_eq!(found, shares.fold(0.0, f64::max), "{game:?}");
        narrow_games += usize::from(found > 0.0);
    }
    assert!(narrow_games > 5, "{narrow_games}");
}

#[test]
fn each_kind_of_waste_is_found_and_good_moves_have_none() {
    let wasted = |moves| waste::of(&Line::of_game(coach::check_moves(deal(617), moves, None).unwrap().game()));
    let queen = "QH".parse().unwrap();
    assert_eq!(wasted("8a a3"), [Waste::Stop(queen, [1, 2])]);
    assert_eq!(wasted("83 3a a3"), [Waste::Circle(2..=3)]);
    let queen_on_king = coach::check_moves(deal(617), "83", None).unwrap().game().position();
    let and_back = Line::of_game(coach::check_moves(queen_on_king, "3a 4b a3", None).unwrap().game());
    assert_eq!(waste::of(&and_back), [Waste::ThereAndBack(queen, [1, 3])]);
    assert_eq!(wasted("83 8a 83"), []);
    let board = deal(3);
    let shortest = crate::Search::new(&board, Aim::Shortest, crate::Evidence::Verdict).run(&mut Budget::default());
    let crate::Verdict::Solved(solution) = shortest.verdict else { panic!("deal 3 can be won") };
    assert_eq!(waste::of(&Line::of_game(&Playthrough::of_moves(&board, solution.moves()))), []);
}
