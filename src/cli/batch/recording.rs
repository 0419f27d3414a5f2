//! The options `--output`, `--resume` and `--force`.

use std::path::{Path, PathBuf};

use crate::batch::Stretch;
use crate::batch::record::merge::Merge;
use crate::batch::record::{Existing, Header, RecordError, Recorder};
use crate::batch::slots::Slots;
use crate::cli::exit::Failure;
use crate::cli::progress::Activity;
use crate::cli::{input, merge, output, progress};

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub(super) struct RecordArgs {
    /// Keep the results in this file, as a record that can be resumed and merged
    #[arg(long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,

    /// Go on from where the record ends, or start it if there is none
    #[arg(long, requires = "output", conflicts_with = "force")]
    resume: bool,

    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

/// A record that is being written.
pub(super) struct Recording<'a> {
    path: &'a Path,
    recorder: Recorder,
    /// What earlier runs have done.
    pub(super) done: Slots,
}

impl RecordArgs {
    pub(super) fn begin(&self, header: impl FnOnce() -> Header) -> Result<Option<Recording<'_>>, Failure> {
        let Some(path) = self.output.as_deref() else { return Ok(None) };
        let existing = match (self.resume, self.force) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Replace,
            _ => Existing::Refuse,
        };
        let mut recorder = merge::claim(path, existing)?;
        let earlier = progress::during(Activity::ReadingRecords, || recorder.begin(header(), existing))
            .map_err(|cause| Failure::Record(input::name(path), cause))?;
        if let Some(damage) = earlier.as_ref().and_then(|record| record.damage.as_ref()) {
            let damage = crate::batch::sentences::damage(damage);
            output::warning(format_args!("{}: {damage}; what stood there is made again", input::name(path)));
        }
        Ok(Some(Recording { path, recorder, done: earlier.map(|record| record.done).unwrap_or_default() }))
    }
}

impl Recording<'_> {
    /// Runs `work`, which stores through the function that it is given.
    pub(super) fn fill(
        &mut self,
        work: impl FnOnce(&mut dyn FnMut(&[Stretch]) -> std::io::Result<()>) -> std::io::Result<()>,
    ) -> Result<(), Failure> {
        work(&mut |stretches| self.recorder.store(stretches))
            .map_err(|cause| Failure::Store(input::name(self.path), cause))
    }

    /// Reads the record back. If it `is_whole`, it is first put in order, so that it does not show how it was made.
    pub(super) fn finish(mut self, is_whole: bool) -> Result<Merge, Failure> {
        let put_in_order = || Ok::<_, Failure>(self.recorder.replace_with(self.read()?));
        if is_whole && let Err(cause) = progress::during(Activity::JoiningRecords, put_in_order)? {
            output::warning(format_args!("the record is complete, but could not be put in order: {cause}"));
        }
        progress::during(Activity::ReadingRecords, || self.read())
    }

    fn read(&self) -> Result<Merge, Failure> {
        let failure = |cause| Failure::Record(input::name(self.path), cause);
        let record = self.recorder.read().map_err(failure)?;
        Merge::new(Vec::from_iter(record))?.ok_or_else(|| failure(RecordError::NotARecord))
    }
}
