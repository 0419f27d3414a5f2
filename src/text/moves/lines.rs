//! Finds the moves in lines of text, among numbering, titles and drawings.
//!
//! Only what cannot be a move is passed over. Anything else is read or refused.

use super::by_card::Style;
use super::notation::Unreadable;
use super::printed::{self, ALREADY_HOME, SOLVED, says_no_solution};
use super::remarks::Standing;
use super::{Fault, MAX_MOVES, Notation, title};
use crate::game::Rules;
use crate::game::playthrough::{Action, Written};
use crate::text::clean::LOST;
use crate::text::excerpt;
use crate::text::rules::StatedRules;

/// What may follow the number of a move, as in `1.` and `1)`.
const NUMBERING_MARKS: [char; 3] = ['.', ')', ':'];
/// What parts words, besides spaces.
const SEPARATORS: &str = ",;|\"'`“”‘’([]*•";
/// A word that has only these characters is a bullet or a rule.
const DECORATION: &str = "-=_>.:/)";

/// Reads the moves of a cleaned text.
pub(super) fn read(text: &str, notation: Notation, rules: Rules) -> Result<Vec<Written>, Fault> {
    let text = in_lower_case(text);
    // The words are cut anew for each question, since those of a long text would take much memory.
    let worded_lines = text.lines().map(words).filter(|words| !words.is_empty());
    let style = Style::of(worded_lines.clone(), notation, rules);
    let has_steps = worded_lines.clone().any(|words| is_step(&words, style));
    if !has_steps && text.lines().any(says_no_solution) {
        return Err(Fault::NoMoves);
    }

    let mut reader = Reader { has_steps, is_one_line: worded_lines.take(2).count() == 1, ..Reader::default() };
    for (number, line) in (1..).zip(text.lines()) {
        let words = words(line);
        if !reader.moves.is_empty() && printed::starts_batch_summary(&words) {
            break;
        }
        let read = reader.read_line(number, line, &words, style);
        // A lost character may have been a space or a dash, so a word with one may be several moves.
        let may_hide_moves = || !matches!(content(&line.replace(LOST, " ")), Content::Nothing | Content::Remark);
        if words.iter().any(|word| word.contains(LOST)) && (read.is_err() || may_hide_moves()) {
            return Err(Fault::Undecodable { line: number });
        }
        read?;
        if reader.moves.len() > MAX_MOVES {
            return Err(Fault::TooManyMoves);
        }
    }
    if reader.has_remark && reader.moves.is_empty() && !ALREADY_HOME.iter().any(|phrase| text.contains(phrase)) {
        return Err(Fault::NoMoves);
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
    let line = in_lower_case(line);
    let words = words(&line);
    if words.is_empty() {
        return Content::Nothing;
    }
    let rules = Rules::FREECELL;
    let style = Style::of(std::iter::empty(), Notation::Standard, rules);
    let remark = style.remark_length(&words, Standing::Apart);
    match words.len() - remark {
        _ if remark == 0 || says_no_solution(&line) || is_step(&words, style) => Content::Answer,
        // `#2 3a` and `#3 12` number their moves.
        _ if words.len() == 2 && words[0].starts_with('#') && style.notation.read_word(words[1], rules).is_ok() => {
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

/// Whether a line is meant as one of the steps that a solver prints. `Move 6S to a cell` only names its card.
fn is_step(words: &[&str], style: Style) -> bool {
    let step = without_numbering(words);
    printed::is_step(step) && (printed::read_step(step).is_some() || style.read(step).is_none())
}

#[derive(Default)]
struct Reader {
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
    fn read_line(&mut self, line: usize, text: &str, words: &[&str], style: Style) -> Result<(), Fault> {
        if words.is_empty() || printed::is_fc_solve_frame(text, words) || self.frames_steps(text, words) {
            return Ok(());
        }
        let moves_above = self.moves.len();
        let words = style.without_hyphens(words);
        let remark = style.remark_length(&words, self.standing(&words));
        if is_step(&words, style) {
            let step = printed::read_step(without_numbering(&words));
            self.push(step.ok_or_else(|| Fault::NotAStep { line, text: excerpt(text.trim()) })?);
        } else if remark == words.len() {
            self.has_remark = true;
            if moves_above > 0 {
                self.remark_below_moves.get_or_insert(Fault::NotAMove { line, word: excerpt(text.trim()) });
            }
        } else {
            self.read_moves(line, text, &words[remark..], style)?;
        }
        // Words between moves may stand for a move, or part two solutions.
        self.remark_below_moves.take_if(|_| self.moves.len() > moves_above).map_or(Ok(()), Err)
    }

    /// Whether a line is part of the drawing above our steps, or is the verdict below our moves.
    fn frames_steps(&self, text: &str, words: &[&str]) -> bool {
        let is_verdict =
            SOLVED.iter().any(|start| text.starts_with(start)) && (self.has_steps || text.trim_end().ends_with('.'));
        if self.moves.is_empty() { self.has_steps && printed::is_drawing(words) } else { is_verdict }
    }

    fn standing(&self, words: &[&str]) -> Standing {
        let numbers_a_move = words.len() == 2 && words[0] == format!("#{}", self.player_moves + 1);
        match self.moves.is_empty() {
            true if self.is_one_line => Standing::Alone,
            is_above if (is_above || self.has_steps) && !numbers_a_move => Standing::Apart,
            _ => Standing::BelowMoves,
        }
    }

    fn push(&mut self, actions: Vec<Action>) {
        for action in actions {
            if !matches!(action, Action::Automatic { .. }) {
                self.player_moves += 1;
            }
            self.moves.push(Written { number: self.player_moves.max(1), action });
        }
    }

    fn read_moves(&mut self, line: usize, text: &str, words: &[&str], style: Style) -> Result<(), Fault> {
        let mut rest = words;
        while let [word, after @ ..] = rest {
            if let Some((named, length)) = style.read(rest) {
                self.push(vec![Action::Named(named)]);
                rest = &rest[length..];
                continue;
            }
            if let Some(number) = self.as_numbering(word, rest.len() == words.len()).filter(|_| !after.is_empty()) {
                self.last_numbering = Some(number);
            } else {
                let actions = style.notation.read_word(word.trim_end_matches(['.', ')']), style.rules);
                self.push(actions.map_err(|cause| match cause {
                    Unreadable::Ambiguous => Fault::Ambiguous { line, word: excerpt(word) },
                    _ if style.starts_with_card(rest) => Fault::NotANamedMove { line, text: excerpt(text.trim()) },
                    Unreadable::NotAMove => Fault::NotAMove { line, word: excerpt(word) },
                })?);
            }
            rest = after;
        }
        Ok(())
    }

    /// The number in a word, if it numbers the next move.
    ///
    /// `12` may be a move or the number of one. It is a number if two of three signs say so: the numbering has come
    /// to 12, a mark such as `.` follows it, or it starts the line.
    fn as_numbering(&self, word: &str, starts_line: bool) -> Option<usize> {
        let number = number_in(word)?;
        let is_due = match self.last_numbering {
            Some(last) => number == self.player_moves + 1 || number.checked_sub(1) == Some(last),
            None => number == 1 && self.player_moves == 0,
        };
        let is_marked = word.ends_with(NUMBERING_MARKS);
        let signs = u8::from(is_due) + u8::from(is_marked) + u8::from(starts_line);
        (signs >= 2).then_some(number)
    }
}

/// The words of a line up to its comment, without bullets and rules.
fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c))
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
