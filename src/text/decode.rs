//! Turns the bytes of a file into text.

/// DOS editors end a file with this.
const CONTROL_Z: char = '\u{1a}';

/// The bytes are those of a picture, an archive or another file that holds no text, or of a text in a wide encoding
/// that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not a text file, or is in an encoding that is not read: save it as UTF-8")]
#[non_exhaustive]
pub struct NotText;

/// The text of a file, with `\n` for every line end.
///
/// The bytes are read as UTF-8, or as UTF-16 if a byte order mark says so. What cannot be decoded becomes U+FFFD,
/// which the readers pass over in a title and refuse among cards, moves and deals.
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
    Ok(with_plain_line_ends(as_text(&text)?))
}

/// What was decoded, without DOS's mark for the end of a file. No text holds a zero, and nearly every other file does.
pub(super) fn as_text(decoded: &str) -> Result<&str, NotText> {
    if decoded.contains('\0') { Err(NotText) } else { Ok(decoded.trim_end_matches(CONTROL_Z)) }
}

/// The text with `\n` for each kind of line end.
pub(super) fn with_plain_line_ends(text: &str) -> String {
    if !["\r", "\u{85}", "\u{2028}", "\u{2029}"].iter().any(|end| text.contains(end)) {
        return text.into();
    }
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
        let encoded: [Vec<u8>; 3] = [
            text.into(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in encoded {
            assert_decodes(&bytes, "Q♠ 7♦\n\nAS\n");
        }
    }

    #[test]
    fn what_cannot_be_decoded_leaves_a_mark() {
        assert_decodes(b"d\xeda\r\n1\x965\r\n\x1a", "d\u{fffd}a\n1\u{fffd}5\n");
    }

    #[test]
    fn binary_files_and_other_wide_encodings_are_refused() {
        let every_byte: Vec<u8> = (0..=u8::MAX).collect();
        for bytes in [&every_byte[..], &[0; 512], b"12\x0045", b"A\0S\0", b"\xff\xfe\0\0A\0\0\0S\0\0\0"] {
            assert_eq!(decode(bytes), Err(NotText));
            assert!(lines(bytes).last().unwrap().is_err());
        }
    }
}
