//! Finds the field that holds the deal, in a list whose lines are the rows of a table.

use std::ops::Range;

use super::Fault;
use super::entry::{may_be_thousands, starts_with_number};
use crate::game::{Named, Variant};
use crate::text::clean::GROUPING_SPACE;
use crate::text::excerpt;
use crate::text::lexer::{self, Class, Word};

/// What may part the fields of a row. The first that a line holds is taken, since a field may hold the later ones.
const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];
/// The names of the column of deals. Where a table has several, the first of these is taken.
const NAMES: [&str; 10] =
    ["deal", "reparto", "game", "partida", "juego", "deals", "repartos", "games", "partidas", "juegos"];
/// What may stand beside such a name, as in `Game no.` and `Número de reparto`.
const NUMBER_WORDS: [&str; 10] = ["number", "num", "no", "nr", "id", "n", "número", "numero", "núm", "nmero"];
const QUALIFIERS: [&str; 5] = ["de", "del", "ms", "microsoft", "freecell"];

/// Where the deal stands in each row.
#[derive(Debug)]
pub(super) enum Table {
    /// A character parts the fields, and a heading names the column of deals.
    Delimited { delimiter: char, heading: Heading },
    /// Spaces part the fields, and a heading names the column of deals. If the columns are lined up, `span` is where
    /// that name stands, in characters.
    Spaced { span: Option<Range<usize>>, heading: Heading },
    /// No column is named, and the first deal has so many empty fields before it.
    Unnamed { delimiter: char, empty_fields: usize },
}

#[derive(Debug)]
pub(super) struct Heading {
    line: String,
    /// The name of the column of deals, as it is written.
    name: String,
    column: usize,
    columns: usize,
    /// Whether another column has the same name, so that its numbers are deals too.
    has_twin: bool,
}

/// Where the deal of a row is.
pub(super) enum Field<'a> {
    /// It starts the line, and nothing says what the rest is.
    Line,
    /// It starts the line, and the heading says what the rest is.
    FirstOfRow,
    /// It is in this field, which is not the first.
    Text(&'a str),
    Empty,
    /// The row repeats the heading, as it does where two files were joined.
    Heading,
}

impl Table {
    /// The table that `line` heads, if it names a column of deals.
    pub(super) fn under_heading(line: &str) -> Option<Table> {
        if let Some(delimiter) = delimiter_of(line) {
            return Some(Table::Delimited { delimiter, heading: Heading::of(line, &fields(line, delimiter))? });
        }
        if line.starts_with("# ") && !line.contains("  ") {
            return None;
        }
        let mut words = words(line);
        words.dedup_by(|word, before| name_rank(before.text).is_some() && is_number_word(word.text));
        // In `Game 617` the word is a label, and in `My best games` it is part of a title.
        let is_lined_up = line.trim_end().contains("  ");
        let is_title = |word: &Word| word.text.contains(|c: char| c.is_ascii_digit());
        let heading = Heading::of(line, &words.iter().map(|word| word.text).collect::<Vec<_>>())?;
        if words.iter().any(is_title) || (!is_lined_up && heading.name.ends_with(['s', 'S', ':'])) {
            return None;
        }
        Some(Table::Spaced { span: is_lined_up.then(|| words[heading.column].span.clone()), heading })
    }

    /// The table whose first row is `line`, if the line has more fields than that of its `deal`.
    pub(super) fn like_row(line: &str, deal: &str) -> Option<Table> {
        let delimiter = delimiter_of(&line.replacen(deal, "", 1))?;
        Some(Table::Unnamed { delimiter, empty_fields: empty_fields(line, delimiter) })
    }

    /// The name of the column of deals.
    pub(super) fn name(&self) -> Option<&str> {
        self.heading().map(|heading| heading.name.as_str())
    }

    fn heading(&self) -> Option<&Heading> {
        match self {
            Table::Delimited { heading, .. } | Table::Spaced { heading, .. } => Some(heading),
            Table::Unnamed { .. } => None,
        }
    }

    /// Whether `row` can be the first under the heading. If not, that was a title, or its `game` is a set of rules.
    pub(super) fn fits(&self, row: &str) -> bool {
        match (self, self.field(0, row)) {
            (_, Ok(Field::Text(text))) if names_variant(text) => false,
            (Table::Delimited { delimiter, .. }, _) => row.contains(*delimiter),
            (Table::Spaced { .. }, Ok(Field::Text(text))) => text.contains(|c: char| c.is_ascii_digit()),
            (Table::Spaced { heading, .. }, Ok(Field::Empty)) => heading.column == 0 || words(row).len() > 1,
            (_, field) => field.is_ok(),
        }
    }

    /// Whether `row` starts with a spreadsheet's error, such as `#N/A`, which looks like a comment.
    pub(super) fn starts_with_error(&self, row: &str) -> bool {
        let Table::Delimited { delimiter, .. } = self else { return false };
        let first_field = row.strip_prefix('#').and_then(|rest| rest.split_once(*delimiter));
        first_field.is_some_and(|(name, _)| !name.is_empty() && !name.contains(|c: char| c.is_lowercase() || c == ' '))
    }

    /// Whether a quoted field is still open at the end of `row`.
    pub(super) fn ends_in_quotes(&self, row: &str) -> bool {
        let (Table::Delimited { delimiter, .. } | Table::Unnamed { delimiter, .. }) = self else { return false };
        row.contains('"') && !row.starts_with(['#', '{']) && fields(row, *delimiter).pop().is_some_and(is_open)
    }

    pub(super) fn field<'a>(&self, number: usize, row: &'a str) -> Result<Field<'a>, Fault> {
        match self {
            _ if self.heading().is_some_and(|heading| heading.line == row) => Ok(Field::Heading),
            Table::Delimited { delimiter, heading } => {
                let fields = fields(row, *delimiter);
                let field = fields.get(heading.column).copied().unwrap_or_default();
                let has_extra_fields = fields.iter().skip(heading.columns).any(|field| !is_empty(field));
                let may_go_on = fields.get(heading.column + 1).is_some_and(|next| may_be_thousands(field, next));
                if *delimiter == ',' && has_extra_fields && may_go_on && !row.contains(", ") {
                    return Err(Fault::OneOrTwo(number, excerpt(row)));
                }
                Ok(if is_empty(field) { Field::Empty } else { heading.field(field.trim(), has_extra_fields) })
            }
            Table::Spaced { span, heading } => {
                let words = words(row);
                if words.len() == heading.columns {
                    return Ok(heading.field(words[heading.column].text, false));
                }
                let has_extra_fields = words.len() > heading.columns;
                match span {
                    Some(span) => match words.iter().find(|word| overlap(&word.span, span)) {
                        Some(word) if word.offset == words[0].offset => Ok(Field::Line),
                        Some(word) => Ok(Field::Text(word.text)),
                        None => Ok(Field::Empty),
                    },
                    None if heading.column == 0 => Ok(heading.field(row, has_extra_fields)),
                    None => Err(Fault::WhichField(number)),
                }
            }
            Table::Unnamed { delimiter, empty_fields: expected } => match empty_fields(row, *delimiter) {
                found if found > *expected => Ok(Field::Empty),
                found if found < *expected && row.contains(*delimiter) => Err(Fault::WhichField(number)),
                _ => Ok(Field::Line),
            },
        }
    }
}

impl Heading {
    fn of(line: &str, names: &[&str]) -> Option<Heading> {
        let ranks: Vec<Option<usize>> = names.iter().map(|name| name_rank(name)).collect();
        let (best, column) = (0..).zip(&ranks).filter_map(|(column, &rank)| Some((rank?, column))).min()?;
        // `617,game` is a deal with a remark, and `Game` and `617` with a tab between them are a deal with a label.
        let is_row = starts_with_number(line) || (line.contains('\t') && starts_with_number(names.get(1)?.trim()));
        (names.len() > 1 && !is_row).then(|| Heading {
            line: line.into(),
            name: names[column].trim().trim_matches('"').into(),
            column,
            columns: names.len(),
            has_twin: ranks.iter().filter(|&&rank| rank == Some(best)).count() > 1,
        })
    }

    fn field<'a>(&self, text: &'a str, has_extra_fields: bool) -> Field<'a> {
        match self.column {
            0 if has_extra_fields || self.has_twin => Field::Line,
            0 => Field::FirstOfRow,
            _ => Field::Text(text),
        }
    }
}

/// The place in [`NAMES`] of what a heading says.
fn name_rank(heading: &str) -> Option<usize> {
    let heading = heading.to_lowercase().replace(['\u{fffd}', 'º'], "");
    let words = heading.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty() && !is_number_word(word) && !QUALIFIERS.contains(word));
    let word = words.next().filter(|_| words.next().is_none())?;
    NAMES.iter().position(|name| word.strip_prefix(name).is_some_and(|rest| rest.is_empty() || is_number_word(rest)))
}

fn is_number_word(word: &str) -> bool {
    word == "#" || NUMBER_WORDS.contains(&word.trim_end_matches('.').to_lowercase().as_str())
}

fn names_variant(field: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let field = letters(field);
    !field.contains(|c: char| c.is_ascii_digit())
        && Variant::ALL.iter().any(|variant| field.starts_with(&letters(variant.name())))
}

fn delimiter_of(line: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter) && fields(line, delimiter).len() > 1)
}

/// The fields of a row, with their quotation marks. A delimiter between quotation marks parts nothing.
fn fields(row: &str, delimiter: char) -> Vec<&str> {
    let mut fields = Vec::new();
    let mut start = 0;
    let mut first_character = None;
    let mut is_inside = false;
    for (offset, character) in row.char_indices() {
        if character == delimiter && !is_inside {
            fields.push(&row[start..offset]);
            start = offset + delimiter.len_utf8();
            first_character = None;
        } else if character != ' ' {
            let is_quoted = *first_character.get_or_insert(character) == '"';
            is_inside ^= is_quoted && character == '"';
        }
    }
    fields.push(&row[start..]);
    fields
}

fn is_open(field: &str) -> bool {
    field.trim_start().starts_with('"') && field.matches('"').count() % 2 == 1
}

fn is_empty(field: &str) -> bool {
    field.trim().trim_matches('"').is_empty()
}

fn empty_fields(row: &str, delimiter: char) -> usize {
    fields(row, delimiter).into_iter().take_while(|field| is_empty(field)).count()
}

fn words(line: &str) -> Vec<Word<'_>> {
    lexer::words(line, |c| if c.is_whitespace() && c != GROUPING_SPACE { Class::Separator } else { Class::Letter })
}

fn overlap(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}
