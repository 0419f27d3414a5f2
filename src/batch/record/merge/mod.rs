//! Joins records. Their lines pass through in the order of the deals, and are not held.

mod agreement;
mod claims;
mod ordered;
mod queue;
mod summary;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use self::agreement::{Agreed, reconcile};
use self::ordered::OrderedWriter;
use self::queue::{Found, Queue};
pub(crate) use self::summary::{Figure, Merged};
use super::checkpoint::Sums;
use super::{Header, Loss, Record, RecordError};
use crate::batch::slots::{Slot, Slots, deal_at};
use crate::batch::tally::Class;
use crate::game::Named;
use crate::report::Report;
use crate::solver::VerdictKind;

#[derive(Debug)]
pub(crate) enum MergeError {
    /// This record does not go with the others.
    Refused(PathBuf, RecordError),
    Io(io::Error),
}

pub(crate) struct Merge {
    records: Vec<Record>,
    /// The deals that should be there, and what holds for all that are.
    pub(crate) header: Header,
    done: Slots,
    /// The deals that several records have done.
    repeated: Slots,
    pub(crate) summary: Merged,
}

/// What the records come to at a deal that has a line or ends a block.
struct Joined {
    slot: Slot,
    agreed: Agreed,
    is_overlap: bool,
    /// The records that list it as unknown.
    unknown_in: Vec<usize>,
    /// What the blocks that end here sum up beyond their lines.
    unlisted: Sums,
}

impl Merge {
    /// `None` if there are no records.
    pub(crate) fn new(mut records: Vec<Record>) -> Result<Option<Merge>, MergeError> {
        // A record of no deals, as a second try leaves when nothing was unknown, has no say.
        let has_deals = |record: &Record| !record.header.deals.is_empty();
        if records.iter().any(has_deals) {
            records.retain(has_deals);
        } else if records.is_empty() {
            return Ok(None);
        }
        let header = claims::joint_header(&records)?;
        let mut done = Slots::default();
        let mut repeated = Slots::default();
        for record in &records {
            repeated.extend(record.done.shared_with(&done).spans());
            done.extend(record.done.spans());
        }
        let mut merge = Merge { records, header, done, repeated, summary: Merged::default() };
        merge.summary = merge.summarise()?;
        Ok(Some(merge))
    }

    /// The deals that are unknown, without boards, and how many boards are.
    pub(crate) fn unknown(&self) -> io::Result<(Slots, u64)> {
        let mut deals = Slots::default();
        let mut boards = 0;
        self.sweep(|Joined { slot, agreed, .. }| {
            match agreed {
                Agreed::Listed(listed) if listed.is_unknown() && listed.name.deal().is_some() => deals.insert(slot),
                Agreed::Listed(listed) if listed.is_unknown() => boards += 1,
                _ => {}
            }
            Ok(())
        })?;
        Ok((deals, boards))
    }

    /// Fails if the joined record lacks something that the one read from `path` has.
    pub(crate) fn must_keep_all_of(&self, path: &Path) -> Result<(), RecordError> {
        let Some(record) = self.records.iter().find(|record| record.path == path) else { return Ok(()) };
        let has_conflicts = !self.summary.conflicts.shared_with(&record.done).is_empty();
        let loses_sums = record.contents.has_unlisted_sums() && !self.summary.unsummed.is_empty();
        let losses = [
            record.damage.as_ref().map(|_| Loss::DamagedLines),
            has_conflicts.then_some(Loss::Conflicts),
            record.contents.beyond(self.header.contents).next().map(Loss::Flag),
            loses_sums.then_some(Loss::Sums),
        ];
        losses.into_iter().flatten().next().map_or(Ok(()), |loss| Err(RecordError::WouldLose(loss)))
    }

    /// Writes a line for each deal of these kinds, as `batch` does: its JSON, or else its name and its verdict.
    pub(crate) fn list(&self, only: &[VerdictKind], as_json: bool, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let plain = |name: &dyn Display, kind: VerdictKind| format!("{name} {}\n", kind.name()).into_bytes();
        let solved = |deal| if as_json { Report::solved(deal).line() } else { plain(&deal, VerdictKind::Solved) };
        // Left empty unless it is needed: it can have billions of deals.
        let mut unseen = self.done.spans().filter(|_| Class::Solved.is_among(only)).flatten().peekable();
        let mut go_past = |end: Slot, is_solved: bool, out: &mut BufWriter<_>| {
            let passed =
                std::iter::from_fn(|| unseen.next_if(|&slot| slot <= end)).filter(|&slot| slot < end || is_solved);
            passed.filter_map(deal_at).try_for_each(|deal| out.write_all(&solved(deal)))
        };
        self.sweep(|Joined { slot, agreed, .. }| {
            go_past(slot, matches!(agreed, Agreed::Solved), &mut out)?;
            match agreed {
                Agreed::Listed(listed) if !listed.class.is_among(only) => Ok(()),
                Agreed::Listed(listed) if as_json => out.write_all(&listed.line),
                Agreed::Listed(listed) => out.write_all(&plain(&listed.name, listed.class.kind())),
                Agreed::Solved | Agreed::Conflict => Ok(()),
            }
        })?;
        go_past(Slot::MAX, false, &mut out)?;
        out.flush()
    }

    /// Writes all as one record, whose bytes do not depend on how the work was split or stopped.
    pub(super) fn write(&self, out: impl Write) -> io::Result<()> {
        let done = self.done.without(&self.summary.conflicts);
        let uncuttable = self.records.iter().flat_map(|record| record.uncuttable.spans()).collect();
        let counts_proofs = self.summary.tally.checked_proofs.is_some();
        let mut writer = OrderedWriter::begin(out, &self.header, &done, uncuttable, counts_proofs)?;
        self.sweep(|Joined { slot, agreed, unlisted, .. }| {
            let listed = if let Agreed::Listed(listed) = &agreed { Some(&**listed) } else { None };
            let mut sums = listed.map(|listed| listed.sums).unwrap_or_default();
            if self.summary.has_unlisted_sums {
                sums += unlisted;
            }
            writer.add(slot, listed, self.summary.only_summed(sums))
        })?;
        writer.finish()
    }

    /// Visits each deal that has a line or ends a block, in order.
    fn sweep(&self, mut visit: impl FnMut(Joined) -> io::Result<()>) -> io::Result<()> {
        let mut queue = Queue::new(&self.records);
        while let Some(Found { slot, lines, unlisted }) = queue.next()? {
            let unknown_in =
                lines.iter().filter(|(_, listed)| listed.is_unknown()).map(|(number, _)| *number).collect();
            let doers = if self.repeated.contains(slot) { self.doers_of(slot).count() } else { 1 };
            let silent = doers.saturating_sub(lines.len());
            let (agreed, is_overlap) = reconcile(lines.into_iter().map(|(_, listed)| listed).collect(), silent);
            visit(Joined { slot, agreed, is_overlap, unknown_in, unlisted })?;
        }
        Ok(())
    }

    /// The numbers of the records that have done a deal.
    fn doers_of(&self, slot: Slot) -> impl Iterator<Item = usize> {
        (0..self.records.len()).filter(move |&number| self.records[number].done.contains(slot))
    }
}
