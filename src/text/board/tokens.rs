//! Cuts a line into cards, gaps and other words. Punctuation only separates them.

use super::fault::Spot;
use crate::game::{Card, Suit};
use crate::text::card::{self, RankAndSuit};
use crate::text::clean::LOST;
use crate::text::lexer::{self, Class, Word};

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

fn class(letter: char) -> Class {
    match letter {
        '-' | '_' | '.' | '·' => Class::Dash,
        '?' | LOST => Class::Letter,
        _ if letter.is_alphanumeric() || card::is_symbol(letter) => Class::Letter,
        _ => Class::Separator,
    }
}

/// The words of a line as tokens that are yet to be recognised, each with its offset in bytes.
fn words(number: usize, line: &str) -> Vec<(usize, Token<'_>)> {
    let delimiter = ['|', '\t', ';', ','].into_iter().find(|&delimiter| line.contains(delimiter));
    let mut tokens = Vec::new();
    let mut field = 0;
    let mut counted_to = 0;
    for Word { text, class, offset, span, after } in lexer::words(line, class) {
        field += delimiter.map_or(0, |delimiter| line[counted_to..offset].matches(delimiter).count());
        counted_to = offset;
        let kind = if class == Class::Dash { Kind::Gap } else { Kind::Word };
        let spot = Spot { line: number, start: span.start, end: span.end };
        tokens.push((offset, Token { kind, text, spot, after, field }));
    }
    tokens
}

/// A card in several words, such as `H-5`, `10 ♦` or `Jack of Clubs`, and how many they are.
fn spelled_apart(words: &[(usize, Token)]) -> Option<(Kind, usize)> {
    let first = words[0].1;
    let second = words.get(1)?.1;
    let (last, count) = if second.is_any(&["of"]) { (words.get(2)?.1, 3) } else { (second, 2) };
    let one = first.text.to_lowercase();
    let other = last.text.to_lowercase();
    let is_joined = matches!(first.after, " " | "-" | "_" | "=" | ":" | " :")
        || (first.after == ": " && card::suit(&one).is_some());
    card::from_two_words(&one, &other).filter(|_| is_joined).map(|named| (kind_of(named), count))
}

fn kind_of(RankAndSuit { rank, suit }: RankAndSuit) -> Kind {
    Card::new(rank, suit).map_or(Kind::Zero(suit), Kind::Card)
}

fn push_word<'a>(word: Token<'a>, tokens: &mut Vec<Token<'a>>) {
    let lower = word.text.to_ascii_lowercase();
    if matches!(lower.as_str(), "empty" | "none" | "null" | "nan" | "xx" | "vacía" | "vacia") {
        tokens.push(Token { kind: Kind::Gap, ..word });
    } else if let Some(named) = card::from_word(&lower) {
        tokens.push(Token { kind: kind_of(named), ..word });
    } else if let Some(cards) = card::run_together(&lower) {
        let mut rest = word.text;
        let mut start = word.spot.start;
        for (card, width) in cards {
            let (text, tail) = rest.split_at(rest.chars().take(width).map(char::len_utf8).sum());
            let spot = Spot { start, end: start + width, ..word.spot };
            let after = if tail.is_empty() { word.after } else { "" };
            tokens.push(Token { kind: Kind::Card(card), text, spot, after, ..word });
            rest = tail;
            start = spot.end;
        }
    } else {
        tokens.push(Token { kind: lower.parse().map_or(word.kind, Kind::Number), ..word });
    }
}
