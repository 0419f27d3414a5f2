//! Finds the deal in one line of a list, or in one field of a table.

use super::LineFault;
use super::table::DELIMITERS;
use crate::text::clean::{GROUPING_SPACE, LOST};
use crate::text::deals::{DealError, DealRange};
use crate::text::excerpt;
use crate::text::vocabulary::{DEAL, DEALS, UNITS, is_digits, is_one_of};

/// What may stand before a number without being part of it, besides a word for a [`DEAL`].
const LABELS: [&str; 9] = ["no", "no.", "#", "-", "*", "+", "•", ">", "№"];
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];
/// What may be wrapped around a number, or follow it in a sentence.
const PUNCTUATION: &str = ".,:!?*`\"'“”";
/// What makes a range of the numbers around it. The last may have been a dash.
const RANGE_MARKS: [&str; 3] = ["-", "to", "\u{fffd}"];
const DIGITS_IN_A_GROUP: usize = 3;
/// In a list, the number before one of these words is an amount too, like one before the [`UNITS`].
const MORE_UNITS: [&str; 5] = ["more", "más", "move", "cell", "freecell"];

/// A line, cut around the word that should be its deal.
pub(super) struct Entry<'a> {
    /// Bullets, labels and empty fields.
    before: &'a str,
    deal: &'a str,
    /// What follows the deal, up to a comment.
    after: &'a str,
}

impl<'a> Entry<'a> {
    pub(super) fn of(line: &'a str) -> Entry<'a> {
        let skip =
            |text: &'a str| text.trim_start_matches(|c| parts_words(c) || ",*`".contains(c) || QUOTES.contains(&c));
        let mut rest = skip(line);
        while let Some((word, following)) = rest.split_once([' ', '\t'])
            && is_label(word)
            && following.contains(char::is_alphanumeric)
        {
            rest = skip(following);
        }
        // A rating may follow without a space, as in `178(20)`.
        let word = &rest[..rest.find(|c| parts_words(c) || "([\"”".contains(c)).unwrap_or(rest.len())];
        // The comma of `11,982` is part of the deal, and that of `617,solved` is not.
        let is_last_comma =
            |&(comma, _): &(usize, &str)| !is_group(word[comma + 1..].split([',', '-', '.', ':']).next());
        let word = &word[..word.match_indices(',').find(is_last_comma).map_or(word.len(), |(comma, _)| comma)];
        let (deal, after) = rest.split_at(word.trim_end_matches([':', '.', '\'', '*', '`']).len());
        let end = [" # ", "\t# ", " // "].iter().filter_map(|mark| after.find(mark)).min().unwrap_or(after.len());
        Entry { before: &line[..line.len() - rest.len()], deal, after: &after[..end] }
    }

    /// Whether the line is meant to start with a deal, rightly written or not.
    pub(super) fn starts_with_deal(&self) -> bool {
        starts_with_deal(self.deal)
    }

    /// The deal or range, if nothing else in the line may be one.
    pub(super) fn range(&self) -> Result<DealRange, LineFault> {
        let quoted = || excerpt(&[self.deal, self.after].concat());
        if self.may_go_on_after_a_space() {
            return Err(LineFault::OneOrTwo(quoted()));
        }
        let range = parse(self.deal)?;
        let is_counted =
            self.running_words().next().is_some_and(is_unit) || self.running_words().any(|word| is_one_of(word, DEALS));
        if is_counted {
            return Err(LineFault::MayBeTitle(quoted()));
        }
        // What stands in brackets is about the deal before it, unless it is itself one, as in `Game 1 (deal 617)`.
        let is_deal =
            |inside: &str| matches!(inside.split(' ').collect::<Vec<_>>()[..], [label, _] if is_one_of(label, DEAL));
        let outside_brackets = self.after.split_inclusive([')', ']']).map(|part| match part.split_once(['(', '[']) {
            Some((outside, inside)) if part.ends_with([')', ']']) && !is_deal(inside) => outside,
            _ => part,
        });
        match outside_brackets.flat_map(numbers).find(|number| parse(number).is_ok()) {
            Some(other) => Err(LineFault::OtherNumber(excerpt(other))),
            None => Ok(range),
        }
    }

    /// In `11 982` the space may only group the thousands, and in `1 - 5` it does not end the range.
    fn may_go_on_after_a_space(&self) -> bool {
        let mut words = self.after.strip_prefix(' ').unwrap_or_default().split([' ', '\t', ',', ';', '|']);
        let (second, third) = (words.next(), words.next().unwrap_or_default());
        let may_be_range = second.is_some_and(|mark| RANGE_MARKS.contains(&mark)) && is_digits(third);
        let may_be_thousands = is_digits(self.deal) && self.deal.len() <= DIGITS_IN_A_GROUP && is_group(second);
        may_be_thousands || (may_be_range && !words.next().is_some_and(is_unit))
    }

    /// The words that follow a bare number with only a space before each, as those of a title do.
    fn running_words(&self) -> impl Iterator<Item = &'a str> {
        let is_bare = self.before.trim().is_empty() && self.deal.starts_with(|c: char| c.is_ascii_digit());
        let running = self.after.strip_prefix(' ').filter(|_| is_bare).unwrap_or_default();
        running.split(' ').take_while(|word| word.starts_with(char::is_alphabetic))
    }

    pub(super) fn runs_on(&self) -> bool {
        self.running_words().next().is_some()
    }

    /// The count of fields before the deal, if the line has several.
    pub(super) fn column(&self) -> Option<usize> {
        let column = self.before.matches(DELIMITERS).count();
        (column > 0 || self.after.contains(DELIMITERS)).then_some(column)
    }

    /// Whether a comma in the deal may part two numbers, as in `617,194`.
    ///
    /// It does not where a label or quotes make one thing of them, where something else parts the fields, or where
    /// zeros follow it, as in `32,000`.
    pub(super) fn may_be_two(&self) -> bool {
        let is_one_thing = self.deal.starts_with(|c: char| !c.is_ascii_digit())
            || self.before.contains(|c: char| c.is_alphabetic() || "#№".contains(c))
            || self.before.ends_with(QUOTES);
        let is_field = self.after.starts_with(['\t', ';']) || self.after.trim_start().starts_with('|');
        let has_loose_group = self.deal.split(',').skip(1).any(|group| !group.starts_with('0'));
        has_loose_group && !is_one_thing && !is_field
    }

    /// Whether words follow a deal that starts with `#`, as in `#1 priority`.
    pub(super) fn may_be_comment(&self) -> bool {
        self.deal.starts_with('#') && self.after.contains(char::is_alphabetic)
    }
}

/// Whether a line is blank, a rule or a comment. `#617` is how people write a deal, and is no comment.
pub(super) fn is_blank_or_comment(line: &str) -> Result<bool, LineFault> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let text = line.trim_start_matches('#');
    match line.starts_with('#') {
        true if text.starts_with(' ') && text.parse::<DealRange>().is_ok() => {
            Err(LineFault::MayBeComment(excerpt(line)))
        }
        true if is_spreadsheet_error(text) => Ok(false),
        true => Ok(!starts_with_deal(text.split(' ').next().unwrap_or(text))),
        false => Ok(line.starts_with("//") || !line.contains(|c: char| c.is_alphanumeric() || c == LOST)),
    }
}

/// Whether the text after a `#` makes an error such as `#DIV/0!`, which stands where a deal should be.
fn is_spreadsheet_error(text: &str) -> bool {
    text == "N/A" || (text.ends_with(['!', '?']) && !text.contains(|c: char| c.is_lowercase() || c == ' '))
}

/// Whether a line that does not start with a deal may yet hold one, as `Hard: 617` and `l1982` may.
pub(super) fn may_hold_deal(line: &str) -> bool {
    !numbers(line).is_empty()
}

pub(super) fn starts_with_deal(word: &str) -> bool {
    word.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit())
        || word.parse::<DealRange>().map_or_else(|cause| !cause.is_malformed(), |_| true)
}

/// The words of a text that have digits, but for dates, times and amounts such as `82 moves` and `10 hard deals`.
fn numbers(text: &str) -> Vec<&str> {
    let is_date =
        |word: &str| ['/', '-', '.'].iter().any(|&mark| word.split(mark).filter(|p| is_digits(p)).count() > 2);
    let is_time = |word: &str| word.contains(':') && word.split(':').all(|part| is_digits(part) && part.len() <= 2);
    let words: Vec<&str> = text
        .split(|c| parts_words(c) || ",=([])".contains(c) || c == LOST)
        .map(|word| word.trim_matches(|c| PUNCTUATION.contains(c)))
        .filter(|word| !word.is_empty() && (word.parse::<DealRange>().is_ok() || !(is_date(word) || is_time(word))))
        .collect();
    let is_before = |index: usize, known: &[&str]| words.get(index + 1).is_some_and(|next| is_one_of(next, known));
    let is_amount = |index: usize| {
        words.get(index + 1).is_some_and(|next| is_unit(next)) || is_before(index, DEALS) || is_before(index + 1, DEALS)
    };
    let others = (0..words.len()).filter(|&index| !is_amount(index)).flat_map(|index| words[index].split(['/', ':']));
    others.map(|word| word.trim_start_matches(['-', '+'])).filter(|word| word.contains(char::is_numeric)).collect()
}

/// A spreadsheet may give whole numbers a decimal part.
pub(super) fn parse(word: &str) -> Result<DealRange, DealError> {
    word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word).parse()
}

fn parts_words(character: char) -> bool {
    (character.is_whitespace() && character != GROUPING_SPACE) || matches!(character, ';' | '|')
}

/// Whether `word` only leads up to the deal, as `-`, `Game` and the `1.` of a numbered list do.
fn is_label(word: &str) -> bool {
    let is_name = LABELS.iter().chain(DEAL).any(|label| label.eq_ignore_ascii_case(word.trim_end_matches(':')));
    is_name || word.strip_suffix(['.', ')']).is_some_and(is_digits)
}

/// Whether a word may be the digits after a mark for thousands.
fn is_group(word: Option<&str>) -> bool {
    word.is_some_and(|word| word.len() == DIGITS_IN_A_GROUP && is_digits(word))
}

fn is_unit(word: &str) -> bool {
    is_one_of(word, UNITS) || is_one_of(word, &MORE_UNITS)
}
