//! Shares a batch out among the threads.
//!
//! A deal takes microseconds, so threads meet only once a chunk. Each worker takes the next chunk
//! of deals, decides and describes them, and hands the results to the collector. Whoever hands in the
//! oldest chunk delivers the output, so no thread has to be woken for it.

use std::io;
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use super::POISONED;
use super::collector::{Collector, Deliver, Output, Stretch};
use super::entry::{Entry, Name};
use super::finding::Finding;
use super::input::Entries;
use super::slots::{Slot, slot_of};
use super::tally::Tally;
use super::worker::{Job, SharedMemory, Worker};
use crate::budget::Interrupt;
use crate::game::{Board, Deal};
use crate::solver::{Aim, Dived, Techniques};

/// Long enough to hide the cost of a hand-in, and the lanes that idle during a chunk's last dives. Short enough to
/// share out the end of a batch.
const CHUNK_TIME: Duration = Duration::from_millis(8);
const MAX_CHUNK_DEALS: usize = 512;
/// How often a worker that waits for the backlog to drain looks at the interrupt.
const INTERRUPT_POLL: Duration = Duration::from_millis(50);
/// How often results are stored, which is the most work that a crash can cost.
const STORE_INTERVAL: Duration = Duration::from_secs(1);

/// Appends the output for one finding, if any is wanted.
type Describe<'a, T> = dyn Fn(Finding, &mut Vec<T>) + Sync + 'a;

impl<'a> Job<'a> {
    /// Decides `entries`, and delivers their output in order. After an interrupt, the deals that were not started
    /// are left out.
    pub(super) fn run_in_order<T: Output>(
        self,
        entries: Entries<'a>,
        describe: &'a Describe<'a, T>,
        deliver: &'a mut Deliver<'a, T>,
    ) -> io::Result<Tally> {
        let run = Run::new(self, entries, describe, Collector::delivering(deliver));
        self.workers.threads.broadcast(|_| run.work());
        run.collector.into_inner().expect(POISONED).finish()
    }

    /// Decides `entries`, and hands `store` whatever is finished, so that nothing waits behind a hard deal.
    /// Deals that an interrupt cuts short are left out too, to be tried again.
    pub(super) fn run_for_record(
        self,
        entries: Entries<'a>,
        store: impl FnMut(&[Stretch<u8>]) -> io::Result<()>,
    ) -> io::Result<()> {
        let describe = |finding: Finding, text: &mut Vec<u8>| {
            if finding.needs_a_line() {
                finding.report().write_line(text);
            }
        };
        let cut = self.contents.cut();
        let run = &Run {
            is_recorded: true,
            largest_chunk: cut.sure_deals(),
            ..Run::new(self, entries, &describe, Collector::holding(cut))
        };
        let threads = &self.workers.threads;
        let (working, ended) = mpsc::channel();
        threads.in_place_scope(|scope| {
            // Each worker holds a sender until it ends, however it ends.
            let senders = Mutex::new(vec![working; threads.current_num_threads()]);
            scope.spawn_broadcast(move |_, _| {
                let _working = senders.lock().expect(POISONED).pop();
                run.work();
            });
            run.store_until(&ended, store)
        })
    }
}

/// The entries that no worker has taken yet.
struct Supply<'a> {
    entries: Entries<'a>,
    next_chunk: u64,
}

/// What the workers of one batch share.
struct Run<'a, T> {
    job: Job<'a>,
    describe: &'a Describe<'a, T>,
    supply: Mutex<Supply<'a>>,
    collector: Mutex<Collector<'a, T>>,
    is_recorded: bool,
    largest_chunk: usize,
    /// Wakes the workers that wait for the backlog to shrink.
    drained: Condvar,
    memory: SharedMemory,
}

impl<'a, T: Output> Run<'a, T> {
    fn new(job: Job<'a>, entries: Entries<'a>, describe: &'a Describe<'a, T>, collector: Collector<'a, T>) -> Self {
        Run {
            job,
            describe,
            supply: Mutex::new(Supply { entries, next_chunk: 0 }),
            collector: Mutex::new(collector),
            is_recorded: false,
            largest_chunk: MAX_CHUNK_DEALS,
            drained: Condvar::new(),
            memory: SharedMemory::new(job.workers.limits.memory_limit, job.workers.threads.current_num_threads()),
        }
    }

    fn interrupt(&self) -> &Interrupt {
        self.job.workers.interrupt()
    }

    /// Hands `store` what has been finished, now and then, and once more when the sender of `ended` is gone.
    fn store_until(
        &self,
        ended: &mpsc::Receiver<()>,
        mut store: impl FnMut(&[Stretch<T>]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut last_stored = Instant::now();
        loop {
            let has_ended = ended.recv_timeout(INTERRUPT_POLL) != Err(RecvTimeoutError::Timeout);
            let mut collector = self.collector.lock().expect(POISONED);
            let is_backlog_half_full = collector.waiting_bytes() > self.job.workers.backlog_bytes / 2;
            if has_ended || is_backlog_half_full || last_stored.elapsed() >= STORE_INTERVAL {
                let stretches = collector.take_waiting();
                drop(collector);
                self.drained.notify_all();
                last_stored = Instant::now();
                store(&stretches).inspect_err(|_| self.interrupt().raise())?;
            }
            if has_ended {
                return Ok(());
            }
        }
    }

    /// What each thread does until the entries run out.
    fn work(&self) {
        let _stop_the_others = InterruptOnPanic(self.interrupt());
        let mut worker = Worker::new(self.job, &self.memory);
        // Starting at one deal spreads a short list of hard deals over all threads.
        let mut size = 1;
        while !self.interrupt().is_raised()
            && let Some((number, entries)) = self.take_chunk(size)
        {
            let started = Instant::now();
            let stretch = self.decide_chunk(&mut worker, number, entries);
            worker.pause();
            size = next_chunk_size(size, started.elapsed()).min(self.largest_chunk);
            if let Some(listener) = &self.job.workers.on_progress {
                listener(stretch.tally.tried());
            }
            self.hand_in(stretch);
        }
    }

    fn take_chunk(&self, size: usize) -> Option<(u64, Vec<Entry>)> {
        let mut supply = self.supply.lock().expect(POISONED);
        let entries = supply.entries.take(size);
        let number = supply.next_chunk;
        supply.next_chunk += 1;
        (!entries.is_empty()).then_some((number, entries))
    }

    fn decide_chunk(&self, worker: &mut Worker, number: u64, entries: Vec<Entry>) -> Stretch<T> {
        let mut output = Vec::new();
        let mut described = 0;
        let mut tally = Tally::default();
        let mut done: Vec<Range<Slot>> = Vec::new();
        let mut dived = self.dive(&entries);
        for entry in entries.into_iter().take_while(|_| !self.interrupt().is_raised()) {
            let finding = if let Entry::Deal(deal) = entry
                && let Some((board, dived)) = dived.next()
            {
                let name = Name::of_deal(deal);
                let decision = worker.decide_after_dives(&name, &board, &dived);
                Finding { name, contents: self.job.contents, decided: Ok((board, decision)) }
            } else {
                self.decide(worker, entry)
            };
            if self.is_recorded {
                // The interrupt may have cut a search short, or come from a certificate that could not be kept.
                if self.interrupt().is_raised() {
                    break;
                }
                let slot = slot_of(&finding.name);
                match done.last_mut() {
                    Some(span) if span.end == slot => span.end += 1,
                    _ => done.push(slot..slot + 1),
                }
            }
            tally.add(&finding);
            let length_before = output.len();
            (self.describe)(finding, &mut output);
            described += usize::from(output.len() > length_before);
        }
        Stretch::of_chunk(number, output, described, tally, done.into_iter().collect())
    }

    /// Dives for all the numbered deals among the entries, or for none. They serve where any win will do.
    fn dive(&self, entries: &[Entry]) -> impl Iterator<Item = (Board, Dived)> + use<T> {
        let wants_any_win = matches!(self.job.aim, Aim::Verdict | Aim::Quick)
            && !self.job.contents.fewest_cells
            && !self.job.contents.ratings;
        let deals: Vec<Deal> = entries.iter().filter(|_| wants_any_win).filter_map(Entry::deal).collect();
        Dived::all(&deals, self.job.rules, self.job.aim, Techniques::ALL)
    }

    fn decide(&self, worker: &mut Worker, entry: Entry) -> Finding {
        let (name, board) = match entry {
            Entry::Deal(deal) => (Name::of_deal(deal), Ok(deal.board(self.job.rules))),
            Entry::Board(number, entry) => (Name::of_board(entry.source, number), entry.board.map(|board| *board)),
        };
        if let Err(cause) = &board
            && let Some(listener) = &self.job.workers.on_unreadable
        {
            listener(&name, cause);
        }
        let decided = board.map(|board| {
            let decision = worker.decide(&name, &board, 0);
            (board, decision)
        });
        Finding { name, contents: self.job.contents, decided }
    }

    /// Waits only after handing in, so the worker with the oldest chunk is never among the waiting.
    fn hand_in(&self, stretch: Stretch<T>) {
        let mut collector = self.collector.lock().expect(POISONED);
        let backlog = collector.waiting_bytes();
        collector.accept(stretch);
        if collector.has_failed() {
            self.interrupt().raise();
        }
        if collector.waiting_bytes() < backlog {
            self.drained.notify_all();
        }
        while collector.waiting_bytes() > self.job.workers.backlog_bytes && !self.interrupt().is_raised() {
            collector = self.drained.wait_timeout(collector, INTERRUPT_POLL).expect(POISONED).0;
        }
    }
}

/// The size that would have taken [`CHUNK_TIME`], but at most twice the last size.
fn next_chunk_size(size: usize, took: Duration) -> usize {
    let fitting = size as f64 * CHUNK_TIME.div_duration_f64(took);
    (fitting as usize).clamp(1, MAX_CHUNK_DEALS.min(2 * size))
}

/// Without this, the others would wait for ever for the chunk of a worker that panicked.
struct InterruptOnPanic<'a>(&'a Interrupt);

impl Drop for InterruptOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.raise();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_grow_gradually_and_shrink_at_once() {
        assert_eq!(next_chunk_size(1, Duration::ZERO), 2);
        assert_eq!(next_chunk_size(MAX_CHUNK_DEALS, Duration::from_micros(1)), MAX_CHUNK_DEALS);
        assert_eq!(next_chunk_size(64, 2 * CHUNK_TIME), 32);
        assert_eq!(next_chunk_size(64, Duration::from_secs(1)), 1);
    }
}
