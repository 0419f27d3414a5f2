use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use snapbox::file;

use crate::{HARD_DEAL, freecell, json_lines, stdout};

#[test]
fn the_summary_names_the_unsolvable_deals() {
    freecell("batch 11970-11990").assert().success().stdout_eq(file!["transcripts/batch.txt"]).stderr_eq("");
}

#[test]
fn json_lists_ranges_then_files_in_their_order() {
    let list = "# favourites\r\n11982\tunsolvable\n\n 8589934591 the last\n7-8\n";
    let ended = freecell("batch 3-4 1 --deals - --json").stdin(list).assert().success();
    let reports = json_lines(&stdout(&ended));
    let deals: Vec<_> = reports.iter().map(|report| report["deal"].as_u64().unwrap()).collect();
    assert_eq!(deals, [3, 4, 1, 11982, 8_589_934_591, 7, 8]);
    assert_eq!(reports[3]["verdict"], "unsolvable");
    assert!(reports.iter().all(|report| report.get("moves").is_none()));
}

#[test]
fn a_list_that_states_other_rules_gets_a_warning() {
    let [usual, list] =
        ["show 1 --json", "solve 10 --game bakers-game --json"].map(|it| stdout(&freecell(it).assert()));
    let warning =
        "warning: [..]: its rules, Baker's Game, are not taken; the deals are played as FreeCell (see [..]\n...";
    freecell("batch --deals - --json").stdin(usual + &list).assert().success().stderr_eq(warning);
    freecell("batch --deals - --json --game bakers-game").stdin(list).assert().success().stderr_eq("Deals [..]\n...");
    for list in [
        "Game: Baker's Game\n10",
        "deal,game\n10,bakers-game",
        "deal,variant\n10,Baker's Game",
        r#"{"deal":10,"game":"Baker's Game"}"#,
    ] {
        freecell("batch --deals - --json").stdin(list).assert().success().stderr_eq(warning);
    }
    let warning = warning.replace("Baker's Game", "[..]2 free cells");
    for list in ["Deals with 2 free cells\n617", "deal,cells\n617,2", r#"{"deal":617,"cells":2}"#] {
        freecell("batch --deals - --json").stdin(list).assert().success().stderr_eq(&warning);
    }
}

#[test]
fn the_output_is_the_same_for_any_number_of_threads() {
    let on = |threads| stdout(&freecell("batch 11900-12200 --json --solutions --threads").arg(threads).assert());
    let alone = on("1");
    assert_eq!(json_lines(&alone).iter().filter(|report| report["moves"].is_array()).count(), 300);
    assert!(on("2") == alone && on("7") == alone);
}

#[test]
fn a_verdict_and_its_positions_do_not_depend_on_the_threads_or_on_the_rest_of_the_batch() {
    let lines = |arguments: &str| json_lines(&stdout(&freecell(&format!("batch --json {arguments}")).assert()));
    let alone = lines("11001-13000 --threads 1");
    assert_eq!(lines("11001-13000 --threads 3"), alone);
    assert_eq!(lines("11981-12000"), alone[980..1000]);
}

#[test]
fn the_wins_behind_verdicts_pass_the_referee_for_each_program() {
    for program in ["windows", "freecell-pro", "kpat", "pysol", "any --count cards"] {
        let ended = freecell(&format!("batch 1-1000 kpat:1-50 pysol:50001-50050 --for {program}")).assert();
        ended.success().stdout_eq("Deals       1,100\nSolved      1,100\n...");
    }
}

#[test]
fn scarce_memory_gives_the_same_verdicts_on_any_number_of_threads() {
    let command = format!("batch 1-40 {HARD_DEAL} --json --memory-limit 16MiB --threads");
    let on = |threads| stdout(&freecell(&command).arg(threads).assert().code(3));
    assert_eq!(on("1"), on("2"));
}

#[test]
fn an_unknown_deal_is_named_with_the_flag_that_helps() {
    let ended = freecell(&format!("batch {HARD_DEAL} --time-limit 1ms")).assert();
    ended.code(3).stdout_eq("...\nUnknown because the time ran out (raise --time-limit): 647\n");
}

#[test]
fn solutions_are_printed_as_steps_without_json() {
    let expected = "Deal 1, [..] moves\n\n  1. Move [..]\n...\nDeal 2, [..] moves\n...\nDeals       2\n...\n";
    freecell("batch 1-2 --solutions").assert().success().stdout_eq(expected);
}

#[test]
fn a_bad_board_is_named_and_does_not_stop_the_rest() {
    let board = |deal| stdout(&freecell(&format!("show {deal} --json")).assert().success());
    let list = [board(1), "{\"columns\": 5}\n".into(), board(11982)].concat();
    let ended = freecell("batch --json --boards - missing.txt").stdin(list).assert().code(2);
    let lines = json_lines(&stdout(&ended));
    let found: Vec<_> = lines.iter().map(|line| (line["source"].as_str().unwrap(), line["verdict"].as_str())).collect();
    let expected = [
        ("standard input:1", Some("solved")),
        ("standard input:2", None),
        ("standard input:3", Some("unsolvable")),
        ("missing.txt", None),
    ];
    assert_eq!(found, expected);
    assert!(lines[1]["error"].is_string());
}

#[test]
fn a_list_that_does_not_fit_is_refused_before_its_end_and_consecutive_deals_take_no_room() {
    let list = |step| (1..=100_000).map(|number| format!("{}\n", step * number)).collect::<String>();
    let command = "batch --deals - --memory-limit 16MiB --shard 1/50000";
    let ended = freecell(command).stdin(list(2) + "not a deal").assert();
    ended.code(2).stderr_eq("error: the deals and boards do not fit in 16.0 MiB of memory: [..]\n");
    freecell(command).stdin(list(1)).assert().success().stdout_eq("Deals       2\n...");
}

#[test]
fn a_client_that_waits_for_each_answer_gets_it() {
    let mut batch = Command::new(env!("CARGO_BIN_EXE_freecell"));
    batch.args(["batch", "--boards", "-", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut batch = batch.spawn().unwrap();
    let (mut questions, lines) = (batch.stdin.take().unwrap(), BufReader::new(batch.stdout.take().unwrap()).lines());
    let (sender, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || lines.map(Result::unwrap).try_for_each(|line| sender.send(line)));
    let board = stdout(&freecell("show 1 --json").assert());
    for (number, end) in (1..=20).zip(["\n", "\r\n", "\n\n"].into_iter().cycle()) {
        write!(questions, "{}{end}", if number == 7 { "no board" } else { board.trim_end() }).unwrap();
        let answer = answers.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        assert_eq!(json_lines(&answer)[0]["board_number"], number);
    }
    drop(questions);
    assert_eq!(batch.wait().unwrap().code(), Some(2));
}

#[test]
fn a_limit_on_positions_is_for_each_deal_and_gives_the_same_on_any_number_of_threads() {
    let command = "batch 1-300 --cells 2 --json --check-proofs --position-limit 10000 --threads";
    let on = |threads| stdout(&freecell(command).arg(threads).assert().code(3));
    let alone = on("1");
    assert_eq!(on("3"), alone);
    let stopped = json_lines(&alone).iter().filter(|report| report["reason"] == "position-limit").count();
    assert!((1..100).contains(&stopped), "{stopped}");
    freecell("rate 1 --position-limit 2000").assert().code(3);
}

#[test]
fn what_was_probably_meant_is_named() {
    freecell("batch 32000").assert().success().stderr_eq("32000 is one deal. [..] `freecell batch 1-32000`.\n");
    freecell("617").assert().code(2).stderr_eq("error: [..] try `freecell solve 617`[..]\n");
    freecell("1-100").assert().code(2).stderr_eq("error: [..] try `freecell batch 1-100`[..]\n");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_heading_and_few_names() {
    let mut batch = Command::new(env!("CARGO_BIN_EXE_freecell"));
    batch.args("batch 1-100 --cells 1 --min-cells --lang en".split(' '));
    let shown = rexpect::session::spawn_command(batch, Some(60_000)).unwrap().exp_eof().unwrap();
    assert!(shown.starts_with("Deal  Cells\r\n1     3\r\n"), "{shown}");
    let names = shown.split("Proved unsolvable: ").nth(1).unwrap().split(" and ").next().unwrap();
    assert_eq!(names.split(' ').count(), 20);
}
