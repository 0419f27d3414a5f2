//! The spellings of a card. The functions here take words in lower case.
//!
//! Names are read in English and in Spanish. The initials of the suits collide, so a reader says which it means.

use std::str::FromStr;

use super::excerpt;
use crate::game::card::{ACE, KING, rank_letter};
use crate::game::{Card, Suit};

const RANK_NAMES: [&str; KING as usize] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
const SPANISH_RANK_NAMES: [(&str, u8); 14] = [
    ("dos", 2),
    ("tres", 3),
    ("cuatro", 4),
    ("cinco", 5),
    ("seis", 6),
    ("siete", 7),
    ("ocho", 8),
    ("nueve", 9),
    ("diez", 10),
    ("jota", 11),
    ("sota", 11),
    ("dama", 12),
    ("reina", 12),
    ("rey", KING),
];
const SPANISH_SUIT_STEMS: [&str; 5] = ["tr", "pica", "diama", "rombo", "coraz"];
/// No rank or suit has a longer name than this.
const LONGEST_NAME: usize = "corazones".len();
/// Where cards are run together, none takes more characters than this.
const LONGEST_SHORT_FORM: usize = "10h".len();

/// Unicode's playing cards start here, with one row for each suit.
const FIRST_PICTURE: u32 = 0x1f0a0;
const PICTURES_IN_A_ROW: u32 = 16;
const PICTURE_ROWS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];
/// In each row, a knight stands between the jack and the queen.
const KNIGHT: u8 = 12;

/// A word that names no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a card; cards look like AS, 7D or 10H")]
pub struct CardError(String);

/// Reads a card that is written as one word, such as `TH`, `10h`, `H10`, `10♥` or `🂺`.
impl FromStr for Card {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Card, CardError> {
        let word = super::clean::clean(text);
        parse(&word.trim().to_lowercase(), Letters::English).ok_or_else(|| CardError(excerpt(word.trim())))
    }
}

/// A card, or with rank 0 the empty foundation of a suit.
#[derive(Clone, Copy)]
pub(super) struct RankAndSuit {
    pub(super) rank: u8,
    pub(super) suit: Suit,
}

/// The language of the initials of the suits. `C` is clubs in one, and corazones in the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Letters {
    English,
    Spanish,
}

/// The card that a word names.
pub(super) fn parse(word: &str, letters: Letters) -> Option<Card> {
    from_word(word, letters).and_then(|RankAndSuit { rank, suit }| Card::new(rank, suit))
}

/// Whether a word is a card as programs print it: a rank such as `a`, `7` or `10`, and then a suit.
///
/// The other spellings are too easily something else. `1c`, `c3` and `12h` are also moves.
pub(super) fn is_printed(word: &str) -> bool {
    let Some((suit_offset, _)) = word.char_indices().next_back() else { return false };
    let (rank_word, suit_word) = word.split_at(suit_offset);
    (rank_word == "10" || rank_of_letter(rank_word).is_some()) && suit(suit_word, Letters::English).is_some()
}

/// Whether a word is as short as a card and has the rank or the suit of one, as `kt`, `10x` and `zc` do.
pub(super) fn is_half_a_card(word: &str) -> bool {
    let Some((last_offset, _)) = word.char_indices().next_back() else { return false };
    let (first, last) = word.split_at(last_offset);
    let is_suit = |word| [Letters::English, Letters::Spanish].into_iter().any(|letters| suit(word, letters).is_some());
    let is_short = first == "10" || first.chars().count() == 1;
    (is_short && (rank(first).is_some() || is_suit(last)))
        || word.get(..1).is_some_and(is_suit) && rank(&word[1..]).is_some()
}

/// Whether a character is a suit symbol or the picture of a card.
pub(super) fn is_symbol(character: char) -> bool {
    !character.is_ascii() && (named_suit(&character.to_string()).is_some() || from_picture(character).is_some())
}

/// A rank as a number, a letter or a name. It may be 0, as on an empty foundation.
pub(super) fn rank(word: &str) -> Option<u8> {
    let by_number = word.parse().ok().filter(|&rank| rank <= KING);
    let by_name = || (ACE..).zip(RANK_NAMES).find_map(|(rank, name)| (name == word).then_some(rank));
    let by_spanish_name = || SPANISH_RANK_NAMES.into_iter().find_map(|(name, rank)| (name == word).then_some(rank));
    by_number.or_else(|| rank_of_letter(word)).or_else(by_name).or_else(by_spanish_name)
}

fn rank_of_letter(word: &str) -> Option<u8> {
    let letter: char = word.parse().ok()?;
    (ACE..=KING).find(|&rank| rank_letter(rank).to_ascii_lowercase() == letter)
}

/// A suit as a letter, a symbol or a name.
pub(super) fn suit(word: &str, letters: Letters) -> Option<Suit> {
    let initials = match letters {
        Letters::English => ["c", "s", "d", "h"],
        Letters::Spanish => ["t", "p", "d", "c"],
    };
    initials.iter().position(|&initial| initial == word).map(|suit| Suit::ALL[suit]).or_else(|| named_suit(word))
}

/// A suit as a symbol or a name.
pub(super) fn named_suit(word: &str) -> Option<Suit> {
    match word {
        "♣" | "♧" | "club" | "clubs" | "trébol" | "tréboles" | "trebol" | "treboles" => Some(Suit::Clubs),
        "♠" | "♤" | "spade" | "spades" | "pica" | "picas" => Some(Suit::Spades),
        "♦" | "♢" | "◆" | "◇" | "diamond" | "diamonds" | "diamante" | "diamantes" | "rombos" => {
            Some(Suit::Diamonds)
        }
        "♥" | "♡" | "❤" | "heart" | "hearts" | "corazón" | "corazon" | "corazones" => Some(Suit::Hearts),
        _ => None,
    }
}

/// A rank and a suit, in either order.
pub(super) fn from_two_words(first: &str, second: &str, letters: Letters) -> Option<RankAndSuit> {
    let in_order = |rank_word, suit_word: &str| {
        // Beside anything but the Spanish name of a suit, "as" is the ace of spades.
        let is_spanish_ace = rank_word == "as" && SPANISH_SUIT_STEMS.iter().any(|stem| suit_word.starts_with(stem));
        Some(RankAndSuit { suit: suit(suit_word, letters)?, rank: if is_spanish_ace { ACE } else { rank(rank_word)? } })
    };
    in_order(first, second).or_else(|| in_order(second, first))
}

/// A rank and a suit with nothing between them, or the picture of a card.
pub(super) fn from_word(word: &str, letters: Letters) -> Option<RankAndSuit> {
    if let Ok(only_character) = word.parse() {
        return from_picture(only_character);
    }
    let splits = word.char_indices().skip(1).take(LONGEST_NAME).map(|(offset, _)| word.split_at(offset));
    // A rank in full takes no suit letter: "aces" and "eighth" are no cards.
    let is_other_word = |(first, second): &(&str, &str)| {
        first.len() > 2 && first.is_ascii() && second.len() == 1 && rank(first).is_some()
    };
    splits.filter(|split| !is_other_word(split)).find_map(|(first, second)| from_two_words(first, second, letters))
}

fn from_picture(character: char) -> Option<RankAndSuit> {
    let index = u32::from(character).checked_sub(FIRST_PICTURE)?;
    let suit = *PICTURE_ROWS.get((index / PICTURES_IN_A_ROW) as usize)?;
    let rank = match (index % PICTURES_IN_A_ROW) as u8 {
        before_knight @ ACE..KNIGHT => before_knight,
        KNIGHT => return None,
        after_knight => after_knight.checked_sub(1)?,
    };
    (rank <= KING).then_some(RankAndSuit { rank, suit })
}

/// The cards of a word such as `jdkd10s`, each with its number of characters.
pub(super) fn run_together(word: &str, letters: Letters) -> Option<Vec<(Card, usize)>> {
    let mut cards = Vec::new();
    let mut rest = word;
    while !rest.is_empty() {
        let ends = rest.char_indices().map(|(offset, character)| offset + character.len_utf8());
        let prefixes = ends.take(LONGEST_SHORT_FORM).map(|end| &rest[..end]);
        // The longest one is taken, or `s10` would be the ace of spades and a zero.
        let prefix = prefixes.filter(|prefix| from_word(prefix, letters).is_some()).last()?;
        cards.push((parse(prefix, letters)?, prefix.chars().count()));
        rest = &rest[prefix.len()..];
    }
    Some(cards)
}

/// Whether a word is the two characters of `card`, but for one that looks like the right one.
pub(super) fn looks_like(word: &str, card: Card) -> bool {
    let Some((suit_offset, _)) = word.char_indices().next_back() else { return false };
    let (rank_word, suit_word) = word.split_at(suit_offset);
    let is_look_alike = rank_word.len() == 1 && look_alikes(card.rank()).contains(rank_word);
    is_look_alike && suit(suit_word, Letters::English) == Some(card.suit())
}

/// The characters that an eye or a scanner takes for the letter of a rank.
fn look_alikes(rank: u8) -> &'static str {
    match rank_letter(rank) {
        'A' => "4il",
        '2' => "z",
        '5' => "s",
        '6' => "gb",
        '8' => "b",
        '9' => "gq",
        'T' => "7",
        'J' => "il",
        'Q' => "0o",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back() {
        for card in Card::deck(KING) {
            assert_eq!(card.to_string().parse(), Ok(card));
            assert!(is_printed(&card.to_string().to_lowercase()));
        }
    }

    #[test]
    fn pictures_pass_over_the_knight_the_back_and_the_joker() {
        let read =
            ["🂡", "🂻", "🃍", "🃞", "🂬", "🂠", "🃏"].map(|word| parse(word, Letters::English).map(|card| card.to_string()));
        assert_eq!(read.map(Option::unwrap_or_default), ["AS", "JH", "QD", "KC", "", "", ""]);
    }

    #[test]
    fn other_words_are_refused() {
        for word in ["", "H", "0H", "14H", "AX", "AS KD"] {
            assert!(word.parse::<Card>().is_err(), "{word}");
        }
    }
}
