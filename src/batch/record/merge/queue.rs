//! The lines of all records, in the order of their deals.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::sync::{Arc, Weak};

use crate::batch::record::block::{Blocks, Item};
use crate::batch::record::deal_line::DealLine;
use crate::batch::record::index::{Chain, Index};
use crate::batch::slots::Slot;
use crate::batch::sums::Sums;

/// All that the records have at one deal.
#[derive(Default)]
pub(super) struct AtSlot {
    pub(super) slot: Slot,
    /// Each line with the number of its record.
    pub(super) lines: Vec<(usize, DealLine)>,
    /// What the blocks that end with this deal sum up beyond their lines.
    pub(super) unlisted: Sums,
}

/// A chain whose turn has not come. Chains sort by their first slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct UnopenedChain {
    first: Slot,
    /// The number of its record.
    record: usize,
    /// Its number among the chains of that record.
    chain: usize,
}

/// A chain of blocks is opened only when its turn comes, and a file only while it has such a chain.
pub(super) struct Queue<'a> {
    records: &'a [Index],
    files: Vec<Weak<File>>,
    /// The next one is last.
    unopened: Vec<UnopenedChain>,
    /// The next item of each open chain, by slot and record.
    open: BTreeMap<(Slot, usize), (Item, Blocks)>,
}

impl Queue<'_> {
    pub(super) fn new(records: &[Index]) -> Queue<'_> {
        let mut unopened = Vec::new();
        for (number, record) in records.iter().enumerate() {
            let chains = record.chains.iter().enumerate();
            unopened.extend(chains.map(|(chain, Chain { slots, .. })| UnopenedChain {
                first: *slots.start(),
                record: number,
                chain,
            }));
        }
        unopened.sort_unstable_by_key(|&chain| Reverse(chain));
        Queue { records, files: records.iter().map(|_| Weak::new()).collect(), unopened, open: BTreeMap::new() }
    }

    /// The next deal that has a line or ends a block.
    pub(super) fn next(&mut self) -> io::Result<Option<AtSlot>> {
        while let Some(UnopenedChain { record: number, chain, .. }) =
            self.unopened.pop_if(|chain| self.open.keys().next().is_none_or(|&(next, _)| chain.first <= next))
        {
            let record = &self.records[number];
            let file = self.files[number].upgrade().map_or_else(|| record.open(), Ok)?;
            self.files[number] = Arc::downgrade(&file);
            self.advance(number, record.blocks_of(&record.chains[chain], &file))?;
        }
        let Some(&(slot, _)) = self.open.keys().next() else { return Ok(None) };
        let mut found = AtSlot { slot, ..AtSlot::default() };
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
