//! Finds the moves in lines of text, among numbering, titles and drawings.
//!
//! Only what cannot be a move is passed over. Anything else is read or refused.

use super::notation::Unreadable;
use super::{Fault, Notation, remarks, sentence};
use crate::game::Rules;
use crate::game::playthrough::{Action, Written};
use crate::text::excerpt;
use crate::text::lexer::{self, Class};

/// How the line after our own steps starts.
const SOLVED: &str = "solved in ";
/// What we print for a position that needs no move.
const ALREADY_WON: &str = "already home";
/// How our own verdicts without a solution start. The cards that are named around them are no moves.
const NO_SOLUTION: [&str; 2] = ["unsolvable. this is a proof", "unknown after "];
/// What may follow the number of a move, as in `1.` and `1)`.
const NUMBERING_MARKS: [char; 3] = ['.', ')', ':'];
/// What parts words, besides spaces.
const SEPARATORS: &str = ",;|\"'`“”‘’([]*•";
/// A word that has only these characters is a bullet or a rule.
const DECORATION: &str = "-=_>.:/)";

/// Reads the moves of a cleaned text.
pub(super) fn read(text: &str, notation: Notation, rules: Rules) -> Result<Vec<Written>, Fault> {
    let typed = text.to_lowercase().replace('→', "-").replace("->", "-");
    let english = sentence::in_english(&typed);
    let has_steps = english.lines().any(|line| sentence::is_step(without_numbering(&words(line))));
    let says_no_solution = english.lines().any(|line| NO_SOLUTION.iter().any(|start| line.starts_with(start)));
    if says_no_solution && !has_steps {
        return Err(Fault::NoMoves);
    }

    let mut reader = Reader::new(notation, rules, has_steps);
    for (number, (english, typed)) in (1..).zip(english.lines().zip(typed.lines())) {
        reader.read_line(&Line { number, english, typed })?;
    }
    if reader.has_remark && reader.moves.is_empty() && !english.contains(ALREADY_WON) {
        return Err(Fault::NoMoves);
    }
    Ok(reader.moves)
}

/// A line in lower case.
struct Line<'a> {
    number: usize,
    /// What is read.
    english: &'a str,
    /// What an error quotes.
    typed: &'a str,
}

struct Reader {
    notation: Notation,
    rules: Rules,
    /// Whether the text spells out its moves as steps, which `solve` prints between a drawing and a verdict.
    has_steps: bool,
    moves: Vec<Written>,
    /// How many of the moves are the player's. Automatic ones get no number of their own.
    player_moves: usize,
    /// The last number that stood before a move.
    last_numbering: Option<usize>,
    has_remark: bool,
    /// The first remark below a move. It is a fault only if another move follows.
    remark_below_moves: Option<Fault>,
}

impl Reader {
    fn new(notation: Notation, rules: Rules, has_steps: bool) -> Reader {
        Reader {
            notation,
            rules,
            has_steps,
            moves: Vec::new(),
            player_moves: 0,
            last_numbering: None,
            has_remark: false,
            remark_below_moves: None,
        }
    }

    fn read_line(&mut self, line: &Line) -> Result<(), Fault> {
        let words = words(line.english);
        if words.is_empty() || remarks::is_fc_solve_frame(line.english, &words) || self.frames_steps(line, &words) {
            return Ok(());
        }
        let moves_above = self.moves.len();
        let step = without_numbering(&words);
        if sentence::is_step(step) {
            let fault = || Fault::NotAStep { line: line.number, text: excerpt(line.typed.trim()) };
            self.push(sentence::read(step).ok_or_else(fault)?);
        } else if self.is_remark(&words) {
            self.has_remark = true;
            if moves_above > 0 && self.remark_below_moves.is_none() {
                self.remark_below_moves = Some(Fault::NotAMove { line: line.number, word: excerpt(line.typed.trim()) });
            }
        } else {
            self.read_notation(line.number, self.without_heading(&words))?;
        }
        // Words between moves may stand for a move, or part two solutions.
        match &self.remark_below_moves {
            Some(fault) if self.moves.len() > moves_above => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    /// Whether a line is part of the drawing above our steps, or is the verdict below them.
    fn frames_steps(&self, line: &Line, words: &[&str]) -> bool {
        let is_above_moves = self.moves.is_empty();
        self.has_steps && if is_above_moves { remarks::is_drawing(words) } else { line.english.starts_with(SOLVED) }
    }

    fn is_remark(&self, words: &[&str]) -> bool {
        remarks::is_remark(words, self.notation, self.rules)
    }

    fn push(&mut self, actions: Vec<Action>) {
        for action in actions {
            if !matches!(action, Action::Automatic { .. }) {
                self.player_moves += 1;
            }
            self.moves.push(Written { number: self.player_moves.max(1), action });
        }
    }

    fn read_notation(&mut self, line: usize, words: &[&str]) -> Result<(), Fault> {
        for (index, &word) in words.iter().enumerate() {
            let is_last = index + 1 == words.len();
            if !is_last && let Some(number) = self.as_numbering(word, index) {
                self.last_numbering = Some(number);
                continue;
            }
            match self.notation.read_word(word.trim_end_matches(['.', ')']), self.rules) {
                Ok(actions) => self.push(actions),
                Err(Unreadable::NotAMove) => return Err(Fault::NotAMove { line, word: excerpt(word) }),
                Err(Unreadable::Ambiguous) => return Err(Fault::Ambiguous { line, word: excerpt(word) }),
            }
        }
        Ok(())
    }

    /// The number in the word at `index` of a line, if it numbers the next move.
    ///
    /// `12` may be a move or the number of one. It is a number if two of three signs say so: the numbering has come
    /// to 12, a mark such as `.` follows it, or it starts the line.
    fn as_numbering(&self, word: &str, index: usize) -> Option<usize> {
        let number = number_in(word)?;
        let is_due = match self.last_numbering {
            Some(last) => number == self.player_moves + 1 || number.checked_sub(1) == Some(last),
            None => number == 1 && self.player_moves == 0,
        };
        let is_marked = word.ends_with(NUMBERING_MARKS);
        let starts_line = index == 0;
        let signs = u8::from(is_due) + u8::from(is_marked) + u8::from(starts_line);
        (signs >= 2).then_some(number)
    }

    /// The words after a heading such as `Deal 617:` or `#617`.
    fn without_heading<'a>(&self, words: &'a [&'a str]) -> &'a [&'a str] {
        if let Some(colon) = words.iter().position(|word| word.ends_with(':'))
            && self.is_remark(&words[..=colon])
        {
            return &words[colon + 1..];
        }
        if words[0].starts_with('#') { &words[1..] } else { words }
    }
}

/// The words of a line up to its comment, without bullets and rules.
fn words(line: &str) -> Vec<&str> {
    let class = |c: char| if c.is_whitespace() || SEPARATORS.contains(c) { Class::Separator } else { Class::Letter };
    lexer::words(line, class)
        .into_iter()
        .map(|word| word.text)
        .take_while(|word| !starts_comment(word))
        .filter(|word| !word.chars().all(|c| DECORATION.contains(c)))
        .flat_map(split_off_numbering)
        .collect()
}

/// `#617` names a deal, and starts no comment.
fn starts_comment(word: &str) -> bool {
    word.starts_with("//") || word.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Parts a number from the move that follows it without a space, as in `1.3a`.
fn split_off_numbering(word: &str) -> Vec<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_digits = after_digits.len() < word.len();
    match after_digits.strip_prefix(NUMBERING_MARKS) {
        Some(rest) if has_digits && !rest.is_empty() => vec![&word[..word.len() - rest.len()], rest],
        _ => vec![word],
    }
}

fn without_numbering<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    match words {
        [first, rest @ ..] if number_in(first).is_some() => rest,
        _ => words,
    }
}

/// The number in a word such as `12`, `12.` or `12)`.
fn number_in(word: &str) -> Option<usize> {
    word.trim_end_matches(NUMBERING_MARKS).parse().ok()
}
