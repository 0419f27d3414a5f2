//! Lines on standard error that show how a long search or a batch is getting on.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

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

/// A bar on standard error, which hides itself unless that is a terminal.
pub(super) fn bar(deals: u64, is_hidden: bool) -> ProgressBar {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}  {rate} deals/s  {eta} left")
        .expect("the template is well formed")
        .with_key("rate", rate);
    let bar = if is_hidden { ProgressBar::hidden() } else { ProgressBar::new(deals) }.with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
