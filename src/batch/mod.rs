//! Decides many deals on many threads, in order and in constant memory.
//!
//! A deal takes microseconds, so threads meet only once a chunk. Each worker takes the next chunk
//! of deals, solves it, writes its text, and hands it to the collector. Whoever hands in the
//! oldest chunk does the output, so no thread has to be woken for it.

pub(crate) mod blocks;
mod collector;
pub(crate) mod entry;
pub(crate) mod record;
pub(crate) mod sentences;
pub(crate) mod slots;
pub(crate) mod tally;
mod worker;

use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use self::blocks::Cut;
use self::collector::Collector;
pub(crate) use self::collector::Stretch;
use self::entry::{Entry, Name};
use self::slots::{Slot, slot_of};
use self::tally::{Class, Tally};
pub(crate) use self::worker::Findings;
use self::worker::{Memory, Worker};
use crate::budget::Interrupt;
use crate::game::{Board, Rules};
use crate::proof::Certificate;
use crate::solver::Options;

/// Long enough to hide the cost of a hand-in, short enough to share out the end of a batch.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const MAX_CHUNK_DEALS: usize = 256;
/// How often a worker that waits for the backlog to drain looks at the interrupt.
const INTERRUPT_POLL: Duration = Duration::from_millis(50);
/// How often results are stored, which is the most work that a crash can cost.
const STORE_INTERVAL: Duration = Duration::from_secs(1);
const POISONED: &str = "another worker panicked";

/// What became of an entry: a board and what was found, or why there was no board.
pub(crate) type Finding<'a> = Result<(&'a Board, &'a Findings), &'a str>;

/// Appends the text of one entry, if any is wanted.
type Describe<'a> = dyn Fn(&mut Vec<u8>, &Name, Finding) + Sync + 'a;

/// Stores the certificate about a board of an entry.
pub(crate) type Keep<'a> = dyn Fn(&Name, &Board, &Certificate) + Sync + 'a;

/// How to run a batch.
pub(crate) struct Batch<'a> {
    pub(crate) rules: Rules,
    /// The memory limit is for all workers together. A failed write raises the interrupt.
    pub(crate) options: Options,
    pub(crate) finds_fewest_cells: bool,
    /// A proof counts only once the checker has confirmed its certificate.
    pub(crate) checks_proofs: bool,
    pub(crate) keep: Option<&'a Keep<'a>>,
    /// Workers pause while more text than this waits behind an unfinished deal.
    pub(crate) backlog_bytes: usize,
    pub(crate) describe: &'a Describe<'a>,
    /// Is told how many more deals have been tried.
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

impl Batch<'_> {
    /// Decides `deals` on every thread of `threads`, and writes their text to `out` in order.
    /// After an interrupt, the deals that were not started are left out.
    pub(crate) fn run(
        &self,
        threads: &rayon::ThreadPool,
        deals: impl Iterator<Item = Entry> + Send,
        out: impl Write + Send,
    ) -> io::Result<Tally> {
        let run = Run::new(self, threads, deals, Collector::new(out));
        threads.broadcast(|_| run.work());
        run.collector.into_inner().expect(POISONED).finish()
    }

    /// Like [`Batch::run`], but hands `store` whatever is finished, so that nothing waits behind a hard deal.
    /// Deals that an interrupt cuts short are left out too, to be tried again.
    pub(crate) fn record(
        &self,
        threads: &rayon::ThreadPool,
        deals: impl Iterator<Item = Entry> + Send,
        cut: Cut,
        store: impl FnMut(&[Stretch]) -> io::Result<()>,
    ) -> io::Result<()> {
        let collector = Collector::new(io::sink()).holding(cut);
        let run =
            &Run { is_recorded: true, largest_chunk: cut.sure_deals(), ..Run::new(self, threads, deals, collector) };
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

struct Source<I> {
    deals: I,
    next_chunk: u64,
}

/// What the workers of one batch share.
struct Run<'a, I, W> {
    batch: &'a Batch<'a>,
    source: Mutex<Source<I>>,
    collector: Mutex<Collector<W>>,
    is_recorded: bool,
    largest_chunk: usize,
    drained: Condvar,
    memory: Memory,
}

impl<'a, I: Iterator<Item = Entry>, W: Write> Run<'a, I, W> {
    fn new(batch: &'a Batch<'a>, threads: &rayon::ThreadPool, deals: I, collector: Collector<W>) -> Self {
        Run {
            batch,
            source: Mutex::new(Source { deals, next_chunk: 0 }),
            collector: Mutex::new(collector),
            is_recorded: false,
            largest_chunk: MAX_CHUNK_DEALS,
            drained: Condvar::new(),
            memory: Memory::new(batch.options.memory_limit, threads.current_num_threads()),
        }
    }

    /// Hands `store` what has been finished, now and then, and once more when the sender of `ended` is gone.
    fn store_until(
        &self,
        ended: &mpsc::Receiver<()>,
        mut store: impl FnMut(&[Stretch]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut last_stored = Instant::now();
        loop {
            let has_ended = ended.recv_timeout(INTERRUPT_POLL) != Err(RecvTimeoutError::Timeout);
            let mut collector = self.collector.lock().expect(POISONED);
            let is_due =
                last_stored.elapsed() >= STORE_INTERVAL || collector.waiting_bytes() > self.batch.backlog_bytes / 2;
            if has_ended || is_due {
                let stretches = collector.take_waiting();
                drop(collector);
                self.drained.notify_all();
                last_stored = Instant::now();
                store(&stretches).inspect_err(|_| self.batch.options.interrupt.raise())?;
            }
            if has_ended {
                return Ok(());
            }
        }
    }

    fn work(&self) {
        let interrupt = &self.batch.options.interrupt;
        let _stop_the_others = InterruptOnPanic(interrupt);
        let mut worker = Worker::new(self.batch, &self.memory);
        // Starting at one deal spreads a short list of hard deals over all threads.
        let mut size = 1;
        while !interrupt.is_raised()
            && let Some((index, deals)) = self.take_chunk(size)
        {
            let started = Instant::now();
            let stretch = self.decide(&mut worker, index, deals);
            worker.pause();
            size = next_chunk_size(size, started.elapsed()).min(self.largest_chunk);
            (self.batch.progress)(stretch.tally.tried());
            self.hand_in(stretch);
        }
    }

    fn take_chunk(&self, size: usize) -> Option<(u64, Vec<Entry>)> {
        let mut source = self.source.lock().expect(POISONED);
        let deals: Vec<Entry> = source.deals.by_ref().take(size).collect();
        let index = source.next_chunk;
        source.next_chunk += 1;
        (!deals.is_empty()).then_some((index, deals))
    }

    fn decide(&self, worker: &mut Worker, index: u64, entries: Vec<Entry>) -> Stretch {
        let (mut text, mut tally, mut done) = (Vec::new(), Tally::default(), Vec::<Range<Slot>>::new());
        for entry in entries.into_iter().take_while(|_| !self.batch.options.interrupt.is_raised()) {
            let (name, board) = match entry {
                Entry::Deal(deal) => (Name::Deal(deal), Ok(deal.board(self.batch.rules))),
                Entry::Board(name, board) => (name, board.map(|board| *board)),
            };
            let slot = slot_of(&name);
            match &board {
                Ok(board) => {
                    let findings = worker.decide(&name, board);
                    // The interrupt may have cut a search short, or come from a certificate that could not be kept.
                    if self.is_recorded && self.batch.options.interrupt.is_raised() {
                        break;
                    }
                    (self.batch.describe)(&mut text, &name, Ok((board, &findings)));
                    tally.record(name, &findings);
                }
                Err(cause) => {
                    (self.batch.describe)(&mut text, &name, Err(cause));
                    tally.count(name, Class::Unreadable);
                }
            }
            match done.last_mut() {
                Some(span) if span.end == slot => span.end += 1,
                _ if self.is_recorded => done.push(slot..slot + 1),
                _ => {}
            }
        }
        Stretch::of_chunk(index, text, tally, done.into_iter().collect())
    }

    /// Waits only after handing in, so the worker with the oldest chunk is never among the waiting.
    fn hand_in(&self, stretch: Stretch) {
        let interrupt = &self.batch.options.interrupt;
        let mut collector = self.collector.lock().expect(POISONED);
        let backlog = collector.waiting_bytes();
        collector.accept(stretch);
        if collector.has_failed() {
            interrupt.raise();
        }
        if collector.waiting_bytes() < backlog {
            self.drained.notify_all();
        }
        while collector.waiting_bytes() > self.batch.backlog_bytes && !interrupt.is_raised() {
            collector = self.drained.wait_timeout(collector, INTERRUPT_POLL).expect(POISONED).0;
        }
    }
}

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

    #[test]
    fn no_room_for_a_backlog_still_gives_every_deal_in_order() {
        let batch = Batch {
            rules: Rules::FREECELL,
            options: Options::default(),
            finds_fewest_cells: false,
            checks_proofs: false,
            keep: None,
            backlog_bytes: 0,
            describe: &|text, deal, _| text.extend(format!("{deal} ").bytes()),
            progress: &|_| {},
        };
        let threads = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let mut out = Vec::new();
        let tally = batch.run(&threads, (1..=300).flat_map(crate::Deal::new).map(Entry::Deal), &mut out).unwrap();
        assert_eq!(tally.solved, 300);
        assert_eq!(String::from_utf8(out).unwrap(), (1..=300).map(|deal| format!("{deal} ")).collect::<String>());
    }
}
