//! Finds the field that holds the deal, in a table whose heading names a column of deals.

use std::io::{Cursor, SeekFrom};
use std::ops::Range;

use super::LineFault;
use super::entry::starts_with_deal;
use crate::game::{Named, Variant};
use crate::text::clean::LOST;
use crate::text::excerpt;
use crate::text::rules::StatedRules;
use crate::text::vocabulary::{DEALS, is_one_of};

/// What may part the fields of a row. The first that a heading holds is taken, since a field may hold the later ones.
pub(super) const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];
/// The names of the column of deals. Where a table has several, the first of these is taken.
const NAMES: [&str; 8] = ["deal", "reparto", "seed", "semilla", "game", "partida", "juego", "number"];
/// What may stand beside such a name, as in `Game no.` and `Número de reparto`.
const NUMBER_WORDS: [&str; 10] = ["#", "number", "num", "no", "nr", "id", "n", "número", "numero", "núm"];
const QUALIFIERS: [&str; 5] = ["de", "del", "ms", "microsoft", "freecell"];
/// The names of columns that give a rule for each row, each with its option.
const RULES: [(&str, &str); 7] = [
    ("game", "game"),
    ("variant", "game"),
    ("rules", "game"),
    ("cells", "cells"),
    ("build", "build"),
    ("fill", "fill"),
    ("runs", "runs"),
];
/// Words with single spaces between them are a title if one is among these or the [`DEALS`], as in `My game list`.
const TITLE_WORDS: [&str; 8] = ["my", "the", "of", "list", "numbers", "lista", "de", "números"];

#[derive(Debug)]
pub(super) struct Table {
    /// The heading, which is repeated where two files were joined.
    heading: String,
    /// The count of its fields.
    width: usize,
    /// The column of deals, and after it the others that have one of the [`NAMES`].
    columns: Vec<usize>,
    /// The columns that are headed by one of the [`RULES`], each with its option.
    rule_columns: Vec<(usize, &'static str)>,
    parting: Parting,
}

/// What parts the fields of a row.
#[derive(Debug)]
enum Parting {
    Delimiter(Box<Splitter>),
    /// If the columns are lined up, this is where each name of the heading stands, in characters.
    Spaces(Option<Vec<Range<usize>>>),
}

impl Table {
    /// The table that `line` heads, if it names a column of deals.
    pub(super) fn under_heading(line: &str) -> Result<Option<Table>, LineFault> {
        let is_comment = line.starts_with("//") || (line.starts_with("# ") && !line.starts_with("#  "));
        let lower = line.to_lowercase();
        if (is_comment && !line.contains(['\t', '|'])) || !NAMES.iter().any(|name| lower.contains(name)) {
            return Ok(None);
        }
        let mut splitters = DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter)).map(Splitter::new);
        let delimited = splitters.find_map(|mut splitter| {
            let names = splitter.fields(line);
            (names.len() > 1).then(|| (names, Parting::Delimiter(Box::new(splitter))))
        });
        let Some((names, parting)) = delimited.or_else(|| spaced_heading(line)) else { return Ok(None) };

        let mut ranked: Vec<_> = (0..).zip(&names).filter_map(|(column, name)| Some((rank(name)?, column))).collect();
        ranked.sort_unstable();
        let Some(&(best, column)) = ranked.first() else { return Ok(None) };
        // `617,game` is a deal with a remark, and `Game` and `617` with a tab between them are a deal with a label.
        let is_row = [0, column + 1].iter().any(|&index| names.get(index).is_some_and(|name| starts_with_deal(name)));
        // A name such as `N?mero de reparto` may be a better one than those that can be read.
        let is_damaged = |name: &String| name.contains(LOST) && NAMES.iter().any(|n| name.to_lowercase().contains(n));
        if is_row || names.iter().any(is_damaged) {
            return Ok(None);
        }
        if ranked.get(1).is_some_and(|&(second, _)| second == best) {
            return Err(LineFault::TwoColumns(excerpt(&names[column])));
        }
        let columns = ranked.iter().map(|&(_, column)| column).collect();
        let rule = |name: &str| {
            RULES.into_iter().find(|(known, _)| name.to_lowercase().trim_start_matches("free").trim() == *known)
        };
        let others = (0..).zip(&names).filter(|&(other, _)| other != column || ranked.len() > 1);
        let rule_columns = others.filter_map(|(column, name)| Some((column, rule(name)?.1))).collect();
        Ok(Some(Table { heading: line.into(), width: names.len(), columns, rule_columns, parting }))
    }

    /// Passes over a column `game` that names the rules. False if `row` shows that the heading was only a title.
    pub(super) fn fit_to_first_row(&mut self, row: &str) -> bool {
        let fields = self.fields(row);
        self.columns.retain(|&column| !fields.get(column).is_some_and(|field| names_variant(field)));
        self.columns.first().is_some_and(|&column| column == 0 || fields.len() > 1)
    }

    /// The rules in the fields of `row`, if it has any.
    pub(super) fn stated_rules(&mut self, row: &str) -> Option<StatedRules> {
        let fields = (!self.rule_columns.is_empty()).then(|| self.fields(row))?;
        self.rule_columns.iter().fold(None, |stated, &(column, rule)| {
            fields
                .get(column)
                .and_then(|value| stated.unwrap_or(StatedRules::default()).with_option(rule, value))
                .or(stated)
        })
    }

    fn fields(&mut self, row: &str) -> Vec<String> {
        match &mut self.parting {
            Parting::Delimiter(splitter) => splitter.fields(row),
            Parting::Spaces(_) => words(row).iter().map(|word| word.text.into()).collect(),
        }
    }

    /// Whether the `#` that starts `row` belongs to a field, as in a spreadsheet's `#N/A`, and starts no comment.
    pub(super) fn starts_with_field(&self, row: &str) -> bool {
        let Parting::Delimiter(splitter) = &self.parting else { return false };
        row.starts_with('#') && !row.starts_with("# ") && row.contains(splitter.delimiter)
    }

    /// Whether a quoted field is still open at the end of `row`.
    pub(super) fn ends_in_quotes(&mut self, row: &str) -> bool {
        let Parting::Delimiter(splitter) = &mut self.parting else { return false };
        let may_have_quotes = row.contains('"') && !row.starts_with("# ") && !row.starts_with("//");
        may_have_quotes && splitter.record(row).iter().next_back().is_some_and(|last| last.ends_with('\n'))
    }

    /// The field of `row` that holds its deal. `None` for the heading, and for a row with neither a deal nor a digit.
    pub(super) fn field(&mut self, row: &str) -> Result<Option<String>, LineFault> {
        if row.trim() == self.heading.trim() {
            return Ok(None);
        }
        let column = self.columns[0];
        let has_digit = |text: &str| text.contains(char::is_numeric);
        let field = match &mut self.parting {
            Parting::Delimiter(splitter) => {
                let fields = splitter.fields(row);
                // A delimiter too many has shifted the later fields, or has cut a number such as `11,982` in two.
                let is_too_wide = fields.iter().skip(self.width).any(|field| !field.is_empty());
                if is_too_wide && (column > 0 || fields[1..].iter().any(|field| starts_with_deal(field))) {
                    return Err(LineFault::WhichField);
                }
                fields.into_iter().nth(column).unwrap_or_default()
            }
            Parting::Spaces(spans) => {
                let words = words(row);
                // A footer such as `Won: 2` may have as many words as a row.
                let is_labelled =
                    column > 0 && words.first().is_some_and(|word| word.text.ends_with(':') && !has_digit(word.text));
                let by_count = (words.len() == self.width).then(|| &words[column]);
                let span = spans.as_ref().map_or(0..0, |spans| spans[column].clone());
                let is_under = |word: &&Word| word.span.start < span.end && span.start < word.span.end;
                match (by_count, &words.iter().filter(is_under).collect::<Vec<_>>()[..]) {
                    _ if is_labelled => return Err(LineFault::WhichField),
                    (Some(word), []) | (None, &[word]) => word.text.into(),
                    (Some(word), &[under]) if word == under => word.text.into(),
                    (None, []) if spans.is_some() => String::new(),
                    (None, []) if column == 0 => row.into(),
                    _ => return Err(LineFault::WhichField),
                }
            }
        };
        match field.is_empty() {
            true if has_digit(row) => Err(LineFault::EmptyField),
            true => Ok(None),
            false => Ok(Some(field)),
        }
    }
}

/// Cuts rows into fields. It is given one row at a time, so that each can be cleaned first, and keeps its number.
#[derive(Debug)]
struct Splitter {
    delimiter: char,
    reader: csv::Reader<Cursor<String>>,
}

impl Splitter {
    fn new(delimiter: char) -> Splitter {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        Splitter { delimiter, reader: builder.from_reader(Cursor::default()) }
    }

    /// If a quoted field is left open, it ends in a line end.
    fn record(&mut self, row: &str) -> csv::StringRecord {
        *self.reader.get_mut() = Cursor::new(format!("{row}\n"));
        let mut record = csv::StringRecord::new();
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        rewound.and_then(|()| self.reader.read_record(&mut record)).expect("a string can be read, and is UTF-8");
        record
    }

    fn fields(&mut self, row: &str) -> Vec<String> {
        self.record(row).iter().map(|field| field.trim().into()).collect()
    }
}

/// The names in a heading whose fields are parted by spaces.
fn spaced_heading(line: &str) -> Option<(Vec<String>, Parting)> {
    let mut words = words(line);
    let is_lined_up = line.trim_end().contains("  ");
    let count = words.len();
    words.dedup_by(|word, before| {
        rank(before.text).is_some() && before.span.end + 1 == word.span.start && is_number_word(word.text)
    });
    // Where no wider gaps part the names, `Game no.` may be one of them or two.
    let is_unclear = (2..count).contains(&words.len());
    let is_prose =
        |word: &Word| word.text.ends_with(':') || is_one_of(word.text, &TITLE_WORDS) || is_one_of(word.text, DEALS);
    // In `Game 617` the word is a label.
    if line.contains(char::is_numeric) || (!is_lined_up && (is_unclear || words.iter().any(is_prose))) {
        return None;
    }
    let spans = (is_lined_up && words.len() > 1).then(|| words.iter().map(|word| word.span.clone()).collect());
    Some((words.iter().map(|word| word.text.into()).collect(), Parting::Spaces(spans)))
}

/// How well a field of a heading names the column of deals: the lower the better. A plural may be a count of deals.
fn rank(field: &str) -> Option<(bool, usize)> {
    let field = field.to_lowercase().replace('º', "");
    let words = field.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| !word.is_empty() && !is_number_word(word) && !QUALIFIERS.contains(word));
    let word = words.next().unwrap_or(&field);
    let is_ending = |ending: &str| ending.is_empty() || ending == "s" || is_number_word(ending);
    let place = NAMES.iter().position(|name| word.strip_prefix(name).is_some_and(is_ending))?;
    words.next().is_none().then_some((word.ends_with('s'), place))
}

fn is_number_word(word: &str) -> bool {
    NUMBER_WORDS.contains(&word.trim_end_matches('.').to_lowercase().as_str())
}

fn names_variant(field: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let field = letters(field);
    !field.contains(|c: char| c.is_ascii_digit())
        && Variant::ALL.iter().any(|variant| field.starts_with(&letters(variant.name())))
}

/// A word of a row, and where it stands, in characters.
#[derive(PartialEq)]
struct Word<'a> {
    text: &'a str,
    span: Range<usize>,
}

fn words(line: &str) -> Vec<Word<'_>> {
    let mut start = 0;
    let words = line.split([' ', '\t']).map(|text| {
        let span = start..start + text.chars().count();
        start = span.end + 1;
        Word { text, span }
    });
    words.filter(|word| !word.text.is_empty()).collect()
}
