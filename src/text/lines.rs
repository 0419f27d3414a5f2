//! The lines of a file that may be too long to hold, with any line end.

use std::io::{self, BufRead, BufReader, Read};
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
/// A line may have at most 1 MiB. An error is the last item. A line is given as soon as its end has been read, and
/// `size_hint` promises one only if a line that is not blank can be had without waiting for the source.
///
/// ```
/// let mut lines = freecell::text::lines("617\r\n11982".as_bytes());
/// assert_eq!(lines.next().transpose()?, Some((1, "617".to_owned())));
/// assert_eq!(lines.next().transpose()?, Some((2, "11982".to_owned())));
/// assert!(lines.next().is_none());
/// # Ok::<(), freecell::text::LineError>(())
/// ```
pub fn lines<R: Read>(source: R) -> Lines<R> {
    Lines { decoded: BufReader::new(decoded(source)), number: 0, follows_return: false, has_ended: false }
}

/// The bytes in UTF-8, if a byte order mark says that they are in another encoding.
pub(super) fn decoded<R: Read>(source: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// The iterator that [`lines`] returns.
#[derive(Debug)]
pub struct Lines<R> {
    decoded: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: usize,
    /// The last line ended in `\r`, to which a `\n` may still belong.
    follows_return: bool,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    fn next_line(&mut self) -> Result<Option<(usize, String)>, LineError> {
        self.number += 1;
        if mem::take(&mut self.follows_return) && self.buffered()?.starts_with(b"\n") {
            self.decoded.consume(1);
        }
        let mut line = Vec::new();
        let has_line_end = loop {
            let bytes = self.buffered()?;
            let length = bytes.iter().position(is_line_end).unwrap_or(bytes.len());
            let end = bytes.get(length).copied();
            line.extend_from_slice(&bytes[..length]);
            if line.len() > MAX_LINE_BYTES {
                return Err(LineError::TooLong(self.number));
            }
            self.decoded.consume(length + usize::from(end.is_some()));
            if end.is_some() || length == 0 {
                self.follows_return = end == Some(b'\r');
                break end.is_some();
            }
        };
        let line = as_text(&String::from_utf8_lossy(&line))?.to_owned();
        Ok((has_line_end || !line.is_empty()).then_some((self.number, line)))
    }

    /// It is empty only at the end of the source.
    fn buffered(&mut self) -> io::Result<&[u8]> {
        while let Err(cause) = self.decoded.fill_buf() {
            if cause.kind() != io::ErrorKind::Interrupted {
                return Err(cause);
            }
        }
        Ok(self.decoded.buffer())
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = if self.has_ended { None } else { self.next_line().transpose() };
        self.has_ended = !matches!(line, Some(Ok(_)));
        line
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let mut from_next_word = self.decoded.buffer().iter().skip_while(|byte| !byte.is_ascii_graphic());
        (usize::from(!self.has_ended && from_next_word.any(is_line_end)), None)
    }
}
