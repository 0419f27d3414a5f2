//! Writes a record, which it keeps locked. All reading and writing goes through the handle that has the lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::checkpoint::Counts;
use super::checksum::Checksum;
use super::merge::Merge;
use super::{Checkpoint, Header, Record, RecordError};
use crate::batch::Stretch;

/// What to do with a file that is there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Refuse,
    Resume,
    Replace,
}

pub(crate) struct Recorder {
    path: PathBuf,
    file: Arc<File>,
    /// Some file systems of clusters have no locks.
    pub(crate) is_locked: bool,
    /// The header of the run, once it has begun.
    header: Option<Header>,
    header_checksum: Checksum,
}

impl Recorder {
    /// Locks the file, which is made if need be, and changes nothing in it.
    pub(crate) fn claim(path: &Path, existing: Existing) -> Result<Recorder, RecordError> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(RecordError::NotAFile);
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let opened = Handle::from_file(file.try_clone()?)?;
        let is_locked = match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(RecordError::InUse),
            locked => locked.is_ok(),
        };
        // Between the opening and the locking, a run that ended may have put its ordered copy there.
        if opened != Handle::from_path(path)? {
            return Err(RecordError::InUse);
        }
        if existing == Existing::Refuse && file.metadata()?.len() > 0 {
            return Err(RecordError::Exists);
        }
        Ok(Recorder {
            path: path.into(),
            file: file.into(),
            is_locked,
            header: None,
            header_checksum: Checksum::default(),
        })
    }

    /// What the file holds, as [`Record::read`] gives it.
    pub(crate) fn read(&self) -> Result<Option<Record>, RecordError> {
        Record::read_held(&self.path, &self.file, self.header.as_ref())
    }

    /// Makes the claimed file ready for blocks, and gives what it holds if that is to be gone on with.
    pub(crate) fn begin(&mut self, header: Header, existing: Existing) -> Result<Option<Record>, RecordError> {
        let earlier =
            if existing == Existing::Resume { Record::read_held(&self.path, &self.file, Some(&header))? } else { None };
        let mut file = &*self.file;
        if let Some(record) = &earlier {
            record.header.must_be(&header)?;
            self.header_checksum = record.header_checksum;
            // The last sound line may have lost its end.
            let mut last_byte = [0];
            file.seek(SeekFrom::Start(record.sound_bytes - 1))?;
            file.read_exact(&mut last_byte)?;
            file.set_len(record.sound_bytes)?;
            file.write_all(if &last_byte == b"\n" { b"" } else { b"\n" })?;
        } else {
            let (line, checksum) = header.line();
            self.header_checksum = checksum;
            file.set_len(0)?;
            file.rewind()?;
            file.write_all(&line)?;
        }
        self.header = Some(header);
        Ok(earlier)
    }

    /// Writes a block for each stretch, and returns when they are on the disk.
    pub(crate) fn store(&mut self, stretches: &[Stretch]) -> io::Result<()> {
        let mut out = BufWriter::new(&*self.file);
        out.seek(SeekFrom::End(0))?;
        for Stretch { texts, lines, tally, done, .. } in stretches.iter().filter(|stretch| !stretch.done.is_empty()) {
            texts.iter().try_for_each(|text| out.write_all(text))?;
            let counts = Counts {
                listed: *lines as u64,
                unsolvable: tally.unsolvable.count,
                unknown: tally.unknown() + tally.unreadable.count,
            };
            let checkpoint = Checkpoint::new(done.clone(), counts, tally.into(), tally.checked_proofs.is_some());
            let lines = texts.iter().flat_map(|text| text.split(|&byte| byte == b'\n'));
            out.write_all(&lines.fold(self.header_checksum, Checksum::after).seal(&checkpoint).0)?;
        }
        out.flush()?;
        self.file.sync_data()
    }

    /// Replaces the file, at one stroke, by the joined record. The new file has the old one's mode, and is
    /// locked before it takes the name. If this fails, the file is as it was.
    pub(crate) fn replace_with(&mut self, joined: Merge) -> io::Result<()> {
        // A link stays a link.
        let path = fs::canonicalize(&self.path)?;
        let directory = path.parent().unwrap_or(&path);
        let (draft, draft_path) = tempfile::Builder::new().prefix(".freecell-").tempfile_in(directory)?.into_parts();
        if self.is_locked {
            draft.try_lock()?;
        }
        let permissions = self.file.metadata()?.permissions();
        // A file system that gives all files one mode may refuse to set it.
        if draft.metadata()?.permissions() != permissions {
            draft.set_permissions(permissions)?;
        }
        joined.write(&draft)?;
        draft.sync_data()?;
        let persisted = draft_path.persist(&path);
        // Windows and SMB replace no file that is open, so there it takes a second try with the old one closed.
        drop(joined);
        self.file = draft.into();
        Ok(persisted.or_else(|failed| failed.path.persist(&path))?)
    }
}
