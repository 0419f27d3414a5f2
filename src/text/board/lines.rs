//! Sorts the lines of a text into headers, lines of cards and the prose around them.

use super::Layout;
use super::headers::Headers;
use super::tokens::{self, Kind, Token};

const COLUMN: &[&str] = &["column", "col", "cascade", "pile", "stack", "tableau", "columna"];
const ROW: &[&str] = &["row", "r", "fila"];
/// What follows these can look like cards, as `3c` does.
const MOVES: &[&str] = &["moves", "solution", "movimientos", "solución"];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    Cards,
    /// Marked as an empty column.
    Empty,
    #[default]
    Blank,
    /// A title, a header or a rule.
    Other,
}

#[derive(Default)]
pub(super) struct Line<'a> {
    pub(super) role: Role,
    /// What follows the label.
    pub(super) tokens: Vec<Token<'a>>,
    /// The number in the label.
    pub(super) number: Option<usize>,
    /// What the label calls this line.
    pub(super) called: Option<Layout>,
    /// The first field of a table that can hold a card.
    pub(super) first_field: usize,
}

impl Line<'_> {
    pub(super) fn cards(&self) -> Vec<crate::game::Card> {
        self.tokens.iter().filter_map(|token| token.card()).collect()
    }
}

#[derive(Default)]
pub(super) struct Sheet<'a> {
    pub(super) headers: Headers<'a>,
    pub(super) lines: Vec<Line<'a>>,
    /// The heading of each column, if they stand side by side above the cards.
    pub(super) ruler: Option<Vec<Token<'a>>>,
}

impl<'a> Sheet<'a> {
    pub(super) fn card_lines(&self) -> impl Iterator<Item = &Line<'a>> + Clone {
        self.lines.iter().filter(|line| line.role == Role::Cards)
    }
}

pub(super) fn sort(text: &str, columns: usize) -> Sheet<'_> {
    let mut sheet = Sheet::default();
    let (mut has_cards, mut is_drawing) = (false, false);
    // Cards that are all spelled `H-5` must not be taken for foundations.
    let few_hyphens = text.as_bytes().windows(2).filter(|w| w[0].is_ascii_alphanumeric() && w[1] == b'-').count() < 20;
    for (number, text) in (1..).zip(text.lines()) {
        let text = without_comment(text);
        let tokens = tokens::cut(number, text.unwrap_or_default());
        let ends_drawing = is_drawing && tokens.is_empty();
        if ends_drawing || (has_cards && tokens.first().is_some_and(|first| first.is_any(MOVES))) {
            break;
        }
        let other = Line { role: Role::Other, ..Line::default() };
        let Some(text) = text else {
            sheet.lines.push(other);
            continue;
        };
        if sheet.headers.take(&tokens) || (few_hyphens && !has_cards && sheet.headers.take_unlabelled(&tokens)) {
            sheet.lines.push(other);
        } else if let Some(ruler) = headings(&tokens).filter(|_| !has_cards) {
            if ruler.len() == columns && sheet.ruler.is_none() && !tokens.iter().any(|token| token.is_any(&["card"])) {
                sheet.ruler = Some(ruler);
            }
            sheet.lines.push(other);
        } else {
            if !has_cards {
                sheet.headers.take_title(&tokens);
            }
            let line = classify(text, tokens);
            if line.role == Role::Cards && !has_cards {
                // Our drawing has no blank line below its ruler, and is followed by moves.
                let follows_ruler = sheet.lines.last().is_some_and(|last| last.role == Role::Other);
                is_drawing = follows_ruler && sheet.ruler.is_some() && sheet.headers.home.is_some();
                has_cards = true;
            }
            sheet.lines.extend(split_piles(line));
        }
    }
    drop_markers(&mut sheet.lines);
    sheet
}

/// `None` if the whole line is a comment or a code fence. `#3` is a label.
fn without_comment(line: &str) -> Option<&str> {
    let start = line.trim_start();
    let is_comment = start
        .strip_prefix('#')
        .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit() || ",;\t".contains(c)));
    let is_fence = start.starts_with("```") && !start.contains([' ', ',', '\t']);
    if is_comment || is_fence || start.starts_with("//") || start.starts_with("sep=") {
        return None;
    }
    let end = [" # ", " //"].iter().filter_map(|mark| line.find(mark)).min();
    Some(&line[..end.filter(|_| !start.starts_with('|')).unwrap_or(line.len())])
}

/// The headings of a line such as `1 2 3`, `Col 1, Col 2`, `A B C` or fc-solve's `-- -- --`.
fn headings<'a>(tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let numbered: Vec<_> = tokens.iter().copied().filter(|token| token.number().is_some()).collect();
    let first = numbered.first().and_then(|token| token.number()).filter(|&first| first <= 1);
    let counts_up = first.is_some_and(|first| (first..).zip(&numbered).all(|(n, token)| token.number() == Some(n)));
    // `C1 C2` are headings, unless they are clubs among other cards.
    let has_card = tokens.iter().any(|token| token.card().is_some() && token.number().is_none());
    if counts_up && numbered.len() > 3 && !has_card {
        return Some(numbered);
    }
    let lettered =
        tokens.len() <= 26 && ('a'..='z').zip(tokens).all(|(name, token)| token.is_any(&[&name.to_string()]));
    let dashed = tokens.iter().all(|token| token.text == "--" && token.field == 0);
    (tokens.len() > 3 && (lettered || dashed)).then(|| tokens.to_vec())
}

fn classify<'a>(text: &str, mut tokens: Vec<Token<'a>>) -> Line<'a> {
    let label: Vec<_> = tokens.drain(..label_length(&tokens)).collect();
    let has_colon = text.trim_start_matches([' ', '\t', '>', '"']).starts_with(':') && !text.contains('-');
    let is_called = |words| label.iter().any(|token| token.is_any(words));
    let number = label.last().and_then(|token| token.number());
    let is_column = has_colon
        || text.trim_start().starts_with(": ")
        || (is_called(COLUMN) && label.len() > usize::from(number.is_none()));
    let called = if is_column { Some(Layout::Columns) } else { is_called(ROW).then_some(Layout::Rows) };
    let count = |test: fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
    let (cards, prose) = (count(|token| token.card().is_some()), count(|token| token.is_prose()));
    let starts_with_card = tokens.iter().find(|token| token.kind != Kind::Gap).is_some_and(|t| t.card().is_some());
    let is_prose = prose > 0 && if starts_with_card { cards == 1 && prose > 1 } else { 2 * prose >= cards };
    let is_bare = tokens.iter().all(|token| token.kind == Kind::Gap);
    let is_mark = matches!(tokens[..], [only] if !only.text.starts_with("---")) && label.is_empty();
    let is_typo = called.is_some() && prose == 0;
    let role = match cards {
        0 if is_bare && (is_column || is_mark || text.contains("[]")) => Role::Empty,
        0 if is_bare && number.is_some() && label.len() == 1 => Role::Empty,
        0 if is_bare && label.is_empty() && !text.contains(['-', '=', '[', ']', '`']) => Role::Blank,
        0 if is_bare || !is_typo => Role::Other,
        _ if is_prose => Role::Other,
        _ => Role::Cards,
    };
    let first_field = label.last().map_or(usize::from(text.trim_start().starts_with('|')), |last| last.field + 1);
    Line { role, tokens, number, called, first_field }
}

/// A label is what stands before a colon, or else a name such as `Column 3`, `3.` or `B`.
fn label_length(tokens: &[Token]) -> usize {
    let before_cards = tokens.iter().take_while(|token| token.card().is_none()).count();
    if let Some(colon) = tokens[..before_cards].iter().rposition(|token| token.after.contains(':')) {
        return colon + 1;
    }
    let bullet = usize::from(tokens.first().is_some_and(|token| token.kind == Kind::Gap));
    let is_name = |token: &&Token| token.kind == Kind::Word && (token.is_any(COLUMN) || token.is_any(ROW));
    let names = tokens[bullet..].iter().take_while(is_name).count();
    let is_index = |token: &Token| match token.kind {
        Kind::Number(_) => true,
        Kind::Word => token.text.len() == 1 && token.text != "?",
        _ => false,
    };
    match names + usize::from(tokens.get(bullet + names).is_some_and(is_index)) {
        0 => 0,
        length => bullet + length,
    }
}

/// A whole board on one line, such as `JD KD / 2D KC` or `[[JD, KD], [2D, KC]]`, becomes a line for each part.
fn split_piles(line: Line) -> Vec<Line> {
    for mark in [']', ')', '/', '|', ';', ':', '\t', ','] {
        let parts: Vec<_> = line.tokens.split_inclusive(|token| token.after.contains(mark)).collect();
        let piles = parts.iter().filter(|part| part.iter().filter_map(|token| token.card()).count() > 2).count();
        if line.role == Role::Cards && piles > 3 {
            return parts
                .iter()
                .map(|part| Line { role: Role::Cards, tokens: part.to_vec(), ..Line::default() })
                .collect();
        }
    }
    vec![line]
}

/// Removes what only the lines together show to be no card: bullets, labels `C1`, `C2`, a lone number.
fn drop_markers(lines: &mut [Line]) {
    let mut filled: Vec<_> = lines.iter_mut().filter(|line| line.role == Role::Cards).collect();
    let has_bullets = filled.iter().all(|line| line.tokens[0].text == "-" && line.tokens[0].after.starts_with(' '));
    let has_labels = filled.len() > 3
        && (1..).zip(&filled).all(|(n, line)| line.tokens.len() > 1 && line.tokens[0].number() == Some(n));
    if has_bullets || has_labels {
        for line in &mut filled {
            let marker = line.tokens.remove(0);
            line.first_field = marker.field + usize::from(has_labels);
        }
    }
    if filled.iter().all(|line| line.number.is_none()) {
        for line in lines.iter_mut().filter(|line| line.number.is_some() && line.called.is_none()) {
            line.role = Role::Other;
        }
    }
}
