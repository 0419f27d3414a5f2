//! Tells the titles, summaries and drawings around moves from the moves themselves. All text is in lower case.

use super::Notation;
use crate::game::Rules;
use crate::text::card;
use crate::text::lexer::is_digits;

/// How fc-solve starts the lines around its moves.
const FC_SOLVE_FRAME: [&str; 6] =
    ["-=-=", "foundations:", "freecells:", "this game is solveable", "total number of states", "this scan generated"];
/// The labels in our drawing of a board.
const DRAWING_LABELS: [&str; 4] = ["cells", "home", "celdas", "bases"];
/// The number after one of these words is no move.
const BEFORE_A_NUMBER: [&str; 6] = ["deal", "game", "freecell", "no", "number", "columns"];
/// The number before one of these words is an amount, and no move.
const AFTER_AN_AMOUNT: [&str; 12] = [
    "moves",
    "steps",
    "free",
    "cells",
    "freecells",
    "columns",
    "yours",
    "automatic",
    "are",
    "movimientos",
    "celda",
    "celdas",
];
/// These look like a card or a move, but in a sentence they are English.
const SHORT_WORDS: [&str; 5] = ["as", "be", "if", "hi", "he"];
/// A word with so many letters is no mistyped move.
const LETTERS_IN_PROSE: usize = 3;

/// Whether this is a line of fc-solve's that holds no move. With `-sam`, it prints boards between the moves.
pub(super) fn is_fc_solve_frame(line: &str, words: &[&str]) -> bool {
    let is_column = line.starts_with(": ") && are_cards(words);
    is_column || FC_SOLVE_FRAME.iter().any(|start| line.trim_start().starts_with(start))
}

/// Whether this is a line of the board that `solve` draws above its steps.
pub(super) fn is_drawing(words: &[&str]) -> bool {
    let has_label = words.first().is_some_and(|first| DRAWING_LABELS.contains(first));
    let numbers_the_columns = (1..).zip(words).all(|(column, word)| word.parse() == Ok(column));
    has_label || numbers_the_columns || are_cards(words)
}

fn are_cards(words: &[&str]) -> bool {
    words.iter().all(|word| card::is_printed(word))
}

/// Whether these are the words of a title or a summary, with nothing like a move among them.
pub(super) fn is_remark(words: &[&str], notation: Notation, rules: Rules) -> bool {
    let words: Vec<&str> = words.iter().map(|word| word.trim_matches(['.', ':', ')', '!'])).collect();
    let is_harmless = |(index, word): (usize, &&str)| {
        word.starts_with('#')
            || SHORT_WORDS.contains(word)
            || is_explained_number(&words, index)
            || !may_be_meant_as_move(word, notation, rules)
    };
    words.iter().any(|word| is_prose(word)) && words.iter().enumerate().all(is_harmless)
}

fn is_prose(word: &str) -> bool {
    word.starts_with('#') || word.chars().filter(|c| c.is_alphabetic()).count() >= LETTERS_IN_PROSE
}

/// Whether the word at `index` is a number whose neighbour says what it counts, as in `game 12` and `45 moves`.
fn is_explained_number(words: &[&str], index: usize) -> bool {
    let is_named = words[..index].last().is_some_and(|before| BEFORE_A_NUMBER.contains(before));
    let is_amount = words.get(index + 1).is_some_and(|after| AFTER_AN_AMOUNT.contains(after));
    is_digits(words[index]) && (is_named || is_amount)
}

fn may_be_meant_as_move(word: &str, notation: Notation, rules: Rules) -> bool {
    // A word such as `3x` is most likely a move with a slip in it.
    let is_mistyped = word.len() == 2 && !is_digits(word) && word.contains(|c: char| c.is_ascii_digit());
    is_mistyped || card::is_printed(word) || notation.read_word(word, rules).is_ok()
}
