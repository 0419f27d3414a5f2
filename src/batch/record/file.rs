//! Writes a record, which it keeps locked. All reading and writing goes through the handle that has the lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::checkpoint::LineCounts;
use super::checksum::Checksum;
use super::index::Index;
use super::{Checkpoint, Header, Record, RecordError, RecordFault};
use crate::batch::collector::Stretch;
use crate::batch::sums::Figure;
use crate::batch::unfinished::Unfinished;
use crate::batch::whole_file::Draft;

/// What to do with a file that is there already and is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfExists {
    /// Fail with [`RecordFault::Exists`].
    Refuse,
    /// Go on with the record in it, which must be of the same batch. Only the workers may differ.
    Resume,
    /// Write over it.
    Replace,
}

/// A file that a record is to be written to. It is locked, so that no other run can use it.
pub struct RecordFile {
    pub(super) path: PathBuf,
    /// This comes before the file, so that it is removed while the lock is still held.
    _placeholder: Option<Unfinished>,
    file: Arc<File>,
    if_exists: IfExists,
    is_locked: bool,
    /// The header of the run, once it has begun.
    header: Option<Header>,
    header_checksum: Checksum,
}

impl RecordFile {
    /// Locks the file, and changes nothing in it. If there is none, it is made, and removed again unless a record is
    /// written to it.
    pub fn lock(path: impl AsRef<Path>, if_exists: IfExists) -> Result<RecordFile, RecordError> {
        let path = path.as_ref();
        let opened = Unfinished::placeholder_at(path, || RecordFile::open(path, if_exists));
        let (file, placeholder) = opened.map_err(|fault| fault.of(path))?;
        Ok(RecordFile { _placeholder: placeholder, ..file })
    }

    /// False on a file system without locks, as some clusters have. Nothing then keeps other runs off the file.
    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    /// What the file holds. Use this in place of [`Record::open`] for a record that its own merge is to replace:
    /// no run can then add to it in between, and Windows lets no other handle read a locked file.
    pub fn read(&self) -> Result<Record, RecordError> {
        let index = Index::read_held(&self.path, &self.file, self.header.as_ref());
        Ok(Record { index: index.map_err(|fault| fault.of(&self.path))? })
    }

    fn open(path: &Path, if_exists: IfExists) -> Result<RecordFile, RecordFault> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(RecordFault::NotAFile);
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let opened = Handle::from_file(file.try_clone()?)?;
        let is_locked = match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(RecordFault::InUse),
            locked => locked.is_ok(),
        };
        // Between the opening and the locking, a run that ended may have put its ordered copy there.
        if opened != Handle::from_path(path)? {
            return Err(RecordFault::InUse);
        }
        if if_exists == IfExists::Refuse && file.metadata()?.len() > 0 {
            return Err(RecordFault::Exists);
        }
        Ok(RecordFile {
            path: path.into(),
            _placeholder: None,
            file: file.into(),
            if_exists,
            is_locked,
            header: None,
            header_checksum: Checksum::default(),
        })
    }

    /// Fails if the file holds something, and replacing that was not allowed.
    pub(super) fn must_be_replaceable(&self) -> Result<(), RecordFault> {
        if self.if_exists != IfExists::Replace && self.file.metadata()?.len() > 0 {
            return Err(RecordFault::Exists);
        }
        Ok(())
    }

    /// Makes the file ready for blocks, and gives what it holds if that is to be gone on with.
    pub(super) fn begin(&mut self, header: Header) -> Result<Option<Index>, RecordFault> {
        let earlier = match self.if_exists {
            IfExists::Resume => Index::read_held(&self.path, &self.file, Some(&header))?,
            IfExists::Refuse | IfExists::Replace => None,
        };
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
    pub(super) fn store(&mut self, stretches: &[Stretch<u8>], figures: &[Figure]) -> io::Result<()> {
        let mut out = BufWriter::new(&*self.file);
        out.seek(SeekFrom::End(0))?;
        for Stretch { outputs, described, tally, done, .. } in
            stretches.iter().filter(|stretch| !stretch.done.is_empty())
        {
            outputs.iter().try_for_each(|text| out.write_all(text))?;
            let counts = LineCounts {
                listed: *described as u64,
                unsolvable: tally.unsolvable.count,
                unknown: tally.unknown() + tally.unreadable.count,
            };
            let checkpoint = Checkpoint::new(done.clone(), counts, tally.sums, figures);
            let lines = outputs.iter().flat_map(|text| text.split(|&byte| byte == b'\n'));
            let (sealed, _) = lines.fold(self.header_checksum, Checksum::after).seal(&checkpoint);
            out.write_all(&sealed)?;
        }
        out.flush()?;
        self.file.sync_data()
    }

    /// Replaces the file, at one stroke, by what `fill` writes. The new file is locked before it takes the name. If
    /// this fails, the file is as it was.
    pub(super) fn replace(&mut self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let (new, draft) = Draft::write(&self.path, |new| {
            if self.is_locked {
                new.try_lock()?;
            }
            fill(new)
        })?;
        let replaced = draft.put_in_place();
        // Windows and SMB replace no file that is open, so there it takes a second try with the old one closed.
        // `fill` has been dropped by now, with any handle that it read the old one through.
        self.file = new.into();
        replaced.or_else(|_| draft.put_in_place())
    }
}
