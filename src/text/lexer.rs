//! Cuts a cleaned line into words, for the readers of boards, moves and lists of deals.
//!
//! The readers differ only in what they let into a word. A hyphen parts the cards of `JD-KD`, but it belongs to
//! the move `10-3` and to the range `1-500`. So each reader brings a function that gives the [`Class`] of a character.

use std::ops::Range;

/// What a character does in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// It is part of a word.
    Letter,
    /// It parts words if it touches a letter. Dashes that stand alone, such as `--`, are a word of their own.
    Dash,
    /// It parts words.
    Separator,
}

/// A row of letters, or a row of dashes that touches no letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    /// The class of its characters, which is never [`Class::Separator`].
    pub(super) class: Class,
    /// Where it starts in the line, in bytes.
    pub(super) offset: usize,
    /// Where it stands in the line, in characters.
    pub(super) span: Range<usize>,
    /// What lies between this word and the next, or the end of the line.
    pub(super) after: &'a str,
}

/// The words of a line, from left to right.
pub(super) fn words(line: &str, class_of: impl Fn(char) -> Class) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = Vec::new();
    let mut previous_class = Class::Separator;
    let mut offset = 0;
    let mut position = 0;
    while let Some(class) = line[offset..].chars().next().map(&class_of) {
        let rest = &line[offset..];
        let (text, following) =
            rest.split_at(rest.find(|character| class_of(character) != class).unwrap_or(rest.len()));
        let span = position..position + text.chars().count();
        position = span.end;

        let touches_letter =
            previous_class == Class::Letter || following.starts_with(|character| class_of(character) == Class::Letter);
        if class == Class::Letter || (class == Class::Dash && !touches_letter) {
            words.push(Word { text, class, offset, span, after: "" });
        } else if let Some(last) = words.last_mut() {
            last.after = &line[last.offset + last.text.len()..offset + text.len()];
        }
        previous_class = class;
        offset += text.len();
    }
    words
}

/// Whether a word is a whole number in ASCII digits, with no sign.
pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dashes_are_a_word_only_where_they_stand_alone() {
        let class_of = |character| match character {
            '-' => Class::Dash,
            ' ' | ',' => Class::Separator,
            _ => Class::Letter,
        };
        let found: Vec<_> =
            words(" J♦-KD, -- 2S-", class_of).into_iter().map(|word| (word.text, word.span, word.after)).collect();
        assert_eq!(found, [("J♦", 1..3, "-"), ("KD", 4..6, ", "), ("--", 8..10, " "), ("2S", 11..13, "-")]);
    }
}
