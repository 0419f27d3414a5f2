//! `check` with no position.

use snapbox::cmd::OutputAssert;

use crate::{freecell, json_lines, stdout};

fn catalog(options: &str) -> String {
    stdout(&freecell(&format!("batch {options}")).assert().success())
}

fn check(catalog: impl AsRef<str>, options: &str) -> OutputAssert {
    freecell(&format!("check --solution - {options}")).stdin(catalog.as_ref()).assert()
}

#[test]
fn whatever_batch_prints_passes_with_no_option() {
    let forms =
        ["--notation standard", "--notation fc-solve", "--solutions", "--solutions --lang es", "--solutions --json"];
    for rules in ["", "--for windows", "--for kpat --count cards --cells 6", "--game eight-off", "--columns 12 --rate"]
    {
        for form in forms {
            check(catalog(&format!("11-22 {rules} {form}")), "").success().stdout_eq("All 12 solutions win.\n");
        }
    }
}

#[test]
fn a_title_gives_the_length_and_the_options() {
    let report = &json_lines(&catalog("617 --for windows --solutions --json"))[0];
    let yours = report["moves"].as_array().unwrap().iter().filter(|next| next.get("auto").is_none()).count();
    let title = format!("Deal 617, {} moves ({yours} yours), --for windows\n", report["length"]);
    let printed = catalog("617 --for windows --notation standard");
    assert!(printed.starts_with(&title), "{printed}");
    freecell("check 617 --solution -").stdin(&printed).assert().success();
    check(&printed, "--for any")
        .code(1)
        .stdout_eq("Deal 617, at line 1: [..] These moves win with --for windows[..]\n...");
}

#[test]
fn a_lost_deal_is_named_and_is_no_failure() {
    for form in ["--notation standard", "--solutions --json"] {
        let expected = "All 2 solutions win.\nThere are no moves to judge for 1 deal: 11982\n";
        check(catalog(&format!("11981-11983 {form}")), "").success().stdout_eq(expected);
    }
}

#[test]
fn each_fault_is_told_with_its_line_and_stops_nothing() {
    let good = catalog("5 --notation standard");
    let text = format!("Game 1\n1a 1a\nGame 2\n1a\nGame 3\n1a 3x\nDeal 4, 80 moves\n\n{good}");
    check(&text, "").code(2).stdout_eq(
        "Deal 1, at line 1: Move 2, from column 1 to cell a, is illegal: the cell already holds 6S.\n\
         Deal 2, at line 3: Not won: [..]\n\
         Deal 3, at line 5: Unreadable: line 6: '3x' is not a move[..]\n\
         Deal 4, at line 7: Unreadable: it holds no moves for this position.\n\
         Solutions: 5. Won: 1. Not won: 2. Unreadable: 2.\n",
    );
    let reports = json_lines(&stdout(&check(&text, "--json").code(2)));
    let found: Vec<_> =
        reports.iter().map(|report| (report["line"].as_u64().unwrap(), report["won"].as_bool())).collect();
    assert_eq!(found, [(1, Some(false)), (3, Some(false)), (5, None), (7, None), (9, Some(true))]);
}

#[test]
fn moves_without_a_deal_are_never_passed_over() {
    let good = catalog("5 --notation standard");
    check(format!("3a 32\n{good}"), "").code(2);
    check(catalog("11981-11983 --notation standard").replace("Deal 11983", "Dael"), "").code(2);
    let json = catalog("6 --solutions --json");
    for damaged in [
        format!("{good}Dael 7\n1a 1a"),
        format!("{}{good}", good.trim_end()),
        format!("{json}1a 1a"),
        format!("{good}{}", json.replace("\"moves\"", "\"muves\"")),
        catalog("1-2 --notation standard").replace("Deal 2,", "#"),
    ] {
        check(damaged, "").code(2);
    }
    check(format!("{good}{json}{good}"), "").success().stdout_eq("All 3 solutions win.\n");
    check("", "").code(2).stderr_eq("error: standard input: it holds no moves under a title [..]\n");
}

#[test]
fn a_catalog_may_be_longer_than_a_solution() {
    let long = catalog("1-1100 --solutions").replace('\n', "\r\n");
    assert!(long.len() > 3 << 20);
    check(&long, "").success().stdout_eq("All 1,100 solutions win.\n");
    freecell("check 1100 --solution -").stdin(long).assert().success();
}

#[test]
fn the_json_of_a_board_is_played_from_that_board() {
    check(stdout(&freecell("solve 1 --moves 3a --quick --json").assert()), "").success();
}
