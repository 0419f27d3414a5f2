use fastrand::Rng;

use crate::coach::{self, LiveGame};
use crate::engine::strategy::{Technique, Techniques};
use crate::solver::Request;
use crate::testing::{brute_force_positions, random_position, random_rules, reachable, scale, solution_of};
use crate::text::{self, Notation};
use crate::words::{Language, Voice};
use crate::*;

const LOST_BY_A_MOVE_HOME: &str = "1h 32 3h 62 6a 61 6b 62 b2 72 7b 7h 7h 4h 4h 3h bh 5b 5c 58 52 5h 45 7h 6h";

fn deal_71(program: Program) -> Board {
    let start = Deal::new(71).unwrap().board(Rules::FREECELL.with_program(program));
    coach::check_moves(start, LOST_BY_A_MOVE_HOME, None).unwrap().game().position().board
}

/// Small positions in which cards have gone home too early, and which are lost unless one comes back. Each comes with
/// all that brute force reaches from it.
fn lost_small_games() -> impl Iterator<Item = (Board, Vec<Board>)> {
    let mut rng = Rng::with_seed(22);
    let game = move |_| {
        let top_rank = rng.u8(5..=7);
        let rules = random_rules(&mut rng, top_rank).with_program(Program::Any);
        let mut board = random_position(&mut rng, rules);
        for _ in 0..rng.usize(..20) {
            let legal = board.legal_moves();
            let home = legal.iter().copied().find(|chosen| chosen.to == Place::Home);
            home.or(rng.choice(legal)).into_iter().for_each(|chosen| board.transfer(chosen));
        }
        let is_lost = || Solver::default().solve(&board).verdict.kind() == VerdictKind::Unsolvable;
        let is_telling = Suit::ALL.iter().any(|&suit| board.foundation(suit) > 2) && is_lost();
        let board = is_telling.then(|| board.under(rules.with_program(Program::Pysol)))?;
        let mut positions = reachable(&board);
        let reached: Vec<Board> = positions.by_ref().take(brute_force_positions()).collect();
        (reached.iter().any(Board::is_won) || positions.next().is_none()).then_some((board, reached))
    };
    (0..).filter_map(game).take(400 * scale())
}

#[test]
fn verdicts_and_obstacles_agree_with_brute_force() {
    let mut solver = Solver::default();
    let mut wins = 0;
    let games: Vec<_> = lost_small_games().collect();
    let with_and_without = [Techniques::ALL, Techniques::ALL.without(Technique::Returns)];
    for ((board, reached), techniques) in games.iter().flat_map(|game| with_and_without.map(|each| (game, each))) {
        let is_winnable = reached.iter().any(Board::is_won);
        let request = Request { evidence: Evidence::Obstacles, techniques, ..Request::VERDICT };
        match solver.answer(board, request, &mut Budget::default()).verdict {
            Verdict::Solved(solution) => {
                assert!(is_winnable && Playthrough::of_moves(board, solution.moves()).is_won(), "{board:?}");
                wins += 1;
            }
            Verdict::Unsolvable(proof) => {
                assert!(!is_winnable && !proof.assumes_cards_stay_home(), "{board:?}");
                let obstacles = proof.obstacles().unwrap();
                for other in reached {
                    let is_within = |&suit: &Suit| other.foundation(suit) <= obstacles.highest_home[suit as usize];
                    let is_in_place = |&card: &Card| other.locate(card).0 == board.locate(card).0;
                    assert!(
                        Suit::ALL.iter().all(is_within) && obstacles.immovable.iter().all(is_in_place),
                        "{board:?}"
                    );
                }
            }
            Verdict::Unknown(limit) => panic!("{limit:?} for {board:?}"),
        }
    }
    assert!(wins >= 20 && Technique::Returns.take_count() >= 200, "{wins}");
}

#[test]
fn only_the_programs_that_allow_it_take_a_card_back() {
    assert_eq!(Solver::default().solve(&deal_71(Program::Any)).verdict.kind(), VerdictKind::Unsolvable);
    let board = deal_71(Program::Pysol);
    for aim in [Aim::Verdict, Aim::Quick, Aim::Short, Aim::Shortest, Aim::Calm] {
        let solution = solution_of(&mut Solver::new(Options { aim, ..Options::default() }), &board);
        assert!(Playthrough::of_moves(&board, solution.moves()).is_won() && !solution.is_shortest());
        assert!(!Playthrough::of_moves(deal_71(Program::Any), solution.moves()).is_won());
    }
    let fewest = [Program::Any, Program::Pysol].map(|program| Solver::default().fewest_cells(&deal_71(program)));
    assert!(fewest[0].at_least > 4 && fewest[1].at_most.is_some_and(|cells| cells <= 4), "{fewest:?}");
}

#[test]
fn a_solution_that_takes_a_card_back_is_read_in_every_form() {
    let castle = Rules::of(Variant::BeleagueredCastle).with_program(Program::Kpat);
    for board in [deal_71(Program::Pysol), "kpat:1312".parse::<Deal>().unwrap().board(castle)] {
        let outcome = Solver::new(Options { aim: Aim::Quick, ..Options::default() }).solve(&board);
        let Verdict::Solved(solution) = &outcome.verdict else { panic!("{outcome:?}") };
        assert!(solution.moves().iter().any(|next| next.from == Place::Home));
        let mut texts = vec![text::write_moves(&board, solution.moves(), Notation::Standard).unwrap()];
        texts.extend([Language::English, Language::Spanish].map(|language| outcome.text(&board, Voice::new(language))));
        #[cfg(feature = "serde")]
        texts.push(outcome.report(&Position::from(&board)).to_string());
        let mut game = LiveGame::new(&board);
        solution.moves().iter().filter(|next| !next.automatic).for_each(|&next| game.play(next).unwrap());
        texts.push(game.moves_text());
        for text in texts {
            assert!(coach::check_moves(&board, &text, None).unwrap().game().is_won(), "{text}");
        }
    }
}

#[test]
fn following_hints_wins() {
    let winnable = lost_small_games().filter(|(_, reached)| reached.iter().any(Board::is_won));
    for (board, _) in winnable {
        let mut game = LiveGame::new(&board);
        while let Some(step) = game.hint(&mut Budget::default()).next_step().filter(|_| game.moves().len() < 200) {
            game.play(step.into()).unwrap();
        }
        assert!(game.board().is_won(), "{board:?}");
    }
}

#[test]
fn an_easier_game_that_is_too_large_is_given_up_in_little_memory() {
    let board = Deal::new(1_000_226_046).unwrap().board(Rules::FREECELL.with_program(Program::Pysol));
    let outcome = Solver::new(crate::Options { memory_limit: 256 << 20, ..Default::default() }).solve(&board);
    assert!(matches!(&outcome.verdict, Verdict::Unsolvable(proof) if !proof.assumes_cards_stay_home()));
}

#[test]
fn a_verdict_that_is_not_settled_says_what_it_assumes() {
    let board = Deal::new(11982).unwrap().board(Rules::FREECELL.with_program(Program::Pysol));
    let budget = || Budget::default().with_positions(19_000);
    let outcome = Solver::default().answer(&board, Request::VERDICT, &mut budget());
    assert!(matches!(&outcome.verdict, Verdict::Unsolvable(proof) if proof.assumes_cards_stay_home()));
    let (hint, voice) = (coach::hint(&board, &mut budget()), Voice::default());
    let review = coach::review(&Playthrough::of_moves(&board, &[]), &mut budget());
    let rating = coach::rate(&board, &mut budget());
    let standing = LiveGame::new(&board).standing(&mut budget());
    let texts =
        [outcome.headline(voice), hint.text(voice), review.text(voice), rating.text(voice), standing.text(voice)];
    for text in texts {
        assert!(text.contains("only while no card comes back"), "{text}");
    }
    #[cfg(feature = "serde")]
    for report in [outcome.report(&Position::from(&board)), hint.report(voice), review.report(voice), rating.report()] {
        assert!(report.to_string().contains(r#""assumes":["no-card-comes-back"]"#), "{report}");
    }
}
