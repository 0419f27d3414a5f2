use freecell::{Deal, Move, Place, Rules};
use serde_json::Value;
use snapbox::file;

use crate::{ENDGAME, freecell, json_lines, stdout};

#[test]
fn steps_follow_the_drawing() {
    freecell("solve -").stdin(ENDGAME).assert().success().stdout_eq(file!["transcripts/solve-endgame.txt"]);
}

#[test]
fn json_keeps_format_1() {
    let sample = include_str!("samples/format-1.jsonl");
    freecell("solve - --json").stdin(ENDGAME).assert().success().stdout_eq(sample);
}

#[test]
fn unsolvable_is_called_a_proof() {
    freecell("solve 11982")
        .assert()
        .code(1)
        .stdout_eq("Deal 11982\n...\nUnsolvable. This is a proof: [..]\nHowever you play, [..]\n...\n");
    freecell("solve 11982 --cells 5").assert().success().stdout_eq("Deal 11982 with 5 free cells\n...\n");
}

#[test]
fn a_limit_gives_unknown_and_names_its_flag() {
    for (limit, flag) in [("time-limit", "1ms"), ("memory-limit", "16MiB")] {
        let command = format!("solve {} --{limit} {flag}", crate::HARD_DEAL);
        freecell(&command).assert().code(3).stdout_eq(format!("...\nUnknown after [..] (raise --{limit}).\n"));
        let report = &json_lines(&stdout(&freecell(&command).arg("--json").assert().code(3)))[0];
        assert_eq!([&report["verdict"], &report["reason"]], ["unknown", limit]);
    }
}

#[test]
fn the_moves_in_the_json_win_and_the_steps_say_the_same() {
    let report = &json_lines(&stdout(&freecell("solve 617 --json").assert().success()))[0];
    let text = stdout(&freecell("solve 617").assert().success());
    let steps: Vec<_> = text.lines().filter_map(|line| Some(line.split_once(". Move ")?.1)).collect();
    let moves = report["moves"].as_array().unwrap();
    assert_eq!(report["length"], moves.len());
    assert_eq!(steps.len(), moves.len());

    let mut board = Deal::new(617).unwrap().board(Rules::FREECELL);
    for (entry, step) in moves.iter().zip(steps) {
        let cards: Vec<_> = entry["cards"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let (from, to) = (place(&entry["from"]), place(&entry["to"]));
        let source = if matches!(from, Place::Cell(_)) { "cell" } else { "column" };
        let destination = match to {
            Place::Home => "to its foundation".into(),
            Place::Cell(_) => format!("to cell {to}"),
            Place::Column(column) => match board.columns().nth(column.into()).unwrap().last() {
                Some(parent) => format!("onto {parent} in column {to}"),
                None => format!("to empty column {to}"),
            },
        };
        assert_eq!(step, format!("{} from {source} {from} {destination}", cards.join(" ")));
        board.play(Move::run(from, to, cards.len() as u8)).unwrap();
    }
    assert!(board.is_won());
}

fn place(name: &Value) -> Place {
    let mut places = (0..8).map(Place::Column).chain((0..4).map(Place::Cell)).chain([Place::Home]);
    places.find(|place| *name == place.to_string()).unwrap()
}
