//! `freecell play`, through a pipe and in a terminal.

use crate::{ENDGAME, HARD_DEAL, freecell, stdout};

/// The standard output and the errors of a game that gets these lines, parted by semicolons.
fn played(arguments: &str, lines: &str, code: i32) -> (String, String) {
    let ended = freecell(&format!("play {arguments}")).stdin(lines.replace(';', "\n")).assert().code(code);
    (stdout(&ended), String::from_utf8_lossy(&ended.get_output().stderr).into())
}

/// The last board that a game has drawn, from its cells on.
fn last_board(printed: &str) -> &str {
    let board = &printed[printed.rfind("Cells ").or(printed.rfind("Celdas ")).unwrap()..];
    &board[..board.match_indices("\n\n").nth(1).map_or(board.len(), |(end, _)| end + 1)]
}

fn shown(arguments: &str) -> String {
    last_board(&stdout(&freecell(&format!("show {arguments}")).assert().success())).into()
}

#[test]
fn hints_and_finish_win_a_game() {
    let (printed, errors) = played("3 --for windows", &"next;".repeat(80), 0);
    assert!(printed.contains("The game is won: every card is home.\n") && errors.is_empty(), "{printed}");
    let board = ENDGAME.trim_end().replace('\n', "/");
    let ended = freecell("play --board").arg(board).stdin("finish\n").assert().success();
    ended.stdout_eq("...\nOnly moves home remain[..]\n...\nThe game is won[..]\n`review` goes over your game[..]\n");
}

#[test]
fn a_won_game_can_be_reviewed_and_explained_and_followed_by_another() {
    let (printed, errors) = played("3 --for windows", &("next;".repeat(80) + "review;explain;new 617"), 0);
    let after_the_win = printed.split_once("The game is won").unwrap().1;
    assert!(after_the_win.contains("Dig out the") && errors.is_empty(), "{after_the_win}");
    assert!(printed.ends_with("freecell play 617 --for windows\n"), "{printed}");
}

#[test]
fn moves_are_listed_and_reported_as_done_and_a_restart_undoes_them() {
    let (printed, _) = played("1", "1a;moves;undo;2b;restart", 0);
    for said in ["Moved 6S from column 1 to cell a.", "Played    1a\nPossible  1b, ", "6S is back in column 1"] {
        assert!(printed.contains(said), "{said}: {printed}");
    }
    assert_eq!(last_board(&printed), shown("1"));
}

#[test]
fn why_keeps_the_hint_to_itself() {
    let (printed, _) = played("1", "1a 1b 1c;why 1d;why 61", 0);
    assert!(!printed.contains("Next:") && !printed.contains("better"), "{printed}");
}

#[test]
fn errors_write_cards_as_the_board_does_and_say_how_to_name_one() {
    let (_, errors) = played("1 --lang es", "12;9h", 0);
    assert!(errors.contains("6♠") && errors.contains("9♥") && !errors.contains("6S"), "{errors}");
    assert!(played("1", "9h", 0).1.contains("`9h home`"));
}

#[test]
fn a_lost_game_says_so_at_once_and_can_be_rescued() {
    let (printed, _) = played("1", "1a;1b;1c;why not 1d?;4C to cell;hint;review", 1);
    let told = [
        "Parking 4C (1d) loses the game",
        "cannot be won from here",
        "Take back the last move",
        "Move 4 lost the game",
    ];
    assert!(told.map(|words| printed.find(words).expect(words)).is_sorted(), "{printed}");
    let (printed, _) = played("1", "1a 1b 1c 1d;undo 3;redo;quit;1c", 0);
    assert_eq!(last_board(&printed), shown("1 --moves 1a,1b"));
    let (printed, _) = played("1 --no-warning", "1a 1b 1c 1d", 1);
    assert!(!printed.contains("be won"), "{printed}");
    played(&format!("{HARD_DEAL} --time-limit 1ms"), "", 3);
}

#[test]
fn a_line_that_cannot_be_used_gets_a_message_and_changes_nothing() {
    let lines = "12;1a 1a;hnit;undo;undo x;why;why 12;finish;\x1b[2J9z;1-99999999999999999999";
    let (printed, errors) = played("1", lines, 0);
    assert_eq!(errors.lines().filter(|line| line.starts_with("error: ")).count(), 10, "{errors}");
    assert!(errors.starts_with("error: 6S does not go on 9C") && !errors.contains('\x1b'), "{errors}");
    assert_eq!(printed.matches("Cells ").count(), 1);
    freecell("play -").assert().code(2);
}

#[test]
fn the_help_shows_only_moves_that_the_game_has() {
    for (game, has_cells, is_wide) in [("freecell", true, false), ("seahaven", true, true), ("citadel", false, false)] {
        for language in ["en", "es"] {
            let (printed, _) = played(&format!("1 --game {game} --lang {language} --no-warning"), "help", 0);
            assert_eq!((printed.contains("3a"), printed.contains("10-3")), (has_cells, is_wide), "{printed}");
        }
    }
}

#[test]
fn the_last_words_are_a_command_that_goes_on() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("board.txt");
    std::fs::write(&file, stdout(&freecell("show 5 --game seahaven --columns 9").assert())).unwrap();
    for arguments in [file.to_str().unwrap(), "kpat:7 --cells 6 --for kpat --lang es", "617 --count cards --no-warning"]
    {
        let ended = freecell(&format!("play {arguments}")).stdin("next\n".repeat(9)).output().unwrap();
        let printed = String::from_utf8(ended.stdout).unwrap();
        let command = shlex::split(printed.lines().last().unwrap()).unwrap();
        let again = freecell("").args(&command[1..]).stdin("").assert().code(ended.status.code().unwrap());
        let again = stdout(&again);
        assert_eq!((last_board(&again), again.lines().last()), (last_board(&printed), printed.lines().last()));
    }
}

#[test]
fn with_no_position_it_offers_a_number_or_a_picked_deal() {
    let (printed, errors) = played("", "0;617", 0);
    assert!(printed.ends_with("freecell play 617\n") && errors.starts_with("error: "), "{printed}");
    let (printed, _) = played("--lang es", "fácil", 0);
    let deal = printed.lines().last().unwrap().split_whitespace().nth(2).unwrap();
    freecell(&format!("rate {deal}")).assert().stdout_eq("...\nDifficulty[..]Easy: [..]\n...\n");
}

#[test]
fn a_board_is_entered_column_by_column_and_corrected() {
    let plain = stdout(&freecell("show 1 --plain").assert());
    let columns: Vec<&str> = plain.lines().collect();
    // The first column has a slip, which the second shows up; and two cards of the last two have traded places.
    let slip = columns[0].replace("6S", "9C");
    let traded = [columns[6].replace("8C", "TC"), columns[7].replace("TC", "8C")];
    let corrections = [format!("1: {}", columns[0]), format!("7: {}", columns[6]), format!("8: {}", columns[7])];
    let lines = [
        &["board", &slip, "ZZ", columns[1], &corrections[0]],
        &columns[1..6],
        &[&traded[0], &traded[1], &corrections[1], &corrections[2], "1a"],
    ]
    .concat();
    let (printed, errors) = played("", &lines.join(";"), 0);
    assert!(errors.contains("'ZZ' is not a card") && errors.contains("9C is already in column 1"), "{errors}");
    assert!(printed.contains("Still unused:\n  AC 2C 3C 5C 6C 7C 8C TC JC QC KC\n"), "{printed}");
    assert_eq!(last_board(&printed), shown("1 --moves 1a"));

    let spanish = plain.replace('C', "t").replace('H', "c").replace('S', "p");
    let (printed, _) = played("--lang es", &format!("tablero;{spanish}"), 0);
    assert_eq!(last_board(&printed), shown("1 --lang es"));
}

#[cfg(unix)]
#[test]
fn a_terminal_has_line_editing_history_and_ctrl_c() -> Result<(), rexpect::error::Error> {
    const UP: &str = "\x1b[A";
    const BACKSPACE: &str = "\x7f";
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_freecell"));
    command.args(["play", "1", "--lang", "en"]).env("TERM", "xterm").env_remove("NO_COLOR");
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000))?;
    for (keys, awaited) in [("1a".into(), "after move 1"), (format!("{UP}{BACKSPACE}b"), "after move 2")] {
        terminal.exp_string("\x1b[32mThe game can still be won.")?;
        terminal.exp_string("> ")?;
        terminal.send_line(&keys)?;
        terminal.exp_string(awaited)?;
    }
    terminal.exp_string("> ")?;
    terminal.send_control('c')?;
    terminal.exp_string("freecell play 1 --moves '1a 1b'")?;
    terminal.exp_eof()?;
    assert!(format!("{:?}", terminal.process().wait()?).contains(", 130)"));
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_terminal_keeps_the_lines_of_a_paste_that_has_no_marks() -> Result<(), rexpect::error::Error> {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_freecell"));
    command.args(["play", "--lang", "en"]).env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000))?;
    terminal.exp_string("\x1b[?2004h")?;
    terminal.send(&stdout(&freecell("show 1 --moves 1a,1b,1c,1d").assert().success()).replace('\n', "\r"))?;
    terminal.flush()?;
    terminal.exp_string("The game cannot be won").map(drop)
}

#[test]
fn a_pasted_board_or_a_level_starts_a_game() {
    for (answer, moves) in [("board;", ""), ("", "--moves 3c"), ("", "--moves 1a,6b,6d,6h")] {
        let plain = stdout(&freecell(&format!("show 1 {moves} --plain")).assert().success());
        let (printed, errors) = played("", &format!("{answer}{plain};show"), 0);
        assert_eq!((last_board(&printed), &*errors), (&*shown(&format!("1 {moves}")), ""));
    }
    let (printed, errors) = played("", "board;help", 0);
    assert!(printed.matches("Type each column").count() == 2 && errors.is_empty(), "{errors}");
    assert!(played("", "JD 2D 9H JC 5D 7H 7C 5H", 0).1.contains("answer `board` first"));
    assert!(played("easy", "", 0).0.contains("can still be won"));
}

#[test]
fn a_pasted_drawing_is_read_in_rows() {
    for (answer, position) in
        [("board;", "1"), ("", "1 --moves 1a,1b,6c,6d,6h"), ("", "5 --game seahaven"), ("", "2 --moves 7a")]
    {
        let drawing = stdout(&freecell(&format!("show {position}")).assert().success());
        let (printed, errors) = played("", &format!("{answer}{drawing}show"), 0);
        assert_eq!(last_board(&printed), shown(position));
        assert!(!errors.contains("error"), "{errors}");
    }
    assert!(played("", "Deal 617;617", 0).0.ends_with("freecell play 617\n"));
    let cut_short = stdout(&freecell("show 1").assert().success()).replace("6S", "  ");
    let (printed, errors) = played("", &format!("{cut_short}quit"), 0);
    assert!(errors.contains("6S") && !printed.contains("can still be won"), "{errors}");
}

#[test]
fn the_choice_about_warnings_lasts_into_the_next_game() {
    assert_eq!(played("1", "warning off;new 2;1a", 0).0.matches("can still be won").count(), 1);
}

#[test]
fn words_that_are_no_move_lead_to_the_help() {
    assert_eq!(played("1", "hint all;can i win", 0).1.matches("no move and no command").count(), 2);
}
