//! Cuts a line into cards, gaps and other words. Punctuation only separates them.

use super::fault::Spot;
use crate::game::{Card, Suit};
use crate::text::card::{self, Letters, RankAndSuit};
use crate::text::clean::LOST;

/// The words for an empty place.
const GAPS: &[&str] =
    &["empty", "none", "null", "nan", "x", "xx", "vacía", "vacia", "vacío", "vacio", "nada", "ninguna"];
/// The words that can stand between a rank and its suit, as in "clubs up to 4".
const LINKS: &[&str] = &["of", "de", "up", "to", "hasta", "el", "la"];
/// The words that only make a sentence of a line.
const JOINERS: &[&str] = &["and", "is", "y", "está"];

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

    /// From 1 for `A`, if this is a single letter.
    pub(super) fn place_in_alphabet(self) -> Option<usize> {
        let letter = self.text.parse::<char>().ok().filter(|_| self.kind == Kind::Word)?.to_ascii_lowercase();
        ('a'..='z').position(|other| other == letter).map(|place| place + 1)
    }

    /// Whether this stands for an empty place.
    pub(super) fn marks_no_card(self) -> bool {
        matches!(self.kind, Kind::Gap | Kind::Number(0))
    }

    /// Whether this is made of dashes, underscores or dots.
    pub(super) fn is_dashes(self) -> bool {
        self.text.chars().all(|character| kind_of_character(character) == Some(Kind::Gap))
    }

    /// Whether this is more dashes than a card is wide.
    pub(super) fn is_rule(self) -> bool {
        self.is_dashes() && self.text.chars().count() > 2
    }

    /// Whether this is a suit with no rank.
    pub(super) fn names_a_suit(self) -> bool {
        self.kind == Kind::Word && card::named_suit(&self.text.to_lowercase()).is_some()
    }

    /// The rank, if this is one with no suit.
    pub(super) fn bare_rank(self) -> Option<u8> {
        card::rank(&self.text.to_lowercase())
    }

    /// Whether this may be a mistyped card, or one with the suit letter of another language.
    pub(super) fn may_be_misspelt(self) -> bool {
        self.kind == Kind::Word && !self.is_prose() && card::is_half_a_card(&self.text.to_lowercase())
    }

    /// Whether there is room for a card before the next token.
    pub(super) fn has_wide_space_after(self) -> bool {
        self.after.contains("   ") || self.after.contains("\t\t")
    }

    /// Whether this is too long to be a mistyped card.
    pub(super) fn is_prose(self) -> bool {
        self.kind == Kind::Word && self.text.chars().filter(|c| c.is_alphabetic()).count() > 2
    }
}

/// The tokens of the line with this number.
pub(super) fn cut(number: usize, line: &str, letters: Letters) -> Vec<Token<'_>> {
    let words = words(number, line);
    let mut tokens = Vec::new();
    let mut rest = words.as_slice();
    while let [(start, first), ..] = *rest {
        if let Some((kind, count)) = spelled_apart(rest, letters) {
            let (last_start, last) = rest[count - 1];
            let (text, spot) = (&line[start..last_start + last.text.len()], Spot { end: last.spot.end, ..first.spot });
            tokens.push(Token { kind, text, spot, after: last.after, ..first });
            rest = &rest[count..];
        } else {
            if tokens.is_empty() || !first.is_any(JOINERS) {
                push_word(first, letters, &mut tokens);
            }
            rest = &rest[1..];
        }
    }
    tokens
}

/// What parts the fields of a line, if it is one of a table.
fn delimiter(line: &str) -> Option<char> {
    ['|', '\t', ';', ','].into_iter().find(|&delimiter| line.contains(delimiter))
}

pub(super) fn count_fields(line: &str) -> usize {
    delimiter(line).map_or(1, |delimiter| line.split(delimiter).count())
}

/// What a row of such characters is, unless they only part words.
fn kind_of_character(character: char) -> Option<Kind> {
    match character {
        '-' | '_' | '.' | '·' => Some(Kind::Gap),
        '?' | LOST => Some(Kind::Word),
        _ => (character.is_alphanumeric() || card::is_symbol(character)).then_some(Kind::Word),
    }
}

/// The words of a line as tokens that are yet to be recognised, each with its offset in bytes.
fn words(number: usize, line: &str) -> Vec<(usize, Token<'_>)> {
    let delimiter = delimiter(line);
    let kinds: Vec<Option<Kind>> = line.chars().map(kind_of_character).collect();
    let mut tokens: Vec<(usize, Token)> = Vec::new();
    let (mut offset, mut start, mut field) = (0, 0, 0);
    for run in kinds.chunk_by(PartialEq::eq) {
        let end = start + run.len();
        let text = &line[offset..][..line[offset..].chars().take(run.len()).map(char::len_utf8).sum()];
        // Dashes that touch a word only part it from the next, as in `JD-KD`.
        let touches_word = kinds[start.saturating_sub(1)..kinds.len().min(end + 1)].contains(&Some(Kind::Word));
        if let Some(kind) = run[0].filter(|&kind| kind == Kind::Word || !touches_word) {
            tokens.push((offset, Token { kind, text, spot: Spot { line: number, start, end }, after: "", field }));
        } else if let Some((last_offset, last)) = tokens.last_mut() {
            last.after = &line[*last_offset + last.text.len()..offset + text.len()];
        }
        field += delimiter.map_or(0, |delimiter| text.matches(delimiter).count());
        (offset, start) = (offset + text.len(), end);
    }
    tokens
}

/// A card in several words, such as `H-5`, `10 ♦` or `Jack of Clubs`, and how many they are.
fn spelled_apart(words: &[(usize, Token)], letters: Letters) -> Option<(Kind, usize)> {
    let first = words[0].1;
    let links = words[1..].iter().take(2).take_while(|(_, word)| word.is_any(LINKS)).count();
    let one = first.text.to_lowercase();
    let other = words.get(1 + links)?.1.text.to_lowercase();
    let is_joined = matches!(first.after, " " | "-" | "_" | "=" | ":" | " :")
        || (first.after == ": " && card::suit(&one, letters).is_some());
    card::from_two_words(&one, &other, letters).filter(|_| is_joined).map(|named| (kind_of(named), 2 + links))
}

fn kind_of(RankAndSuit { rank, suit }: RankAndSuit) -> Kind {
    Card::new(rank, suit).map_or(Kind::Zero(suit), Kind::Card)
}

fn push_word<'a>(word: Token<'a>, letters: Letters, tokens: &mut Vec<Token<'a>>) {
    let lower = word.text.to_ascii_lowercase();
    // "Casa:" would be two aces.
    let is_label = word.after.starts_with(':') && lower.chars().all(char::is_alphabetic);
    if GAPS.contains(&lower.as_str()) {
        tokens.push(Token { kind: Kind::Gap, ..word });
    } else if let Some(named) = card::from_word(&lower, letters) {
        tokens.push(Token { kind: kind_of(named), ..word });
    } else if let Some(cards) = card::run_together(&lower, letters).filter(|_| !is_label) {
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
