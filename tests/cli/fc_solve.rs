use crate::{ENDGAME, freecell, stdout};

const PYSOLFC: &str = "fc-solve -m -p -opt -sel -hoi --iter-output --iter-output-step 100 --load-config video-editing \
    --max-iters 100000 --decks-num 1 --stacks-num 8 --freecells-num 4";
const COUNTS: &str = "Total number of states checked is [..].\nThis scan generated [..] states.\n";

fn board(deal: &str) -> String {
    stdout(&freecell(&format!("show {deal} --plain")).assert().success())
}

#[test]
fn pysolfc_gets_moves_a_proof_or_a_limit() {
    let solved = stdout(&freecell(PYSOLFC).stdin(board("1")).assert().success());
    freecell("check 1 --solution -").stdin(solved).assert().success();
    freecell(PYSOLFC)
        .stdin(board("11982"))
        .assert()
        .success()
        .stdout_eq(format!("...\nI could not solve this game.\n{COUNTS}"));
    freecell("fc-solve -mi 10")
        .stdin(board("11982"))
        .assert()
        .success()
        .stdout_eq(format!("Iterations count exceeded.\n{COUNTS}"));
    let relaxed = freecell(PYSOLFC).args(["--sequence-move", "unlimited"]).stdin(board("11982"));
    relaxed.assert().stdout_eq(format!("...\nThis game is solveable.\n{COUNTS}"));
}

#[test]
fn standard_notation_has_its_frame_and_replays() {
    let expected = format!("-=-=-=-=-=-=-=-=-=-=-=-\n\n2h 2h bh \n\nThis game is solveable.\n{COUNTS}");
    freecell("fc-solve -m -sn -l lg -").stdin(ENDGAME).assert().success().stdout_eq(expected);
    for (flags, deal) in [("-sn", "2"), ("-snx", "2"), ("-sam -p -t", "2"), ("-g eight_off -snx", "2 --game eight-off")]
    {
        let solved = stdout(&freecell(&format!("fc-solve -m {flags}")).stdin(board(deal)).assert().success());
        freecell(&format!("check {deal} --solution -")).stdin(solved).assert().success();
    }
}

#[test]
fn what_is_not_played_is_refused_by_name() {
    for (flags, name) in [
        ("-g simple_simon", "simple_simon"),
        ("--decks-num 2", "--decks-num 2"),
        ("--stacks-num 18", "18"),
        ("--nonsense", "--nonsense"),
        ("-mi", "-mi"),
    ] {
        freecell(&format!("fc-solve {flags}"))
            .assert()
            .code(255)
            .stdout_eq("")
            .stderr_eq(format!("error: [..]{name}[..]\n"));
    }
    freecell("fc-solve").stdin("AS").assert().code(255).stdout_eq("");
}

#[cfg(unix)]
#[test]
fn a_link_named_fc_solve_answers_as_fc_solve() {
    let directory = tempfile::tempdir().unwrap();
    let link = directory.path().join("fc-solve");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_freecell"), &link).unwrap();
    let run = |flag| snapbox::cmd::Command::new(&link).arg(flag).assert().success();
    run("--help").stdout_eq("fc-solve [..]\n...\n");
    run("--version").stdout_eq("fc-solve\n[..]version 5.0.0\n");
}
