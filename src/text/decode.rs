//! Turns the bytes of a file into text.

/// UTF-32 pads an ASCII character with three zero bytes. No encoding of text has a longer row of them.
const TOO_MANY_ZEROS: &str = "\0\0\0\0";
/// In a binary file, about one byte in ten is a control character. Half as many are enough to show one.
const CHARACTERS_PER_STRAY_CONTROL: usize = 20;
/// What is left of the byte order mark of big-endian UTF-32.
const WIDE_MARK: &str = "\0\0\u{fffd}\u{fffd}";
pub(super) const ESCAPE: char = '\u{1b}';
/// DOS editors end a file with this.
const CONTROL_Z: char = '\u{1a}';

/// The bytes are those of a picture, an archive or another file that holds no text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not a text file")]
#[non_exhaustive]
pub struct NotText;

/// The text of a file, with `\n` for every line end.
///
/// The bytes are read as UTF-8, or as UTF-16 if a byte order mark says so. Of any other encoding the ASCII
/// characters are kept, which is enough for cards, moves and deals.
///
/// ```
/// use freecell::text::decode;
///
/// assert_eq!(decode(b"\xff\xfeA\0S\0\r\0\n\0")?, "AS\n");
/// assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x02").is_err());
/// # Ok::<(), freecell::text::NotText>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    Ok(with_plain_line_ends(&without_padding(&text)?))
}

/// Drops the zeros with which wide encodings pad ASCII, and refuses those of a binary file.
pub(super) fn without_padding(decoded: &str) -> Result<String, NotText> {
    let mut text = decoded.trim_start_matches(WIDE_MARK).trim_end_matches(CONTROL_Z).to_owned();
    if !decoded.contains('\0') {
        return Ok(text);
    }
    text.retain(|character| character != '\0');
    let is_stray = |character: &char| character.is_control() && !character.is_whitespace() && *character != ESCAPE;
    let stray_controls = text.chars().filter(is_stray).count();
    if decoded.contains(TOO_MANY_ZEROS) || stray_controls * CHARACTERS_PER_STRAY_CONTROL > text.chars().count() {
        return Err(NotText);
    }
    Ok(text)
}

/// The text with `\n` for each kind of line end.
pub(super) fn with_plain_line_ends(text: &str) -> String {
    // Windows doubles the `\r` when a program writes `\r\n` in text mode.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

#[cfg(test)]
mod tests {
    use super::{NotText, decode};
    use crate::text::lines;

    #[track_caller]
    fn assert_decodes(bytes: &[u8], text: &str) {
        assert_eq!(decode(bytes).as_deref(), Ok(text));
        let streamed: Vec<_> = lines(bytes).map(Result::unwrap).collect();
        assert_eq!(streamed, (1..).zip(text.lines().map(String::from)).collect::<Vec<_>>());
    }

    #[test]
    fn a_byte_order_mark_keeps_the_suit_symbols() {
        let text = "\u{feff}Q♠ 7♦\r\n\r\nAS\r";
        let encoded: [Vec<u8>; 4] = [
            text.into(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        ];
        for bytes in encoded {
            assert_decodes(&bytes, "Q♠ 7♦\n\nAS\n");
        }
    }

    #[test]
    fn ascii_needs_no_mark() {
        let text = "QS 7D\r\n\r\nAS\r";
        let encoded: [Vec<u8>; 4] = [
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        ];
        for bytes in encoded {
            assert_decodes(&bytes, "QS 7D\n\nAS\n");
        }
    }

    #[test]
    fn binary_files_and_zeroed_blocks_are_refused() {
        let every_byte: Vec<u8> = (0..=u8::MAX).collect();
        for bytes in [&every_byte[..], &[0; 512], b"12\0\0\0\0\x0045"] {
            assert_eq!(decode(bytes), Err(NotText));
            assert!(lines(bytes).last().unwrap().is_err());
        }
    }
}
