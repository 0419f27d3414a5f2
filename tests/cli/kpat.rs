//! An answer about a game that KPat saved says so if its rules are a guess.

use serde_json::json;

use crate::{freecell, json_lines, stdout};

/// No card has been in a cell, so it is Beleaguered Castle or Siegecraft.
const CASTLE: &str = "tests/samples/castle.kpat";
const GUESS: &str = "This holds if the game is Beleaguered Castle, which is a guess: KPat does not save its rules, and \
                     its file also fits Siegecraft (--game beleaguered-castle --cells 1).";

fn answer(arguments: &str) -> String {
    stdout(&freecell(&format!("{arguments} --time-limit 300ms")).assert())
}

#[test]
fn each_verdict_on_guessed_rules_names_the_other_games() {
    for command in
        ["solve", "hint", "review --moves 16", "explain", "rate", "batch --only solved,unsolvable,unknown --boards"]
    {
        let said = answer(&format!("{command} {CASTLE}"));
        assert!(said.contains(GUESS), "{command}: {said}");
        let report = &json_lines(&answer(&format!("{command} {CASTLE} --json")))[0];
        assert!(report["assumes"].as_array().unwrap().contains(&json!("guessed-rules")), "{command}");
        let options = ["--game", "beleaguered-castle", "--cells", "1"];
        assert_eq!(report["other_games"], json!([{"name": "Siegecraft", "options": options}]), "{command}");
    }
    let said = answer(&format!("hint {CASTLE} --lang es"));
    assert!(said.contains("Esto vale si el juego es Castillo asediado, lo cual es una suposición"), "{said}");
}

#[test]
fn a_summary_names_the_boards_whose_rules_are_a_guess() {
    let directory = tempfile::tempdir().unwrap();
    for record in [String::new(), format!("--output {}", directory.path().join("record").display())] {
        let said = answer(&format!("batch --boards {CASTLE} tests/samples/freecell.kpat {record}"));
        assert!(said.contains(&format!("KPat saves none (--json names the other games): {CASTLE}\n")), "{said}");
    }
}

#[test]
fn nothing_is_added_where_the_moves_or_the_options_settle_the_rules() {
    for position in ["tests/samples/freecell.kpat".into(), format!("{CASTLE} --game beleaguered-castle --cells 1")] {
        for form in ["", "--json"] {
            let said = answer(&format!("solve {position} {form}"));
            assert!(!said.is_empty() && !said.contains("guess"), "{said}");
        }
    }
}

#[test]
fn a_solution_on_guessed_rules_reads_back() {
    let directory = tempfile::tempdir().unwrap();
    let saved = directory.path().join("dealt.kpat");
    // Only the deal is kept, which Baker's Game has too.
    let (deal, _) = include_str!("../samples/freecell.kpat").split_once("</state>").unwrap();
    std::fs::write(&saved, deal.replace("<state", "<state current=\"true\"") + "</state></kpat-game>").unwrap();
    for language in ["en", "es"] {
        let solution = answer(&format!("solve {} --lang {language}", saved.display()));
        assert!(solution.contains("(--game bakers-game)"), "{solution}");
        freecell(&format!("check {} --solution -", saved.display())).stdin(solution).assert().success();
    }
}
