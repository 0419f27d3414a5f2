use snapbox::cmd::Command;

use crate::{ENDGAME, freecell, stdout};

#[track_caller]
fn assert_refused(command: Command, cause: &str) {
    let ended = command.assert().code(2).stdout_eq("");
    let message = String::from_utf8_lossy(&ended.get_output().stderr);
    assert!(message.contains(cause), "expected {cause:?} in {message:?}");
}

#[test]
fn bad_arguments() {
    for (arguments, cause) in [
        ("solve 0", "there is no deal 0: deals are numbered from 1 to 8589934591"),
        ("solve -1", "there is no deal -1"),
        ("solve 8589934592", "there is no deal 8589934592"),
        ("show 99999999999999999999999", "there is no deal 99999999999999999999999"),
        ("solve abc", "'abc' is not a deal number, and there is no such file"),
        ("solve 1-5", "use `freecell batch 1-5`"),
        ("solve .", "cannot read ."),
        ("batch abc", "'abc' is neither a deal number nor a range"),
        ("batch 1-", "'1-' is neither"),
        ("batch 9-3", "runs backwards: did you mean 3-9?"),
        ("batch 0-5", "there is no deal 0"),
        ("batch --deals missing.txt", "cannot read missing.txt"),
        ("solve 1 --cells 11", "from 0 to 10, not 11"),
        ("solve 1 --time-limit soon", "such as 500ms"),
        ("solve 1 --time-limit 0", "above zero"),
        ("solve 1 --memory-limit lots", "such as 512MiB"),
        ("solve 1 --memory-limit 512", "at least 16.0 MiB"),
        ("batch --threads 0", "--threads"),
    ] {
        assert_refused(freecell(arguments), cause);
    }
}

#[test]
fn a_usage_error_shows_control_characters_as_text() {
    const HOSTILE: &str = "\x1b]0;title\x07\u{9b}2J\r";
    for start in
        ["", "solve 1 ", "solve 1 --", "solve 1 --cells=", "solve 1 --game=", "batch --shard=", "show 1 --json="]
    {
        let arguments = format!("{start}{HOSTILE}");
        // With colours forced, as on a terminal, nothing is stripped on the way out.
        let ended = freecell("").args(arguments.split(' ')).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
        let message = String::from_utf8(ended.assert().code(2).get_output().stderr.clone()).unwrap();
        let (_styled_label, text) = message.split_once(' ').unwrap();
        assert!(text.contains(r"\u{1b}]0;title\u{7}\u{9b}2J\r"), "{message:?}");
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    }
}

#[test]
fn bad_boards() {
    let deal = stdout(&freecell("show 1 --plain").assert());
    for (board, cause) in [
        (String::new(), "standard input: it is empty"),
        (deal.replace("6S", "6D"), "6D appears twice (line 1), and 6S is missing"),
        (deal.replace(" 6S", ""), "6S is missing"),
        (deal.replace("KC", "KX"), "line 2: KX is not a card; KC is missing, did you mean that?"),
        (deal.replace("KC", "\x1b[2JKX"), "2 | 2D KX KS"),
        (deal.replacen('\n', " ", 1), "expected 8 columns but found 7"),
        (ENDGAME.replace("S-K", "C-K"), "line 1: C-K is not a foundation"),
        (format!("Freecells: -\n{ENDGAME}"), "line 3: the free cells were already given"),
    ] {
        assert_refused(freecell("solve -").stdin(board), cause);
    }
    assert_refused(freecell("solve - --cells 1").stdin(ENDGAME), "more cells");
}

#[test]
fn an_oversized_file_is_not_a_board() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "x".repeat((1 << 20) + 1)).unwrap();
    assert_refused(freecell("show").arg(file.path()), "larger than 1 MiB");
    assert_refused(freecell("batch --deals").arg(file.path()), "line 1 is longer than");
}

#[test]
fn a_file_in_another_encoding_gets_the_advice_to_save_it_as_utf_8() {
    for command in ["show -", "check 1 --solution -", "batch --deals -"] {
        for bytes in [&b"1\0\n\0"[..], b"JD\xa0KD\xa02S\n"] {
            assert_refused(freecell(command).stdin(bytes), "as UTF-8");
        }
    }
}

#[test]
fn bad_lists() {
    for (list, cause) in [
        ("My deals\n", "no deals"),
        ("1\n2\nthree\n", "line 3: 'three'"),
        ("1\n#0\n", "line 2: there is no deal #0"),
        ("11 982\n", "one number or two"),
        ("404(3), 9120(1)\n", "line 1: cannot tell whether 9120 is a deal too"),
    ] {
        assert_refused(freecell("batch --deals -").stdin(list), cause);
    }
}
