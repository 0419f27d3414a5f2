//! Tells what each line of a text is by itself: cards with their label, a heading, a ruler, or prose.

use super::Layout;
use super::fault::{Fault, Spot};
use super::sections::Section;
use super::titles::Titles;
use super::tokens::{self, Kind, Token};
use crate::game::Card;
use crate::text::card::{self, Letters};
use crate::text::clean::LOST;
use crate::text::vocabulary::{COLUMN, DEAL, is_digits};

const ROW: &[&str] = &["row", "r", "fila"];
/// These name all the columns together.
const TABLE: &[&str] =
    &["tableau", "tableaux", "columns", "cascades", "piles", "stacks", "table", "board", "columnas", "tablero", "mesa"];
/// What follows these can look like cards, as `3c` does.
const MOVES: &[&str] = &["moves", "solution", "movimientos", "solución"];
/// Fewer things in a row can be alike by chance.
pub(super) const FEWEST_IN_A_PATTERN: usize = 4;

/// These bound the memory that a text can take. The moves that may follow a board do not count.
pub(crate) const MOST_LINES: usize = 10_000;
pub(crate) const MOST_WORDS: usize = 10_000;
pub(crate) const MOST_BYTES_IN_A_LINE: usize = 20_000;

/// What stands before the cards of a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Label<'a> {
    /// The number in it. A single letter counts as its place in the alphabet.
    pub(super) number: Option<usize>,
    /// What it calls the line.
    pub(super) calls: Option<Layout>,
    /// It is a bare colon, which fc-solve puts before a column.
    pub(super) is_colon: bool,
    /// Its last word, with the spot of them all, if that means nothing to the reader.
    pub(super) unknown: Option<Token<'a>>,
}

/// A line that holds cards, or marks an empty column.
#[derive(Clone, Default)]
pub(super) struct Line<'a> {
    pub(super) label: Label<'a>,
    /// What follows the label.
    pub(super) tokens: Vec<Token<'a>>,
    /// In a line of fields, the first that can hold a card, and how many can.
    pub(super) first_field: usize,
    pub(super) fields: usize,
    /// In characters, with the spaces at its end.
    pub(super) width: usize,
    /// The blank lines and rules of dashes just above it.
    pub(super) blanks_above: usize,
}

impl Line<'_> {
    pub(super) fn cards(&self) -> Vec<Card> {
        self.tokens.iter().filter_map(|token| token.card()).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tokens.iter().all(|token| token.kind == Kind::Gap)
    }

    /// Whether each of its cards is an ace or comes with the card beneath it, as foundations do that are given in full.
    pub(super) fn has_whole_piles(&self) -> bool {
        let cards = self.cards();
        cards.iter().all(|card| Card::new(card.rank() - 1, card.suit()).is_none_or(|beneath| cards.contains(&beneath)))
    }

    pub(super) fn marks_a_gap(&self) -> bool {
        self.tokens.iter().any(|token| token.marks_no_card())
    }

    /// Whether it is only a dash or two, with no label.
    pub(super) fn is_dash(&self) -> bool {
        !self.has_label() && self.is_empty() && self.tokens.iter().all(|token| token.is_dashes())
    }

    /// How many of its tokens stand before a bar, if it has just one.
    pub(super) fn bar(&self) -> Option<usize> {
        let is_first = !self.has_label() && self.first_field == 1;
        let later = (1..=self.tokens.len()).filter(|&before| self.tokens[before - 1].after.contains('|'));
        let mut bars = is_first.then_some(0).into_iter().chain(later);
        bars.next().filter(|_| bars.next().is_none())
    }

    /// Whether no two of its tokens share a field.
    pub(super) fn has_separate_fields(&self) -> bool {
        self.tokens.windows(2).all(|pair| pair[0].field < pair[1].field)
    }

    pub(super) fn has_label(&self) -> bool {
        let Label { number, calls, is_colon, unknown } = self.label;
        number.is_some() || calls.is_some() || is_colon || unknown.is_some()
    }
}

/// What one line of the text is, seen by itself.
pub(super) enum Sort<'a> {
    /// Nothing, or a rule of dashes.
    Blank,
    /// The labels of the cells or the foundations, with whatever follows them.
    Sections(Vec<Token<'a>>),
    /// A suit as the label of its foundation, as in "Clubs: 4".
    Foundation(Vec<Token<'a>>),
    /// A heading such as "Tableau".
    TableHeading,
    Ruler(Vec<Token<'a>>),
    Cards(Line<'a>),
    /// A title, a comment or any other rule.
    Prose(Vec<Token<'a>>),
}

/// Sorts each line, up to any moves that follow the board.
pub(super) fn sort_lines(text: &str, letters: Letters) -> Result<Vec<Sort<'_>>, Fault> {
    let mut sorts = Vec::new();
    let mut has_home = false;
    let mut has_cards = false;
    // The drawing that `solve` prints has no blank line below its ruler, and one below its last row.
    let mut is_drawing = false;
    let mut words = 0;
    let mut lines = text.lines();
    for number in 1..=MOST_LINES {
        let onward = lines.clone();
        let Some(whole) = lines.next() else { break };
        let follows_cards = matches!(sorts.last(), Some(Sort::Cards(_)));
        if has_cards && starts_moves(onward, follows_cards) {
            return Ok(sorts);
        }
        let Some(text) = without_comment(whole) else {
            sorts.push(Sort::Prose(Vec::new()));
            continue;
        };
        if text.len() > MOST_BYTES_IN_A_LINE {
            return Err(Fault::TooLong);
        }
        let tokens = tokens::cut(number, text, letters);
        if has_cards && tokens.first().map_or(is_drawing, |first| first.is_any(MOVES)) {
            return Ok(sorts);
        }
        words += tokens.len();
        if words > MOST_WORDS {
            return Err(Fault::TooLong);
        }
        let sort = sort_line(text, tokens, has_cards);
        if let Some(start) = text.chars().position(|character| character == LOST)
            && !(matches!(sort, Sort::Prose(_)) && is_damaged_title(text, letters))
        {
            return Err(Fault::Undecodable(Spot { line: number, start, end: start + 1 }));
        }
        match &sort {
            Sort::Sections(tokens) => has_home |= Section::named_by(&tokens[0]) == Some(Section::Home),
            Sort::Cards(line) if !line.is_empty() => {
                is_drawing |= has_home && matches!(sorts.last(), Some(Sort::Ruler(ruler)) if ruler[0].text == "1");
                has_cards |=
                    !matches!(sorts.last(), Some(Sort::Sections(label)) if Section::headed_by(label).is_some());
            }
            _ => {}
        }
        sorts.push(sort);
    }
    let goes_on = lines.filter_map(without_comment).any(|line| line.contains(char::is_alphanumeric));
    if goes_on { Err(Fault::TooLong) } else { Ok(sorts) }
}

/// Reads the prose and the comments among the `sorts` of a text. The rules that they claim decide how the rest is read.
pub(super) fn read_titles(text: &str, sorts: &[Sort], titles: &mut Titles) {
    let has_cards = |sort: &Sort| matches!(sort, Sort::Cards(line) if line.tokens.iter().any(|it| it.card().is_some()));
    let mut is_below_cards = false;
    for (sort, whole) in sorts.iter().zip(text.lines()).filter(|(_, whole)| whole.len() <= MOST_BYTES_IN_A_LINE) {
        is_below_cards |= has_cards(sort);
        if matches!(sort, Sort::Cards(_) | Sort::Prose(_)) && !has_cards(sort) {
            let (read, text) =
                (if is_below_cards { Titles::read_below_cards } else { Titles::read }, without_comment(whole));
            read(titles, text.unwrap_or(whole), text.is_none());
        }
    }
}

/// Whether a line is several words and no card, even if its lost characters were spaces.
fn is_damaged_title(text: &str, letters: Letters) -> bool {
    let is_card = |word: &str| card::parse(&word.to_lowercase(), letters).is_some();
    text.split_whitespace().nth(1).is_some() && !text.split([' ', '\t', ',', ';', LOST]).any(is_card)
}

/// Whether `lines` start with moves such as `1a 8c 13`. Many moves look like cards, so it takes one that does not, or
/// two right below a line of cards, where one could be a slip.
fn starts_moves<'a>(lines: impl Iterator<Item = &'a str>, follows_cards: bool) -> bool {
    /// Enough lines to find such a move where each has a line of its own.
    const LOOK_AHEAD: usize = 20;
    let words = |line: &'a str| line.split([' ', '\t', ',', '.']).filter(|word| !word.is_empty());
    let is_move =
        |word: &str| word.len() == 2 && word.chars().all(|it| matches!(it, '0'..='9' | 'a'..='h' | 'A'..='H'));
    let has_only_moves =
        |line: &&'a str| words(line).any(is_move) && words(line).all(|word| is_move(word) || is_digits(word));
    let is_no_card = |word: &&str| !is_digits(word) && card::parse(&word.to_lowercase(), Letters::English).is_none();
    let (most_lines, needed) = if follows_cards { (1, 2) } else { (LOOK_AHEAD, 1) };
    lines.take(most_lines).take_while(has_only_moves).flat_map(words).filter(is_no_card).nth(needed - 1).is_some()
}

fn sort_line<'a>(text: &'a str, mut tokens: Vec<Token<'a>>, follows_cards: bool) -> Sort<'a> {
    let words: Vec<Token> = tokens.iter().copied().filter(|token| token.kind != Kind::Gap).collect();
    // "Empty" marks a gap elsewhere, but `Empty cells: 3` is a remark.
    let counts_empty_ones = tokens.first().is_some_and(|first| first.kind == Kind::Gap && !first.is_dashes())
        && Section::starts(&words)
        && words.last().is_some_and(|last| matches!(last.kind, Kind::Number(_)));
    if Section::heads_top_line(&tokens) || counts_empty_ones {
        return Sort::Prose(words);
    }
    if Section::starts(&words) {
        // The dashes around a heading are no empty cells.
        let is_framed = tokens[0].kind == Kind::Gap && words.iter().all(|token| token.kind == Kind::Word);
        let from_label = tokens.into_iter().skip_while(|token| token.kind == Kind::Gap).collect();
        return Sort::Sections(if is_framed { words } else { from_label });
    }
    let before_colon =
        text.split_once(':').map(|(label, _)| label.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase());
    if before_colon.is_some_and(|label| card::named_suit(&label).is_some()) {
        return Sort::Foundation(tokens);
    }
    if !words.is_empty() && words.iter().all(|word| word.is_any(TABLE) && word.number().is_none()) {
        return Sort::TableHeading;
    }
    // Among other cards, `C1 C2 C3 C4` are clubs.
    if let Some(headings) = ruler(&tokens).filter(|headings| !follows_cards || headings[0].card().is_none()) {
        let names_cards = tokens.iter().any(|token| token.is_any(&["card", "carta"]));
        return if names_cards { Sort::Prose(Vec::new()) } else { Sort::Ruler(headings) };
    }

    let all = tokens.clone();
    let mut label_tokens: Vec<Token> = tokens.drain(..label_length(&tokens)).collect();
    if is_prose(&tokens) {
        return Sort::Prose(all);
    }
    // One or two words before nothing but cards are a label too, though they have no colon.
    let leading_words = tokens.iter().take_while(|token| token.is_prose() && !token.names_a_suit()).count();
    if label_tokens.is_empty() && leading_words <= 2 {
        label_tokens.extend(tokens.drain(..leading_words));
    }
    let label = label_of(text, &label_tokens);
    let first_field =
        label_tokens.last().map_or(usize::from(text.trim_start().starts_with('|')), |last| last.field + 1);
    let fields = if tokens.is_empty() { 0 } else { tokens::count_fields(text).saturating_sub(first_field).max(1) };
    let line = Line { label, tokens, first_field, fields, width: text.chars().count(), blanks_above: 0 };

    let has_card = line.tokens.iter().any(|token| matches!(token.kind, Kind::Card(_) | Kind::Zero(_)));
    let is_mistyped = !line.is_empty() && label.calls.is_some();
    let is_mark = match line.tokens[..] {
        [] => line.has_label(),
        [only] => only.kind == Kind::Gap && (!only.is_rule() || label.number.is_some() || label.is_colon),
        [bullet, only] if bullet.text == "-" && only.text != "-" => only.kind == Kind::Gap && !only.is_rule(),
        _ => line.is_empty() && line.has_label() && !text.contains("---"),
    };
    if has_card || is_mistyped || is_mark {
        Sort::Cards(line)
    } else if all.len() <= 1 && all.iter().all(|it| it.is_rule()) && !text.contains(['=', '[', ']', '`', '~', '+']) {
        Sort::Blank
    } else {
        Sort::Prose(all)
    }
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

/// The headings of a line such as `1 2 3`, `Col 1, Col 2`, `A B C` or fc-solve's `--  --  --`.
fn ruler<'a>(tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let numbered: Vec<_> = tokens.iter().copied().filter(|token| token.number().is_some()).collect();
    let first = numbered.first().and_then(|token| token.number()).filter(|&first| first <= 1);
    let counts_up = first.is_some_and(|first| (first..).zip(&numbered).all(|(n, token)| token.number() == Some(n)));
    // `C1 C2` are headings, unless they are clubs among other cards.
    let has_card = tokens.iter().any(|token| token.card().is_some() && token.number().is_none());
    if counts_up && numbered.len() >= FEWEST_IN_A_PATTERN && !has_card {
        return Some(numbered);
    }
    let is_lettered = tokens.iter().zip(1..).all(|(token, place)| token.place_in_alphabet() == Some(place));
    let is_dashed = tokens.iter().all(|token| token.text == "--") && tokens.first().is_some_and(|it| it.after == "  ");
    (tokens.len() >= FEWEST_IN_A_PATTERN && (is_lettered || is_dashed)).then(|| tokens.to_vec())
}

/// Whether these are words with at most a few cards among them.
fn is_prose(tokens: &[Token]) -> bool {
    let cards = tokens.iter().filter(|token| token.card().is_some()).count();
    let words = tokens.iter().filter(|token| token.is_prose()).count();
    let starts_with_card = tokens.iter().find(|token| token.kind != Kind::Gap).is_some_and(|it| it.card().is_some());
    // "As" is also a word of English and of Spanish.
    let is_as = tokens.first().is_some_and(|first| first.text == "as");
    words > 0 && if starts_with_card { cards == 1 && (words > 1 || is_as) } else { 2 * words >= cards }
}

/// The words of a line of prose that may be misspelt cards, if it starts with one and has more of them than of others.
pub(super) fn misspelt_cards<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut words = tokens[label_length(tokens)..].iter().copied().filter(|token| !token.marks_no_card());
    let (misspelt, others): (Vec<_>, Vec<_>) = words.clone().partition(|word| word.may_be_misspelt());
    if misspelt.len() > others.len() && words.next().is_some_and(Token::may_be_misspelt) {
        misspelt
    } else {
        Vec::new()
    }
}

/// A label is what stands before a colon, or else a name such as `Column 3`, `3.` or `B`.
fn label_length(tokens: &[Token]) -> usize {
    let before_cards = tokens.iter().take_while(|token| token.card().is_none()).count();
    if let Some(colon) = tokens[..before_cards].iter().rposition(|token| token.after.contains(':')) {
        return colon + 1;
    }
    let bullet = usize::from(tokens.first().is_some_and(|token| token.kind == Kind::Gap));
    let is_name =
        |token: &&Token| token.kind == Kind::Word && [COLUMN, ROW, TABLE].iter().any(|names| token.is_any(names));
    let names = tokens[bullet..].iter().take_while(is_name).count();
    let is_index = |token: &Token| matches!(token.kind, Kind::Number(_)) || token.place_in_alphabet().is_some();
    match names + usize::from(tokens.get(bullet + names).is_some_and(is_index)) {
        0 => 0,
        length => bullet + length,
    }
}

fn label_of<'a>(text: &str, tokens: &[Token<'a>]) -> Label<'a> {
    let has_any = |names| tokens.iter().any(|token| token.is_any(names));
    let Some(&last) = tokens.last() else {
        let start = text.trim_start_matches([' ', '\t', '>', '"']);
        // The rule of a Markdown table can start with a colon too.
        return Label { is_colon: start.starts_with(':') && !start.starts_with(":-"), ..Label::default() };
    };
    if has_any(DEAL) {
        return Label::default();
    }
    let number = last.number().or(last.place_in_alphabet());
    let calls = if has_any(ROW) {
        Some(Layout::Rows)
    } else {
        (has_any(COLUMN) || (has_any(TABLE) && number.is_some())).then_some(Layout::Columns)
    };
    let is_known = number.is_some() || calls.is_some() || has_any(TABLE);
    let whole = Token { spot: Spot { start: tokens[0].spot.start, ..last.spot }, ..last };
    Label { number, calls, is_colon: false, unknown: (!is_known).then_some(whole) }
}
