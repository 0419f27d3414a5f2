//! Reads blocks, and checks each against its checkpoint.

use std::io;

use super::checkpoint::{Checkpoint, LineCounts};
use super::checksum::Checksum;
use super::deal_line::DealLine;
use super::lines::Lines;
use crate::batch::slots::Slot;
use crate::batch::sums::Sums;

/// What a line among blocks turns out to be.
pub(super) enum Item {
    Deal(DealLine),
    /// A checkpoint that agrees with its block: its last deal, and what it sums up beyond the lines.
    End {
        last: Slot,
        unlisted: Sums,
    },
    Damage,
}

pub(super) struct Blocks {
    lines: Lines,
    of_header: Checksum,
    block: Block,
}

/// The lines since the last checkpoint.
#[derive(Default)]
struct Block {
    checksum: Checksum,
    counts: LineCounts,
    sums: Sums,
    last: Option<Slot>,
}

impl Block {
    fn after(checksum: Checksum) -> Block {
        Block { checksum, ..Block::default() }
    }
}

impl Blocks {
    pub(super) fn new(lines: Lines, of_header: Checksum) -> Blocks {
        Blocks { lines, of_header, block: Block::after(of_header) }
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Item>> {
        let Some(line) = self.lines.next()? else { return Ok(None) };
        let block = &mut self.block;
        if let Some(listed) = DealLine::parse(line).filter(|listed| block.last < Some(listed.slot())) {
            block.checksum = block.checksum.after(line);
            block.counts.add(listed.class.kind());
            block.sums += listed.sums;
            block.last = Some(listed.slot());
            return Ok(Some(Item::Deal(listed)));
        }
        let block = std::mem::replace(block, Block::after(self.of_header));
        let is_sound = |checkpoint: &Checkpoint| {
            checkpoint.agrees_with(block.counts)
                && (checkpoint.checksum.is_none() || block.checksum.verify(line).is_some())
        };
        let end = Checkpoint::parse(line).filter(is_sound).and_then(|checkpoint| {
            Some(Item::End { last: checkpoint.done.last()?, unlisted: checkpoint.sums().beyond(block.sums) })
        });
        Ok(Some(end.unwrap_or(Item::Damage)))
    }
}
