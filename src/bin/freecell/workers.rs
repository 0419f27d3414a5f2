//! Runs the searches for one position within the limits of the command line.

use std::time::Duration;

use super::exit::Failure;
use super::options::LimitArgs;
use super::progress::{Activity, ProgressLine};
use freecell::{Budget, Interrupt, Options};

/// The threads, and the options that keep within the limits.
pub(super) struct Workers {
    threads: rayon::ThreadPool,
    options: Options,
}

impl Workers {
    /// From here on, Ctrl-C stops the search and no longer the process.
    pub(super) fn start(limits: &LimitArgs) -> Result<Workers, Failure> {
        let shares = limits.memory().divide(0)?;
        Ok(Workers { threads: shares.pool_with_this_thread()?, options: limits.start(&shares) })
    }

    /// Limits the time of each [`Workers::run`] if the command line does not.
    pub(super) fn with_default_time(mut self, time: Duration) -> Workers {
        self.options.time_limit.get_or_insert(time);
        self
    }

    /// What Ctrl-C raises.
    pub(super) fn interrupt(&self) -> Interrupt {
        self.options.interrupt.clone()
    }

    /// The bytes that the searches may hold.
    pub(super) fn memory(&self) -> u64 {
        self.options.memory_limit
    }

    /// Shows the progress of `work` if it takes long.
    pub(super) fn run<T: Send>(&self, activity: Activity, work: impl FnOnce(&mut Budget) -> T + Send) -> T {
        let line = ProgressLine::start(activity);
        self.threads.install(|| work(&mut self.options.budget().with_progress(|progress| line.update(progress))))
    }
}
