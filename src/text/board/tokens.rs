//! Cuts a line into cards, gaps and other words. Punctuation only separates them.

use super::fault::Spot;
use crate::game::{Card, Suit};
use crate::text::card as cards;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Card(Card),
    /// An empty foundation, such as `H-0`.
    Zero(Suit),
    /// A mark for "no card here", such as `--`.
    Gap,
    Number(usize),
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) spot: Spot,
    /// The punctuation and space between this token and the next.
    pub(super) after: &'a str,
    /// How many delimiters of a table come before it.
    pub(super) field: usize,
}

impl Token<'_> {
    pub(super) fn card(self) -> Option<Card> {
        if let Kind::Card(card) = self.kind { Some(card) } else { None }
    }

    /// Whether this is one of `words`, whatever its case and the number stuck to its end.
    pub(super) fn is_any(self, words: &[&str]) -> bool {
        let stem = self.text.trim_end_matches(|c: char| c.is_ascii_digit());
        words.iter().any(|word| word.eq_ignore_ascii_case(stem))
    }

    /// The number in `3` or `col3`.
    pub(super) fn number(self) -> Option<usize> {
        self.text.trim_start_matches(char::is_alphabetic).parse().ok()
    }

    /// Whether this is too long to be a mistyped card.
    pub(super) fn is_prose(self) -> bool {
        self.kind == Kind::Word && self.text.chars().filter(|c| c.is_alphabetic()).count() > 2
    }
}

/// The tokens of the line with this number.
pub(super) fn cut(number: usize, line: &str) -> Vec<Token<'_>> {
    let words = words(number, line);
    let mut tokens = Vec::new();
    let mut rest = words.as_slice();
    while let [(start, first), ..] = *rest {
        if let Some((kind, count)) = spelled_apart(rest) {
            let (last_start, last) = rest[count - 1];
            let (text, spot) = (&line[start..last_start + last.text.len()], Spot { end: last.spot.end, ..first.spot });
            tokens.push(Token { kind, text, spot, after: last.after, ..first });
            rest = &rest[count..];
        } else {
            push_word(first, &mut tokens);
            rest = &rest[1..];
        }
    }
    tokens
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Dash,
    Other,
}

fn class(letter: char) -> Class {
    let is_symbol = || cards::suit(letter.encode_utf8(&mut [0; 4])).is_some() || cards::pictured(letter).is_some();
    match letter {
        '-' | '_' | '.' | '·' => Class::Dash,
        '?' | char::REPLACEMENT_CHARACTER => Class::Letter,
        _ if letter.is_alphanumeric() || is_symbol() => Class::Letter,
        _ => Class::Other,
    }
}

/// Runs of letters, and runs of dashes that touch no letter, each with its offset in bytes.
fn words(number: usize, line: &str) -> Vec<(usize, Token<'_>)> {
    let delimiter = ['|', '\t', ';', ','].into_iter().find(|&delimiter| line.contains(delimiter));
    let letters: Vec<_> = line.char_indices().map(|(at, letter)| (at, letter, class(letter))).collect();
    let is_letter = |index: usize| letters.get(index).is_some_and(|letter| letter.2 == Class::Letter);
    let mut words: Vec<(usize, Token)> = Vec::new();
    let (mut start, mut field) = (0, 0);
    for run in letters.chunk_by(|a, b| a.2 == b.2) {
        let (from, _, class) = run[0];
        let end = start + run.len();
        let to = letters.get(end).map_or(line.len(), |next| next.0);
        let is_gap = class == Class::Dash && !is_letter(end) && !start.checked_sub(1).is_some_and(is_letter);
        if is_gap || class == Class::Letter {
            let kind = if is_gap { Kind::Gap } else { Kind::Word };
            let spot = Spot { line: number, start, end };
            words.push((from, Token { kind, text: &line[from..to], spot, after: "", field }));
        } else if let Some((at, last)) = words.last_mut() {
            last.after = &line[*at + last.text.len()..to];
        }
        field += run.iter().filter(|letter| Some(letter.1) == delimiter).count();
        start = end;
    }
    words
}

/// A card in several words, such as `H-5`, `10 ♦` or `Jack of Clubs`, and how many they are.
fn spelled_apart(words: &[(usize, Token)]) -> Option<(Kind, usize)> {
    let (first, second) = (words[0].1, words.get(1)?.1);
    let (last, count) = if second.is_any(&["of"]) { (words.get(2)?.1, 3) } else { (second, 2) };
    let (one, other) = (first.text.to_lowercase(), last.text.to_lowercase());
    let is_joined = matches!(first.after, " " | "-" | "_" | "=" | ":" | " :")
        || (first.after == ": " && cards::suit(&one).is_some());
    cards::pair(&one, &other).filter(|_| is_joined).map(|face| (kind_of(face), count))
}

fn kind_of((rank, suit): (u8, Suit)) -> Kind {
    Card::new(rank, suit).map_or(Kind::Zero(suit), Kind::Card)
}

fn push_word<'a>(word: Token<'a>, tokens: &mut Vec<Token<'a>>) {
    let lower = word.text.to_ascii_lowercase();
    if matches!(lower.as_str(), "empty" | "none" | "null" | "nan" | "xx" | "vacía" | "vacia") {
        tokens.push(Token { kind: Kind::Gap, ..word });
    } else if let Some(face) = cards::face(&lower) {
        tokens.push(Token { kind: kind_of(face), ..word });
    } else if let Some(cards) = cards::run_together(&lower) {
        let (mut rest, mut start) = (word.text, word.spot.start);
        for (card, width) in cards {
            let (text, tail) = rest.split_at(rest.chars().take(width).map(char::len_utf8).sum());
            let spot = Spot { start, end: start + width, ..word.spot };
            let after = if tail.is_empty() { word.after } else { "" };
            tokens.push(Token { kind: Kind::Card(card), text, spot, after, ..word });
            (rest, start) = (tail, spot.end);
        }
    } else {
        tokens.push(Token { kind: lower.parse().map_or(word.kind, Kind::Number), ..word });
    }
}
