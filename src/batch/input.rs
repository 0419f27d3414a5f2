//! The deals and boards of a batch, and the memory that they take.

use std::ops::Range;

use super::entry::{BoardEntry, Entry, fingerprint};
use super::shard::Shard;
use super::slots::{Slot, Slots, deal_at, length_of, name_width, slot_of_board, span_of_boards};
use crate::game::Board;
use crate::text::board::write::fingerprint_text;

/// A range of a record is in several sets, and is written out in two lines.
pub(super) const BYTES_A_RECORDED_RANGE: usize = 600;
const BYTES_A_SOURCE: usize = 200;
const BYTES_A_BOARD: usize = size_of::<Entry>() + size_of::<Board>() + BYTES_A_SOURCE;

pub(super) type BoardStream<'a> = Box<dyn Iterator<Item = BoardEntry> + Send + 'a>;

/// What is still to be decided, in order.
pub(super) struct Entries<'a> {
    held: Box<dyn Iterator<Item = Entry> + Send + 'a>,
    streamed: Box<dyn Iterator<Item = Entry> + Send + 'a>,
}

impl Entries<'_> {
    /// At most so many entries, and none only at the end. Once it has one it does not wait for a stream, whose writer
    /// may itself be waiting for the answer.
    pub(super) fn take(&mut self, most: usize) -> Vec<Entry> {
        let mut entries: Vec<Entry> = self.held.by_ref().take(most).collect();
        while entries.len() < most
            && (entries.is_empty() || self.streamed.size_hint().0 > 0)
            && let Some(entry) = self.streamed.next()
        {
            entries.push(entry);
        }
        entries
    }
}

/// Everything that was asked for, in the order in which it is done.
#[derive(Default)]
pub(super) struct Input<'a> {
    deals: Vec<Range<Slot>>,
    pub(super) boards: Vec<BoardEntry>,
    /// Boards that are read only as they are needed, and so have not been counted.
    pub(super) streams: Vec<BoardStream<'a>>,
    pub(super) shard: Option<Shard>,
}

/// The part of an [`Input`] that one run does.
pub(super) struct Share<'a> {
    spans: Vec<Range<Slot>>,
    /// All boards, also those outside the spans.
    boards: Vec<BoardEntry>,
    streams: Vec<BoardStream<'a>>,
}

impl<'a> Input<'a> {
    pub(super) fn add_deals(&mut self, span: Range<Slot>) {
        match self.deals.last_mut() {
            Some(last) if last.end == span.start => last.end = span.end,
            _ => self.deals.push(span),
        }
    }

    /// Leaves each deal once, in the order of the numbers.
    pub(super) fn sort(&mut self) {
        self.deals = Slots::from_iter(std::mem::take(&mut self.deals)).spans().collect();
    }

    pub(super) fn read_streams(&mut self) {
        self.boards.extend(self.streams.drain(..).flatten());
    }

    /// The spans of all shards together.
    pub(super) fn spans(&self) -> impl Iterator<Item = Range<Slot>> {
        self.deals.iter().cloned().chain([span_of_boards(self.boards.len())])
    }

    /// A function that is given each span in turn, and returns the part of it that is this run's.
    fn cutter(&self) -> impl FnMut(&Range<Slot>) -> Range<Slot> + use<> {
        let mut of_shard = self.shard.map(|shard| shard.cutter(self.spans().map(|span| length_of(&span)).sum()));
        move |span| of_shard.as_mut().map_or_else(|| span.clone(), |cut| cut(span))
    }

    fn own_spans(&self) -> impl Iterator<Item = Range<Slot>> {
        let mut cut = self.cutter();
        self.spans().map(move |span| cut(&span)).filter(|span| !span.is_empty())
    }

    pub(super) fn count(&self) -> u64 {
        self.own_spans().map(|span| length_of(&span)).sum::<u64>() + self.streams.len() as u64
    }

    pub(super) fn has_boards(&self) -> bool {
        !self.boards.is_empty() || !self.streams.is_empty()
    }

    pub(super) fn name_width(&self) -> usize {
        name_width(self.spans().chain([span_of_boards(self.streams.len())]))
    }

    pub(super) fn bytes(&self) -> usize {
        let spans = if self.shard.is_some() { self.own_spans().count() } else { self.deals.len() };
        spans * size_of::<Range<Slot>>() + self.boards.len() * BYTES_A_BOARD
    }

    pub(super) fn record_bytes(&self) -> usize {
        self.deals.len() * BYTES_A_RECORDED_RANGE
    }

    /// Tells these boards from others, if there are any.
    pub(super) fn fingerprint(&self) -> Option<String> {
        let written = |entry: &BoardEntry| match &entry.board {
            Ok(board) => format!("{}\n{}", board.cells().len(), fingerprint_text(board)),
            Err(_) => "unreadable\n".into(),
        };
        (!self.boards.is_empty()).then(|| fingerprint(self.boards.iter().map(written)))
    }

    pub(super) fn into_share(mut self) -> Share<'a> {
        if self.shard.is_some() {
            self.read_streams();
        }
        let mut cut = self.cutter();
        // The spans are cut down in place, since a list can be long.
        let mut spans = self.deals;
        spans.push(span_of_boards(self.boards.len()));
        spans.retain_mut(|span| {
            *span = cut(span);
            span.start < span.end
        });
        spans.shrink_to_fit();
        Share { spans, boards: self.boards, streams: self.streams }
    }
}

impl<'a> Share<'a> {
    /// Each stream counts as one.
    pub(super) fn count(&self) -> u64 {
        self.spans.iter().map(length_of).sum::<u64>() + self.streams.len() as u64
    }

    /// Leaves out what is `done`, and sorts the rest.
    pub(super) fn without(self, done: &Slots) -> Share<'a> {
        Share { spans: Slots::from_iter(self.spans).without(done).spans().collect(), ..self }
    }

    pub(super) fn into_entries(self) -> Entries<'a> {
        let own_boards: Slots = self.spans.iter().filter(|span| deal_at(span.start).is_none()).cloned().collect();
        let first_streamed = self.boards.len() as u64 + 1;
        let deals = self.spans.into_iter().flatten().filter_map(deal_at).map(Entry::Deal);
        let held = (1..).zip(self.boards).filter(move |(number, _)| own_boards.contains(slot_of_board(*number)));
        let streamed = (first_streamed..).zip(self.streams.into_iter().flatten());
        let entry = |(number, board)| Entry::Board(number, board);
        Entries { held: Box::new(deals.chain(held.map(entry))), streamed: Box::new(streamed.map(entry)) }
    }
}
