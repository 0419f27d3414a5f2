//! Errors in the arguments, which clap words.

use std::env;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};

use super::output;
use freecell::Status;

/// Prints the error, or the help that was asked for, and ends the program.
pub(super) fn report(mut error: clap::Error) -> ExitCode {
    let has_control = |text: &str| text.contains(char::is_control);
    if !error.use_stderr() || !env::args_os().skip(1).any(|argument| has_control(&argument.to_string_lossy())) {
        error.exit();
    }
    // clap quotes the arguments as they are, and their control characters must not drive the terminal.
    let escaped = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(quoted) if has_control(quoted) => Some((kind, quoted.escape_debug().to_string())),
        _ => None,
    });
    for (kind, quoted) in escaped.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(quoted));
        // A tip has the same argument, mixed with clap's own styles.
        error.remove(ContextKind::Suggested);
    }
    output::error(error.render().to_string().trim_start_matches("error: ").trim_end());
    ExitCode::from(Status::Failed.exit_code())
}
