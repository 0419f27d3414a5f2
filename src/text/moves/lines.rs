//! Finds the moves in lines of text, among numbering, titles and drawings.
//!
//! Only what cannot be a move is passed over. Anything else is read or refused.

use super::by_card::Style;
use super::notation::{self, Unreadable};
use super::remarks::{Remarks, Standing};
use super::{Fault, MAX_MOVES, Notation, remarks, sentence, title};
use crate::game::Rules;
use crate::game::playthrough::{Action, Written};
use crate::text::clean::LOST;
use crate::text::excerpt;
use crate::text::lexer::{self, Class};
use crate::text::rules::StatedRules;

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
    let typed = in_lower_case(text);
    let english = sentence::in_english(&typed);
    // The words are cut anew for each question, since those of a long text would take much memory.
    let worded_lines = english.lines().map(words).filter(|words| !words.is_empty());
    let style = Style::of(worded_lines.clone(), rules);
    let has_steps = worded_lines.clone().any(|words| is_step(&words, style));
    let says_no_solution = english.lines().any(says_no_solution);
    if says_no_solution && !has_steps {
        return Err(Fault::NoMoves);
    }

    let mut reader = Reader::new(Remarks { notation, rules, style }, has_steps, worded_lines.take(2).count() == 1);
    for (number, (english, typed)) in (1..).zip(english.lines().zip(typed.lines())) {
        if !reader.moves.is_empty() && remarks::starts_batch_summary(&words(english)) {
            break;
        }
        // A lost character may have been a space or a dash, so a word with one may be several moves.
        let may_hide_moves = || !matches!(content(&typed.replace(LOST, " ")), Content::Nothing | Content::Remark);
        let read = reader.read_line(&Line { number, english, typed });
        if english.contains(LOST)
            && words(english).iter().any(|word| word.contains(LOST))
            && (read.is_err() || may_hide_moves())
        {
            return Err(Fault::Undecodable { line: number });
        }
        read?;
        if reader.moves.len() > MAX_MOVES {
            return Err(Fault::TooManyMoves);
        }
    }
    if reader.has_remark && reader.moves.is_empty() && !english.contains(ALREADY_WON) {
        return Err(Fault::NoMoves);
    }
    if !has_steps {
        notation::take_f_for_foundation(&mut reader.moves, notation, rules);
    }
    Ok(reader.moves)
}

/// What a line holds, as far as it shows by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// It is blank, a rule or a comment.
    Nothing,
    Remark,
    /// A heading, and moves after it.
    TitledMoves,
    /// Moves, a board, or the verdict that no moves win.
    Answer,
}

pub(super) fn content(line: &str) -> Content {
    let english = sentence::in_english(&in_lower_case(line));
    let words = words(&english);
    if words.is_empty() {
        return Content::Nothing;
    }
    let rules = Rules::FREECELL;
    let style = Style::of(std::iter::empty(), rules);
    let remark = Remarks { notation: Notation::Standard, rules, style }.length(&words, Standing::AboveMoves);
    match words.len() - remark {
        _ if remark == 0 || says_no_solution(&english) || is_step(&words, style) => Content::Answer,
        // `#2 3a` and `#3 12` number their moves.
        _ if words.len() == 2 && words[0].starts_with('#') && Notation::Standard.read_word(words[1], rules).is_ok() => {
            Content::Answer
        }
        0 => Content::Remark,
        _ => Content::TitledMoves,
    }
}

/// The rules that the titles of a cleaned text state. The title that is nearest to the moves counts most.
pub(super) fn stated_rules(text: &str) -> StatedRules {
    let mut stated = StatedRules::default();
    for line in text.lines() {
        let content = content(line);
        let line = line.to_lowercase();
        let title = match content {
            Content::Answer => break,
            Content::Nothing if title::deal(&line).is_none() => continue,
            _ => line.split(" # ").next().unwrap_or(&line),
        };
        stated = title::rules(title).or(stated);
        if content == Content::TitledMoves {
            break;
        }
    }
    stated
}

fn in_lower_case(text: &str) -> String {
    text.to_lowercase().replace('→', "-").replace("->", "-")
}

fn says_no_solution(line: &str) -> bool {
    NO_SOLUTION.iter().any(|start| line.starts_with(start))
}

/// Whether a line is meant as one of the steps that a solver prints. `Move 6S to a cell` only names its card.
fn is_step(words: &[&str], style: Style) -> bool {
    let step = without_numbering(words);
    sentence::is_step(step) && (sentence::read(step).is_some() || style.read(step).is_none())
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
    remarks: Remarks,
    is_one_line: bool,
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
    fn new(remarks: Remarks, has_steps: bool, is_one_line: bool) -> Reader {
        Reader {
            remarks,
            is_one_line,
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
        let words = self.remarks.style.without_hyphens(&words);
        let remark = self.remark_length(&words);
        if is_step(&words, self.remarks.style) {
            let fault = || Fault::NotAStep { line: line.number, text: excerpt(line.typed.trim()) };
            self.push(sentence::read(without_numbering(&words)).ok_or_else(fault)?);
        } else if remark == words.len() {
            self.has_remark = true;
            if moves_above > 0 && self.remark_below_moves.is_none() {
                self.remark_below_moves = Some(Fault::NotAMove { line: line.number, word: excerpt(line.typed.trim()) });
            }
        } else {
            self.read_moves(line, &words[remark..])?;
        }
        // Words between moves may stand for a move, or part two solutions.
        match &self.remark_below_moves {
            Some(fault) if self.moves.len() > moves_above => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    /// Whether a line is part of the drawing above our steps, or is the verdict below our moves.
    fn frames_steps(&self, line: &Line, words: &[&str]) -> bool {
        let is_above_moves = self.moves.is_empty();
        let is_verdict = line.english.starts_with(SOLVED) && (self.has_steps || line.english.trim_end().ends_with('.'));
        if is_above_moves { self.has_steps && remarks::is_drawing(words) } else { is_verdict }
    }

    /// How many words at the start of a line are no moves.
    fn remark_length(&self, words: &[&str]) -> usize {
        let numbers_a_move = words.len() == 2 && words[0] == format!("#{}", self.player_moves + 1);
        let standing = match self.moves.is_empty() {
            true if self.is_one_line => Standing::Alone,
            true if !numbers_a_move => Standing::AboveMoves,
            _ => Standing::BelowMoves,
        };
        self.remarks.length(words, standing)
    }

    fn push(&mut self, actions: Vec<Action>) {
        for action in actions {
            if !matches!(action, Action::Automatic { .. }) {
                self.player_moves += 1;
            }
            self.moves.push(Written { number: self.player_moves.max(1), action });
        }
    }

    fn read_moves(&mut self, line: &Line, words: &[&str]) -> Result<(), Fault> {
        let Remarks { notation, rules, style } = self.remarks;
        let mut index = 0;
        while let Some(&word) = words.get(index) {
            let is_last = index + 1 == words.len();
            let named = style.read(&words[index..]);
            let length = named.as_ref().map_or(1, |&(_, length)| length);
            if let Some((named, _)) = named {
                self.push(vec![Action::Named(named)]);
            } else if !is_last && let Some(number) = self.as_numbering(word, index) {
                self.last_numbering = Some(number);
            } else {
                match notation.read_word(word.trim_end_matches(['.', ')']), rules) {
                    Ok(actions) => self.push(actions),
                    Err(Unreadable::NotAMove) if style.starts_with_card(&words[index..]) => {
                        return Err(Fault::NotANamedMove { line: line.number, text: excerpt(line.typed.trim()) });
                    }
                    Err(Unreadable::NotAMove) => {
                        return Err(Fault::NotAMove { line: line.number, word: excerpt(word) });
                    }
                    Err(Unreadable::Ambiguous) => {
                        return Err(Fault::Ambiguous { line: line.number, word: excerpt(word) });
                    }
                }
            }
            index += length;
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
        // A step that sends several cards home has numbers such as `12-14.`.
        [first, rest @ ..] if first.split('-').all(|part| number_in(part).is_some()) => rest,
        _ => words,
    }
}

/// The number in a word such as `12`, `12.` or `12)`.
fn number_in(word: &str) -> Option<usize> {
    word.trim_end_matches(NUMBERING_MARKS).parse().ok()
}
