//! The lines of a part of a file. Any number of readers can share one handle, as they must where it holds a lock.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

/// The bytes of a file that are yet to be read.
struct Part {
    file: Arc<File>,
    bytes: Range<u64>,
}

impl Read for Part {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(self.bytes.start))?;
        let length = file.take(self.bytes.end - self.bytes.start).read(buffer)?;
        self.bytes.start += length as u64;
        Ok(length)
    }
}

/// Where one line ends and the next begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Boundary {
    pub(super) offset: u64,
    pub(super) lines_before: u64,
}

pub(super) struct Lines {
    part: BufReader<Part>,
    /// The rest of a longer line is skipped, and never held.
    pub(super) longest: u64,
    line: Vec<u8>,
    /// Where the last line that was read ends. Lines are counted from the start of the part.
    pub(super) boundary: Boundary,
}

impl Lines {
    pub(super) fn new(file: &Arc<File>, bytes: Range<u64>, longest: u64) -> Lines {
        let boundary = Boundary { offset: bytes.start, lines_before: 0 };
        Lines { part: BufReader::new(Part { file: Arc::clone(file), bytes }), longest, line: Vec::new(), boundary }
    }

    /// Some of the bytes that come next; none only at the end.
    pub(super) fn peek(&mut self) -> io::Result<&[u8]> {
        self.part.fill_buf()
    }

    /// The next line that is not blank, without the space around it.
    pub(super) fn next(&mut self) -> io::Result<Option<&[u8]>> {
        loop {
            self.line.clear();
            let mut length = self.part.by_ref().take(self.longest).read_until(b'\n', &mut self.line)?;
            if length == 0 {
                return Ok(None);
            }
            if length as u64 == self.longest && !self.was_whole() {
                length += self.part.skip_until(b'\n')?;
                self.line.push(b'\n');
            }
            self.boundary =
                Boundary { offset: self.boundary.offset + length as u64, lines_before: self.boundary.lines_before + 1 };
            if !self.line.trim_ascii().is_empty() {
                return Ok(Some(self.line.trim_ascii()));
            }
        }
    }

    /// False if the file ended in the middle of the last line.
    pub(super) fn was_whole(&self) -> bool {
        self.line.ends_with(b"\n")
    }
}
