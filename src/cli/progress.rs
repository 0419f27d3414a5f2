//! A line on standard error that shows how a long search is getting on.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// A search that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// Shows only on a terminal, and is cleared when dropped.
pub(super) struct ProgressLine {
    started: Instant,
    /// When to draw next, counted from the start.
    due: Duration,
    line: Option<ProgressBar>,
}

impl ProgressLine {
    pub(super) fn start() -> ProgressLine {
        let due = if io::stderr().is_terminal() { DELAY } else { Duration::MAX };
        ProgressLine { started: Instant::now(), due, line: None }
    }

    /// Cheap enough to call very often: `text` gets the time so far, and only when a drawing is due.
    pub(super) fn update(&mut self, text: impl FnOnce(Duration) -> String) {
        let elapsed = self.started.elapsed();
        if elapsed >= self.due {
            self.due = elapsed + REDRAW;
            let style = || ProgressStyle::with_template("{wide_msg}").expect("the template is well formed");
            self.line.get_or_insert_with(|| ProgressBar::no_length().with_style(style())).set_message(text(elapsed));
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some(line) = &self.line {
            line.finish_and_clear();
        }
    }
}
