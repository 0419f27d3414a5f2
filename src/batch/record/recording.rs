//! The life of a record while its batch runs: begin, run and finish.

use std::io;
use std::time::Instant;

use super::{Damage, Header, Merge, RecordError, RecordFault, RecordFile};
use crate::batch::contents::Contents;
use crate::batch::input::Share;
use crate::batch::request::Batch;
use crate::batch::slots::Slots;
use crate::batch::summary::Timing;
use crate::batch::worker::Job;
use crate::batch::workers::Workers;
use crate::game::Rules;

/// A batch whose record has been begun or resumed, by [`Batch::record`].
///
/// ```
/// use freecell::batch::{Batch, IfExists, RecordFile, Workers};
/// use freecell::{Options, Rules, Status};
///
/// # let directory = tempfile::tempdir()?;
/// let path = directory.path().join("census.jsonl");
/// let deals = "1-100".parse()?;
/// let begin = || Batch::of(deals, Rules::FREECELL).record(RecordFile::lock(&path, IfExists::Resume)?);
///
/// // The first run is stopped as soon as it has done something.
/// let limits = Options::default();
/// let impatient = Workers::new(1)?.with_limits(limits.clone()).on_progress(|_| limits.interrupt.raise());
/// let solved = begin()?.run(&impatient)?.finish()?.summary().solved();
///
/// let resumed = begin()?;
/// assert!(solved > 0 && resumed.remaining() == 100 - solved);
/// let record = resumed.run(&Workers::new(2)?)?.finish()?;
/// assert_eq!((record.summary().solved(), record.summary().status()), (100, Status::Done));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Recording<'a> {
    file: RecordFile,
    rules: Rules,
    contents: Contents,
    /// The deals of this shard, with those that earlier runs have done.
    requested: u64,
    remaining: Share<'a>,
    damage: Option<Damage>,
}

/// A record whose workers have stopped. All their results are on the disk.
#[must_use]
pub struct StoppedRecording {
    file: RecordFile,
    requested: u64,
    tried: u64,
    started: Instant,
    is_interrupted: bool,
}

impl<'a> Batch<'a> {
    /// Starts a record of this batch in `file`, or goes on with the one that is there. [`Recording::run`] then does
    /// the work. A record takes each deal once, in the order of the numbers.
    pub fn record(self, mut file: RecordFile) -> Result<Recording<'a>, RecordError> {
        let (contents, Batch { rules, mut input, .. }) = (self.contents(), self);
        input.read_streams();
        input.sort();
        let shard = input.shard.map(|shard| shard.to_string());
        let header = Header::new(rules, input.spans().collect(), input.fingerprint(), shard, contents);
        let share = input.into_share();
        let earlier = file.begin(header).map_err(|fault| fault.of(&file.path))?;
        let (done, damage) = earlier.map(|index| (index.done, index.damage)).unwrap_or_default();
        Ok(Recording { file, rules, contents, requested: share.count(), remaining: share.without(&done), damage })
    }
}

impl Recording<'_> {
    /// How many deals and boards are still to do. Those that an earlier run left unknown count as done.
    pub fn remaining(&self) -> u64 {
        self.remaining.count()
    }

    /// Whether the record gets a line for every deal. Otherwise most solved deals are only counted.
    pub fn lists_solved(&self) -> bool {
        self.contents.lists_solved
    }

    /// The damage in the record that is resumed, if there is any. The deals that stood there are done again.
    pub fn damage(&self) -> Option<&Damage> {
        self.damage.as_ref()
    }

    /// Decides the remaining deals, and stores what is finished every second. A deal that the interrupt cuts short is
    /// left for the next run. A failed write raises the interrupt.
    pub fn run(self, workers: &Workers) -> Result<StoppedRecording, RecordError> {
        let Recording { mut file, rules, contents, requested, remaining, .. } = self;
        let job = Job { rules, contents, aim: contents.aim(), workers };
        let started = Instant::now();
        let figures = Vec::from_iter(contents.figures());
        let mut tried = 0;
        let stored = job.run_for_record(remaining.into_entries(), |stretches| {
            tried += stretches.iter().map(|stretch| stretch.tally.tried()).sum::<u64>();
            file.store(stretches, &figures)
        });
        stored.map_err(|cause| RecordError::Write(file.path.clone(), cause))?;
        Ok(StoppedRecording { file, requested, tried, started, is_interrupted: workers.interrupt().is_raised() })
    }
}

impl StoppedRecording {
    /// Reads the record back, as a merge of one record whose summary is that of the batch or its shard. The file stays
    /// locked until that merge is dropped.
    ///
    /// Unless the run was interrupted, the record is first rewritten in order, so that its bytes do not show how it was
    /// made. If only that fails, the record is still complete, and [`Merge::ordering_error`] tells why.
    pub fn finish(mut self) -> Result<Merge, RecordError> {
        let ordering_error = if self.is_interrupted { None } else { self.put_in_order()?.err() };
        let mut merge = self.read()?;
        merge.ordering_error = ordering_error;
        let summary = &mut merge.summary;
        summary.requested = self.requested;
        summary.timing = Some(Timing { deals: self.tried, elapsed: self.started.elapsed() });
        summary.is_interrupted = self.is_interrupted;
        // The deals of the other shards are not missing from this run.
        summary.gaps = Slots::default();
        Ok(merge)
    }

    /// The outer error is from reading the record, and the inner one from writing its ordered copy.
    fn put_in_order(&mut self) -> Result<io::Result<()>, RecordError> {
        let merge = self.read()?;
        Ok(self.file.replace(move |new| merge.write(new)))
    }

    fn read(&self) -> Result<Merge, RecordError> {
        let record = self.file.read()?;
        if record.is_empty() {
            return Err(RecordFault::NotARecord.of(&self.file.path));
        }
        Merge::new([record])
    }
}
