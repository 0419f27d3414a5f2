//! Finds the deal in one line of a list, or in one field of a table.

use super::Fault;
use crate::text::clean::GROUPING_SPACE;
use crate::text::deals::DealRange;
use crate::text::excerpt;
use crate::text::lexer::{self, Class, Word, is_digits};

/// What may stand before a number without being part of it.
const LABELS: [&str; 8] = ["deal", "game", "reparto", "partida", "juego", "no", "no.", "#"];
const BULLETS: [&str; 5] = ["-", "*", "+", "•", ">"];
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];
/// What makes a range of the numbers around it. The last may have been a dash.
const RANGE_MARKS: [&str; 3] = ["-", "to", "\u{fffd}"];
/// A line with so many numbers looks like a list of deals, and not like a deal with a remark.
const NUMBERS_IN_A_CROWD: usize = 3;
const DIGITS_IN_A_GROUP: usize = 3;
const WORDS_FOR_DEALS: [&str; 5] = ["deals", "games", "repartos", "partidas", "juegos"];
/// In a title that counts deals, the word for them comes within so many words of the number.
const WORDS_TO_THE_NOUN: usize = 2;
/// The number before one of these words is an amount, and no deal.
const UNITS: [&str; 8] = ["moves", "cells", "free", "freecells", "tries", "movimientos", "celdas", "intentos"];

/// What commas have meant so far. A list in which they both separate fields and group thousands is refused.
#[derive(Debug, Default)]
pub(super) struct Commas {
    /// The heading is that of a CSV file, so no comma groups thousands.
    pub(super) in_heading: bool,
    pub(super) separate_fields: bool,
    /// The number of the first line in which they group thousands, and the deal there.
    pub(super) first_grouping: Option<(usize, String)>,
}

/// A line from its deal on, without the bullets and labels before it.
pub(super) struct Entry<'a> {
    pub(super) text: &'a str,
    /// The words of `text`. There is at least one.
    words: Vec<Word<'a>>,
}

impl<'a> Entry<'a> {
    /// `None` if the line is blank, a rule or a comment.
    pub(super) fn of(line: &'a str) -> Option<Entry<'a>> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        // `#617` is how people write a deal, so it must not vanish as a comment.
        let is_comment = line.starts_with("//") || (line.starts_with('#') && !starts_with_number(line));
        if is_comment || !line.contains(char::is_alphanumeric) {
            return None;
        }
        let mut words = lexer::words(line, class);
        let labels = words.windows(2).take_while(|pair| is_label(&pair[0], &pair[1])).count();
        words.drain(..labels);
        Some(Entry { text: &line[words.first()?.offset..], words })
    }

    /// The text of the deal or range at the start.
    pub(super) fn first_field(&self, number: usize, commas: &mut Commas) -> Result<&'a str, Fault> {
        if let Some(quoted) = self.text.strip_prefix(QUOTES) {
            return Ok(quoted.split(QUOTES).next().unwrap_or(quoted).trim());
        }
        if self.may_go_on_after_a_space() {
            return Err(Fault::OneOrTwo(number, excerpt(self.text)));
        }
        // A rating may follow without a space, as in `178(20)`.
        let word = self.words[0].text.split(['(', '[']).next().unwrap_or_default();
        let field = commas.first_field(number, word.trim_end_matches([',', ':', '.']))?;
        // A spreadsheet may give whole numbers a decimal part.
        Ok(field.strip_suffix(".0").or(field.strip_suffix(".00")).unwrap_or(field))
    }

    /// In `11 982` the space may only group the thousands, and in `1 - 5` it does not end the range.
    fn may_go_on_after_a_space(&self) -> bool {
        let [first, second, rest @ ..] = self.words.as_slice() else { return false };
        let may_be_range = RANGE_MARKS.contains(&second.text) && rest.first().is_some_and(|last| is_digits(last.text));
        first.after == " " && (may_be_range || may_be_thousands(first.text, second.text))
    }

    /// Whether the line counts deals and names none, as `10 hard deals` does.
    pub(super) fn counts_deals(&self) -> bool {
        is_digits(self.words[0].text) && self.remark().take(WORDS_TO_THE_NOUN).any(is_word_for_deals)
    }

    /// Whether a word for deals stands anywhere in the remark, as in `10 of the hardest deals`.
    pub(super) fn speaks_of_deals(&self) -> bool {
        self.remark().any(is_word_for_deals)
    }

    /// Whether words follow the number, as they would in a title.
    pub(super) fn has_remark(&self) -> bool {
        self.remark().next().is_some()
    }

    /// The words that run on from the number, up to the first that is set apart or is no plain word.
    fn remark(&self) -> impl Iterator<Item = &'a str> {
        let runs_on = |pair: &&[Word]| pair[0].after == " " && pair[1].text.starts_with(char::is_alphabetic);
        self.words.windows(2).take_while(runs_on).map(|pair| pair[1].text)
    }

    /// The first number after `deal` that could be a deal too. One that counts something, as in `82 moves`, is not.
    pub(super) fn other_deal(&self, deal: &str) -> Option<&'a str> {
        let (_, rest) = self.text.split_once(deal)?;
        let rest = rest.strip_prefix(".00").or(rest.strip_prefix(".0")).unwrap_or(rest);
        let parts = rest.split(|c| class(c) == Class::Separator || matches!(c, ',' | '/') || QUOTES.contains(&c));
        let mut parts = parts.filter(|part| !part.is_empty()).take_while(|&part| part != "#").peekable();
        while let Some(part) = parts.next() {
            let is_amount = parts.peek().is_some_and(|next| is_one_of(next, &UNITS));
            let part = part.trim_end_matches('.');
            if !is_amount && part.parse::<DealRange>().is_ok() {
                return Some(part);
            }
        }
        None
    }

    pub(super) fn is_crowded(&self, commas: &Commas) -> bool {
        // Numbers with a bare bar between them are the fields of a table.
        let is_listed = |word: &&Word| is_digits(word.text.trim_end_matches(',')) && word.after != "|";
        let between_spaces = self.words.iter().filter(is_listed).count();
        let between_commas = self.text.split(',').filter(|part| is_digits(part)).count();
        between_spaces >= NUMBERS_IN_A_CROWD
            || (commas.first_grouping.is_none() && between_commas >= NUMBERS_IN_A_CROWD)
    }
}

impl Commas {
    /// The part of a word that is the deal: all of `11,982`, but only the start of `617,solved`.
    fn first_field<'a>(&mut self, number: usize, word: &'a str) -> Result<&'a str, Fault> {
        let mut fields = word.split(',');
        let (Some(first), Some(second)) = (fields.next(), fields.next()) else { return Ok(word) };
        if !self.in_heading && word.parse::<DealRange>().is_ok() {
            self.first_grouping.get_or_insert_with(|| (number, excerpt(word)));
            return Ok(word);
        }
        // `11,982,unsolvable` has a comma of each kind, or else three fields.
        if !self.in_heading && may_be_thousands(first, second) {
            return Err(Fault::OneOrTwo(number, excerpt(word)));
        }
        self.separate_fields |= first.parse::<DealRange>().is_ok();
        Ok(first)
    }
}

/// Commas and hyphens stay in a word, since `11,982` and `1-500` need them.
fn class(character: char) -> Class {
    let is_space = character.is_whitespace() && character != GROUPING_SPACE;
    if is_space || matches!(character, ';' | '|') { Class::Separator } else { Class::Letter }
}

/// Whether `word` only leads up to the deal, as `-`, `Game` and the `1.` of a numbered list do.
fn is_label(word: &Word, next: &Word) -> bool {
    let is_name = LABELS.iter().any(|label| label.eq_ignore_ascii_case(word.text.trim_end_matches(':')));
    let is_numbering = word.text.strip_suffix(['.', ')']).is_some_and(is_digits) && starts_with_number(next.text);
    word.after.starts_with(char::is_whitespace) && (is_name || is_numbering || BULLETS.contains(&word.text))
}

pub(super) fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit())
}

/// Whether two words may be the thousands and the rest of one number.
pub(super) fn may_be_thousands(first: &str, second: &str) -> bool {
    is_digits(first) && is_digits(second) && first.len() <= DIGITS_IN_A_GROUP && second.len() == DIGITS_IN_A_GROUP
}

fn is_word_for_deals(word: &str) -> bool {
    is_one_of(word, &WORDS_FOR_DEALS)
}

fn is_one_of(word: &str, known: &[&str]) -> bool {
    let word = word.trim_end_matches(|c: char| c.is_ascii_punctuation());
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}
