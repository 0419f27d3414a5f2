//! How the library is to speak for this program.

use std::io::{self, IsTerminal};

use anstream::ColorChoice;

use super::language;
use freecell::Named;
use freecell::words::{Face, Setting, Voice};

/// Longer lines of prose are hard to read, however wide the terminal.
const WIDEST_PROSE: usize = 100;

/// For messages, JSON and pages.
pub(super) fn plain() -> Voice {
    Voice::new(language::current()).with_setting_names(option)
}

/// With as much as standard output can show. A pipe gets each step and each paragraph on a line of its own.
pub(super) fn of_stdout() -> Voice {
    let stdout = io::stdout();
    let mut voice = plain();
    if stdout.is_terminal() {
        voice = voice
            .with_face(Face::Printed)
            .with_grouped_moves_home()
            .for_a_screen()
            .with_width(textwrap::termwidth().min(WIDEST_PROSE));
    }
    if is_coloured() { voice.with_colour() } else { voice }
}

/// For an error that stands among boards, and so writes cards as they do.
pub(super) fn beside_the_board() -> Voice {
    if io::stdout().is_terminal() { plain().with_face(Face::Printed) } else { plain() }
}

pub(super) fn of_stderr() -> Voice {
    if io::stderr().is_terminal() { plain().for_a_screen() } else { plain() }
}

pub(super) fn is_coloured() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// A setting as it is typed on the command line.
fn option(setting: Setting) -> Option<String> {
    Some(match setting {
        Setting::TimeLimit => "--time-limit".into(),
        Setting::MemoryLimit => "--memory-limit".into(),
        Setting::Cells => "--cells".into(),
        Setting::Columns => "--columns".into(),
        Setting::Build => "--build".into(),
        Setting::Fill => "--fill".into(),
        Setting::Game => "--game".into(),
        Setting::Layout(layout) => format!("--layout {}", layout.name()),
        Setting::Program(program) => format!("--for {}", program.name()),
        Setting::Notation(notation) => format!("--notation {}", notation.name()),
        Setting::Rules(rules) => freecell::text::rule_arguments(rules).join(" "),
        Setting::Json => "--json".into(),
        Setting::ManyBoards => "`freecell batch --boards`".into(),
        _ => return None,
    })
}
