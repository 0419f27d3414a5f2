//! Builds this crate as WebAssembly, and calls it under Node.js.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const SCRIPT: &str = r#"
const { solve, hint, positions } = require("./freecell_wasm_test.js");
const board = "Foundations: C-T S-K D-K H-K\nFreecells: - KC - -\n:\nQC JC\n:\n:\n:\n:\n:\n:";
const [won, lost, next] = [solve("617"), solve("11982"), hint(board)].map((report) => JSON.parse(report));
console.log(JSON.stringify({ won, lost, next, positions: positions(2000) }));
"#;

#[test]
fn a_solve_and_a_hint_work_under_node() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut cargo = Command::new(env!("CARGO"));
    // The dev profile checks for overflow, so a sum that passes 32 bits fails the test and does not wrap.
    cargo.args(["build", "--target", TARGET, "--target-dir"]).arg(folder);
    assert!(cargo.status().unwrap().success());
    let module = folder.join(TARGET).join("debug/freecell_wasm_test.wasm");
    Bindgen::new().input_path(module).nodejs(true).unwrap().generate(folder).unwrap();

    let node = Command::new("node").args(["--eval", SCRIPT]).current_dir(folder).output().unwrap();
    assert!(node.status.success(), "{}", String::from_utf8_lossy(&node.stderr));
    let Value::Object(results) = serde_json::from_slice(&node.stdout).unwrap() else { panic!("{node:?}") };
    assert_eq!([&results["won"]["verdict"], &results["lost"]["verdict"]], ["solved", "unsolvable"]);
    assert_eq!(results["next"]["move"]["cards"], json!(["JC"]));
    // The same sum as in the test `tests/signature.rs`: 32 bits and portable vectors change no search.
    assert_eq!(results["positions"], 60_905);
}
