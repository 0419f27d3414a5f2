//! Decides many deals on many threads, in order and in constant memory.
//!
//! A deal takes microseconds, so threads meet only once a chunk. Each worker takes the next chunk
//! of deals, solves it, writes its text, and hands it to the collector. Whoever hands in the
//! oldest chunk does the output, so no thread has to be woken for it.

mod collector;
pub(crate) mod entry;
pub(crate) mod tally;
mod worker;

use std::io::{self, Write};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use self::collector::{Collector, Stretch};
use self::entry::{Entry, Name};
use self::tally::Tally;
pub(crate) use self::worker::Findings;
use self::worker::{Memory, Worker};
use crate::{Board, Certificate, Interrupt, Options, Rules};

/// Long enough to hide the cost of a hand-in, short enough to share out the end of a batch.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const MAX_CHUNK_DEALS: usize = 256;
/// How often a worker that waits for the backlog to drain looks at the interrupt.
const INTERRUPT_POLL: Duration = Duration::from_millis(50);
const POISONED: &str = "another worker panicked";

/// What became of an entry: a board and what was found, or why there was no board.
pub(crate) type Finding<'a> = Result<(&'a Board, &'a Findings), &'a str>;

/// Appends the text of one entry, if any is wanted.
type Describe<'a> = dyn Fn(&mut Vec<u8>, &Name, Finding) + Sync + 'a;

/// Stores a certificate about an entry.
pub(crate) type Keep<'a> = dyn Fn(&Name, &Certificate) + Sync + 'a;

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
        let run = Run {
            batch: self,
            source: Mutex::new(Source { deals, next_chunk: 0 }),
            collector: Mutex::new(Collector::new(out)),
            drained: Condvar::new(),
            memory: Memory::new(self.options.memory_limit, threads.current_num_threads()),
        };
        threads.broadcast(|_| run.work());
        run.collector.into_inner().expect(POISONED).finish()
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
    drained: Condvar,
    memory: Memory,
}

impl<I: Iterator<Item = Entry>, W: Write> Run<'_, I, W> {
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
            let (text, tally) = self.decide(&mut worker, deals);
            worker.pause();
            size = next_chunk_size(size, started.elapsed());
            (self.batch.progress)(tally.tried());
            self.hand_in(Stretch::of_chunk(index, text, tally));
        }
    }

    fn take_chunk(&self, size: usize) -> Option<(u64, Vec<Entry>)> {
        let mut source = self.source.lock().expect(POISONED);
        let deals: Vec<Entry> = source.deals.by_ref().take(size).collect();
        let index = source.next_chunk;
        source.next_chunk += 1;
        (!deals.is_empty()).then_some((index, deals))
    }

    fn decide(&self, worker: &mut Worker, entries: Vec<Entry>) -> (Vec<u8>, Tally) {
        let (mut text, mut tally) = (Vec::new(), Tally::default());
        for entry in entries.into_iter().take_while(|_| !self.batch.options.interrupt.is_raised()) {
            let (name, board) = match entry {
                Entry::Deal(deal) => (Name::Deal(deal), deal.board(self.batch.rules)),
                Entry::Board(source, board) => (Name::Source(source), *board),
                Entry::Unreadable(source, cause) => {
                    let name = Name::Source(source);
                    (self.batch.describe)(&mut text, &name, Err(&cause));
                    tally.record_unreadable(name);
                    continue;
                }
            };
            let findings = worker.decide(&name, &board);
            (self.batch.describe)(&mut text, &name, Ok((&board, &findings)));
            tally.record(name, &findings);
        }
        (text, tally)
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
