//! `--quick`, `--short` and `--shortest`.

use serde_json::{Value, json};

use crate::{LONG_DEAL, freecell, json_lines, stdout};

fn reports(arguments: &str) -> Vec<Value> {
    json_lines(&stdout(&freecell(arguments).arg("--json").assert().success()))
}

fn length_fields(report: &Value) -> Value {
    json!(["length", "shortest", "lower_bound", "stopped"].map(|field| &report[field]))
}

#[test]
fn the_flags_exclude_each_other() {
    for arguments in ["solve 1 --quick --short", "solve 1 --short --shortest", "batch 1 --shortest --quick"] {
        freecell(arguments).assert().code(2).stdout_eq("").stderr_eq("error: [..] cannot be used with [..]\n...\n");
    }
}

#[test]
fn solve_is_short_and_batch_is_quick_unless_told() {
    let [short, quick] = ["solve 1 --short", "solve 1 --quick"].map(|arguments| reports(arguments).remove(0));
    assert_eq!(reports("solve 1")[0], short);
    assert_eq!(reports("batch 1 --solutions"), reports("batch 1 --solutions --quick"));
    assert!(short["length"].as_u64() < reports("batch 1 --solutions")[0]["length"].as_u64());
    assert_eq!(reports("batch 1 --solutions --short")[0]["moves"], short["moves"]);
    assert_eq!(reports("batch 1 --quick"), reports("batch 1"));
    assert!(short["length"].as_u64() < quick["length"].as_u64());
    assert_eq!(length_fields(&quick), json!([quick["length"], false, null, null]));
    freecell("solve 1").assert().success().stdout_eq(format!("...\nSolved in {} moves.\n", short["length"]));
}

#[test]
fn a_proved_length_is_called_so() {
    let proved = "...\nSolved in 70 moves, the fewest possible (proved).\n";
    freecell("solve 3 --shortest").assert().success().stdout_eq(proved);
    assert_eq!(length_fields(&reports("solve 3 --shortest --count cards")[0]), json!([73, true, 73, null]));
}

#[test]
fn a_limit_gives_the_best_so_far_with_its_bound_and_its_flag() {
    for (limit, flag) in [("time-limit", "300ms"), ("memory-limit", "16MiB")] {
        let options = format!("{LONG_DEAL} --shortest --{limit} {flag}");
        let told = format!("...\nSolved in [..] moves; at least [..] are needed. [..] (raise --{limit}).\n");
        freecell(&format!("solve {options}")).assert().success().stdout_eq(told);
        let report = &reports(&format!("solve {options}"))[0];
        assert_eq!(json!([report["verdict"], report["shortest"], report["stopped"]]), json!(["solved", false, limit]));
        assert!(report["lower_bound"].as_u64().unwrap() < report["length"].as_u64().unwrap());
        let listed = format!("[..] (at least [..])\n...\nNot proved shortest because [..] --{limit}): {LONG_DEAL}\n");
        freecell(&format!("batch {options}")).assert().success().stdout_eq(listed);
    }
}

#[test]
fn every_kind_of_verdict_line_passes_with_its_moves() {
    for (deal, aim) in [("3", "--quick"), ("3", "--shortest"), (LONG_DEAL, "--shortest --time-limit 300ms")] {
        for form in ["", "--for kpat", "--for windows --notation standard", "--count cards --json"] {
            let ended = freecell(&format!("solve {deal} {aim} {form}")).assert().success();
            let printed = [&ended.get_output().stdout[..], &ended.get_output().stderr].concat();
            freecell(&format!("check {deal} --solution - {form}")).stdin(printed).assert().success();
        }
    }
}

#[test]
fn a_batch_lists_lengths_and_their_mean() {
    let expected = "2 73\n3 70\n11982 unsolvable\n...\nMean length 71.50 moves (2 of 2 proved shortest)\n...\n";
    freecell("batch 2-3 11982 --shortest").assert().success().stdout_eq(expected);
    let report = &reports("batch 3 --shortest")[0];
    assert_eq!((length_fields(report), report.get("moves")), (json!([70, true, 70, null]), None));
}

#[test]
fn the_fewest_cells_come_with_the_length_for_the_cells_that_were_asked_for() {
    freecell("batch 3 --min-cells --shortest --count cards").assert().success().stdout_eq("3 2 73\n...\n");
    assert_eq!(
        reports("batch 1-5 --min-cells --solutions")[4]["positions"],
        reports("batch 5 --min-cells")[0]["positions"]
    );
}

#[test]
fn scarce_memory_gives_the_same_lengths_on_any_number_of_threads() {
    for options in ["", "--min-cells"] {
        let on = |threads| reports(&format!("batch 1-3 --shortest --memory-limit 18MiB {options} --threads {threads}"));
        let alone = on(1);
        assert!(alone.iter().any(|report| report["stopped"] == "memory-limit"));
        assert_eq!(on(2), alone);
    }
}
