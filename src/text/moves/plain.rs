//! The lines that mean the same in any text: bare notation, and well-formed steps.
//!
//! Nearly all of a catalog is such lines. They are spared the questions that other lines must be asked, which take
//! twenty times as long.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use ahash::AHasher;

use super::lines::{number_in, words};
use super::{Notation, printed};
use crate::game::Rules;
use crate::game::playthrough::Action;

/// The most pieces of text that a thread remembers, and the longest. Solutions use a few thousand over and over.
const MOST_REMEMBERED: usize = 50_000;
const LONGEST_REMEMBERED: usize = 100;

type Known = HashMap<Box<str>, (Notation, Vec<Action>), BuildHasherDefault<AHasher>>;

/// The moves of a line in lower case, if each word is one move that has a digit or an `h`. Such words are neither
/// prose, as `de` is, nor a move by its card, unless the text sets cards side by side.
pub(super) fn notation(line: &str, notation: Notation, rules: Rules) -> Option<Vec<Action>> {
    let mut actions = Vec::with_capacity(line.len() / "3a ".len() + 1);
    for word in line.split_ascii_whitespace() {
        let is_bare = word.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (word.len() == 2 || word.as_bytes().get(2) == Some(&b'v'))
            && word.bytes().take(2).any(|byte| byte.is_ascii_digit() || byte == b'h');
        actions.push(is_bare.then(|| notation.single(word, rules).ok()).flatten()??);
    }
    Some(actions).filter(|actions| !actions.is_empty())
}

/// The moves of a line in lower case, if it is a well-formed step.
pub(super) fn step(line: &str) -> Option<Vec<Action>> {
    let step = without_numbering(line.trim_ascii_start());
    if !printed::FIRST_WORDS.iter().any(|first| step.starts_with(first)) {
        return None;
    }
    remembered(step, Notation::Standard, || {
        let words = words(step);
        (printed::is_step(&words) && !step.contains('-')).then(|| printed::read_step(&words))?
    })
}

fn without_numbering(line: &str) -> &str {
    let length = line.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'-')).count();
    let (numbers, rest) = line.split_at(length);
    rest.strip_prefix(". ").filter(|_| numbers.split('-').all(|part| number_in(part).is_some())).unwrap_or(line)
}

/// What `read` gives for a piece of text in a dialect, which must depend on nothing else.
pub(super) fn remembered(
    text: &str,
    notation: Notation,
    read: impl FnOnce() -> Option<Vec<Action>>,
) -> Option<Vec<Action>> {
    thread_local! {
        static KNOWN: RefCell<Known> = RefCell::default();
    }
    KNOWN.with_borrow_mut(|known| {
        if let Some((_, actions)) = known.get(text).filter(|(dialect, _)| *dialect == notation) {
            return Some(actions.clone());
        }
        let actions = read()?;
        if known.len() < MOST_REMEMBERED && text.len() <= LONGEST_REMEMBERED {
            known.insert(text.into(), (notation, actions.clone()));
        }
        Some(actions)
    })
}
