//! A record that has been opened for merging.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::Path;

use super::RecordError;
use super::index::{Damage, Index};
use crate::batch::input::BYTES_A_RECORDED_RANGE;

/// A record that has been checked and can be [merged](super::Merge::new). Its lines stay in the file.
pub struct Record {
    /// `None` if it is empty.
    pub(super) index: Option<Index>,
}

impl Record {
    /// Reads the record at `path` through once, and finds out which of its blocks are sound.
    pub fn open(path: impl AsRef<Path>) -> Result<Record, RecordError> {
        let path = path.as_ref();
        Ok(Record { index: Index::read(path).map_err(|fault| fault.of(path))? })
    }

    /// Whether the file is empty or was cut off in its first line, as happens when a run is killed at its start.
    pub fn is_empty(&self) -> bool {
        self.index.is_none()
    }

    /// The lines that do not count, if there are any. An end that a crash has cut off is no damage.
    pub fn damage(&self) -> Option<&Damage> {
        self.index.as_ref()?.damage.as_ref()
    }

    /// About how many bytes it can take to merge the record at `path` and to [retry](super::Merge::retry) it. Finding
    /// that out holds no memory. It is 0 for a file that cannot be read, which [`Record::open`] will report.
    pub fn retry_bytes(path: impl AsRef<Path>) -> usize {
        // Opening a pipe would wait for its other end.
        let is_file = fs::metadata(&path).is_ok_and(|found| found.is_file());
        let Some(Ok(file)) = is_file.then(|| File::open(path)) else { return 0 };
        let header = BufReader::new(file).bytes().map_while(Result::ok).take_while(|&byte| byte != b'\n');
        // A header has no more ranges of deals than commas.
        header.filter(|&byte| byte == b',').count() * BYTES_A_RECORDED_RANGE
    }
}
