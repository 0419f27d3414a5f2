//! Turns the bytes of a file into text, whichever editor or spreadsheet saved it.

/// Decodes UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and else Windows-1252.
/// Every line of the result ends in `\n` alone.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, _, 0, 0, _, _, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, _, 1..=255, 0, 0, ..] => utf32(bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes),
        _ if is_often_zero(bytes, 1) => utf16(bytes, u16::from_le_bytes),
        _ if is_often_zero(bytes, 0) => utf16(bytes, u16::from_be_bytes),
        _ => eight_bit(bytes),
    };
    // DOS editors end a file with Ctrl-Z.
    with_plain_line_ends(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'))
}

/// The text with `\n` for each kind of line end.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    // Windows doubles the `\r` when a program writes `\r\n` in text mode.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

/// In UTF-16, one byte of each ASCII character is zero.
fn is_often_zero(bytes: &[u8], half: usize) -> bool {
    4 * bytes.chunks_exact(2).filter(|unit| unit[half] == 0 && unit[1 - half] != 0).count() > bytes.len() / 2
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect::<Vec<_>>())
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let units = bytes.chunks_exact(4).map(|four| unit([four[0], four[1], four[2], four[3]]));
    units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Keeps what is valid UTF-8, since a file that two editors touched can hold both encodings.
fn eight_bit(bytes: &[u8]) -> String {
    /// Where Windows-1252 differs from Latin-1: the bytes from 0x80.
    const WINDOWS: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    let windows = |&byte: &u8| WINDOWS.chars().nth(usize::from(byte & 0x7f)).unwrap_or(byte.into());
    bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(windows))).collect()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        for text in ["Q♠ 7♦\r\nAS\r", "\u{feff}Q♠ 7♦\nAS\n"] {
            let encoded: [Vec<u8>; 5] = [
                text.into(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
                text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
            ];
            for bytes in encoded {
                assert_eq!(decode(&bytes), "Q♠ 7♦\nAS\n");
            }
        }
        assert_eq!(decode(b"\x93\xe9t\xe9\xa0!\x94\xa0AS"), "“été\u{a0}!”\u{a0}AS");
    }
}
