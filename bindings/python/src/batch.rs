//! A batch that runs on threads of its own, while Python takes its findings in chunks.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{mem, panic, process};

use freecell::batch::{self, BoardEntry, Finding, Workers};
use freecell::text::DealRange;
use freecell::{Aim, Deal, Interrupt, Named};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use crate::answer::{Answer, Found, decided};
use crate::board::Board;
use crate::convert::value_error;
use crate::limits::{Limits, receive};
use crate::names::optional_choice;
use crate::rules::StatedRules;

/// So many findings may wait for Python before the workers pause.
const WAITING_FINDINGS: usize = 2048;
/// So many findings cross at one time. Their objects stay in the cache, and are too few to start Python's collector.
const FINDINGS_AT_ONCE: usize = 256;
/// A worker sends its findings in bursts. This is the time for the rest of one to arrive, so that the threads need not
/// wake each other for each finding.
const BURST_TIME: Duration = Duration::from_micros(500);

/// A deal as reports give it.
#[derive(IntoPyObject)]
enum DealName {
    Number(i64),
    Prefixed(String),
}

impl From<Deal> for DealName {
    fn from(deal: Deal) -> DealName {
        let is_prefixed = deal.is_kpat() || deal.is_pysol();
        if is_prefixed { DealName::Prefixed(deal.to_string()) } else { DealName::Number(deal.number() as i64) }
    }
}

/// The deal and the verdict, which nearly every caller reads, and the answer that has the rest.
type Row<'py> = (Option<DealName>, Bound<'py, PyString>, Answer);

/// One deal, or a range of them.
#[pyclass(frozen, module = "freecell._native")]
pub(crate) struct Deals(DealRange);

#[pymethods]
impl Deals {
    #[new]
    fn new(name: &str) -> PyResult<Deals> {
        name.parse().map(Deals).map_err(value_error)
    }
}

/// What to find out about each deal. It does one list of entries after another.
#[pyclass(module = "freecell._native")]
pub(crate) struct Batch {
    rules: freecell::Rules,
    limits: Py<Limits>,
    aim: Aim,
    min_cells: bool,
    rate: bool,
    check_proofs: bool,
    run: Option<Run>,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (rules, limits, *, aim, min_cells, rate, check_proofs))]
    fn new(
        rules: &StatedRules,
        limits: Py<Limits>,
        aim: Option<&str>,
        min_cells: bool,
        rate: bool,
        check_proofs: bool,
    ) -> PyResult<Batch> {
        let aim = optional_choice("aim", aim)?.unwrap_or(Aim::Verdict);
        Ok(Batch { rules: rules.whole()?, limits, aim, min_cells, rate, check_proofs, run: None })
    }

    /// Starts on these entries: each is some `Deals`, or a board after its source. The library does the deals first.
    fn start(&mut self, entries: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        let mut request = self.request();
        for entry in entries {
            if let Ok(deals) = entry.cast::<Deals>() {
                request.add_range(deals.get().0);
            } else {
                let (source, board): (PyBackedStr, Bound<'_, Board>) = entry.extract()?;
                request.add_board(BoardEntry::new(&source, board.get().0.clone()));
            }
        }
        self.run = Some(Run::start(request, self.limits.get())?);
        Ok(())
    }

    /// Waits for the next finding, and gives it with those that are ready behind it. At the end it gives none.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Row<'py>>> {
        let Some(run) = &mut self.run else { return Ok(Vec::new()) };
        let row = |finding: Finding| {
            let deal = finding.name().deal().map(DealName::from);
            let verdict = PyString::intern(py, decided(&finding).1.verdict.kind().name());
            (deal, verdict, Answer::new(Found::Finding(finding), None))
        };
        Ok(run.take(py)?.map(row).collect())
    }

    /// Stops the workers, and waits until they have.
    fn stop(&mut self, py: Python<'_>) {
        if let Some(run) = self.run.take() {
            py.detach(|| run.stop());
        }
    }
}

impl Batch {
    fn request(&self) -> batch::Batch<'static> {
        let mut request = batch::Batch::new(self.rules).with_aim(self.aim);
        if self.min_cells {
            request = request.with_fewest_cells();
        }
        if self.rate {
            request = request.with_ratings();
        }
        if self.check_proofs {
            request = request.with_checked_proofs();
        }
        request
    }
}

/// The threads that work on one list of entries.
struct Run {
    /// The mutex is never locked. It only makes this `Sync`, as a Python object must be.
    findings: Mutex<Receiver<Finding>>,
    interrupt: Interrupt,
    thread: JoinHandle<()>,
    /// The child of a fork gets a copy of this value, but none of the threads.
    process: u32,
}

impl Run {
    fn start(request: batch::Batch<'static>, limits: &Limits) -> PyResult<Run> {
        let options = limits.options();
        let interrupt = options.interrupt.clone();
        let workers = Workers::new(limits.threads)?.with_limits(options);
        let (sender, findings) = mpsc::sync_channel(WAITING_FINDINGS);
        let thread = thread::Builder::new().spawn(move || {
            // Sending fails only once the run is being stopped, and then nobody wants the finding.
            request.run(&workers, |finding| drop(sender.send(finding)));
        })?;
        Ok(Run { findings: Mutex::new(findings), interrupt, thread, process: process::id() })
    }

    fn take(&mut self, py: Python<'_>) -> PyResult<impl Iterator<Item = Finding>> {
        if self.process != process::id() {
            return Err(PyRuntimeError::new_err("a batch that was started before a fork cannot go on in the child"));
        }
        let findings = self.findings.get_mut().expect("the mutex is never locked");
        // The GIL is released only to wait, since a busy Python thread would be slow to give it back.
        let first = match findings.try_recv() {
            Ok(ready) => Some(ready),
            Err(_) => wait_for_burst(py, findings)?,
        };
        Ok(first.into_iter().chain(findings.try_iter()).take(FINDINGS_AT_ONCE))
    }

    fn stop(self) {
        if self.process != process::id() {
            // A thread of the parent may have held a lock of the channel, and there is no thread to join.
            mem::forget(self);
            return;
        }
        self.interrupt.raise();
        // This frees a worker that waits for room in the channel.
        drop(self.findings);
        // A batch that a defect has cut short must not look complete.
        if let Err(defect) = self.thread.join() {
            panic::resume_unwind(defect);
        }
    }
}

/// Gives the first finding of the next burst, or `None` at the end. The reference is exclusive so that it is `Send`.
fn wait_for_burst(py: Python<'_>, findings: &mut Receiver<Finding>) -> PyResult<Option<Finding>> {
    py.detach(move || Ok(receive(findings)?.inspect(|_| thread::sleep(BURST_TIME))))
}
