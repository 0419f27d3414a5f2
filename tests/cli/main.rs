//! The `freecell` program, run as a user runs it.

mod bad_input;
mod batch;
mod boards;
mod catalogs;
mod check;
mod coach;
mod family;
mod fc_solve;
mod kpat;
mod language;
mod length;
mod manual;
#[cfg(unix)]
mod output_files;
mod play;
#[cfg(target_os = "linux")]
mod process;
mod proofs;
mod records;
mod show;
#[cfg(unix)]
mod slurm;
mod solve;
mod tables;

use serde_json::Value;
use snapbox::cmd::{Command, OutputAssert};

/// A position in which only one move at a time makes progress.
const ENDGAME: &str = include_str!("samples/endgame.txt");

/// A deal and rules that no small limit is enough for.
const HARD_DEAL: &str = "647 --cells 1 --columns 6 --build any-suit";

/// A deal that is solved at once, and that no small limit is enough to prove shortest.
const LONG_DEAL: &str = "5";

/// The program with these arguments, separated by spaces.
fn freecell(arguments: &str) -> Command {
    Command::new(env!("CARGO_BIN_EXE_freecell"))
        .env_remove("CLICOLOR_FORCE")
        .env("LANGUAGE", "en")
        .args(arguments.split_whitespace())
}

/// Every command that the program lists, apart from `help`, with its own help.
fn commands() -> Vec<(String, String)> {
    let help = |command: &str| stdout(&freecell(command).arg("--help").assert().success());
    let list = help("");
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(' ')).map(|(name, _)| name);
    names.filter(|&name| name != "help").map(|name| (name.to_owned(), help(name))).collect()
}

/// The commands that take this option.
fn commands_with(option: &str) -> Vec<String> {
    let takes_it = |help: &str| help.lines().any(|line| line.trim_start().starts_with(&format!("{option} <")));
    let names: Vec<_> = commands().into_iter().filter(|(_, help)| takes_it(help)).map(|(name, _)| name).collect();
    assert!(!names.is_empty(), "no command takes {option}");
    names
}

fn stdout(ended: &OutputAssert) -> String {
    String::from_utf8(ended.get_output().stdout.clone()).unwrap()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
