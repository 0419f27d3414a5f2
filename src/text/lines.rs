//! The lines of a file that may be too long to hold, with any line end.

use std::io::{self, BufReader, Read};
use std::mem;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::decode::{NotText, as_text};

const MAX_LINE_BYTES: usize = 1 << 20;

/// Why the next line cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The line of this number is too long.
    #[error("line {0} is longer than 1 MiB")]
    TooLong(usize),
    /// The file is a picture, an archive or another file that holds no text.
    #[error(transparent)]
    NotText(#[from] NotText),
    /// Reading failed.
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
    Lines { bytes: BufReader::new(decoded).bytes(), number: 0, previous: 0, has_ended: false }
}

/// The iterator that [`lines`] returns.
#[derive(Debug)]
pub struct Lines<R> {
    bytes: io::Bytes<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    number: usize,
    previous: u8,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    fn next_line(&mut self) -> Result<Option<(usize, String)>, LineError> {
        self.number += 1;
        let mut line = Vec::new();
        let has_line_end = loop {
            let Some(byte) = self.bytes.next().transpose()? else { break false };
            match (mem::replace(&mut self.previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => break true,
                _ if line.len() == MAX_LINE_BYTES => return Err(LineError::TooLong(self.number)),
                _ => line.push(byte),
            }
        };
        let line = as_text(&String::from_utf8_lossy(&line))?.to_owned();
        Ok((has_line_end || !line.is_empty()).then_some((self.number, line)))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = if self.has_ended { None } else { self.next_line().transpose() };
        self.has_ended = !matches!(line, Some(Ok(_)));
        line
    }
}
