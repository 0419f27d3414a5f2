//! Results go to standard output, messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};

use super::exit::Failure;

static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);

/// Whether a result or a message has met a closed pipe. A command that could go on for ever then ends.
pub(super) fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Ordering::Relaxed)
}

/// Prints a result. Styles are dropped where they are not wanted.
pub(super) fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    unless_closed(out.write_all(text.as_ref()).and_then(|()| out.flush())).map(drop)
}

/// `None` if the reader has gone, as `head` does when it has enough. That is no fault of ours.
pub(super) fn unless_closed<T>(written: io::Result<T>) -> Result<Option<T>, Failure> {
    match written {
        Ok(value) => Ok(Some(value)),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
            READER_HAS_GONE.store(true, Ordering::Relaxed);
            Ok(None)
        }
        Err(cause) => Err(Failure::Write(cause)),
    }
}

/// Prints to standard error. If even that fails, there is nobody left to tell.
pub(super) fn tell(text: &str) {
    let _ = unless_closed(anstream::stderr().write_all(text.as_bytes()));
}

pub(super) fn error(message: impl Display) {
    labelled("error", AnsiColor::Red.on_default().bold(), message);
}

pub(super) fn warning(message: impl Display) {
    labelled(super::language::pick("warning", "aviso"), AnsiColor::Yellow.on_default().bold(), message);
}

/// Messages quote files and their names, whose control characters must not drive the terminal.
fn labelled(label: &str, style: Style, message: impl Display) {
    let harmless = |c: char| if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.to_string() };
    let message: String = message.to_string().chars().map(harmless).collect();
    tell(&format!("{style}{label}:{style:#} {message}\n"));
}
