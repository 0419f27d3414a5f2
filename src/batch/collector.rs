//! Puts finished chunks back in the order of their deals.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use super::slots::Slots;
use super::tally::Tally;

/// The results of consecutive chunks.
pub(crate) struct Stretch {
    chunks: Range<u64>,
    /// Kept in pieces so that joining two stretches copies no text.
    pub(crate) texts: Vec<Vec<u8>>,
    pub(crate) tally: Tally,
    /// Its deals, if the batch keeps a record.
    pub(crate) done: Slots,
}

impl Stretch {
    pub(super) fn of_chunk(index: u64, mut text: Vec<u8>, tally: Tally, done: Slots) -> Stretch {
        text.shrink_to_fit();
        let texts = if text.is_empty() { Vec::new() } else { vec![text] };
        Stretch { chunks: index..index + 1, texts, tally, done }
    }

    fn bytes(&self) -> usize {
        self.texts.iter().map(Vec::len).sum()
    }

    fn append(&mut self, later: Stretch) {
        self.chunks.end = later.chunks.end;
        self.texts.extend(later.texts);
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
            tally: Tally::default(),
            failure: None,
        }
    }

    pub(super) fn accept(&mut self, mut stretch: Stretch) {
        self.waiting_bytes += stretch.bytes();
        if let Some(later) = self.waiting.remove(&stretch.chunks.end) {
            stretch.append(later);
        }
        let start = stretch.chunks.start;
        if start == self.next_chunk {
            return self.emit(&stretch);
        }
        match self.waiting.range_mut(..start).next_back() {
            Some((_, earlier)) if earlier.chunks.end == start => earlier.append(stretch),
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

    /// Makes every chunk wait until it is [taken](Collector::take_waiting).
    pub(super) fn holding(self) -> Collector<W> {
        Collector { next_chunk: u64::MAX, ..self }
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
