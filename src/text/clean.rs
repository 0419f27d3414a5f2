//! Removes what terminals, web pages and word processors add to a text. Every reader starts with this step.

use std::char::REPLACEMENT_CHARACTER;

use unicode_normalization::UnicodeNormalization;

use super::decode::with_plain_line_ends;

/// Stands for a space that may group the thousands of a number, as in `11 982`.
pub(super) const GROUPING_SPACE: char = '\u{a0}';
/// Stands for a character that could not be decoded, or a stray control character. It may have been a letter, a space
/// or a dash, so a reader refuses it wherever the three would differ.
pub(super) const LOST: char = REPLACEMENT_CHARACTER;
const ESCAPE: char = '\u{1b}';
/// Ends some of a terminal's escape sequences.
const BELL: char = '\u{7}';

/// The text as it looks to its reader, with no control character but tabs and `\n`.
pub(super) fn clean(text: &str) -> String {
    if is_plain(text) {
        return text.into();
    }
    let text = without_colours(&with_plain_line_ends(text));
    let text = without_tags(&text);
    let text = html_escape::decode_html_entities(&text);
    with_plain_characters(&text)
}

/// Whether a text has only characters such as we print, which need no cleaning.
fn is_plain(text: &str) -> bool {
    // With no early end, this is done many bytes at a time.
    let has_plain_ascii = text.bytes().fold(true, |plain, byte| plain & (is_plain_ascii(byte) | !byte.is_ascii()));
    has_plain_ascii && (text.is_ascii() || text.chars().all(|c| matches!(c, '\0'..='~' | 'À'..='ÿ' | '♠'..='♧')))
}

/// Whether a byte needs no cleaning, whatever stands around it.
fn is_plain_ascii(byte: u8) -> bool {
    matches!(byte, b' '..=b'~' | b'\t' | b'\n') & !matches!(byte, b'<' | b'&')
}

fn without_colours(text: &str) -> String {
    // A control character that vanished could join two numbers into one.
    let is_stray = |c: char| c.is_control() && !c.is_whitespace() && c != ESCAPE && c != BELL;
    let text = text.replace(is_stray, &LOST.to_string());
    // Each line is stripped alone, so that a sequence without an end cannot swallow the lines below it.
    text.split_inclusive('\n').fold(String::new(), |mut plain, line| {
        plain.extend(anstream::adapter::strip_str(line.trim_end_matches('\n')));
        plain + if line.ends_with('\n') { "\n" } else { "" }
    })
}

/// A table becomes lines of fields, as if it had been copied from a browser.
fn without_tags(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    if !lower.contains("</") && !lower.contains("<br") {
        return text.into();
    }
    let is_table = lower.contains("<tr");
    let unfolded = if is_table { text.replace(['\n', '\t'], " ") } else { text.into() };
    let mut parts = unfolded.split('<');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (tag, rest) = part.split_once('>').unwrap_or(("", part));
        let name = tag.split(' ').next().unwrap_or_default().trim_end_matches('/').to_ascii_lowercase();
        match name.as_str() {
            "td" | "th" => plain.push('|'),
            "br" | "tr" | "/table" | "/p" | "/div" | "/li" | "/h1" | "/h2" | "/h3" | "/title"
                if !rest.starts_with('\n') =>
            {
                plain.push('\n');
            }
            _ => {}
        }
        if name != "style" && name != "script" {
            plain += rest;
        }
    }
    plain
}

fn with_plain_characters(text: &str) -> String {
    let mut plain_text = String::with_capacity(text.len());
    let mut characters = text.nfc().peekable();
    while let Some(character) = characters.next() {
        let is_between_digits =
            plain_text.ends_with(|c: char| c.is_ascii_digit()) && characters.peek().is_some_and(char::is_ascii_digit);
        match character {
            '\u{a0}' | '\u{202f}' | '\u{2009}' if is_between_digits => plain_text.push(GROUPING_SPACE),
            _ => plain_text.extend(plain(usual_form(character))),
        }
    }
    plain_text
}

/// The usual form of a character that Unicode also has in a wide or styled form, such as `H` for `Ｈ`.
fn usual_form(character: char) -> char {
    // A raised or circled digit is a footnote or a bullet, and must not become part of a number.
    if character.is_numeric() && !('０'..='９').contains(&character) {
        return character;
    }
    let mut usual = std::iter::once(character).nfkc();
    match (usual.next(), usual.next()) {
        (Some(only), None) => only,
        // Several characters in the place of one would push the cards of a row out of line.
        _ => character,
    }
}

/// The one spelling of dashes, bars, commas and spaces that the readers know. An invisible character has none.
fn plain(character: char) -> Option<char> {
    match character {
        // These are the soft hyphen, characters of no width, and marks of the direction of writing.
        '\u{ad}' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2069}' => None,
        '\u{202a}'..='\u{202e}' | '\u{61c}' => None,
        // These turn the character before them into an emoji.
        '\u{fe00}'..='\u{fe0f}' | '\u{20e3}' => None,
        '\u{2010}'..='\u{2015}' | '−' | '─' | '━' | '═' => Some('-'),
        '│' | '┃' | '║' | '¦' => Some('|'),
        '、' => Some(','),
        '\t' | '\n' => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ if character.is_control() => Some(LOST),
        _ => Some(character),
    }
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn what_programs_add_is_removed() {
        assert_eq!(clean("\x1b[1;31m１０♥\u{fe0f}\x1b[0m&nbsp;<b>A&spades;</b>\r\n"), "10♥ A♠\n");
        assert_eq!(clean("vaci\u{301}a"), "vacía");
        assert_eq!(clean("3a \x1b]no end\n12"), "3a \n12");
    }

    #[test]
    fn numbers_are_never_joined_or_parted() {
        assert_eq!(clean("617² №5 1\x1e2 11\u{202f}982"), "617² №5 1\u{fffd}2 11\u{a0}982");
    }
}
