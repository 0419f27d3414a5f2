//! A record that has been opened for merging.

use std::fmt;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use super::{Index, RecordError};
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

/// The lines of a record that do not count. It prints as a clause that says where they are.
#[derive(Clone, Debug)]
pub struct Damage {
    /// The numbers of the lines in the first damaged place.
    pub(super) lines: RangeInclusive<u64>,
    pub(super) other_places: u64,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lines.clone().into_inner() {
            (first, last) if first == last => write!(f, "there is damage in line {first}")?,
            (first, last) => write!(f, "there is damage in lines {first}-{last}")?,
        }
        if self.other_places > 0 {
            let ending = if self.other_places == 1 { "" } else { "s" };
            write!(f, " and in {} other place{ending}", self.other_places)?;
        }
        Ok(())
    }
}
