//! The lines of all records, in the order of their deals.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::sync::{Arc, Weak};

use crate::batch::record::Record;
use crate::batch::record::block::{Blocks, Item};
use crate::batch::record::checkpoint::Sums;
use crate::batch::record::listed::Listed;
use crate::batch::slots::Slot;

/// All that the records have at one deal.
#[derive(Default)]
pub(super) struct Found {
    pub(super) slot: Slot,
    /// Each line with the number of its record.
    pub(super) lines: Vec<(usize, Listed)>,
    /// What the blocks that end with this deal sum up beyond their lines.
    pub(super) unlisted: Sums,
}

/// A chain of blocks is opened only when its turn comes, and a file only while it has such a chain.
pub(super) struct Queue<'a> {
    records: &'a [Record],
    files: Vec<Weak<File>>,
    /// The first slot of each chain, its record and its place there; the next one last.
    unopened: Vec<(Slot, usize, usize)>,
    /// The next item of each open chain, by slot and record.
    open: BTreeMap<(Slot, usize), (Item, Blocks)>,
}

impl Queue<'_> {
    pub(super) fn new(records: &[Record]) -> Queue<'_> {
        let mut unopened = Vec::new();
        for (number, record) in records.iter().enumerate() {
            let chains = record.chains.iter().enumerate();
            unopened.extend(chains.map(|(place, chain)| (*chain.slots.start(), number, place)));
        }
        unopened.sort_unstable_by_key(|&chain| Reverse(chain));
        Queue { records, files: records.iter().map(|_| Weak::new()).collect(), unopened, open: BTreeMap::new() }
    }

    /// The next deal that has a line or ends a block.
    pub(super) fn next(&mut self) -> io::Result<Option<Found>> {
        while let Some((_, number, place)) =
            self.unopened.pop_if(|(first, ..)| self.open.keys().next().is_none_or(|(next, _)| *first <= *next))
        {
            let record = &self.records[number];
            let file = self.files[number].upgrade().map_or_else(|| record.open(), Ok)?;
            self.files[number] = Arc::downgrade(&file);
            self.advance(number, record.blocks_of(&record.chains[place], &file))?;
        }
        let Some(&(slot, _)) = self.open.keys().next() else { return Ok(None) };
        let mut found = Found { slot, ..Found::default() };
        while let Some(entry) = self.open.first_entry().filter(|entry| entry.key().0 == slot) {
            let ((_, number), (item, blocks)) = entry.remove_entry();
            match item {
                Item::Deal(listed) => found.lines.push((number, listed)),
                Item::End { unlisted, .. } => found.unlisted += unlisted,
                Item::Damage => unreachable!("damage is never queued"),
            }
            self.advance(number, blocks)?;
        }
        Ok(Some(found))
    }

    fn advance(&mut self, number: usize, mut blocks: Blocks) -> io::Result<()> {
        let Some(item) = blocks.next()? else { return Ok(()) };
        let record = &self.records[number];
        let slot = match &item {
            Item::Deal(listed) => Some(listed.slot()),
            Item::End { last, .. } => Some(*last),
            Item::Damage => None,
        };
        let changed = || io::Error::other(format!("{} changed while it was being read", record.path.display()));
        let slot = slot.filter(|&slot| record.done.contains(slot)).ok_or_else(changed)?;
        self.open.insert((slot, number), (item, blocks));
        Ok(())
    }
}
