//! Puts finished chunks back in the order of their deals.

use std::collections::btree_map::{BTreeMap, Entry};
use std::io;
use std::ops::Range;

use super::blocks::{Cut, MOST_DEALS, MOST_LINES, MOST_RANGES, page_of};
use super::finding::Finding;
use super::slots::Slots;
use super::tally::Tally;
use crate::solver::Verdict;

/// About what a range takes in a set of deals.
const BYTES_OF_A_RANGE: usize = 80;

/// What the workers make of their findings: bytes of text, or the findings themselves.
pub(super) trait Output: Send + Sized {
    /// The memory that these take while they wait.
    fn bytes_of(output: &[Self]) -> usize;
}

impl Output for u8 {
    fn bytes_of(text: &[u8]) -> usize {
        text.len()
    }
}

impl Output for Finding {
    fn bytes_of(findings: &[Finding]) -> usize {
        let bytes_of_moves = |finding: &Finding| match finding.outcome().map(|outcome| &outcome.verdict) {
            Some(Verdict::Solved(solution)) => size_of_val(solution.moves()),
            _ => 0,
        };
        size_of_val(findings) + findings.iter().map(bytes_of_moves).sum::<usize>()
    }
}

/// Takes the output of one chunk.
pub(super) type Deliver<'a, T> = dyn FnMut(Vec<T>) -> io::Result<()> + Send + 'a;

/// The results of consecutive chunks.
pub(super) struct Stretch<T> {
    chunks: Range<u64>,
    /// The output of each chunk, kept apart so that joining two stretches copies none of it.
    pub(super) outputs: Vec<Vec<T>>,
    output_bytes: usize,
    /// How many deals have output. In a record, each of them has one line.
    pub(super) described: usize,
    pub(super) tally: Tally,
    /// Its deals, if the batch keeps a record.
    pub(super) done: Slots,
}

impl<T: Output> Stretch<T> {
    pub(super) fn of_chunk(number: u64, mut output: Vec<T>, described: usize, tally: Tally, done: Slots) -> Self {
        output.shrink_to_fit();
        let output_bytes = T::bytes_of(&output);
        let outputs = if output.is_empty() { Vec::new() } else { vec![output] };
        Stretch { chunks: number..number + 1, outputs, output_bytes, described, tally, done }
    }

    fn fits_in_a_block_with(&self, later: &Self, cut: Cut) -> bool {
        match cut {
            Cut::BySize => {
                self.tally.tried() + later.tally.tried() <= MOST_DEALS
                    && self.described + later.described <= MOST_LINES
                    && self.done.span_count() + later.done.span_count() <= MOST_RANGES
            }
            Cut::ByPage => {
                self.done.first().zip(later.done.last()).is_none_or(|(first, last)| page_of(first).contains(&last))
            }
        }
    }

    fn append(&mut self, later: Self) {
        self.chunks.end = later.chunks.end;
        self.outputs.extend(later.outputs);
        self.output_bytes += later.output_bytes;
        self.described += later.described;
        self.tally.append(&later.tally);
        self.done.extend(later.done.spans());
    }
}

/// What becomes of the stretches.
enum Destination<'a, T> {
    /// Each is delivered as soon as all before it are.
    InOrder(&'a mut Deliver<'a, T>),
    /// They wait until they are [taken](Collector::take_waiting), and each must fit in a block of a record.
    Record(Cut),
}

/// Gathers the chunks as the workers finish them.
///
/// Waiting chunks are joined with their neighbours. There is then one stretch at most behind each
/// unfinished chunk, so when there is no output, nothing grows however long a hard deal takes.
pub(super) struct Collector<'a, T> {
    destination: Destination<'a, T>,
    next_chunk: u64,
    /// By first chunk.
    waiting: BTreeMap<u64, Stretch<T>>,
    waiting_bytes: usize,
    /// The counts of what has been delivered.
    tally: Tally,
    failure: Option<io::Error>,
}

impl<'a, T: Output> Collector<'a, T> {
    pub(super) fn delivering(deliver: &'a mut Deliver<'a, T>) -> Self {
        Collector::new(Destination::InOrder(deliver))
    }

    pub(super) fn holding(cut: Cut) -> Self {
        Collector::new(Destination::Record(cut))
    }

    fn new(destination: Destination<'a, T>) -> Self {
        Collector {
            destination,
            next_chunk: 0,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            tally: Tally::default(),
            failure: None,
        }
    }

    pub(super) fn accept(&mut self, mut stretch: Stretch<T>) {
        // Only a list of scattered deals has more than one range in a chunk.
        self.waiting_bytes += stretch.output_bytes + stretch.done.span_count().saturating_sub(1) * BYTES_OF_A_RANGE;
        let cut = match self.destination {
            Destination::InOrder(_) => None,
            Destination::Record(cut) => Some(cut),
        };
        let may_join =
            |earlier: &Stretch<T>, later: &Stretch<T>| cut.is_none_or(|cut| earlier.fits_in_a_block_with(later, cut));
        if let Entry::Occupied(later) = self.waiting.entry(stretch.chunks.end)
            && may_join(&stretch, later.get())
        {
            stretch.append(later.remove());
        }
        let start = stretch.chunks.start;
        if let Destination::InOrder(deliver) = &mut self.destination
            && start == self.next_chunk
        {
            self.next_chunk = stretch.chunks.end;
            self.waiting_bytes -= stretch.output_bytes;
            self.tally.append(&stretch.tally);
            if self.failure.is_none() {
                self.failure = stretch.outputs.into_iter().try_for_each(deliver).err();
            }
            return;
        }
        match self.waiting.range_mut(..start).next_back() {
            Some((_, earlier)) if earlier.chunks.end == start && may_join(earlier, &stretch) => earlier.append(stretch),
            _ => drop(self.waiting.insert(start, stretch)),
        }
    }

    pub(super) fn take_waiting(&mut self) -> Vec<Stretch<T>> {
        self.waiting_bytes = 0;
        std::mem::take(&mut self.waiting).into_values().collect()
    }

    pub(super) fn waiting_bytes(&self) -> usize {
        self.waiting_bytes
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub(super) fn finish(self) -> io::Result<Tally> {
        self.failure.map_or(Ok(self.tally), Err)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn chunks_come_out_in_order_and_wait_as_few_stretches() {
        let mut out = Vec::new();
        let mut deliver = |text: Vec<u8>| out.write_all(&text);
        let mut collector = Collector::delivering(&mut deliver);
        // The chunk, then the stretches and the bytes that wait after it.
        for (number, stretches, bytes) in [(2, 1, 1), (5, 2, 2), (4, 2, 3), (3, 1, 4), (0, 1, 4), (1, 0, 0)] {
            let text = number.to_string().into_bytes();
            collector.accept(Stretch::of_chunk(number, text, 1, Tally::default(), Slots::default()));
            assert_eq!((collector.waiting.len(), collector.waiting_bytes()), (stretches, bytes));
        }
        collector.finish().unwrap();
        assert_eq!(out, b"012345");
    }
}
