//! The lines of a file that may be too long to hold, with any line end.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::decode::{NotText, as_text};

const MAX_LINE_BYTES: usize = 1 << 20;

/// Why the next line cannot be read.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct LineError(Fault);

impl LineError {
    /// Whether the file is a picture, an archive or another file that holds no text.
    pub fn is_not_text(&self) -> bool {
        matches!(self.0, Fault::NotText(_))
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("line {0} is longer than 1 MiB")]
    TooLong(usize),
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Gives each line with its number, from 1, decoded as by [`decode`](super::decode()).
///
/// A line may have at most 1 MiB. An error is the last item.
///
/// ```
/// let mut lines = freecell::text::lines("617\r\n11982".as_bytes());
/// assert_eq!(lines.next().transpose()?, Some((1, "617".to_owned())));
/// assert_eq!(lines.next().transpose()?, Some((2, "11982".to_owned())));
/// assert!(lines.next().is_none());
/// # Ok::<(), freecell::text::LineError>(())
/// ```
pub fn lines<R: Read>(source: R) -> Lines<R> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    Lines { source: BufReader::new(decoded), number: 0, last_end: None, has_failed: false }
}

/// The iterator that [`lines`] returns.
pub struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The number of the last line that was given.
    number: usize,
    last_end: Option<u8>,
    has_failed: bool,
}

impl<R: Read> Lines<R> {
    fn next_line(&mut self) -> Result<Option<(usize, String)>, Fault> {
        loop {
            let (bytes, end) = self.read_to_line_end()?;
            let line = as_text(&String::from_utf8_lossy(&bytes))?.to_owned();
            let follows_return = std::mem::replace(&mut self.last_end, end) == Some(b'\r');
            match end {
                None if line.is_empty() => return Ok(None),
                // This is the second half of `\r\n`.
                Some(b'\n') if line.is_empty() && follows_return => {}
                _ => {
                    self.number += 1;
                    return Ok(Some((self.number, line)));
                }
            }
        }
    }

    /// The bytes before the next `\r` or `\n`, and which of the two it is. The end of the file gives neither.
    fn read_to_line_end(&mut self) -> Result<(Vec<u8>, Option<u8>), Fault> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            let length = buffer.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            let is_complete = end.is_some() || buffer.is_empty();
            bytes.extend(&buffer[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            if bytes.len() > MAX_LINE_BYTES {
                return Err(Fault::TooLong(self.number + 1));
            }
            if is_complete {
                return Ok((bytes, end));
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let line = self.next_line();
        self.has_failed = line.is_err();
        line.map_err(LineError).transpose()
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
    }
}
