//! Adds blocks to a record, which it keeps locked.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::{Checkpoint, Header, Record, RecordError, line_of};
use crate::batch::Stretch;

/// The most that a file system writes as one piece.
const LARGEST_PAGE: u64 = 1 << 16;

/// What to do with a file that is there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Refuse,
    Resume,
    Replace,
}

pub(crate) struct Recorder {
    file: File,
    /// Some file systems of clusters have no locks.
    pub(crate) is_locked: bool,
}

impl Recorder {
    /// Locks the file, which is made if need be, and changes nothing in it.
    pub(crate) fn claim(path: &Path, existing: Existing) -> Result<Recorder, RecordError> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(RecordError::NotAFile);
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let is_locked = match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(RecordError::InUse),
            locked => locked.is_ok(),
        };
        if existing == Existing::Refuse && file.metadata()?.len() > 0 {
            return Err(RecordError::Exists);
        }
        Ok(Recorder { file, is_locked })
    }

    /// Makes the claimed file ready for blocks, and gives what it holds if that is to be gone on with.
    pub(crate) fn begin(
        &mut self,
        path: &Path,
        header: &Header,
        existing: Existing,
    ) -> Result<Option<Record>, RecordError> {
        let first_line = line_of(header);
        // A crash can leave a part of the header, and zeros in place of what followed.
        let mut start = Vec::new();
        Read::by_ref(&mut self.file).take(first_line.len() as u64 + LARGEST_PAGE).read_to_end(&mut start)?;
        let written = &start[..start.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        let is_stillborn = self.file.metadata()?.len() == start.len() as u64 && first_line.starts_with(written);
        if existing != Existing::Resume || is_stillborn {
            self.cut_to(0)?;
            self.file.write_all(&first_line)?;
            return Ok(None);
        }
        let record = Record::read(path)?;
        record.header.must_be(header)?;
        // The last sound line may have lost its end.
        let mut last_byte = [0];
        self.file.seek(SeekFrom::Start(record.sound_bytes - 1))?;
        self.file.read_exact(&mut last_byte)?;
        self.cut_to(record.sound_bytes)?;
        self.file.write_all(if &last_byte == b"\n" { b"" } else { b"\n" })?;
        Ok(Some(record))
    }

    fn cut_to(&mut self, bytes: u64) -> io::Result<()> {
        self.file.set_len(bytes)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    /// Writes a block for each stretch, and returns when they are on the disk.
    pub(crate) fn store(&mut self, stretches: &[Stretch]) -> io::Result<()> {
        let mut out = BufWriter::new(&self.file);
        for Stretch { texts, tally, done, .. } in stretches.iter().filter(|stretch| !stretch.done.is_empty()) {
            texts.iter().try_for_each(|text| out.write_all(text))?;
            let listed = texts.iter().flatten().filter(|&&byte| byte == b'\n').count();
            out.write_all(&line_of(&Checkpoint::new(done.clone(), tally, listed as u64)))?;
        }
        out.flush()?;
        self.file.sync_data()
    }
}
