//! The lines of a file that may be too long to hold, in any encoding and with any line end.

use std::io::{self, BufRead, Read};

use super::decode::decode;

/// The longest line, which is also the largest board.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
/// UTF-16 has bytes that look like line ends and are not, so such a file is decoded whole.
const MAX_WIDE_BYTES: usize = 1 << 22;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LineError {
    #[error("line {0} is longer than 1 MiB")]
    TooLong(usize),
    #[error("a UTF-16 file may have at most 4 MiB; save it as UTF-8")]
    TooWide,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Each line with its number, from 1. An error is the last item.
pub(crate) fn lines<'a>(
    mut source: impl BufRead + Send + 'a,
) -> Result<impl Iterator<Item = Result<(usize, String), LineError>> + Send + 'a, LineError> {
    let start = source.fill_buf()?;
    let mut source: Box<dyn BufRead + Send> = if start.contains(&0) || matches!(start, [0xff | 0xfe, ..]) {
        let mut bytes = Vec::new();
        if source.take(MAX_WIDE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_WIDE_BYTES {
            return Err(LineError::TooWide);
        }
        Box::new(io::Cursor::new(decode(&bytes)))
    } else {
        Box::new(source)
    };
    let (mut number, mut has_failed) = (0, false);
    Ok(std::iter::from_fn(move || {
        number += 1;
        let line = if has_failed { None } else { next_line(&mut source, number).transpose() };
        has_failed = matches!(line, Some(Err(_)));
        line
    }))
}

fn next_line(source: &mut dyn BufRead, number: usize) -> Result<Option<(usize, String)>, LineError> {
    let mut bytes = Vec::new();
    loop {
        let buffer = source.fill_buf()?;
        if buffer.is_empty() {
            return Ok((!bytes.is_empty()).then(|| (number, decode(&bytes))));
        }
        let length = buffer.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(buffer.len());
        let end = buffer.get(length).copied();
        bytes.extend(&buffer[..length]);
        source.consume(length + usize::from(end.is_some()));
        if bytes.len() > MAX_LINE_BYTES {
            return Err(LineError::TooLong(number));
        }
        if end == Some(b'\r') && source.fill_buf()?.starts_with(b"\n") {
            source.consume(1);
        }
        if end.is_some() {
            return Ok(Some((number, decode(&bytes))));
        }
    }
}
