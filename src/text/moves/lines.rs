//! Finds the moves in lines of text, among numbering, titles and drawings.
//!
//! Only what cannot be a move is passed over. Anything else is read or refused.

use super::by_card::Style;
use super::notation::Unreadable;
use super::printed::{self, ALREADY_HOME, SOLVED, says_no_solution};
use super::remarks::{self, Standing};
use super::{Fault, MAX_MOVES, Notation, plain, title};
use crate::game::named_move::{NamedMove, Target};
use crate::game::playthrough::{Action, Written};
use crate::game::{Place, Rules};
use crate::text::clean::LOST;
use crate::text::rules::StatedRules;
use crate::text::{claims, excerpt, labels, offset_in};

/// What may follow the number of a move, as in `1.` and `1)`.
const NUMBERING_MARKS: [char; 3] = ['.', ')', ':'];
/// What parts words, besides spaces.
const SEPARATORS: [char; 15] = [',', ';', '|', '"', '\'', '`', '“', '”', '‘', '’', '(', '[', ']', '*', '•'];
/// A word that has only these characters is a bullet or a rule.
const DECORATION: [char; 8] = ['-', '=', '_', '>', '.', ':', '/', ')'];

/// Reads the moves of a cleaned text.
pub(super) fn read(text: &str, notation: Notation, rules: Rules) -> Result<Vec<Written>, Fault> {
    let from_first_line = text.trim_start_matches('\n');
    let first_number = text.len() - from_first_line.len() + 1;
    let text = in_lower_case(from_first_line);
    let mut stretches = stretches(&text, notation, rules);
    let mut style = Style::of(other_lines(&stretches).map(words), notation, rules);
    if !style.is_usual() {
        stretches = vec![Stretch { text: &text, plain: None }];
        style = Style::of(text.lines().map(words), notation, rules);
    }
    let has_steps = stretches.iter().any(|stretch| stretch.plain.as_ref().is_some_and(|plain| plain.is_step))
        || other_lines(&stretches).any(|line| is_step(&words(line), style));
    if !has_steps && other_lines(&stretches).any(says_no_solution) {
        return Err(Fault::NoMoves);
    }

    let plain_lines = stretches.iter().filter(|stretch| stretch.plain.is_some()).count();
    let worded_lines = || other_lines(&stretches).filter(|line| !words(line).is_empty()).take(2).count();
    let is_one_line = plain_lines < 2 && plain_lines + worded_lines() == 1;
    let mut reader = Reader { has_steps, is_one_line, ..Reader::default() };
    reader.read_stretches(stretches, first_number, style)?;
    if reader.has_remark && reader.moves.is_empty() && !ALREADY_HOME.iter().any(|phrase| text.contains(phrase)) {
        return Err(Fault::NoMoves);
    }
    Ok(reader.moves)
}

/// One [`plain`] line, or the other lines between two of them.
struct Stretch<'a> {
    text: &'a str,
    plain: Option<Plain>,
}

struct Plain {
    actions: Vec<Action>,
    is_step: bool,
}

fn as_plain(line: &str, notation: Notation, rules: Rules) -> Option<Plain> {
    let step = plain::step(line).map(|actions| Plain { actions, is_step: true });
    step.or_else(|| plain::notation(line, notation, rules).map(|actions| Plain { actions, is_step: false }))
}

pub(super) fn is_plain(line: &str) -> bool {
    as_plain(&line.to_lowercase(), Notation::Standard, Rules::FREECELL).is_some()
}

fn stretches(text: &str, notation: Notation, rules: Rules) -> Vec<Stretch<'_>> {
    let mut stretches = Vec::new();
    let (mut start, mut end, mut moves) = (0, 0, 0);
    for line in text.split_inclusive('\n') {
        if let Some(plain) = as_plain(line, notation, rules) {
            moves += plain.actions.len();
            stretches.extend((start < end).then(|| Stretch { text: &text[start..end], plain: None }));
            stretches.push(Stretch { text: line, plain: Some(plain) });
            start = end + line.len();
        }
        end += line.len();
        if moves > MAX_MOVES {
            break;
        }
    }
    stretches.push(Stretch { text: &text[start..], plain: None });
    stretches
}

/// Their words are cut anew for each question, since those of a long text would take much memory.
fn other_lines<'a>(stretches: &[Stretch<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    let others = stretches.iter().filter(|stretch| stretch.plain.is_none());
    others.flat_map(|stretch| stretch.text.lines()).filter(|line| !line.is_empty())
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
    // A line over the limit is refused when it is read, and its words would take much memory.
    if line.len() > super::MAX_LINE_KIB << 10 || is_plain(line) {
        return Content::Answer;
    }
    let line = in_lower_case(line);
    let rules = Rules::FREECELL;
    let words = words(&line);
    if words.is_empty() {
        return Content::Nothing;
    }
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

/// The rules that the titles of a cleaned text state. The title that is nearest to the moves counts most, and a label right
/// below them least.
pub(super) fn stated_rules(text: &str) -> Result<StatedRules, Fault> {
    let mut above = StatedRules::default();
    for line in text.trim_start_matches('\n').lines().filter(|line| !line.is_empty()) {
        let content = content(line);
        if content == Content::Answer {
            break;
        }
        above = rules_of_line(text, line, content, above)?;
        if content == Content::TitledMoves {
            break;
        }
    }
    let last_lines = text.lines().rev().filter(|line| !line.is_empty()).map(|line| (line, content(line)));
    let mut remarks: Vec<_> =
        last_lines.take_while(|(_, it)| matches!(it, Content::Nothing | Content::Remark)).collect();
    let mut below = StatedRules::default();
    // After other words, a label may be about another game.
    while let Some((line, content)) = remarks.pop().filter(|(line, _)| labels::starts(&line.to_lowercase())) {
        // Here the free cells may be those that the moves have left empty.
        let cells = claims::cells(&line.to_lowercase()).map(|claim| claim.value);
        if content == Content::Remark
            && cells.is_some_and(|it| it.are_called_free && it.count < Rules::FREECELL.cells())
            && above.cells.is_none()
        {
            return Err(Fault::RulesInDoubt { line: number_of(line, text), text: excerpt(line.trim()) });
        }
        below = rules_of_line(text, line, content, below)?;
    }
    Ok(above.with_more(below))
}

fn number_of(line: &str, text: &str) -> usize {
    text[..offset_in(text, line)].matches('\n').count() + 1
}

/// The rules that a line of `text` states over those `so_far`.
fn rules_of_line(text: &str, line: &str, content: Content, so_far: StatedRules) -> Result<StatedRules, Fault> {
    let lower = line.to_lowercase();
    let before_comment = lower.split(" # ").next().unwrap_or(&lower);
    let (rules, is_in_doubt) = title::rules(before_comment, so_far);
    match labels::read(before_comment).1.filter(|_| content == Content::Remark) {
        Some(option) => Err(Fault::UnknownRule { line: number_of(line, text), text: excerpt(line.trim()), option }),
        // A comment may be a heading in Markdown, so it counts too, but only where it is plain.
        None if is_in_doubt && content != Content::Nothing => {
            Err(Fault::RulesInDoubt { line: number_of(line, text), text: excerpt(line.trim()) })
        }
        None => Ok(rules),
    }
}

fn in_lower_case(text: &str) -> String {
    let lower = text.to_lowercase();
    if lower.contains('→') || lower.contains('>') { lower.replace('→', "-").replace("->", "-") } else { lower }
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
    fn read_stretches(&mut self, stretches: Vec<Stretch>, mut number: usize, style: Style) -> Result<(), Fault> {
        for Stretch { text, plain } in stretches {
            // Among steps a row of cards may be a drawing, and after a numbered move `12` may be a number.
            let is_sure = |plain: &Plain| plain.is_step || (!self.has_steps && self.last_numbering.is_none());
            if let Some(Plain { actions, .. }) = plain.filter(is_sure) {
                self.push(actions)?;
                self.remark_below_moves.take().map_or(Ok(()), Err)?;
                number += 1;
                continue;
            }
            for line in text.lines() {
                let words = words(line);
                if !self.moves.is_empty() && printed::starts_batch_summary(&words) {
                    return Ok(());
                }
                let read = self.read_line(number, line, &words, style);
                // A lost character may have been a space or a dash, so a word with one may be several moves.
                let may_hide_moves =
                    || !matches!(content(&line.replace(LOST, " ")), Content::Nothing | Content::Remark);
                if words.iter().any(|word| word.contains(LOST)) && (read.is_err() || may_hide_moves()) {
                    return Err(Fault::Undecodable { line: number });
                }
                read?;
                number += 1;
            }
        }
        Ok(())
    }

    fn read_line(&mut self, line: usize, text: &str, words: &[&str], style: Style) -> Result<(), Fault> {
        if words.is_empty() || printed::is_fc_solve_frame(text, words) || self.frames_steps(text, words) {
            return Ok(());
        }
        let moves_above = self.moves.len();
        let words = style.without_hyphens(words);
        let remark = style.remark_length(&words, self.standing(&words));
        if is_step(&words, style) {
            let step = printed::read_step(without_numbering(&words));
            self.push(step.ok_or_else(|| Fault::NotAStep { line, text: excerpt(text.trim()) })?)?;
        } else if remark == words.len() {
            if moves_above > 0 && remarks::takes_back(&words) {
                return Err(Fault::TakesBack { line, text: excerpt(text.trim()) });
            }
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

    fn push(&mut self, actions: Vec<Action>) -> Result<(), Fault> {
        for action in actions {
            if !matches!(action, Action::Automatic { .. }) {
                self.player_moves += 1;
            }
            self.moves.push(Written { number: self.player_moves.max(1), action });
        }
        if self.moves.len() > MAX_MOVES { Err(Fault::TooManyMoves) } else { Ok(()) }
    }

    fn read_moves(&mut self, line: usize, text: &str, words: &[&str], style: Style) -> Result<(), Fault> {
        // A move may be written twice, by its cards and in notation, with the second in brackets.
        let agreeing = |named: NamedMove, from, to| {
            named.between(from, to).ok_or_else(|| Fault::NotAStep { line, text: excerpt(text.trim()) })
        };
        let mut rest = words;
        while let [word, after @ ..] = rest {
            if let Some((named, length)) = style.read_either_way(rest) {
                let is_numbering =
                    |next: &str| self.last_numbering.is_some_and(|last| number_in(next) == Some(last + 1));
                let repeated = rest
                    .get(length)
                    .filter(|next| !is_numbering(next))
                    .and_then(|next| places_in_brackets(text, next, style));
                let named = match repeated {
                    Some((from, to)) => agreeing(named, from, to)?,
                    None => named,
                };
                self.push(vec![Action::Named(named)])?;
                rest = &rest[length + usize::from(repeated.is_some())..];
                continue;
            }
            if let Some(number) = self.as_numbering(word, rest.len() == words.len()).filter(|_| !after.is_empty()) {
                self.last_numbering = Some(number);
            } else if let Some((from, to)) = places(word, style)
                && after.first().is_some_and(|next| opens_brackets(text, next))
                && let Some((named, length)) = style.read_either_way(after)
                // Moves home in brackets are those that the program then made by itself.
                && named.to != Target::Place(Place::Home)
            {
                self.push(vec![Action::Named(agreeing(named, from, to)?)])?;
                rest = &after[length..];
                continue;
            } else {
                let actions = style.notation.read_word(word.trim_end_matches(['.', ')']), style.rules);
                // A word of a sentence is seldom itself at fault.
                let is_in_sentence = || word.chars().all(char::is_alphabetic) && style.is_meant(words);
                self.push(actions.map_err(|cause| match cause {
                    Unreadable::Ambiguous => Fault::Ambiguous { line, word: excerpt(word) },
                    _ if style.starts_with_card(rest) || is_in_sentence() => {
                        Fault::NotANamedMove { line, text: excerpt(text.trim()) }
                    }
                    Unreadable::NotAMove => Fault::NotAMove { line, word: excerpt(word) },
                })?)?;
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

/// The source and the destination, if `word` is notation in brackets, as the `61` of `3D on 4C (61)` is.
fn places_in_brackets(line: &str, word: &str, style: Style) -> Option<(Place, Place)> {
    let notation = word.trim_end_matches(['.', ')']);
    let after = &line[offset_in(line, word) + notation.len()..];
    places(notation, style).filter(|_| opens_brackets(line, word) && after.trim_start().starts_with([')', ']']))
}

fn opens_brackets(line: &str, word: &str) -> bool {
    line[..offset_in(line, word)].trim_end().ends_with(['(', '['])
}

/// The source and the destination of a single move in notation.
fn places(notation: &str, style: Style) -> Option<(Place, Place)> {
    match style.notation.single(notation, style.rules).ok()?? {
        Action::Play { from, to, .. } => Some((from, to)),
        Action::Home { from } => Some((from, Place::Home)),
        _ => None,
    }
}

/// The words of a line up to its comment, without bullets and rules.
pub(super) fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| !c.is_ascii_alphanumeric() && (c.is_whitespace() || SEPARATORS.contains(&c)))
        .take_while(|word| !starts_comment(word))
        .filter(|word| !word.chars().all(|c| DECORATION.contains(&c)))
        .flat_map(split_off_numbering)
        .collect()
}

/// `#617` names a deal, and starts no comment.
fn starts_comment(word: &str) -> bool {
    word.starts_with("//") || word.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Parts a number from the move that follows it without a space, as in `1.3a`.
fn split_off_numbering(word: &str) -> impl Iterator<Item = &str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_digits = after_digits.len() < word.len();
    let rest = after_digits.strip_prefix(NUMBERING_MARKS).filter(|rest| has_digits && !["", "."].contains(rest));
    std::iter::once(&word[..word.len() - rest.map_or(0, str::len)]).chain(rest)
}

fn without_numbering<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    match words {
        // A step that sends several cards home has numbers such as `12-14.`.
        [first, rest @ ..] if first.split('-').all(|part| number_in(part).is_some()) => rest,
        [first, rest @ ..] if printed::HINT_LABELS.contains(first) => rest,
        _ => words,
    }
}

/// The number in a word such as `12`, `12.` or `12)`.
pub(super) fn number_in(word: &str) -> Option<usize> {
    word.trim_end_matches(NUMBERING_MARKS).parse().ok()
}
