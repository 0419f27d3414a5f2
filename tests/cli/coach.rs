use serde_json::{Value, json};
use snapbox::file;

use crate::{ENDGAME, HARD_DEAL, freecell, json_lines, stdout};

const OPENING: &str = include_str!("samples/opening.txt");
const OPENING_MOVES: &str = "2h 8h 4h 53 5h 8a 8h 81 37 73 7h a7 64";
/// Fills the cells of deal 1 for nothing.
const CARELESS_MOVES: &str = "1a,1b,1c,1d";

fn report(arguments: &str, code: i32) -> Value {
    json_lines(&stdout(&freecell(arguments).arg("--json").assert().code(code))).remove(0)
}

#[test]
fn an_opening_is_told_with_all_its_facts() {
    let explain = |more| freecell(more).args(["--moves", OPENING_MOVES]).stdin(OPENING).assert().success();
    let told = stdout(&explain("explain -").stdout_eq(file!["transcripts/explain-en.txt"]));
    explain("explain - --lang es").stdout_eq(file!["transcripts/explain-es.txt"]);
    for fact in [
        "3C waits for a red four, and will leave on 4H",
        "With three free cells, four cards can move at once",
        "Spades and diamonds are at three; no cell is in use",
        "from the nine of spades to the six of hearts",
    ] {
        assert!(told.contains(fact), "{fact}");
    }
    let report = &json_lines(&stdout(&explain("explain - --json")))[0];
    let reveals: Vec<_> =
        report["steps"].as_array().unwrap().iter().map(|step| step["reveals"].as_str().unwrap_or("-")).collect();
    assert_eq!(reveals.join(" "), "9H 3C KD 2D JS 3D 4S TC 9S 3S 4H - 5C");
    assert_eq!(report["aces"][3], json!({"card": "AH", "column": "5", "place": "5", "covered_by": 5}));
}

#[test]
fn a_hint_is_a_move_that_the_program_takes_back_in() {
    let hint = report("hint 1 --all", 0);
    let next = ["from", "to"].map(|end| &hint["move"][end].as_str().unwrap()[..1]).concat();
    assert_eq!(report(&format!("hint 1 --moves {next}"), 0)["verdict"], "solved");
    assert_eq!(hint["all"].as_array().unwrap().len(), 8 * 4);
    let lost = report(&format!("hint 1 --all --moves {CARELESS_MOVES}"), 1);
    assert_eq!([&lost["verdict"], &lost["move"]], [&json!("unsolvable"), &Value::Null]);
    assert!(lost["all"].as_array().unwrap().iter().all(|judged| judged["outcome"] == "losing"));
    assert_eq!(report(&format!("hint {HARD_DEAL} --time-limit 1ms"), 3)["reason"], "time-limit");
}

#[test]
fn a_review_has_each_outcome() {
    let lost = report(&format!("review 1 --moves {CARELESS_MOVES}"), 0);
    assert_eq!([&lost["outcome"], &lost["mistake"]], ["lost", "cell-too-early"]);
    let number = lost["lost_at"].as_u64().unwrap() as usize;
    report(&format!("hint 1 --moves {}", &CARELESS_MOVES[..3 * number - 1]), 1);
    report(&format!("hint 1 --moves {}", &CARELESS_MOVES[..3 * number - 4]), 0);
    assert_eq!(report("review 1 --moves 1a", 0)["outcome"], "winnable");
    assert_eq!(report("review 11982 --moves 1a", 0)["outcome"], "never-winnable");
    assert_eq!(report(&format!("review {HARD_DEAL} --moves= --time-limit 1ms"), 3)["outcome"], "unknown");
    freecell("review - --moves 2h,2h,bh").stdin(ENDGAME).assert().success().stdout_eq("...\nThe game is won[..]\n");
    freecell("review 1").assert().code(2);
}

#[test]
fn a_rating_has_all_its_parts() {
    let rating = report("rate 1", 0);
    assert_eq!([&rating["ace_depth"], &rating["min_cells"]], [12, 3]);
    assert!(rating["percentile"].is_f64() && rating["length"].is_u64() && rating["first_moves"]["winning"].is_u64());
    assert_eq!(report("rate 11982", 0)["min_cells"], 5);
}

#[test]
fn spanish_output_reads_back_and_errors_are_spanish() {
    for options in ["", "--for windows --cells 5"] {
        let solved = stdout(&freecell(&format!("solve 617 --quick --lang es {options}")).assert().success());
        assert!(solved.starts_with("Reparto 617") && solved.contains("Mueve ") && !solved.contains("Move"));
        freecell(&format!("check 617 --solution - {options}")).stdin(solved.as_str()).assert().success();
        freecell(&format!("check 617 --solution - {options}")).stdin(solved.replace(' ', "\u{a0}")).assert().success();
        let shown = stdout(&freecell(&format!("show 617 --plain {options}")).assert());
        freecell("show - --plain").stdin(solved).assert().success().stdout_eq(shown);
    }
    freecell("show - --lang es")
        .stdin(OPENING.replace("6S", "6D"))
        .assert()
        .code(2)
        .stderr_eq("[..]6D aparece dos veces (líneas 2 y 4), y falta 6S\n...\n");
    freecell("show 1 --moves 12")
        .env_remove("LANGUAGE")
        .env("LC_ALL", "es_MX.UTF-8")
        .assert()
        .code(2)
        .stderr_eq("[..]es ilegal: el 6S no va sobre el 9C[..]\n");
}

#[test]
fn a_page_needs_nothing_else_and_its_file_is_tried_first() {
    let directory = tempfile::tempdir().unwrap();
    for command in ["solve 1 --quick", "explain 11982", &format!("review 1 --moves {CARELESS_MOVES}")] {
        let path = directory.path().join("page.html");
        freecell(command).arg("--html").arg(&path).assert().stderr_eq("The page is in [..]\n");
        let page = std::fs::read_to_string(path).unwrap();
        assert!(!page.contains("http:") && !page.contains("https:") && !page.contains("{{"));
        assert_eq!(page.contains("<li class=\"losing\">"), command.starts_with("review"));
    }
    freecell("explain 1 --html").arg(directory.path().join("missing/page.html")).assert().code(2).stdout_eq("");
}
