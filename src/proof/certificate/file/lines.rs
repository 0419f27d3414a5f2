//! The lines of a file that may be compressed, damaged or endless.

use std::io::{self, BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;

use super::CertificateError;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Far more than the longest line of the format, a column of 52 cards.
const LONGEST_LINE: usize = 1000;

pub(super) struct Lines<'a> {
    text: BufReader<Box<dyn Read + 'a>>,
    compressed: bool,
    line: Vec<u8>,
    number: u64,
    memory_left: u64,
}

impl<'a> Lines<'a> {
    pub(super) fn new(mut file: impl Read + 'a, memory_limit: u64) -> io::Result<Lines<'a>> {
        let mut head = Vec::new();
        file.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut head)?;
        let compressed = head == GZIP_MAGIC;
        let file = Source(io::Cursor::new(head).chain(file));
        let text: Box<dyn Read> = if compressed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        Ok(Lines { text: BufReader::new(text), compressed, line: Vec::new(), number: 0, memory_left: memory_limit })
    }

    /// Moves on to the next line that is not blank, and says whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool, CertificateError> {
        loop {
            self.line.clear();
            self.number += 1;
            let mut bounded = self.text.by_ref().take(LONGEST_LINE as u64 + 1);
            match bounded.read_until(b'\n', &mut self.line).map_err(blame)? {
                0 => return Ok(false),
                length if length > LONGEST_LINE => {
                    return Err(self.malformed(format!("it is longer than {LONGEST_LINE} bytes")));
                }
                _ if !self.line.trim_ascii().is_empty() => return Ok(true),
                // Blank lines hold no memory, but endless ones must end too.
                _ => self.spend(LONGEST_LINE as u64)?,
            }
        }
    }

    /// The words of the current line; none if it is not text.
    pub(super) fn words(&self) -> Vec<&str> {
        let text = str::from_utf8(&self.line).unwrap_or_default();
        text.trim_start_matches('\u{feff}').split_ascii_whitespace().collect()
    }

    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), CertificateError> {
        self.memory_left = self.memory_left.checked_sub(bytes).ok_or(CertificateError::TooLarge)?;
        Ok(())
    }

    /// The error for a wrong current line, unless the file just stops in the middle of it.
    pub(super) fn malformed(&self, cause: impl ToString) -> CertificateError {
        if self.line.len() <= LONGEST_LINE && !self.line.ends_with(b"\n") {
            return CertificateError::Damaged;
        }
        CertificateError::Malformed { line: self.number, cause: cause.to_string() }
    }

    /// Reads on to the checksum, if there is one within the memory limit.
    pub(super) fn verify_checksum(self) -> Result<(), CertificateError> {
        if self.compressed {
            io::copy(&mut self.text.take(self.memory_left), &mut io::sink()).map_err(blame)?;
        }
        Ok(())
    }
}

/// Marks the errors of the file itself, to tell them from those of the decompressor.
struct Source<R>(R);

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Unreadable(io::Error);

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), Unreadable(error)))
    }
}

fn blame(error: io::Error) -> CertificateError {
    error.downcast().map_or(CertificateError::Damaged, |Unreadable(error)| CertificateError::Io(error))
}
