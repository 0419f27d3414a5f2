use serde_json::json;

use crate::{commands_with, freecell, json_lines, stdout};

const RULES: [&str; 14] = [
    "--game bakers-game",
    "--game forecell",
    "--game eight-off",
    "--game seahaven",
    "--game relaxed-freecell",
    "--game beleaguered-castle",
    "--game citadel",
    "--game streets-and-alleys",
    "--game bakers-dozen",
    "--game good-measure --columns 11",
    "--columns 13 --cells 1",
    "--columns 4 --cells 10",
    "--game seahaven --runs whole --cells 5",
    "--build any-suit --fill nothing --columns 12",
];

#[test]
fn the_last_cards_are_dealt_to_the_cells_of_each_game() {
    for (rules, cells, first_column) in [
        ("forecell", "6S 9C 2H 6H", "JD KD 2S 4C 3S 6D"),
        ("eight-off", "6S - 9C - 2H - 6H -", "JD KD 2S 4C 3S 6D"),
        ("seahaven", "- 2H 6H -", "JD 9S JS 4D 6D"),
        ("seahaven --cells 2", "2H 6H", "JD 9S JS 4D 6D"),
        ("forecell --cells 3", "9C 2H 6H", "JD KD 2S 4C 3S 6D 6S"),
    ] {
        freecell(&format!("show 1 --plain --game {rules}"))
            .assert()
            .stdout_eq(format!("Freecells: {cells}\n{first_column}\n...\n"));
    }
}

#[test]
fn what_is_shown_reads_back_with_its_rules() {
    for rules in RULES {
        let expected = &json_lines(&stdout(&freecell(&format!("show 7 --json {rules}")).assert()))[0];
        for form in ["", "--json", "--lang es"] {
            let shown = stdout(&freecell(&format!("show 7 {form} {rules}")).assert().success());
            let read = &json_lines(&stdout(&freecell("show - --json").stdin(shown).assert().success()))[0];
            assert_eq!([&read["rules"], &read["board"]], [&expected["rules"], &expected["board"]], "{rules} {form}");
        }
        let plain = stdout(&freecell(&format!("show 7 --plain {rules}")).assert());
        freecell(&format!("show - --plain {rules}")).stdin(plain.as_str()).assert().stdout_eq(plain).stderr_eq("");
    }
}

#[test]
fn every_command_plays_every_game() {
    let directory = tempfile::tempdir().unwrap();
    let commands = commands_with("--game");
    let with_autoplay = ["--game citadel --for kpat", "--game streets-and-alleys --for aisleriot"];
    for rules in RULES.into_iter().chain(with_autoplay) {
        let run = |command: &str| freecell(&format!("{command} {rules}")).current_dir(directory.path());
        let verdicts = json_lines(&stdout(&run("batch 1-8 --check-proofs --json").assert().success()));
        let deal = &verdicts.iter().find(|line| line["verdict"] == "solved").unwrap()["deal"];
        for form in ["", "--json", "--notation standard"] {
            let solution = stdout(&run(&format!("solve {deal} --quick {form}")).assert().success());
            let check = if form == "--json" {
                freecell(&format!("check {deal} --solution -"))
            } else {
                run(&format!("check {deal} --solution -"))
            };
            check.stdin(solution).assert().success();
        }
        for command in &commands {
            let arguments = match command.as_str() {
                "batch" | "solve" | "check" => continue,
                "explain" => format!("{deal} --quick --html page.html"),
                "review" => format!("{deal} --moves="),
                "pick" => "--seed 1".into(),
                _ => deal.to_string(),
            };
            run(&format!("{command} {arguments}")).stdin("").assert().success();
        }
    }
}

#[test]
fn runs_that_move_whole_win_deal_11982_and_void_its_proof() {
    let directory = tempfile::tempdir().unwrap();
    let run = |command: &str| freecell(command).current_dir(directory.path()).assert();
    run("solve 11982 --quick --game relaxed-freecell").success();
    run("solve 11982 --proof p").code(1);
    run("check 11982 --proof p --runs whole").code(1).stdout_eq("[..]other rules: runs limited, not whole.\n");
    run("batch 1-5 --game relaxed-freecell --cells 0 --proofs .").success();
    run("check 5 --game relaxed-freecell --cells 0 --proof 5-relaxed-freecell-0cells.proof").success();
    run("solve 1 --runs whole --count cards").code(2);
    run("solve 1 --columns 3").code(2).stderr_eq("[..]from 4 to 13\n...\n");
    let shortest = &json_lines(&stdout(&run("solve 3 --game seahaven --shortest --json")))[0];
    assert_eq!([&shortest["verdict"], &shortest["shortest"]], [&json!("solved"), &json!(true)]);
}

#[test]
fn a_narration_offers_no_room_that_the_game_lacks() {
    let narration = stdout(&freecell("explain 2 --game bakers-dozen").assert().success());
    let offers_room = ["we have", "room", "empty", "empties"].iter().any(|words| narration.contains(words));
    assert!(narration.contains("is under") && !offers_room, "{narration}");
}

#[test]
fn the_aces_that_a_game_deals_home_need_not_be_typed() {
    for game in ["beleaguered-castle", "good-measure"] {
        let show = |position| freecell(&format!("show {position} --plain --game {game}"));
        let plain = stdout(&show("4").assert());
        let (_, columns) = plain.split_once('\n').unwrap();
        show("-").stdin(columns).assert().stdout_eq(plain.as_str());
        let play = freecell(&format!("play --game {game}")).stdin(format!("board\n{columns}\nquit\n"));
        play.assert().stdout_eq("...\n[..]Enter starts the game[..]\n...\n");
    }
}

#[test]
fn a_forgotten_two_is_not_taken_for_an_ace_that_was_dealt_home() {
    // Good Measure 2 has AC and AH at home. Here AH lies in the place of 2C.
    let plain = stdout(&freecell("show 2 --plain --game good-measure").assert());
    let columns = plain.split_once('\n').unwrap().1.replace("2C", "AH");
    freecell("show - --game good-measure").stdin(columns).assert().code(2).stderr_eq("[..]AC[..]2C[..]\n...\n");
}

#[test]
fn the_columns_of_a_wider_game_are_not_taken_for_rows() {
    let plain = stdout(&freecell("show 4 --plain --game good-measure").assert());
    freecell("show -").stdin(plain).assert().code(2).stderr_eq("[..]expected 8 columns but found 10[..]--game[..]\n");
}

#[test]
fn a_row_with_gaps_is_not_taken_for_the_foundations() {
    let rows = "KS -- -- KC KH KD -- --\nQD -- -- QH QC QS -- --\n";
    freecell("show - --game citadel --layout rows").stdin(rows).assert().code(2);
}

#[test]
fn a_win_that_strays_far_from_the_plans_is_found_for_kpat() {
    let columns = "JD 9S KC TH\nKH JH TS JC\nJS KD QH TC\nKS 9C QS\nQC TD QD\n";
    let board = format!("Foundations: C-8 S-8 D-9 H-9\n{columns}{}", ":\n".repeat(8));
    freecell("hint - --game bakers-dozen --for kpat").stdin(board).assert().success();
}

#[test]
fn steps_that_name_a_card_which_the_program_has_just_sent_home_still_win() {
    let steps = stdout(&freecell("solve 3 --game eight-off").assert());
    freecell("check 3 --game eight-off --for aisleriot --solution -").stdin(steps).assert().success();
}
