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

fn answer(flags: &str, deal: &str) -> String {
    stdout(&freecell(&format!("fc-solve {flags}")).stdin(board(deal)).assert().success())
}

#[test]
fn reset_forgets_every_flag_before_it() {
    let plain = answer("-m", "24");
    assert!(plain.contains("This game is solveable."));
    for flags in ["--freecells-num 0", "-g bakers_game -mi 1 -mss 1", "-snx -i -opt -to 01ABCDE -o missing/file"] {
        assert_eq!(answer(&format!("{flags} --reset -m"), "24"), plain, "{flags}");
    }
}

#[test]
fn the_two_limits_are_separate() {
    for flags in ["-mi 1 -mss -1", "-mss 1 -mi -1", "-mi 1 -mss 1000000", "-mss 1 -mi 1000000"] {
        assert!(answer(flags, "11982").starts_with("Iterations count exceeded."), "{flags}");
    }
    for flags in ["-mi 1 -mi -1", "-mss 1 -mss -1", "-mi 0"] {
        assert!(answer(flags, "11982").starts_with("I could not solve this game."), "{flags}");
    }
}

#[test]
fn an_order_without_moves_of_runs_moves_single_cards() {
    let moves_runs = |flags: &str| {
        let text = answer(&format!("-m -opt {flags}"), "1");
        freecell("check 1 --solution -").stdin(&text).assert().success();
        text.lines().any(|line| line.contains(" cards from") && !line.starts_with("Move 1 cards"))
    };
    for flags in ["-to 01ABCDE", "-to 0123456789 -to [01](ABC)=asw(4,5)DE", "-dto2 0,01ABCDE", "-l fools-gold"] {
        assert!(!moves_runs(flags), "{flags}");
    }
    for flags in ["", "-to 0123456789", "-to (01ABCDE)=rand()8", "-dto2 9,01ABCDE", "-to 01ABCDE -l lg"] {
        assert!(moves_runs(flags), "{flags}");
    }
    let relaxed = freecell("fc-solve -g relaxed_freecell -to 01ABCDE").stdin(board("11982")).assert().success();
    relaxed.stdout_eq("...\nThis game is solveable.\n...\n").stderr_eq("warning: [..] may move runs\n");
}

#[test]
fn an_unknown_word_means_the_default_and_gets_a_warning() {
    for (flag, other, unknown, default) in [
        ("--empty-stacks-filled-by", "none", "any", "all"),
        ("--sequences-are-built-by", "suit", "alt_color", "alternate_color"),
        ("--sequence-move", "unlimited", "no", "limited"),
    ] {
        let run = |word| freecell(&format!("fc-solve -m {flag} {other} {flag} {word}")).stdin(board("1")).assert();
        let warning = format!("warning: {flag} does not know \"{unknown}\", and takes it for \"{default}\"\n");
        assert_eq!(stdout(&run(unknown).success().stderr_eq(warning)), answer("-m", "1"));
        run(default).success().stderr_eq("");
    }
}

#[test]
fn a_board_that_is_not_whole_is_refused() {
    let without_ace = board("24").replace(" AS", "");
    for (text, cause) in [
        (without_ace.clone(), "AS is missing"),
        (format!("Freecells: - - - -\n{without_ace}"), "AS is missing"),
        (ENDGAME.split_once('\n').unwrap().1.into(), "the board lacks A"),
        (ENDGAME.replacen(":\n:\n", ":\n", 1), "expected 8 columns but found 7"),
        (board("24").replace('\n', " "), "expected 8 columns but found 1"),
    ] {
        freecell("fc-solve")
            .stdin(text)
            .assert()
            .code(255)
            .stdout_eq("")
            .stderr_eq(format!("error: [..]{cause}[..]\n"));
    }
    freecell("fc-solve")
        .stdin(ENDGAME.replace(":\n", "\n"))
        .assert()
        .success()
        .stderr_eq("warning: [..]taken to be empty\n");
}

#[test]
fn rules_that_a_board_states_get_a_warning() {
    let titled = format!("Deal 1 (game bakers-game)\n{}", board("1"));
    freecell("fc-solve").stdin(titled).assert().success().stderr_eq("warning: [..]rules that the board states[..]\n");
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
