//! Removes what terminals, web pages and word processors add to a text.

use crate::text::decode::with_plain_line_ends;

/// The text as it looks to its reader, with no control character but tabs and line ends.
pub(super) fn clean(text: &str) -> String {
    let text = without_colours(&with_plain_line_ends(text));
    without_entities(&without_tags(&text)).chars().filter_map(plain).collect()
}

fn plain(letter: char) -> Option<char> {
    match letter {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => None,
        '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{20e3}' | '\u{61c}' => None,
        // The full-width forms are in the order of ASCII.
        '！'..='～' => char::from_u32(u32::from(letter) - u32::from('！') + u32::from('!')),
        '\u{2010}'..='\u{2015}' | '−' | '─' | '━' | '═' => Some('-'),
        '│' | '┃' | '║' | '¦' => Some('|'),
        '、' => Some(','),
        '\t' | '\n' => Some(letter),
        _ if letter.is_whitespace() => Some(' '),
        _ if letter.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(letter),
    }
}

fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => plain += rest,
            None => plain.extend(["\x1b[", part]),
        }
    }
    plain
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

fn without_entities(text: &str) -> String {
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((letter, rest)) => plain.extend([letter].into_iter().chain(rest.chars())),
            None => plain.extend(["&", part]),
        }
    }
    plain
}

fn entity(name: &str) -> Option<char> {
    match name {
        "nbsp" | "ensp" | "emsp" => Some(' '),
        "ndash" | "mdash" => Some('-'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "clubs" => Some('♣'),
        "spades" => Some('♠'),
        "diams" => Some('♦'),
        "hearts" => Some('♥'),
        _ => char::from_u32(match name.strip_prefix('#')?.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name[1..].parse().ok()?,
        }),
    }
}
