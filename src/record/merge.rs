//! Joins records. Their lines pass through in the order of the deals, and are not held.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::read::{Lines, Listed};
use super::{Checkpoint, Header, Record, RecordError, line_of};
use crate::batch::slots::{Slot, Slots, are_of_one_numbering, deal_at};
use crate::batch::tally::{Class, Kind, Tally};
use crate::names::Named;
use crate::report::Report;

pub(crate) struct Merge {
    records: Vec<Record>,
    /// The deals that should be there.
    pub(crate) wanted: Slots,
    done: Slots,
    /// The deals that several records have done.
    repeated: Slots,
}

/// What the records come to.
#[derive(Default)]
pub(crate) struct Merged {
    pub(crate) tally: Tally,
    pub(crate) gaps: Slots,
    /// The deals that several records have decided alike.
    pub(crate) overlaps: Slots,
    /// The deals that one record calls solved and another unsolvable. They are not counted.
    pub(crate) conflicts: Slots,
    /// Overlaps made the sums of cells, lengths or checked proofs unusable.
    pub(crate) lacks_sums: bool,
}

impl Merge {
    /// Fails with the path of the first record that is about other games than one before it.
    pub(crate) fn new(records: Vec<Record>) -> Result<Merge, (Box<Path>, RecordError)> {
        let (mut wanted, mut done, mut repeated) = (Slots::default(), Slots::default(), Slots::default());
        let model = records.iter().find(|record| record.header.boards.is_some()).or(records.first());
        for (record, model) in records.iter().zip(model.into_iter().cycle()) {
            record.header.must_be_about(&model.header).map_err(|cause| (record.path.as_path().into(), cause))?;
            wanted.extend(record.header.deals.spans());
            repeated.extend(record.done.shared_with(&done).spans());
            done.extend(record.done.spans());
        }
        // Runs of one range each are taken for the parts of a longer range.
        let is_one_range = |deals: &&Slots| deals.spans().count() == 1 && deals.count() > 1;
        let ranges: Slots =
            records.iter().map(|record| &record.header.deals).filter(is_one_range).flat_map(Slots::spans).collect();
        let between = ranges.spans().zip(ranges.spans().skip(1)).map(|(before, after)| before.end..after.start);
        wanted.extend(between.filter(|hole| are_of_one_numbering(hole.start - 1, hole.end)));
        Ok(Merge { records, wanted, done, repeated })
    }

    pub(crate) fn summarise(&self) -> io::Result<Merged> {
        self.sweep(|_, _| Ok(()))
    }

    /// Writes a line for each deal of these kinds, as `batch` does: its JSON, or else its name and its verdict.
    pub(crate) fn list(&self, only: &[Kind], as_json: bool, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let plain = |name: &dyn Display, kind: Kind| format!("{name} {}\n", kind.name()).into_bytes();
        let solved = |deal| if as_json { Report::solved(deal).line() } else { plain(&deal, Kind::Solved) };
        // Left empty unless it is needed: it can have billions of deals.
        let mut unseen = self.done.spans().filter(|_| Class::Solved.is_among(only)).flatten().peekable();
        let mut go_past = |end: Slot, is_solved: bool, out: &mut BufWriter<_>| {
            let passed =
                std::iter::from_fn(|| unseen.next_if(|&slot| slot <= end)).filter(|&slot| slot < end || is_solved);
            passed.filter_map(deal_at).try_for_each(|deal| out.write_all(&solved(deal)))
        };
        self.sweep(|slot, verdict| {
            go_past(slot, matches!(verdict, Agreed::Solved), &mut out)?;
            match verdict {
                Agreed::Listed(Listed { class, .. }) if !class.is_among(only) => Ok(()),
                Agreed::Listed(Listed { line, .. }) if as_json => out.write_all(line),
                Agreed::Listed(Listed { name, class, .. }) => out.write_all(&plain(name, class.kind())),
                Agreed::Solved | Agreed::Nothing => Ok(()),
            }
        })?;
        go_past(Slot::MAX, false, &mut out)?;
        out.flush()
    }

    /// Writes all as one record with one block, whose bytes do not depend on how the work was split or stopped.
    pub(crate) fn write(&self, out: impl Write) -> io::Result<()> {
        let (mut out, mut lines) = (BufWriter::new(out), 0);
        let headers = || self.records.iter().map(|record| &record.header);
        let first = &self.records[0].header;
        out.write_all(&line_of(&Header {
            deals: self.wanted.clone(),
            boards: headers().find_map(|header| header.boards.clone()),
            shard: first.shard.clone().filter(|_| self.records.len() == 1),
            ..first.clone()
        }))?;
        let merged = self.sweep(|_, verdict| {
            let Agreed::Listed(listed) = verdict else { return Ok(()) };
            lines += 1;
            out.write_all(&listed.line)
        })?;
        out.write_all(&line_of(&Checkpoint::new(self.done.without(&merged.conflicts), &merged.tally, lines)))?;
        out.flush()
    }

    /// Visits each deal that any record lists, in order.
    fn sweep(&self, mut visit: impl FnMut(Slot, &Agreed) -> io::Result<()>) -> io::Result<Merged> {
        let mut merged =
            Merged { gaps: self.wanted.without(&self.done), overlaps: self.repeated.clone(), ..Merged::default() };
        let mut queue = Queue::new(&self.records);
        while let Some((slot, lines)) = queue.next_deal()? {
            let verdict = self.reconcile(slot, lines, &mut merged);
            if let Agreed::Listed(Listed { name, class, stopped, .. }) = &verdict {
                merged.tally.count(name.clone(), *class);
                stopped.iter().for_each(|&limit| merged.tally.lengths.stopped.record(limit, name.clone()));
            }
            visit(slot, &verdict)?;
        }
        merged.tally.solved += self.done.count() - merged.conflicts.count() - merged.tally.tried();
        for sums in self.records.iter().map(|record| &record.sums).filter(|sums| **sums != Tally::default()) {
            if merged.overlaps.is_empty() && merged.conflicts.is_empty() {
                merged.tally.append(sums);
            } else {
                merged.lacks_sums = true;
            }
        }
        Ok(merged)
    }

    /// A verdict outranks "unknown". A record that has done a deal and does not list it has solved it.
    fn reconcile(&self, slot: Slot, lines: Vec<Listed>, merged: &mut Merged) -> Agreed {
        let unlisted = if self.repeated.contains(slot) {
            self.records.iter().filter(|record| record.done.contains(slot)).count() - lines.len()
        } else {
            0
        };
        let count = |class| lines.iter().filter(|listed| listed.class == class).count();
        let (solved, unsolvable) = (unlisted + count(Class::Solved), count(Class::Unsolvable));
        if solved < 2 && unsolvable < 2 || solved > 0 && unsolvable > 0 {
            merged.overlaps.remove(slot);
        }
        if solved > 0 && unsolvable > 0 {
            merged.conflicts.insert(slot);
            return Agreed::Nothing;
        }
        let is_open = |listed: &Listed| listed.class.kind() == Kind::Unknown;
        match lines.into_iter().min_by_key(|listed| (is_open(listed), listed.stopped.is_some())) {
            Some(best) if !is_open(&best) || unlisted == 0 => Agreed::Listed(best),
            _ => Agreed::Solved,
        }
    }
}

/// What the records together say of a deal.
enum Agreed {
    Listed(Listed),
    /// With no line to say so.
    Solved,
    Nothing,
}

/// The lines of all blocks, by slot. A block is opened only when its turn comes.
struct Queue<'a> {
    /// The first slot of each block, its record and its place there; the next one last.
    unopened: Vec<(Slot, usize, usize)>,
    /// The next line of each open block, by slot and record.
    open: BTreeMap<(Slot, usize), (Listed, Lines)>,
    records: &'a [Record],
}

impl Queue<'_> {
    fn new(records: &[Record]) -> Queue<'_> {
        let mut unopened = Vec::new();
        for (number, record) in records.iter().enumerate() {
            unopened.extend(record.blocks.iter().enumerate().map(|(block, (first, _))| (*first, number, block)));
        }
        unopened.sort_unstable_by_key(|&block| Reverse(block));
        Queue { unopened, open: BTreeMap::new(), records }
    }

    fn next_deal(&mut self) -> io::Result<Option<(Slot, Vec<Listed>)>> {
        while let Some((_, number, block)) =
            self.unopened.pop_if(|(first, ..)| self.open.keys().next().is_none_or(|(next, _)| *first <= *next))
        {
            let record = &self.records[number];
            self.advance(number, Lines::open(&record.path, record.blocks[block].1.clone())?)?;
        }
        let Some(&(slot, _)) = self.open.keys().next() else { return Ok(None) };
        let mut found = Vec::new();
        while let Some(entry) = self.open.first_entry().filter(|entry| entry.key().0 == slot) {
            let ((_, number), (listed, lines)) = entry.remove_entry();
            found.push(listed);
            self.advance(number, lines)?;
        }
        Ok(Some((slot, found)))
    }

    fn advance(&mut self, record: usize, mut lines: Lines) -> io::Result<()> {
        if let Some(listed) = lines.next_listed()? {
            self.open.insert((listed.slot(), record), (listed, lines));
        }
        Ok(())
    }
}
