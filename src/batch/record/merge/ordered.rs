//! Writes the blocks of a record in order. Where they end depends only on the results, and not on how
//! the work was split or stopped.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use crate::batch::blocks::{Cut, MOST_DEALS, MOST_LINES, MOST_RANGES, page_of};
use crate::batch::record::checkpoint::LineCounts;
use crate::batch::record::checksum::Checksum;
use crate::batch::record::deal_line::DealLine;
use crate::batch::record::{Checkpoint, Header};
use crate::batch::slots::{Slot, Slots};
use crate::batch::sums::{Figure, Sums};

pub(super) struct OrderedWriter<W: Write> {
    out: BufWriter<W>,
    header_checksum: Checksum,
    cut: Cut,
    figures: Vec<Figure>,
    /// The deals that are in no block yet, the next ones last.
    waiting: Vec<Range<Slot>>,
    /// The deals before which no block may end.
    uncuttable: Slots,
    block: Block,
}

#[derive(Default)]
struct Block {
    done: Slots,
    deals: u64,
    counts: LineCounts,
    sums: Sums,
    checksum: Checksum,
}

impl<W: Write> OrderedWriter<W> {
    pub(super) fn begin(
        out: W,
        header: &Header,
        done: &Slots,
        uncuttable: Slots,
        figures: Vec<Figure>,
    ) -> io::Result<Self> {
        let mut out = BufWriter::new(out);
        let (line, checksum) = header.line();
        out.write_all(&line)?;
        Ok(OrderedWriter {
            out,
            header_checksum: checksum,
            cut: header.contents.cut(),
            figures,
            waiting: done.spans().rev().collect(),
            uncuttable,
            block: Block { checksum, ..Block::default() },
        })
    }

    /// Adds the deals up to `slot`, with its line if it has one, and the unlisted sums that belong to its block.
    pub(super) fn add(&mut self, slot: Slot, listed: Option<&DealLine>, unlisted: Sums) -> io::Result<()> {
        self.take_deals_before(slot + 1)?;
        self.block.sums += unlisted;
        let Some(listed) = listed else { return Ok(()) };
        self.block.sums += listed.sums;
        self.block.counts.add(listed.class.kind());
        self.block.checksum = self.block.checksum.after(&listed.text);
        self.out.write_all(&listed.text)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.take_deals_before(Slot::MAX)?;
        if !self.block.done.is_empty() {
            self.end_block()?;
        }
        self.out.flush()
    }

    /// A block is ended only for a deal that does not fit, so the last deal taken is always in the open one.
    fn take_deals_before(&mut self, end: Slot) -> io::Result<()> {
        while let Some(span) = self.waiting.pop_if(|span| span.start < end) {
            if !self.has_room_for(span.start) {
                self.end_block()?;
            }
            let end_of_room = match self.cut {
                Cut::BySize => span.start + Slot::from(MOST_DEALS - self.block.deals),
                Cut::ByPage => page_of(span.start).end,
            };
            let taken = span.start..span.end.min(end).min(end_of_room);
            self.waiting.extend(Some(taken.end..span.end).filter(|rest| !rest.is_empty()));
            self.block.deals += (taken.end - taken.start) as u64;
            self.block.done.extend([taken]);
        }
        Ok(())
    }

    fn has_room_for(&self, slot: Slot) -> bool {
        let Block { done, deals, counts, .. } = &self.block;
        let Some(last) = done.last() else { return true };
        match self.cut {
            Cut::BySize => {
                let has_room_for_range = slot == last + 1 || done.span_count() < MOST_RANGES;
                *deals < MOST_DEALS && counts.listed < MOST_LINES as u64 && has_room_for_range
            }
            Cut::ByPage => page_of(last).contains(&slot) || self.uncuttable.contains(slot),
        }
    }

    fn end_block(&mut self) -> io::Result<()> {
        let next = Block { checksum: self.header_checksum, ..Block::default() };
        let Block { done, counts, sums, checksum, .. } = std::mem::replace(&mut self.block, next);
        self.out.write_all(&checksum.seal(&Checkpoint::new(done, counts, sums, &self.figures)).0)
    }
}
