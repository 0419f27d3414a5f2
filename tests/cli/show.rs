use snapbox::file;

use crate::{ENDGAME, freecell, stdout};

#[test]
fn a_deal_is_drawn_as_on_the_screen() {
    freecell("show 617").assert().success().stdout_eq(file!["transcripts/show-617.txt"]).stderr_eq("");
}

#[test]
fn plain_text_reads_back_as_the_same_position() {
    let plain = stdout(&freecell("show 1 --plain").assert().success());
    assert_eq!(plain.lines().next(), Some("JD KD 2S 4C 3S 6D 6S"));
    for board in [&plain, ENDGAME] {
        freecell("show - --plain").stdin(board).assert().success().stdout_eq(board);
    }
}

#[test]
fn other_spellings_give_the_same_position() {
    for spelling in [
        format!("\u{feff}{}", ENDGAME.replace('\n', "\r\n")),
        ENDGAME.replace('\n', "\r"),
        ENDGAME.to_lowercase().replace("c-t", "c-10"),
        ENDGAME.replace("QC", ": QC").replace('\n', "\n\n"),
        ENDGAME.replace("\n:", "\n").replace("Foundations", "Founds"),
        ENDGAME.replace(" - KC - -", "      KC        "),
    ] {
        freecell("show - --plain").stdin(spelling).assert().success().stdout_eq(ENDGAME);
    }
}

#[test]
fn no_color_turns_colour_off() {
    let forced = || freecell("show 1").env("CLICOLOR_FORCE", "1");
    assert!(stdout(&forced().env_remove("NO_COLOR").assert()).contains('\x1b'));
    assert!(!stdout(&forced().env("NO_COLOR", "1").assert()).contains('\x1b'));
}
