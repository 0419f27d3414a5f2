//! Obstacles, the fewest cells, and certificates.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use snapbox::cmd::Command;
use tempfile::tempdir;

use crate::{HARD_DEAL, freecell, json_lines, stdout};

/// A position with a small proof.
const LOST: &str = "6 --cells 2";

fn report(command: Command, code: i32) -> Value {
    json_lines(&stdout(&command.arg("--json").assert().code(code))).remove(0)
}

fn files(directory: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_lost_position_tells_what_stands_in_the_way() {
    let told = "...\nUnsolvable. [..]\n\
        However you play, no club or spade ever gets home, and diamonds and hearts never get past the two.\n\
        6H in column 2, QS in column 3 and QC in column 4 can never move.\n\
        The 4 cards beneath them can never be freed, including AS and 3H in column 2 and AC in column 4.\n";
    let printed = stdout(&freecell("solve 11982").assert().code(1).stdout_eq(told));
    freecell("check 11982 --solution -")
        .stdin(printed)
        .assert()
        .code(2)
        .stderr_eq("[..]it holds no moves for this position\n");
    let obstacles = json!({
        "highest_home": {"C": 0, "D": 2, "H": 2, "S": 0},
        "immovable": ["6H", "QS", "QC"],
        "buried": ["AS", "3H", "4H", "AC"],
    });
    assert_eq!(report(freecell("solve 11982"), 1)["obstacles"], obstacles);
}

#[test]
fn the_fewest_cells_are_listed_and_summed_up() {
    let expected = "1 3\n2 1\n3 2\n4 2\nDeals       4\nSolved      4\n...\nFewest cells\n  \
        1         1   25.0%  #[..]\n  2         2   50.0%  #[..]\n  3         1   25.0%  #[..]\n";
    freecell("batch 1-4 --min-cells").assert().success().stdout_eq(expected);
}

#[test]
fn verdicts_and_moves_stay_those_of_the_given_cells() {
    for (cells, verdicts) in [(0, [false, false]), (2, [false, true]), (6, [true, true])] {
        let command = format!("batch 1-2 --min-cells --solutions --json --for windows --cells {cells}");
        let lines = json_lines(&stdout(&freecell(&command).assert().success()));
        assert_eq!([&lines[0]["min_cells"], &lines[1]["min_cells"]], [3, 1]);
        for (line, solved) in lines.iter().zip(verdicts) {
            assert_eq!(line["verdict"], if solved { "solved" } else { "unsolvable" });
            let check = freecell(&format!("check {} --solution - --for windows --cells {cells}", line["deal"]));
            check.stdin(line.to_string()).assert().code(if solved { 0 } else { 2 });
        }
    }
}

#[test]
fn an_open_number_is_null_with_its_bounds() {
    let line = report(freecell(&format!("batch {HARD_DEAL} --min-cells --time-limit 1ms")), 3);
    assert_eq!([&line["min_cells"], &line["min_cells_bounds"]["reason"]], [&Value::Null, &json!("time-limit")]);
    assert!(line["min_cells_bounds"]["at_least"].is_u64());
}

#[test]
fn a_certificate_holds_only_whole_and_for_its_own_position() {
    let directory = tempdir().unwrap();
    let run = |arguments: &str| freecell(arguments).current_dir(directory.path());
    run(&format!("solve {LOST} --proof p")).assert().code(1).stderr_eq("The certificate ([..] states) is in p.\n");
    assert_eq!(files(directory.path()), ["p"]);
    let whole = fs::read(directory.path().join("p")).unwrap();

    let check = format!("check {LOST} --proof");
    run(&format!("{check} p")).assert().success().stdout_eq("The proof holds: [..]\n");
    assert_eq!(report(run(&format!("{check} -")).stdin(&whole[..]), 0)["valid"], true);
    for damaged in [&whole[..whole.len() - 1], &whole[..whole.len() / 2], b"3a 32", b""] {
        let refused = report(run(&format!("{check} -")).stdin(damaged), 1);
        assert!(refused["valid"] == false && refused["reason"].is_string(), "{refused}");
    }
    run("check 1 --cells 2 --proof p").assert().code(1).stdout_eq("The proof fails: [..] another position.\n");
    run("check 6 --proof p").assert().code(1).stdout_eq("The proof fails: [..] (try --cells 2).\n");
    run(&format!("{check} missing")).assert().code(2);
    run(&format!("{check} .")).assert().code(2);
    let stopped = report(run(&format!("{check} p --time-limit 1ns")), 3);
    assert_eq!([&stopped["valid"], &stopped["reason"]], [&Value::Null, &json!("time-limit")]);

    run(&format!("solve {LOST} --moves 1b --proof p")).assert().code(1);
    run(&format!("{check} p --moves 1b")).assert().success();
    run(&format!("{check} p")).assert().code(1);
}

#[test]
fn dead_layers_are_not_called_states() {
    let directory = tempdir().unwrap();
    let run = |arguments: &str| freecell(arguments).current_dir(directory.path()).assert();
    for (position, listed, checked) in [
        ("477 --game bakers-dozen", "2,337 dead layers", "2,337 dead layers"),
        ("138026 --cells 3", "1,290 states and 1,448 dead layers", "43,962 states and 1,448 dead layers"),
    ] {
        run(&format!("solve {position} --proof p")).code(1).stderr_eq(format!("The certificate ({listed}) is in p.\n"));
        run(&format!("check {position} --proof p")).success().stdout_eq(format!("[..] ({checked} checked).\n"));
    }
    let checked = report(freecell("check 138026 --cells 3 --proof p").current_dir(directory.path()), 0);
    assert_eq!([&checked["states"], &checked["dead_layers"]], [43_962, 1_448]);
}

#[test]
fn without_a_proof_no_file_is_made_or_harmed() {
    let directory = tempdir().unwrap();
    let run = |arguments: &str| freecell(arguments).current_dir(directory.path()).assert();
    fs::write(directory.path().join("old"), "kept").unwrap();
    for file in ["old", "new"] {
        let told = format!("No certificate was written to {file}: [..]\n");
        run(&format!("solve 1 --proof {file}")).success().stderr_eq(&told);
        run(&format!("solve {HARD_DEAL} --time-limit 1ms --proof {file}")).code(3).stderr_eq(&told);
    }
    for unwritable in ["missing/p", "missing/", ".", "old/p", "-"] {
        run(&format!("solve 1 --proof {unwritable}")).code(2).stdout_eq("");
    }
    assert_eq!(files(directory.path()), ["old"]);
    assert_eq!(fs::read_to_string(directory.path().join("old")).unwrap(), "kept");
}

#[test]
fn a_batch_checks_and_keeps_its_proofs() {
    let directory = tempdir().unwrap();
    let run = |arguments: &str| freecell(arguments).current_dir(directory.path());
    let ended = run("batch 1 11982 --check-proofs --proofs a/b --json").assert().success();
    let lines = json_lines(&stdout(&ended));
    assert_eq!([&lines[0]["checked"], &lines[1]["checked"]], [&Value::Null, &json!(true)]);
    ended.stderr_eq("...\nChecked     1 proof\n...\n");
    run("batch 2 pysol:2 --min-cells --proofs a/b").assert().success();
    run("batch -2 --cells 0 --proofs a/b").assert().success();
    let kept = ["11982.proof", "2-0cells.proof", "minus-2-0cells.proof", "pysol-2-0cells.proof"];
    assert_eq!(files(&directory.path().join("a/b")), kept);
    run("check 2 --cells 0 --proof a/b/2-0cells.proof").assert().success();

    fs::create_dir(directory.path().join("a/6-2cells.proof")).unwrap();
    run(&format!("batch {LOST} --proofs a")).assert().code(2).stderr_eq("error: cannot write a/6-2cells.proof: [..]\n");
}

#[test]
fn boards_with_like_names_get_files_of_their_own() {
    let directory = tempdir().unwrap();
    for (name, deal) in [("a.b", 1), ("a-b", 2)] {
        fs::write(directory.path().join(name), stdout(&freecell(&format!("show {deal} --plain")).assert())).unwrap();
    }
    freecell("batch --cells 0 --proofs kept --boards a.b a-b").current_dir(directory.path()).assert().success();
    let kept = files(&directory.path().join("kept"));
    assert!(kept.len() == 2 && kept.iter().all(|name| name.starts_with("board-a-b-")), "{kept:?}");
}

#[test]
fn checks_in_scarce_memory_give_the_same_on_any_number_of_threads() {
    let command = "batch 1-30 11982 --min-cells --check-proofs --json --memory-limit 16MiB --threads";
    let on = |threads| stdout(&freecell(command).arg(threads).assert());
    let alone = on("1");
    assert!(alone.contains(r#""checked":true"#));
    let settled = |text: &str| json_lines(text).iter().map(|line| line["min_cells"].clone()).collect::<Vec<_>>();
    assert_eq!(settled(&alone), settled(&on("2")));
}

#[test]
fn a_certificate_leaves_out_the_cards_that_may_come_back_from_home() {
    let check = "check 90 --cells 1 --for pysol --proof tests/samples/format-1.proof";
    freecell(check)
        .assert()
        .success()
        .stdout_eq("The proof holds: no way of playing wins while no card comes back from home [..]\n");
}
