//! Moves that name their card, as in `6S to cell`, `2H home` and `dama de picas sobre KD`. All text is in lower case.
//!
//! `6c` and `2h` are notation too. They are cards only where the words after them say where a card goes.

use super::Notation;
use crate::game::named_move::{NamedMove, Target};
use crate::game::{Card, Place, Rules};
use crate::text::card::{self, Letters, RankAndSuit};
use crate::text::vocabulary::{COLUMN, is_digits};

/// What may stand before the card.
const OPENERS: [&str; 18] = [
    "move", "put", "play", "send", "then", "and", "the", "mueve", "mover", "pon", "poner", "sube", "subir", "lleva",
    "luego", "y", "el", "la",
];
/// As many as in "and then move the".
const MOST_OPENERS: usize = 4;
/// What may stand between the card and where it goes.
const LINKS: [&str; 16] =
    ["to", "on", "onto", "in", "into", "over", "goes", "a", "al", "en", "sobre", "encima", "de", "del", "va", "sube"];
/// Those of the links that seldom follow a number in prose.
const TOWARDS: [&str; 5] = ["to", "onto", "into", "on", "sobre"];
/// What may stand between the openers and the rank or the number of what moves.
const BEFORE_A_SOURCE: [&str; 6] = ["from", "de", "black", "red", "cell", "celda"];
/// A move with one of these words is in Spanish.
const SPANISH: [&str; 20] = [
    "mueve", "mover", "pon", "sube", "el", "la", "una", "su", "al", "en", "sobre", "encima", "celda", "reserva",
    "casa", "base", "arriba", "columna", "hueco", "casilla",
];
const ARTICLES: [&str; 8] = ["the", "an", "its", "el", "la", "las", "una", "su"];
const HOME: [&str; 10] =
    ["home", "foundation", "foundations", "out", "up", "casa", "base", "bases", "fundación", "arriba"];
const CELL: [&str; 10] = ["cell", "cells", "freecell", "free", "fc", "temp", "reserve", "celda", "reserva", "casilla"];
const EMPTY: [&str; 6] = ["empty", "space", "vacía", "vacia", "hueco", "espacio"];
/// These are words far more often than they are aces.
const ALSO_WORDS: [&str; 2] = ["as", "at"];
/// No card in one word has more characters than `10h`. A longer word, such as "aces", is prose.
const LONGEST_CARD: usize = 3;

/// How one text writes its moves.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) notation: Notation,
    pub(super) rules: Rules,
    letters: Letters,
    /// Whether some card of the text has a letter that only one language has.
    shows_letters: bool,
    /// Whether the text sets cards side by side, as in `QD KS`. Then `6c 7d` is one move too, and not two.
    pairs_cards: bool,
}

impl Style {
    /// The style of the text that has these words on its lines.
    pub(super) fn of<'a>(
        mut lines: impl Iterator<Item = Vec<&'a str>> + Clone,
        notation: Notation,
        rules: Rules,
    ) -> Style {
        let words = || lines.clone().flatten().flat_map(|word| word.split('-'));
        let is_only_in = |letters, other, word: &str| {
            !ALSO_WORDS.contains(&word) && short_card(word, letters).is_some() && short_card(word, other).is_none()
        };
        let has_spanish = words().any(|word| is_only_in(Letters::Spanish, Letters::English, word));
        let has_english =
            words().any(|word| is_only_in(Letters::English, Letters::Spanish, word) && !is_notation(word, rules));
        let letters = if has_spanish && !has_english { Letters::Spanish } else { Letters::English };
        let shows_letters = has_spanish || words().any(|word| is_only_in(Letters::English, Letters::Spanish, word));
        let mut style = Style { notation, rules, letters, shows_letters, pairs_cards: false };
        let is_pair = |pair: &[&str]| {
            style.card(pair).is_some()
                && style.read(pair).is_some_and(|(named, _)| matches!(named.to, Target::Onto(..)))
        };
        // In `3d on 4s 5c`, the card after the link ends a move.
        let has_pair = |line: &[&str]| {
            (1..line.len()).any(|end| is_pair(&line[end - 1..=end]) && !(end > 1 && LINKS.contains(&line[end - 2])))
        };
        style.pairs_cards = lines.any(|line| has_pair(&style.without_hyphens(&line)));
        style
    }

    /// Whether nothing in the text changes how its [plain](super::plain) lines are read.
    pub(super) fn is_usual(self) -> bool {
        self.letters == Letters::English && !self.pairs_cards
    }

    /// The words, with those such as `qd-ks` and `6s-cell` taken apart.
    pub(super) fn without_hyphens<'a>(self, words: &[&'a str]) -> Vec<&'a str> {
        let parts = |&word: &&'a str| {
            let parts: Vec<&str> = word.split('-').filter(|part| !part.is_empty()).collect();
            if parts.len() > 1 && self.read(&parts).is_some() { parts } else { vec![word] }
        };
        words.iter().flat_map(parts).collect()
    }

    /// Whether these words hold a move that names its card, or look like one. They are then no title.
    pub(super) fn is_meant(self, words: &[&str]) -> bool {
        let is_numbered = words[0].starts_with(|c: char| c.is_ascii_digit()) && words[0].ends_with(['.', ')']);
        self.starts_with_card(&words[usize::from(is_numbered)..])
            || (0..words.len()).any(|start| self.read(&words[start..]).is_some())
            || self.is_vague_move(&words[usize::from(is_numbered)..])
    }

    /// Whether these words start with a rank or a place, and end with where that goes. Such a move cannot be read, as
    /// `column 1 to a cell` and `queen on king` cannot, but it must not be passed over.
    fn is_vague_move(self, words: &[&str]) -> bool {
        let is_opener =
            |word: &&&str| [&OPENERS[..], &BEFORE_A_SOURCE, COLUMN].iter().any(|known| known.contains(word));
        let (openers, rest) = words.split_at(words.iter().take_while(is_opener).count());
        let [source, rest @ ..] = rest else { return false };
        let is_rank =
            card::rank(source).is_some() && (source.len() > 1 || is_digits(source)) && !ALSO_WORDS.contains(source);
        let is_cell = openers.last().is_some_and(|noun| CELL.contains(noun)) && bare_place(&[source]).is_some();
        let lacks_a_space = TOWARDS.iter().filter_map(|link| source.strip_suffix(link)).any(|card| {
            card.starts_with(|first: char| first.is_ascii_digit()) && short_card(card, self.letters).is_some()
        });
        let leads_to_the_end = |link: usize| {
            let destination = skip_links(&rest[link..]);
            (TOWARDS.contains(&rest[link]) && destination.len() <= 2)
                || (LINKS.contains(&rest[link]) && matches!(self.target(destination), Some((_, []))))
        };
        let ends_somewhere =
            rest.last().is_some_and(|last| HOME.contains(&bare(last))) || (0..rest.len()).any(leads_to_the_end);
        lacks_a_space || ((is_rank || is_cell) && ends_somewhere)
    }

    /// Like [`Style::read`]. Where the words are Spanish and no letter shows whether `C` is clubs or corazones, the move
    /// has both meanings.
    pub(super) fn read_either_way(self, words: &[&str]) -> Option<(NamedMove, usize)> {
        let (mut named, length) = self.read(words)?;
        if !self.shows_letters && words[..length].iter().any(|word| SPANISH.contains(&bare(word))) {
            let spanish = Style { letters: Letters::Spanish, ..self }.read(words);
            let other = spanish.filter(|(other, its_length)| *other != named && *its_length == length);
            named.with_corazones = other.map(|(other, _)| other.into());
        }
        Some((named, length))
    }

    pub(super) fn starts_with_card(self, words: &[&str]) -> bool {
        let is_only_a_word = |rest: &[&str]| {
            ALSO_WORDS.contains(&words[0])
                && rest.len() + 1 == words.len()
                && !rest.first().is_some_and(|next| ["to", "on", "onto", "sobre"].contains(next))
        };
        self.card(words).is_some_and(|(_, rest)| !is_only_a_word(rest))
    }

    /// The move at the start of `words`, and how many words it takes.
    pub(super) fn read(self, words: &[&str]) -> Option<(NamedMove, usize)> {
        let openers = words.iter().take(MOST_OPENERS).take_while(|word| OPENERS.contains(word)).count();
        let (first, mut rest) = self.card(&words[openers..])?;
        let mut cards = vec![first];
        while let Some((next, after)) = self.card(rest)
            && usize::from(next.rank()) + cards.len() == usize::from(first.rank())
        {
            cards.push(next);
            rest = after;
        }
        let mut from = None;
        if let ["de", "la", "celda", "a", "la" | "las" | "su" | "una", ..] = rest {
            // This `a` means "to", and names no cell.
            rest = &rest[3..];
        } else if let ["from", ..] | ["de", "la" | "su", "columna" | "celda" | "base", ..] = rest {
            let (target, after) = self.target(skip(&rest[1..], &ARTICLES))?;
            from = if let Target::Place(place) = target { Some(place) } else { None };
            rest = after;
        }
        let destination = skip_links(rest);
        let is_linked = destination.len() < rest.len();
        let (to, rest) = self.target(destination).or_else(|| bare_place(destination).filter(|_| is_linked))?;

        let length = words.len() - rest.len();
        let fits = matches!(to, Target::Onto(parent, _) if parent.rank() == first.rank() + 1);
        let may_be_notation =
            |count: usize| !self.pairs_cards && words[..count].iter().all(|word| is_notation(word, self.rules));
        let is_clear = match to {
            Target::Onto(..) if !is_linked => fits && !may_be_notation(length),
            Target::Place(Place::Home | Place::Cell(_)) | Target::FreeCell => cards.len() == 1,
            _ => cards.len() == 1 || fits || !may_be_notation(1),
        };
        is_clear.then_some((NamedMove { cards, from, to, with_corazones: None }, length))
    }

    /// The card at the start of `words`, and the words after it.
    fn card<'a>(self, words: &'a [&'a str]) -> Option<(Card, &'a [&'a str])> {
        if let [rank, "of" | "de", suit, rest @ ..] | [rank, suit, rest @ ..] = words
            && card::named_suit(bare(suit)).is_some()
            && let Some(RankAndSuit { rank, suit }) = card::from_two_words(rank, bare(suit), self.letters)
        {
            return Some((Card::new(rank, suit)?, rest));
        }
        let (first, rest) = words.split_first()?;
        Some((short_card(bare(first), self.letters)?, rest))
    }

    /// The place or the card that is named at the start of `words`, and the words after it.
    fn target<'a>(self, words: &'a [&'a str]) -> Option<(Target, &'a [&'a str])> {
        if let Some((parent, rest)) = self.card(words) {
            return Some((Target::Onto(parent, None), rest));
        }
        let is_any = |known: &[&str], word: &str| known.contains(&bare(word));
        let is_noun = |word: &&&str| [&CELL[..], COLUMN, &EMPTY, &["libre"]].iter().any(|known| is_any(known, word));
        if is_any(&HOME, words.first()?) {
            return Some((Target::Place(Place::Home), &words[1..]));
        }
        let (nouns, rest) = words.split_at(words.iter().take_while(is_noun).count());
        let has = |known: &[&str]| nouns.iter().any(|word| is_any(known, word));
        let is_cell = has(&CELL) && !has(COLUMN);
        // In `to cell 2. 2h home` and `to cell 7 of clubs home`, the number starts the next move.
        let is_numbering = rest.len() > 1 && rest[0].ends_with(['.', ')', ':']) && !has(COLUMN);
        match bare_place(rest).filter(|_| !is_numbering && self.card(rest).is_none()) {
            Some(cell @ (Target::Place(Place::Cell(_)), _)) if is_cell => Some(cell),
            Some((Target::Place(Place::Column(number)), rest)) if is_cell => {
                Some((Target::Place(Place::Cell(number)), rest))
            }
            Some(column @ (Target::Place(Place::Column(_)), _)) if !nouns.is_empty() => Some(column),
            _ if is_cell => Some((Target::FreeCell, rest)),
            _ => (has(&EMPTY) || nouns.len() > 1).then_some((Target::EmptyColumn, rest)),
        }
    }
}

/// A place by its name in notation, as at the end of `6s to 3`.
fn bare_place<'a>(words: &'a [&'a str]) -> Option<(Target, &'a [&'a str])> {
    let (first, rest) = words.split_first()?;
    Some((Target::Place(Notation::Standard.place(bare(first))?), rest))
}

/// The words after `to the` or `a la`. The `a` that ends `6s to a` stays, since it is a cell.
fn skip_links<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let rest = skip(words, &LINKS);
    let links = words.len() - rest.len();
    if rest.is_empty() && links > 1 { &words[links - 1..] } else { skip(rest, &ARTICLES) }
}

fn skip<'a>(words: &'a [&'a str], known: &[&str]) -> &'a [&'a str] {
    &words[words.iter().take_while(|word| known.contains(word)).count()..]
}

fn bare(word: &str) -> &str {
    word.trim_end_matches(['.', ')', '!'])
}

/// A card in one word, with its rank first. `1c` and `c3` are notation only.
fn short_card(word: &str, letters: Letters) -> Option<Card> {
    let (suit_offset, last) = word.char_indices().next_back()?;
    let is_rank_first = card::suit(&word[suit_offset..], letters).is_some()
        && !matches!(&word[..suit_offset], "1" | "11" | "12" | "13");
    let is_short = word.chars().count() <= LONGEST_CARD;
    if is_short && (is_rank_first || card::is_symbol(last)) { card::parse(word, letters) } else { None }
}

fn is_notation(word: &str, rules: Rules) -> bool {
    Notation::Standard.read_word(bare(word), rules).is_ok()
}
