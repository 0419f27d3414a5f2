use fastrand::Rng;

use super::*;
use crate::game::playthrough::{Ending, Playthrough};
use crate::game::{Board, Deal, Move, Named, Place, Program, Step};
use crate::report::Report;
use crate::solver::{Options, Solver};
use crate::testing::{random_position, random_rules};
use crate::words::{self, Language, Voice};

/// Random legal play under random rules, with the program's own moves.
fn random_games() -> impl Iterator<Item = (Board, Vec<Move>, Vec<Step>)> {
    let mut rng = Rng::with_seed(3);
    (0..300).map(move |_| {
        let top_rank = rng.u8(3..=13);
        let rules = random_rules(&mut rng, top_rank).with_columns(rng.usize(4..=13)).unwrap();
        let rules = rules.with_program(*rng.choice(Program::ALL).unwrap());
        let start = random_position(&mut rng, rules);
        let mut board = start.clone();
        let mut steps = board.opening_autoplay();
        for _ in 0..40 {
            let Some(next) = rng.choice(board.legal_moves()) else { break };
            steps.push(board.play_step(next).unwrap());
            steps.extend(board.autoplay());
        }
        (start, steps.iter().map(Move::from).collect(), steps)
    })
}

fn replayed(start: &Board, text: &str, notation: Notation) -> Vec<Step> {
    let game = Playthrough::new(start, &read_moves(text, Some(notation), start.rules()).unwrap());
    assert!(matches!(game.ending, Ending::Unfinished | Ending::Won { left_over: 0 }), "{text}\n{game:?}");
    game.steps
}

#[test]
fn both_dialects_read_back() {
    for (start, moves, steps) in random_games() {
        for &notation in Notation::ALL {
            assert_eq!(replayed(&start, &write(&start, &moves, notation), notation), steps);
        }
    }
}

#[test]
fn printed_steps_read_back() {
    for voice in [Language::English, Language::Spanish].map(Voice::new) {
        let line = |step: &Step| match step.automatic {
            true => words::automatic(std::slice::from_ref(step), voice) + "\n",
            false => words::step(step, voice) + "\n",
        };
        for (start, _, steps) in random_games() {
            assert_eq!(replayed(&start, &steps.iter().map(line).collect::<String>(), Notation::Standard), steps);
        }
    }
}

#[test]
fn json_reads_back() {
    let mut solver = Solver::new(Options::default());
    for (deal, &program) in (1..=20).zip(Program::ALL.iter().cycle()) {
        let start = Deal::new(deal).unwrap().board(Rules::FREECELL.with_program(program));
        let json = Report::new(None).with_position(&start).with_moves(&start, &solver.solve(&start).verdict).line();
        let json = String::from_utf8(json).unwrap();
        assert_eq!(stated_rules(&json).unwrap().program, Some(program));
        let home = replayed(&start, &json, Notation::Standard).into_iter().filter(|step| step.to == Place::Home);
        assert_eq!(home.count(), 52);
    }
}

fn standard(text: &str) -> Result<MoveList, MovesError> {
    read_moves(text, None, Rules::FREECELL)
}

#[test]
fn spellings_give_the_same_moves() {
    for text in [
        "3A, 12; BH\n68V1.",
        "3a12bh68v1",
        "3a-12-bh-68v1",
        "3-a 1->2 b→home 6-8v1",
        "1. 3a 2. 12 3. bh 4. 68v1",
        "1)3a\n2)12\n3)bh\n4)68v1",
        "1\t3a\n2\t12\n3\tbh\n4\t68v1",
        "Game 1941, by A. Player\n\n3a 12 # not 13\nbh 68v1\nSolved in 45 moves.",
        "Deal #12: 3a 12 bh 68v1",
        "```\n- 3a\n- 12\n- bh\n- 68v1\n```",
        "[\"3a\", \"12\", \"bh\", \"68v1\"]",
    ] {
        assert_eq!(standard(text).unwrap(), standard("3a 12 bh 68v1").unwrap(), "{text}");
    }
}

#[test]
fn what_may_be_a_move_is_never_skipped() {
    for text in
        ["3a 3x", "3a 7", "first 3a", "3a\nthen the king\n12", "oops 3x\n12", "hello", "3a 10", "68v0", "Move it to 3"]
    {
        assert!(standard(text).is_err(), "{text}");
    }
}

#[test]
fn wide_tables_need_a_hyphen_only_where_two_readings_exist() {
    let wide = |text| read_moves(text, None, Rules::FREECELL.with_columns(13).unwrap());
    assert_eq!(wide("103 a10 12h").unwrap(), wide("10-3 a-10 12-h").unwrap());
    assert_eq!(wide("112"), Err(MovesError(Fault::Ambiguous { line: 1, word: "112".into() })));
    assert_eq!(standard("68vb").unwrap(), standard("68v11").unwrap());
}

#[test]
fn spanish_steps_read_from_windows_1252() {
    let steps = "Posición\n1. Mueve 6S de la columna 1 a la columna vacía 2\nAutomático: AS sube a su base";
    let bytes: Vec<u8> = steps.chars().map(|character| u8::try_from(character).unwrap()).collect();
    let moves = standard(&crate::text::decode(&bytes).unwrap()).unwrap();
    assert_eq!(moves.len(), 2);
    assert_eq!(moves, standard(steps).unwrap());
}
