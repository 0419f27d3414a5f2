//! Finds the moves in lines of text, among numbering, titles and drawings.
//!
//! Only what cannot be a move is passed over. Anything else is read or refused.

use super::notation::Unreadable;
use super::{Fault, Notation, card, sentence};
use crate::game::Rules;
use crate::game::playthrough::{Action, Written};
use crate::text::excerpt;

/// How fc-solve starts the lines around its moves.
const FRAME: [&str; 6] =
    ["-=-=", "foundations:", "freecells:", "this game is solveable", "total number of states", "this scan generated"];
/// How the line after our own steps starts.
const VERDICT: &str = "solved in ";
/// How our own verdicts without a solution start. The cards that are named around them are no moves.
const NO_SOLUTION: [&str; 2] = ["unsolvable. this is a proof", "unknown after "];
/// The words that make the number before them an amount, and no move.
const AFTER_AMOUNT: [&str; 12] = [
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

pub(super) fn read(text: &str, notation: Notation, rules: Rules) -> Result<Vec<Written>, Fault> {
    let written = plain(text);
    let text = sentence::in_english(&written);
    let mut reader = Reader { notation, rules, moves: Vec::new(), count: 0, label: None };
    let spelt_out = text.lines().any(|line| sentence::is_step(without_number(&words(line))));
    if !spelt_out && text.lines().any(|line| NO_SOLUTION.iter().any(|start| line.starts_with(start))) {
        return Err(Fault::NoMoves);
    }
    let mut remark_after_moves = None;
    let mut has_remark = false;
    for ((line, content), written) in (1..).zip(text.lines()).zip(written.lines()) {
        let words = words(content);
        let before = reader.moves.len();
        let frames_steps = spelt_out && if before == 0 { is_drawing(&words) } else { content.starts_with(VERDICT) };
        if words.is_empty() || is_frame(content, &words) || frames_steps {
            continue;
        }
        let step = without_number(&words);
        if sentence::is_step(step) {
            let fault = || Fault::NotAStep { line, text: excerpt(written.trim()) };
            sentence::read(step).ok_or_else(fault)?.into_iter().for_each(|action| reader.push(action));
        } else if reader.is_remark(&words) {
            has_remark = true;
            if before > 0 {
                remark_after_moves.get_or_insert(Fault::NotAMove { line, word: excerpt(written.trim()) });
            }
        } else {
            reader.read_notation(line, reader.without_heading(&words))?;
        }
        // Words between moves may stand for a move, or part two solutions.
        if let Some(fault) = remark_after_moves.take_if(|_| reader.moves.len() > before) {
            return Err(fault);
        }
    }
    if has_remark && reader.moves.is_empty() && !text.contains("already home") {
        return Err(Fault::NoMoves);
    }
    Ok(reader.moves)
}

struct Reader {
    notation: Notation,
    rules: Rules,
    moves: Vec<Written>,
    /// The moves so far that have a number.
    count: usize,
    /// The last number that stood before a move.
    label: Option<usize>,
}

impl Reader {
    fn push(&mut self, action: Action) {
        self.count += usize::from(!matches!(action, Action::Automatic { .. }));
        self.moves.push(Written { number: self.count.max(1), action });
    }

    fn read_notation(&mut self, line: usize, words: &[&str]) -> Result<(), Fault> {
        for (index, &word) in words.iter().enumerate() {
            if let Some(label) = self.label(word, index == 0).filter(|_| index + 1 < words.len()) {
                self.label = Some(label);
                continue;
            }
            match self.notation.read_word(word.trim_end_matches(['.', ')']), self.rules) {
                Ok(actions) => actions.into_iter().for_each(|action| self.push(action)),
                Err(Unreadable::NotAMove) => return Err(Fault::NotAMove { line, word: excerpt(word) }),
                Err(Unreadable::Ambiguous) => return Err(Fault::Ambiguous { line, word: excerpt(word) }),
            }
        }
        Ok(())
    }

    /// `12` may be a move or the number of one. It is a number where the numbering has come to 12.
    fn label(&self, word: &str, starts_line: bool) -> Option<usize> {
        let digits = word.trim_end_matches(['.', ')', ':']);
        let number: usize = digits.parse().ok()?;
        let is_due = match self.label {
            Some(last) => number == self.count + 1 || number.checked_sub(1) == Some(last),
            None => number == 1 && self.count == 0,
        };
        let is_marked = digits.len() < word.len();
        [is_due, is_marked, starts_line].into_iter().filter(|&sign| sign).nth(1).map(|_| number)
    }

    /// The words after a heading such as `Deal 617:` or `#617`.
    fn without_heading<'a>(&self, words: &'a [&'a str]) -> &'a [&'a str] {
        let end = words.iter().position(|word| word.ends_with(':')).map_or(0, |colon| colon + 1);
        let end = if self.is_remark(&words[..end]) { end } else { usize::from(words[0].starts_with('#')) };
        &words[end..]
    }

    /// Whether these are words of a title or a summary, with nothing like a move among them.
    fn is_remark(&self, words: &[&str]) -> bool {
        let bare = |index: usize| words.get(index).map_or("", |word| word.trim_matches(['.', ':', ')', '!']));
        let is_harmless = |index: usize| {
            let word = bare(index);
            let is_number = word.chars().all(|c| c.is_ascii_digit());
            let names_deal =
                index > 0 && matches!(bare(index - 1), "deal" | "game" | "freecell" | "no" | "number" | "columns");
            let is_amount = AFTER_AMOUNT.contains(&bare(index + 1));
            let may_be_a_slip = word.len() == 2 && !is_number && word.contains(|c: char| c.is_ascii_digit());
            let may_be_a_move = card(word).is_some() || self.notation.read_word(word, self.rules).is_ok();
            word.starts_with('#')
                || matches!(word, "as" | "be" | "if" | "hi" | "he")
                || (is_number && (names_deal || is_amount))
                || !(may_be_a_slip || may_be_a_move)
        };
        let is_prose = |word: &&str| word.starts_with('#') || word.chars().filter(|c| c.is_alphabetic()).count() > 2;
        words.iter().any(is_prose) && (0..words.len()).all(is_harmless)
    }
}

/// The text in lower case, without colours and the marks that word processors add.
fn plain(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| {
        piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').unwrap_or(piece)
    });
    let ascii = |c: char| match c {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{ad}' => None,
        '\u{2010}'..='\u{2015}' | '−' | '→' => Some('-'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        // The full-width forms lie at a fixed distance from ASCII.
        '！'..='～' => char::from_u32(c as u32 - 0xfee0),
        _ => Some(c),
    };
    let text: String = [first].into_iter().chain(rest).flat_map(str::chars).filter_map(ascii).collect();
    text.to_lowercase().replace("->", "-")
}

/// The words of a line up to its comment, without bullets and rules.
fn words(line: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || ",;|\"'`“”‘’([]*•、".contains(c);
    let is_comment = |word: &str| {
        word.starts_with("//")
            || word.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let words = line.split(is_gap).take_while(|word| !is_comment(word));
    words.filter(|word| !word.chars().all(|c| "-=_>.:/)".contains(c))).flat_map(split_number).collect()
}

/// Parts a number from the move that follows it without a gap, as in `1.3a`.
fn split_number(word: &str) -> impl Iterator<Item = &str> {
    let mark =
        word.find(|c: char| !c.is_ascii_digit()).filter(|&end| end > 0 && word[end..].starts_with(['.', ')', ':']));
    let (number, rest) = word.split_at(mark.map_or(0, |mark| mark + 1));
    [number, rest].into_iter().filter(|part| !part.is_empty())
}

fn without_number<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    match words {
        [number, rest @ ..] if number.trim_end_matches(['.', ')', ':']).parse::<usize>().is_ok() => rest,
        _ => words,
    }
}

/// A line of fc-solve's that holds no move; with `-sam` those are boards too.
fn is_frame(line: &str, words: &[&str]) -> bool {
    let is_column = line.starts_with(": ") && words.iter().all(|word| card(word).is_some());
    is_column || FRAME.iter().any(|start| line.trim_start().starts_with(start))
}

/// A line of the board that `solve` draws above its steps.
fn is_drawing(words: &[&str]) -> bool {
    matches!(words.first(), Some(&"cells" | &"home" | &"celdas" | &"bases"))
        || words.iter().all(|word| card(word).is_some())
        || (1..).zip(words).all(|(column, word)| word.parse() == Ok(column))
}
