//! Pipes, signals and full disks.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::json;

use crate::{HARD_DEAL, LONG_DEAL, json_lines};

const ENDLESS_BATCH: &str = "batch 1-8589934591 --json";

fn start(arguments: &str, stdout: impl Into<Stdio>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_freecell"));
    command.args(arguments.split(' ')).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits for the first output, which comes only once the work is under way.
fn await_output(child: &mut Child) -> BufReader<ChildStdout> {
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.fill_buf().unwrap();
    stdout
}

/// The exit code and the messages.
fn finish(child: Child) -> (Option<i32>, String) {
    let ended = child.wait_with_output().unwrap();
    (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
}

fn press_ctrl_c(child: &Child) {
    let kill = Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status();
    assert!(kill.unwrap().success());
}

/// The output and the messages of a run that is stopped by Ctrl-C.
fn interrupt(arguments: &str) -> (String, String) {
    let mut child = start(arguments, Stdio::piped());
    let mut stdout = await_output(&mut child);
    press_ctrl_c(&child);
    let mut output = String::new();
    stdout.read_to_string(&mut output).unwrap();
    let (code, messages) = finish(child);
    assert_eq!(code, Some(130));
    (output, messages)
}

#[test]
fn a_closed_pipe_ends_a_batch_quietly() {
    let mut child = start(ENDLESS_BATCH, Stdio::piped());
    drop(await_output(&mut child));
    assert_eq!(finish(child), (Some(0), String::new()));
}

#[test]
fn a_closed_pipe_leaves_the_verdict_in_the_exit_code() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(finish(start("solve 11982", writer)), (Some(1), String::new()));
}

#[test]
fn a_closed_pipe_ends_a_game_whose_input_never_ends() {
    // The lines are a command, a fault, an answer to "Which game?" and a column. Faults go to standard error.
    for (arguments, line) in [("play 1", "show\n"), ("play 1", "9z\n"), ("play", "0\n"), ("play", "board\n")] {
        let (mut reader, writer) = std::io::pipe().unwrap();
        let mut child = Command::new(env!("CARGO_BIN_EXE_freecell"))
            .args(arguments.split(' '))
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        reader.read_exact(&mut [0]).unwrap();
        drop(reader);
        let mut stdin = child.stdin.take().unwrap();
        let stopped_reading = (0..1_000_000).any(|_| stdin.write_all(line.as_bytes()).is_err());
        drop(stdin);
        assert_eq!((stopped_reading, child.wait().unwrap().code()), (true, Some(0)), "{arguments}: {line}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for arguments in ["show 1", "solve 1", "batch 1", ENDLESS_BATCH] {
        let (code, messages) = finish(start(arguments, File::create("/dev/full").unwrap()));
        assert_eq!(code, Some(2));
        assert!(messages.contains("cannot write the output"), "{messages}");
    }
}

#[test]
fn ctrl_c_makes_a_search_unknown() {
    let (output, _) = interrupt(&format!("solve {HARD_DEAL}"));
    assert!(output.contains("the search was interrupted"), "{output}");
}

#[test]
fn ctrl_c_gives_the_best_solution_so_far() {
    // The quick search wins this before it first looks at the interrupt.
    let (output, _) = interrupt(&format!("solve {LONG_DEAL} --shortest"));
    assert!(output.ends_with(" are needed. Not proved shortest: the search was interrupted.\n"), "{output}");
    crate::freecell(&format!("check {LONG_DEAL} --solution -")).stdin(output).assert().success();
}

#[test]
fn ctrl_c_leaves_whole_lines_in_order_and_a_summary() {
    let (output, summary) = interrupt(ENDLESS_BATCH);
    let reports = json_lines(&output);
    assert_eq!(reports[0]["deal"], 1);
    assert!(reports.is_sorted_by_key(|report| report["deal"].as_u64()));
    assert!(summary.contains("Not tried"), "{summary}");
}

#[test]
fn ctrl_c_in_a_merge_leaves_the_files_as_they_were() {
    let directory = tempfile::tempdir().unwrap();
    let names = || -> BTreeSet<String> {
        directory.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    };
    // A record without checksums, of so many deals that listing them or writing their blocks takes long.
    let sample = json_lines(include_str!("samples/record-1.jsonl"));
    let (mut header, deals) = (sample[0].clone(), "1-8589934591");
    (header["deals"], header["options"]) = (json!([deals]), json!([]));
    let done = json!({"done": [deals], "solved": 8589934591u64, "unsolvable": 0, "unknown": 0, "listed": 0});
    fs::write(directory.path().join("part"), format!("{header}\n{done}\n")).unwrap();
    fs::write(directory.path().join("earlier"), "earlier").unwrap();
    let before = names();

    // Under --json it is stopped while it lists the deals, and otherwise while it writes the draft.
    for (options, sign) in [("new --json", "new"), ("new", ".freecell-"), ("earlier --force", ".freecell-")] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_freecell"));
        command.args(format!("merge part --output {options}").split(' ')).current_dir(&directory);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        while !names().iter().any(|name| name.starts_with(sign)) {
            assert_eq!(child.try_wait().unwrap(), None, "{options}");
        }
        press_ctrl_c(&child);
        let _unread = child.stdout.take();
        assert_eq!((child.wait().unwrap().code(), &names()), (Some(130), &before), "{options}");
        assert_eq!(fs::read_to_string(directory.path().join("earlier")).unwrap(), "earlier");
    }
}

#[test]
fn the_time_limit_ends_the_wait_for_a_certificate() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_freecell"));
    command.args("check 11982 --proof - --time-limit 50ms --json".split(' '));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _silent_pipe = child.stdin.take();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(3));
    assert_eq!(json_lines(&String::from_utf8(ended.stdout).unwrap())[0]["reason"], "time-limit");
}
