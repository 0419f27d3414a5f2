//! Puts finished chunks back in the order of their deals.

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{self, Write};
use std::ops::Range;

use super::blocks::{Cut, MOST_DEALS, MOST_LINES, MOST_RANGES, page_of};
use super::slots::Slots;
use super::tally::Tally;

/// About what a range takes in a set of deals.
const BYTES_OF_A_RANGE: usize = 80;

/// The results of consecutive chunks.
pub(crate) struct Stretch {
    chunks: Range<u64>,
    /// Kept in pieces so that joining two stretches copies no text.
    pub(crate) texts: Vec<Vec<u8>>,
    pub(crate) tally: Tally,
    /// Its deals, if the batch keeps a record.
    pub(crate) done: Slots,
    /// The lines of its texts, if the batch keeps a record.
    pub(crate) lines: usize,
}

impl Stretch {
    pub(super) fn of_chunk(index: u64, mut text: Vec<u8>, tally: Tally, done: Slots) -> Stretch {
        text.shrink_to_fit();
        let lines = if done.is_empty() { 0 } else { text.iter().filter(|&&byte| byte == b'\n').count() };
        let texts = if text.is_empty() { Vec::new() } else { vec![text] };
        Stretch { chunks: index..index + 1, texts, tally, done, lines }
    }

    fn bytes(&self) -> usize {
        self.texts.iter().map(Vec::len).sum()
    }

    fn fits_in_a_block_with(&self, later: &Stretch, cut: Cut) -> bool {
        match cut {
            Cut::BySize => {
                self.tally.tried() + later.tally.tried() <= MOST_DEALS
                    && self.lines + later.lines <= MOST_LINES
                    && self.done.span_count() + later.done.span_count() <= MOST_RANGES
            }
            Cut::ByPage => {
                self.done.first().zip(later.done.last()).is_none_or(|(first, last)| page_of(first).contains(&last))
            }
        }
    }

    fn append(&mut self, later: Stretch) {
        self.chunks.end = later.chunks.end;
        self.texts.extend(later.texts);
        self.lines += later.lines;
        self.tally.append(&later.tally);
        self.done.extend(later.done.spans());
    }
}

/// Writes each chunk as soon as all before it are written.
///
/// Waiting chunks are joined with their neighbours. There is then one stretch at most behind each
/// unfinished chunk, so when there is no text, nothing grows however long a hard deal takes.
pub(super) struct Collector<W> {
    out: W,
    next_chunk: u64,
    /// By first chunk.
    waiting: BTreeMap<u64, Stretch>,
    waiting_bytes: usize,
    /// If the stretches are to be the blocks of a record, where they must end.
    cut: Option<Cut>,
    tally: Tally,
    failure: Option<io::Error>,
}

impl<W: Write> Collector<W> {
    pub(super) fn new(out: W) -> Collector<W> {
        Collector {
            out,
            next_chunk: 0,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            cut: None,
            tally: Tally::default(),
            failure: None,
        }
    }

    pub(super) fn accept(&mut self, mut stretch: Stretch) {
        // Only a list of scattered deals has more than one range in a chunk.
        self.waiting_bytes += stretch.bytes() + stretch.done.span_count().saturating_sub(1) * BYTES_OF_A_RANGE;
        let cut = self.cut;
        let may_join =
            |earlier: &Stretch, later: &Stretch| cut.is_none_or(|cut| earlier.fits_in_a_block_with(later, cut));
        if let Entry::Occupied(later) = self.waiting.entry(stretch.chunks.end)
            && may_join(&stretch, later.get())
        {
            stretch.append(later.remove());
        }
        let start = stretch.chunks.start;
        if start == self.next_chunk {
            return self.emit(&stretch);
        }
        match self.waiting.range_mut(..start).next_back() {
            Some((_, earlier)) if earlier.chunks.end == start && may_join(earlier, &stretch) => earlier.append(stretch),
            _ => drop(self.waiting.insert(start, stretch)),
        }
    }

    fn emit(&mut self, stretch: &Stretch) {
        self.next_chunk = stretch.chunks.end;
        self.waiting_bytes -= stretch.bytes();
        self.tally.append(&stretch.tally);
        if self.failure.is_none() {
            self.failure = stretch.texts.iter().try_for_each(|text| self.out.write_all(text)).err();
        }
    }

    /// Makes every chunk wait until it is [taken](Collector::take_waiting), in stretches that each fit in a block.
    pub(super) fn holding(self, cut: Cut) -> Collector<W> {
        Collector { next_chunk: u64::MAX, cut: Some(cut), ..self }
    }

    pub(super) fn take_waiting(&mut self) -> Vec<Stretch> {
        self.waiting_bytes = 0;
        std::mem::take(&mut self.waiting).into_values().collect()
    }

    pub(super) fn waiting_bytes(&self) -> usize {
        self.waiting_bytes
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub(super) fn finish(mut self) -> io::Result<Tally> {
        self.failure.map_or_else(|| self.out.flush(), Err)?;
        Ok(self.tally)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_come_out_in_order_and_wait_as_few_stretches() {
        let mut out = Vec::new();
        let mut collector = Collector::new(&mut out);
        // The chunk, then the stretches and the bytes that wait after it.
        for (index, stretches, bytes) in [(2, 1, 1), (5, 2, 2), (4, 2, 3), (3, 1, 4), (0, 1, 4), (1, 0, 0)] {
            collector.accept(Stretch::of_chunk(
                index,
                index.to_string().into_bytes(),
                Tally::default(),
                Slots::default(),
            ));
            assert_eq!((collector.waiting.len(), collector.waiting_bytes()), (stretches, bytes));
        }
        collector.finish().unwrap();
        assert_eq!(out, b"012345");
    }
}
