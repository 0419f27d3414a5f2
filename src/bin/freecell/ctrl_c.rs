//! Ctrl-C stops the search if there is one, and otherwise the process. Either way no unfinished file is left.

use std::sync::{Once, OnceLock};
use std::time::Duration;

use super::output;
use freecell::batch::whole_file::remove_unfinished_and_exit;
use freecell::{Interrupt, Status};

static INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

/// From here on, Ctrl-C raises this interrupt, and only a second one ends the process.
pub(super) fn interrupt() -> Interrupt {
    let interrupt = INTERRUPT.get_or_init(Interrupt::default).clone();
    handle();
    interrupt
}

/// Takes Ctrl-C over from the system, which would end the process at once. This comes before any file is made.
pub(super) fn handle() {
    static HANDLED: Once = Once::new();
    HANDLED.call_once(|| {
        if let Err(cause) = ctrlc::set_handler(on_signal) {
            output::warning(format_args!("Ctrl-C will end the program without a result: {cause}"));
        }
    });
}

fn on_signal() {
    match INTERRUPT.get() {
        Some(interrupt) if !interrupt.is_raised() => return interrupt.raise(),
        // The first one may be stuck behind a pipe that nobody reads. The pause lets the results
        // out when one signal merely arrives twice, as it does under `timeout`.
        Some(_) => std::thread::sleep(Duration::from_secs(2)),
        None => {}
    }
    remove_unfinished_and_exit(Status::Interrupted.exit_code().into())
}
