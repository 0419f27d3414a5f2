//! No output destroys an input, another output or a record that a run holds.

use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::PathBuf;

use snapbox::cmd::{Command, OutputAssert};
use tempfile::TempDir;

use crate::ENDGAME;

/// A position with a small proof, and the name of that under `--proofs`.
const LOST: &str = "6 --cells 2";
const PROOF: &str = "6-2cells.proof";

/// A directory with a board in the file `x`.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Scratch {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        fs::write(scratch.path("x"), ENDGAME).unwrap();
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn shell(&self, script: &str) -> OutputAssert {
        Command::new("sh")
            .args(["-ec", &format!("freecell() {{ \"$0\" \"$@\"; }}; {script}"), env!("CARGO_BIN_EXE_freecell")])
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env("LANGUAGE", "en")
            .assert()
    }

    #[track_caller]
    fn refuses(&self, script: &str, reason: &str) {
        let code = if script.contains("fc-solve") { 255 } else { 2 };
        self.shell(script).code(code).stdout_eq("").stderr_eq(format!("error: cannot write [..]: {reason}\n"));
    }
}

#[test]
fn an_input_is_never_replaced() {
    let scratch = Scratch::new();
    scratch
        .shell(&format!("ln -s x soft; ln x hard; mkdir d; ln -s ../x d/{PROOF}; echo 1 >list; echo -m >flags"))
        .success();
    for arguments in [
        "solve x --html x",
        "solve x --proof ./d/../x",
        "solve soft --html x",
        "explain x --html soft",
        "review x --moves 2h --html hard",
        "solve - --html x <x",
        "solve - --html /dev/stdin <x",
        "fc-solve -o x x",
        "fc-solve -o x <x",
        "fc-solve --read-from-file flags -o flags x",
        "batch --boards x --output soft --force",
        "batch --boards - --output x --force <x",
        "batch --deals list --output list --force",
        &format!("batch {LOST} --boards x --proofs d"),
    ] {
        scratch.refuses(&format!("freecell {arguments}"), "it is an input of this run");
    }
    assert_eq!(["x", "hard", "list", "flags"].map(|name| scratch.read(name)), [ENDGAME, ENDGAME, "1\n", "-m\n"]);
}

#[test]
fn two_outputs_never_share_a_file() {
    let scratch = Scratch::new();
    scratch.shell("ln -s y dangling; ln x hard; mkdir d").success();
    for (proof, page) in [("y", "y"), ("y", "d/../y"), ("dangling", "y"), ("x", "hard")] {
        let script = format!("freecell solve {LOST} --proof {proof} --html {page}");
        scratch.refuses(&script, "another output of this run goes to the same file");
    }
    let script = format!("freecell batch {LOST} --proofs d --output d/{PROOF}");
    scratch.refuses(&script, "a certificate of --proofs could get the same name");
    assert!(!scratch.path("y").exists() && !scratch.path("d").join(PROOF).exists());

    scratch.shell(&format!("freecell batch {LOST} --proofs new --output new/record; ln x d/{PROOF}")).success();
    for arguments in
        ["solve 1 --html x", "batch 1 --output x --force", "merge new/record --output x --force", "batch 1 --proofs d"]
    {
        scratch.refuses(&format!("freecell {arguments} >>x"), "standard output goes to the same file");
    }
    assert_eq!(scratch.read("x"), ENDGAME);
    scratch.shell("freecell solve 1 --html x 2>>x").code(2);
    assert_eq!(scratch.read("x"), format!("{ENDGAME}error: cannot write x: standard error goes to the same file\n"));
}

#[test]
fn a_record_that_a_run_holds_is_never_replaced() {
    const HELD: &str = "a run that is still going holds it";
    let scratch = Scratch::new();
    scratch.shell(&format!("freecell batch 1 --output {PROOF}")).success();
    let record = scratch.read(PROOF);
    let holder = File::options().write(true).open(scratch.path(PROOF)).unwrap();
    holder.lock().unwrap();
    for arguments in ["solve 1 --html", "solve 1 --proof", "fc-solve x -o"] {
        scratch.refuses(&format!("freecell {arguments} {PROOF}"), HELD);
    }
    scratch.refuses(&format!("freecell batch {LOST} --proofs . >/dev/null"), HELD);
    assert_eq!(scratch.read(PROOF), record);

    holder.unlock().unwrap();
    scratch.shell(&format!("freecell batch {LOST} --proofs .; freecell check {LOST} --proof {PROOF}")).success();
}

#[test]
fn a_descriptor_is_written_to() {
    let scratch = Scratch::new();
    scratch.shell("freecell solve x --html page >steps").success();
    let page = scratch.read("page");
    let both = scratch.read("steps") + &page;
    for (output, expected) in [
        ("/dev/stdout >>log", format!("old\n{both}")),
        ("/dev/stdout >log 2>&1", format!("{both}The page is in /dev/stdout.\n")),
        ("/dev/stderr 2>log", format!("{page}The page is in /dev/stderr.\n")),
        ("/dev/fd/3 3>>log", format!("old\n{page}")),
    ] {
        scratch.shell(&format!("echo old >log; freecell solve x --html {output}")).success();
        assert!(scratch.read("log") == expected, "{output}");
    }
}

#[test]
fn a_pipe_or_a_device_is_written_to() {
    let scratch = Scratch::new();
    scratch.shell("mkfifo pipe; freecell solve x --html pipe & cat pipe >page; wait $!").success();
    assert!(scratch.read("page").contains("</html>"));
    assert!(fs::metadata(scratch.path("pipe")).unwrap().file_type().is_fifo());
    scratch.shell(&format!("freecell solve {LOST} --proof /dev/null --html /dev/null >/dev/null")).code(1);
}

#[test]
fn a_replaced_file_keeps_its_mode_and_a_link_stays_a_link() {
    let scratch = Scratch::new();
    scratch.shell("chmod 604 x; ln -s x soft; ln -s new dangling").success();
    for (arguments, content) in [("solve 1 --html soft", "</html>"), ("batch 1 --force --output x", "freecell-batch")] {
        scratch.shell(&format!("freecell {arguments}")).success();
        assert!(scratch.read("x").contains(content));
        assert_eq!(fs::metadata(scratch.path("x")).unwrap().permissions().mode() & 0o777, 0o604);
    }
    scratch.shell("freecell solve 1 --html dangling").success();
    assert!(scratch.path("soft").is_symlink() && scratch.path("dangling").is_symlink());
    assert!(scratch.read("new").contains("</html>"));
}
