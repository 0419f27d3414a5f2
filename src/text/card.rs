//! The spellings of a card. Words arrive in lower case.
//!
//! Only English initials are read: those of other languages collide with them.

use std::str::FromStr;

use super::excerpt;
use crate::game::card::{KING, rank_letter};
use crate::game::{Card, Suit};

const RANKS: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

/// A rank, or 0 as on an empty foundation.
pub(super) fn rank(word: &str) -> Option<u8> {
    let is_letter = |rank| word.chars().eq([rank_letter(rank).to_ascii_lowercase()]);
    let named = || (1..).zip(RANKS).find_map(|(rank, name)| (name == word).then_some(rank));
    let number = word.parse().ok().filter(|&rank| rank <= KING);
    number.or_else(|| (1..=KING).find(|&rank| is_letter(rank))).or_else(named)
}

pub(super) fn suit(word: &str) -> Option<Suit> {
    match word {
        "c" | "♣" | "♧" | "club" | "clubs" => Some(Suit::Clubs),
        "s" | "♠" | "♤" | "spade" | "spades" => Some(Suit::Spades),
        "d" | "♦" | "♢" | "◆" | "◇" | "diamond" | "diamonds" => Some(Suit::Diamonds),
        "h" | "♥" | "♡" | "❤" | "heart" | "hearts" => Some(Suit::Hearts),
        _ => None,
    }
}

/// A rank and a suit, in either order.
pub(super) fn pair(first: &str, second: &str) -> Option<(u8, Suit)> {
    let ordered = |rank_word, suit_word| suit(suit_word).and_then(|suit| Some((rank(rank_word)?, suit)));
    ordered(first, second).or_else(|| ordered(second, first))
}

/// A rank and a suit in one word.
pub(super) fn face(word: &str) -> Option<(u8, Suit)> {
    let mut letters = word.chars();
    match (letters.next(), letters.next()) {
        (Some(only), None) => pictured(only),
        _ => word.char_indices().take(9).find_map(|(at, _)| pair(&word[..at], &word[at..])),
    }
}

/// The cards of a word such as `jdkd10s`, each with its number of characters.
pub(super) fn run_together(mut word: &str) -> Option<Vec<(Card, usize)>> {
    let mut cards = Vec::new();
    while !word.is_empty() {
        let ends = word.char_indices().map(|(at, letter)| at + letter.len_utf8());
        // The longest match, or `s10` would be the ace of spades and a zero.
        let matches = (1..=3).zip(ends).filter_map(|(width, end)| Some((face(&word[..end])?, width, end)));
        let ((rank, suit), width, end) = matches.last()?;
        cards.push((Card::new(rank, suit)?, width));
        word = &word[end..];
    }
    Some(cards)
}

/// Unicode has a row of sixteen places for each suit, with a knight between jack and queen.
pub(super) fn pictured(letter: char) -> Option<(u8, Suit)> {
    let place = u32::from(letter).checked_sub(0x1f0a0)?;
    let suit = *[Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].get(place as usize / 16)?;
    match (place % 16) as u8 {
        rank @ 1..=11 => Some((rank, suit)),
        rank @ 13..=14 => Some((rank - 1, suit)),
        _ => None,
    }
}

/// How much a mistyped word looks like `card`; 0 for not at all.
pub(super) fn likeness(word: &str, card: Card) -> usize {
    let look_alikes = match card.rank() {
        1 => "4il",
        2 => "z",
        5 => "s",
        6 => "gb",
        8 => "b",
        9 => "gq",
        10 => "07",
        11 => "il",
        12 => "0o",
        _ => "",
    };
    let has = |test: &dyn Fn(&str) -> bool| usize::from(word.split_inclusive(|_| true).take(3).any(test));
    2 * has(&|letter| rank(letter) == Some(card.rank()))
        + 2 * has(&|letter| suit(letter) == Some(card.suit()))
        + has(&|letter| look_alikes.contains(letter))
}

/// A word that names no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a card; cards look like AS, 7D or 10H")]
pub struct CardError(String);

/// Reads a card as it may be written in a board, such as `TH`, `10h`, `H10` or `10♥`.
impl FromStr for Card {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Card, CardError> {
        let card = face(&text.trim().to_lowercase()).and_then(|(rank, suit)| Card::new(rank, suit));
        card.ok_or_else(|| CardError(excerpt(text)))
    }
}
