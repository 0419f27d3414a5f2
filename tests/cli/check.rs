use serde_json::json;
use snapbox::file;

use crate::{commands_with, freecell, json_lines, stdout};

fn solved(options: &str) -> String {
    stdout(&freecell(&format!("solve 617 {options}")).assert().success())
}

#[test]
fn whatever_solve_prints_passes() {
    for program in ["any", "windows", "kpat"] {
        for form in ["", "--notation standard", "--notation fc-solve"] {
            let options = format!("--for {program} {form}");
            freecell(&format!("check 617 --solution - {options}")).stdin(solved(&options)).assert().success();
        }
    }
    let coloured =
        stdout(&freecell("solve 617 --for windows").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").assert());
    freecell("check 617 --solution -").stdin(coloured).assert().success();
}

#[test]
fn the_steps_that_each_release_printed_still_win() {
    let samples: Vec<_> =
        std::fs::read_dir("tests/cli/samples/printed").unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(samples.len(), 5);
    for sample in samples {
        freecell("check --solution").arg(&sample).assert().success().stdout_eq("The one solution wins.\n");
    }
}

#[test]
fn a_title_names_its_game_and_reads_back_in_both_languages() {
    for (language, title) in [("en", "Baker's Dozen, deal 5\n"), ("es", "Docena del fraile, reparto 5\n")] {
        let steps = stdout(&freecell(&format!("solve 5 --quick --game bakers-dozen --lang {language}")).assert());
        assert!(steps.starts_with(title), "{steps}");
        freecell("check --solution -").stdin(steps).assert().success();
        let by_name = freecell(&format!("show 5 --lang {language} --game")).arg(title.split(',').next().unwrap());
        assert!(stdout(&by_name.assert().success()).starts_with(title));
    }
}

#[test]
fn json_brings_its_rules_and_its_cards_are_verified() {
    let json = solved("--json --for kpat --cells 6");
    freecell("check 617 --solution -").stdin(&json).assert().success();
    freecell("check 617 --solution - --cells 0").stdin(&json).assert().code(1);
    let wrong = json.replace(r#"{"cards":["KS"]"#, r#"{"cards":["KH"]"#);
    freecell("check 617 --solution -").stdin(wrong).assert().code(1);
}

#[test]
fn a_solution_for_one_game_does_not_win_the_board_of_another() {
    let board = stdout(&freecell("show 617 --cells 2").assert());
    let refusal = "error: [..]: its rules are [..]2 free cells, but those of the moves are FreeCell;[..]\n";
    freecell("check - --moves").arg(solved("--json")).stdin(&board).assert().code(2).stderr_eq(refusal);
    freecell("check - --cells 2 --moves").arg(solved("--json")).stdin(&board).assert().code(1);
}

#[test]
fn an_illegal_move_is_shown_on_its_board() {
    freecell("check 1 --moves 3a,32,7b,12").assert().code(1).stdout_eq(file!["transcripts/check-illegal.txt"]);
    let report = &json_lines(&stdout(&freecell("check 1 --moves 3a,4a --json").assert().code(1)))[0];
    let fields = ["valid", "won", "failed_at", "reason"].map(|field| &report[field]);
    assert_eq!(json!(fields), json!([false, false, 2, "the cell already holds 2H"]));
}

#[test]
fn the_program_under_which_the_moves_win_is_named() {
    let moves = solved("--for windows --notation standard");
    let answer = stdout(&freecell("check 617 --solution -").stdin(moves).assert().code(1));
    assert!(answer.contains("These moves win with --for windows"), "{answer}");
}

#[test]
fn moves_after_the_win_are_left_over() {
    let moves = solved("--notation standard") + "12 34";
    let answer = stdout(&freecell("check 617 --solution -").stdin(moves).assert().success());
    assert!(answer.ends_with("with 2 moves left over.\n"), "{answer}");
}

#[test]
fn solve_and_show_start_where_the_moves_lead() {
    let board = stdout(&freecell("show 1 --moves 3a,32 --plain").assert().success());
    assert!(board.contains("Freecells: 2H - - -"), "{board}");
    let rest = stdout(&freecell("solve 1 --moves 3a,32 --notation standard").assert().success());
    freecell("check 1 --solution -").stdin(format!("3a 32 {rest}")).assert().success();
    freecell("solve 1 --moves 3a,4a").assert().code(2).stdout_eq("");
}

#[test]
fn every_command_names_the_program_under_which_the_moves_are_legal() {
    // Windows sends the two of clubs home from cell b, which is then free again.
    let moves = "--moves 6a,6b,6b";
    for command in commands_with("--moves").iter().filter(|&command| command != "check") {
        let ended = freecell(&format!("{command} 1 {moves}")).assert().code(2);
        let said = String::from_utf8_lossy(&ended.get_output().stderr);
        assert!(said.contains("These moves are legal with --for windows"), "{command}: {said}");
    }
    assert!(stdout(&freecell(&format!("check 1 {moves}")).assert().code(1)).contains("legal with --for windows"));
    let report = &json_lines(&stdout(&freecell(&format!("check 1 {moves} --json")).assert().code(1)))[0];
    assert_eq!(report["legal_with"][0], json!({"for": "windows", "notation": "standard"}));
}

#[test]
fn what_batch_prints_is_a_catalog_with_its_rules() {
    for form in ["--notation standard", "--solutions", "--solutions --lang es"] {
        let catalog = stdout(&freecell(&format!("batch 11-13 --cells 6 {form}")).assert().success());
        for deal in [12, 13] {
            let ended = freecell(&format!("check {deal} --solution - --json")).stdin(&catalog).assert().success();
            assert_eq!(json_lines(&stdout(&ended))[0]["rules"]["cells"], 6, "{form}");
        }
    }
}
