//! Runs a search within its limits, without the GIL, and lets Ctrl-C stop it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use freecell::{Budget, Options};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

/// How long a signal may wait for its handler.
const SIGNAL_POLL: Duration = Duration::from_millis(20);

#[pyclass(frozen, module = "freecell._native")]
pub(crate) struct Limits {
    time: Option<Duration>,
    positions: Option<u64>,
    pub(crate) memory: u64,
    /// 0 stands for one on each core.
    pub(crate) threads: usize,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(seconds: Option<f64>, positions: Option<u64>, memory: Option<u64>, threads: Option<usize>) -> Limits {
        Limits {
            // A time that is too long for a `Duration`, such as infinity, is no limit.
            time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            positions,
            memory: memory.unwrap_or(Options::default().memory_limit),
            threads: threads.unwrap_or(0),
        }
    }
}

impl Limits {
    /// These limits, with an interrupt that no other call has.
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.time_limit = self.time;
        options.position_limit = self.positions;
        options.memory_limit = self.memory;
        options
    }

    /// What is left once so much has been spent.
    pub(crate) fn after(&self, time: Duration, positions: u64) -> Limits {
        Limits {
            time: self.time.map(|limit| limit.saturating_sub(time)),
            positions: self.positions.map(|limit| limit.saturating_sub(positions)),
            ..*self
        }
    }

    /// Does `work` on other threads, while this one runs Python's signal handlers. If a handler raises an exception,
    /// the work is interrupted and the exception is passed on.
    ///
    /// Each call has threads of its own, which have ended when it returns. Those of a lasting pool would be missing
    /// in the child of a fork, and a search there would wait for them for ever.
    pub(crate) fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut Budget) -> T + Send) -> PyResult<T> {
        let options = &self.options();
        let supervise = |pool: &ThreadPool| {
            let (sender, result) = mpsc::channel();
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(work(&mut options.budget()))));
                receive(&result).inspect_err(|_| options.interrupt.raise())
            })
        };
        let ended = py
            .detach(|| ThreadPoolBuilder::new().num_threads(self.threads).build_scoped(ThreadBuilder::run, supervise));
        let received = ended.map_err(|cause| PyOSError::new_err(format!("cannot start the threads: {cause}")))??;
        Ok(received.expect("the scope passes on the panic of work that sends nothing"))
    }
}

/// Does short `work` on this thread alone, which spares the 250 µs that threads take to start and end.
///
/// For that time the thread is the one worker of a pool. Otherwise parallel parts of the work would start rayon's lasting
/// pool, which a fork breaks.
pub(crate) fn run_here<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let mut worker = None;
    let keep = |thread| {
        worker = Some(thread);
        Ok(())
    };
    let pool = ThreadPoolBuilder::new().num_threads(1).spawn_handler(keep).build().expect("no thread is started");
    let (sender, result) = mpsc::sync_channel(1);
    pool.spawn(move || drop(sender.send(panic::catch_unwind(AssertUnwindSafe(work)))));
    // A worker ends once its pool is gone and its work is done.
    drop(pool);
    worker.expect("the pool has a thread").run();
    result.recv().expect("the work has ended").unwrap_or_else(|defect| panic::resume_unwind(defect))
}

/// Waits for a message, or gives `None` if no more will come. The caller must have released the GIL: it is taken
/// now and then to run the signal handlers, whose exception ends the wait.
pub(crate) fn receive<T>(messages: &Receiver<T>) -> PyResult<Option<T>> {
    loop {
        match messages.recv_timeout(SIGNAL_POLL) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            // A daemon thread can outlive the interpreter, and then has nothing to attach to.
            Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?,
        }
    }
}
