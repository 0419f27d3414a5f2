//! Tells the titles, summaries and drawings around moves from the moves themselves. All text is in lower case.

use super::by_card::Style;
use crate::text::card;
use crate::text::vocabulary::{DEAL, UNITS, is_digits};

/// The number after one of these words is no move, and nor is that of a [`DEAL`].
const BEFORE_A_NUMBER: [&str; 17] = [
    "freecell", "no", "number", "columns", "attempt", "att", "try", "tries", "score", "time", "length", "total",
    "cells", "intento", "intentos", "puntos", "tiempo",
];
/// The number after one of these words and a colon is an amount if it ends the line. `Moves: 32 12` are moves.
const BEFORE_AN_AMOUNT: [&str; 4] = ["moves", "steps", "movimientos", "jugadas"];
/// In a line with one of these words, a number may well be a move.
const LEAD_TO_MOVES: [&str; 14] = [
    "first", "then", "next", "start", "begin", "play", "move", "opening", "primero", "luego", "después", "empieza",
    "juega", "mueve",
];
/// Moves follow one of these words, its number and a colon.
const NUMBERED_THINGS: [&str; 9] =
    ["move", "moves", "step", "turn", "solution", "movimiento", "movimientos", "jugada", "paso"];
/// A heading before moves on the same line has at most so many words.
const LONGEST_HEADING: usize = 20;
const WORDS_FOR_SOLUTION: [&str; 2] = ["solution", "solución"];
/// A longer number may be moves that are run together.
const DIGITS_IN_AN_AMOUNT: usize = 3;
/// Among moves, the number before one of these words is an amount too, like one before the [`UNITS`].
const MORE_UNITS: [&str; 7] = ["steps", "columns", "yours", "automatic", "are", "columnas", "tuyos"];
/// These look like a card or a move, but in a sentence they are English or Spanish.
const SHORT_WORDS: [&str; 6] = ["as", "be", "if", "hi", "he", "de"];
/// These take moves back, so the moves above them are not those of the game.
const TAKING_BACK: [&str; 21] = [
    "undo",
    "undid",
    "undone",
    "redo",
    "back",
    "takeback",
    "revert",
    "ctrl+z",
    "ctrl-z",
    "cmd+z",
    "restart",
    "restarted",
    "reset",
    "deshacer",
    "deshaz",
    "deshago",
    "deshice",
    "retroceder",
    "rehacer",
    "reiniciar",
    "atrás",
];
/// A longer line with one of those words is prose.
const LONGEST_TAKING_BACK: usize = 8;
/// A word with so many letters is no mistyped move.
const LETTERS_IN_PROSE: usize = 3;

/// Where a line stands in its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// It is the whole text, so it is meant to hold moves.
    Alone,
    /// It is above the moves, or in a text whose moves are printed steps.
    Apart,
    BelowMoves,
}

impl Style {
    /// How many words at the start of a line are a title, a label or a summary. The rest are meant as moves.
    pub(super) fn remark_length(self, words: &[&str], standing: Standing) -> usize {
        if self.is_remark(words, standing) {
            return words.len();
        }
        let is_colon = |index: &usize| words[*index].ends_with(':');
        let mut colons = (0..words.len().min(LONGEST_HEADING)).filter(is_colon);
        // Later colons without a letter before them number the moves, as in `Moves: 1: 3a 2: 12`.
        let colon = colons.clone().rfind(|&index| is_prose(words[index])).or(colons.next());
        match colon.filter(|&colon| self.is_remark(&words[..=colon], Standing::Apart)) {
            Some(colon) => {
                let label = bare(words[colon]);
                // In `Game: 32 3a`, the game is its moves.
                let has_value = label != "game"
                    && labels_a_number(label)
                    && words.get(colon + 1).is_some_and(|word| is_digits(bare(word)));
                colon + 1 + usize::from(has_value)
            }
            None => usize::from(words[0].starts_with('#')),
        }
    }

    /// Whether these are the words of a title or a summary, with nothing like a move among them.
    fn is_remark(self, words: &[&str], standing: Standing) -> bool {
        let names_deal = words[0].starts_with('#');
        let has_prose = words.iter().any(|word| is_prose(word) && !self.may_be_meant_as_move(bare(word)));
        let is_harmless = |index: usize| {
            let word = bare(words[index]);
            // "Chad" and "Ed" are spelt with the names of places alone.
            let is_name = names_deal
                && word.chars().all(char::is_alphabetic)
                && (words.len() > 2 || !word.contains('h'))
                && self.is_among_prose(words, index);
            word.starts_with('#')
                || SHORT_WORDS.contains(&word)
                || !self.may_be_meant_as_move(word)
                || is_name
                || self.is_number(words, index, standing)
        };
        has_prose && (0..words.len()).all(is_harmless) && !self.is_meant(words)
    }

    /// Whether the word at `index` is a number that counts or names something.
    fn is_number(self, words: &[&str], index: usize, standing: Standing) -> bool {
        let word = bare(words[index]);
        if !word.chars().all(|c| c.is_ascii_digit() || c == '-') {
            return false;
        }
        let before = words[..index].last().copied().unwrap_or_default();
        let is_last = index + 1 == words.len();
        let after = words.get(index + 1).map_or("", |after| bare(after));
        if labels_a_number(bare(before)) || UNITS.contains(&after) || MORE_UNITS.contains(&after) {
            return true;
        }
        if before.ends_with(':') && BEFORE_AN_AMOUNT.contains(&bare(before)) {
            return is_last && word.len() <= DIGITS_IN_AN_AMOUNT && standing != Standing::Alone;
        }
        // `Turn 2: 32`, `Move 2:32` and `Solution: 32` are moves, but `11:45` and `0.12` are one number each.
        if before.ends_with([':', '.']) && before.contains(|c: char| c.is_ascii_digit()) {
            let label = words[..index - 1].last().map(|word| bare(word));
            return touch(before, word) && !label.is_none_or(|label| NUMBERED_THINGS.contains(&label));
        }
        if before.ends_with(':') && WORDS_FOR_SOLUTION.contains(&bare(before)) {
            return false;
        }
        let numbers_a_label =
            words[index].ends_with([':', '.']) && index > 0 && (!is_last || words[index].ends_with(':'));
        let leads_to_moves = || words.iter().take(LONGEST_HEADING).any(|word| LEAD_TO_MOVES.contains(&bare(word)));
        let is_in_title = standing == Standing::Apart && (words[0].starts_with('#') || !leads_to_moves());
        numbers_a_label || (is_in_title && self.is_among_prose(words, index))
    }

    /// Whether neither neighbour of a word may be a move. Moves come in a row.
    fn is_among_prose(self, words: &[&str], index: usize) -> bool {
        let is_move = |word: &str| !word.ends_with(':') && self.may_be_meant_as_move(bare(word));
        let follows_move = words[..index].last().is_some_and(|before| is_move(before));
        !follows_move && !words.get(index + 1).is_some_and(|after| is_move(after))
    }

    fn may_be_meant_as_move(self, word: &str) -> bool {
        // A word such as `3x` is most likely a move with a slip in it.
        let is_mistyped = word.len() == 2
            && !word.starts_with('#')
            && !is_digits(word)
            && word.contains(|c: char| c.is_ascii_digit());
        is_mistyped || card::is_printed(word) || self.notation.read_word(word, self.rules).is_ok()
    }
}

/// Whether a line such as `undo` or `then restart` changes the game. `Undo: 3` and `won with no undo` only sum it up.
pub(super) fn takes_back(words: &[&str]) -> bool {
    let sums_up = |word: &&str| word.ends_with([':', '?']) || ["no", "not", "never", "without", "sin"].contains(word);
    let has_order = words.iter().any(|word| TAKING_BACK.contains(&bare(word))) || words.ends_with(&["start", "over"]);
    has_order && words.len() <= LONGEST_TAKING_BACK && !words.iter().any(sums_up)
}

fn labels_a_number(word: &str) -> bool {
    DEAL.contains(&word) || BEFORE_A_NUMBER.contains(&word)
}

/// Whether two words of one line have nothing between them.
fn touch(first: &str, second: &str) -> bool {
    first.as_bytes().as_ptr_range().end == second.as_ptr()
}

fn bare(word: &str) -> &str {
    word.trim_matches(['.', ':', ')', '!'])
}

fn is_prose(word: &str) -> bool {
    word.starts_with('#') || word.chars().filter(|c| c.is_alphabetic()).count() >= LETTERS_IN_PROSE
}
