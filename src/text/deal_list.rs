//! Files that list deals, one a line, as people type them or save them from a spreadsheet.

use std::fmt;
use std::io::Read;

use super::clean::{GROUPING_SPACE, clean};
use super::deals::{DealError, DealRange};
use super::excerpt;
use super::lexer::{self, Class, Word, is_digits};
use super::lines::{LineError, Lines, lines};

/// A list is read whole before the work starts, so that a bad line cannot end a long run.
const MAX_ENTRIES: usize = 10_000_000;
/// Only so many of the lines above the first deal get a note.
const MOST_HEADINGS: usize = 5;
/// What may stand before a number without being part of it.
const LABELS: [&str; 7] = ["deal", "game", "reparto", "partida", "no", "no.", "#"];
const BULLETS: [&str; 5] = ["-", "*", "+", "•", ">"];
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];
/// What makes a range of the numbers around it. The last may have been a dash.
const RANGE_MARKS: [&str; 3] = ["-", "to", "\u{fffd}"];
/// A line with so many numbers looks like a list of deals, and not like a deal with a remark.
const NUMBERS_IN_A_CROWD: usize = 3;
const DIGITS_IN_A_GROUP: usize = 3;

/// Why a text is not a list of deals.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ListError(Fault);

impl From<LineError> for ListError {
    fn from(cause: LineError) -> ListError {
        ListError(Fault::Line(cause))
    }
}

/// Something that the reader of a list assumed, and that the user should hear of. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListNote {
    line: usize,
    heading: String,
}

impl fmt::Display for ListNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} is taken for a heading: {}", self.line, self.heading)
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("line {0}: {1}")]
    Entry(usize, DealError),
    #[error("line {0}: cannot tell whether '{1}' is one number or two; write the deal with digits only")]
    OneOrTwo(usize, String),
    #[error("line {0} has several numbers, but only the first of a line is read; put one deal on each line")]
    AllOnOneLine(usize),
    #[error("there are more than {MAX_ENTRIES} entries; split the list, or use ranges")]
    TooLong,
    #[error("there are no deals in it")]
    Empty,
    #[error(transparent)]
    Line(#[from] LineError),
}

/// Reads the first word of each line as a deal or a range. Blank lines and `# comments` are skipped.
///
/// Some faults show only at the end, so use nothing that a list has given until it has ended without an error.
/// An error is the last item.
///
/// ```
/// use freecell::text::DealList;
///
/// let mut list = DealList::new("deal,length\n617,100\n1-3\n".as_bytes());
/// let ranges = list.by_ref().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(ranges, ["617".parse()?, "1-3".parse()?]);
/// assert_eq!(list.notes()[0].to_string(), "line 1 is taken for a heading: deal,length");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct DealList<R> {
    lines: Lines<R>,
    has_ended: bool,
    /// The first few lines above the first deal, which were taken for a title or a heading.
    headings: Vec<ListNote>,
    commas: Commas,
    /// The number of the last line that looked like a list of its own.
    crowded_line: Option<usize>,
    /// The count of lines that are neither blank nor comments.
    entries: usize,
    /// The count of entries that were a deal or a range.
    ranges: usize,
}

/// What commas have meant so far. A list in which they both separate fields and group thousands is refused.
#[derive(Debug, Default)]
struct Commas {
    /// The heading is that of a CSV file, so no comma groups thousands.
    in_heading: bool,
    separate_fields: bool,
    /// The number of the first line in which they group thousands, and the deal there.
    first_grouping: Option<(usize, String)>,
}

impl<R: Read> Iterator for DealList<R> {
    type Item = Result<DealRange, ListError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let range = self.next_range();
        self.has_ended = !matches!(range, Ok(Some(_)));
        range.map_err(ListError).transpose()
    }
}

impl<R: Read> DealList<R> {
    /// Starts to read a list, which may have at most ten million entries.
    pub fn new(source: R) -> DealList<R> {
        DealList {
            lines: lines(source),
            has_ended: false,
            headings: Vec::new(),
            commas: Commas::default(),
            crowded_line: None,
            entries: 0,
            ranges: 0,
        }
    }

    /// What was assumed about the lines that have been read so far.
    pub fn notes(&self) -> &[ListNote] {
        &self.headings
    }

    fn next_range(&mut self) -> Result<Option<DealRange>, Fault> {
        while let Some((number, line)) = self.lines.next().transpose()? {
            if let Some(range) = self.read_line(number, &clean(&line))? {
                self.ranges += 1;
                return Ok(Some(range));
            }
        }
        self.check_whole_list()?;
        Ok(None)
    }

    /// Finds the faults that show only when every line has been read.
    fn check_whole_list(&self) -> Result<(), Fault> {
        // A program that found nothing to list writes no line, but words without a deal are not a list.
        if self.ranges == 0 && !self.headings.is_empty() {
            return Err(Fault::Empty);
        }
        if let Some(number) = self.crowded_line.filter(|_| self.ranges == 1) {
            return Err(Fault::AllOnOneLine(number));
        }
        match &self.commas.first_grouping {
            Some((number, deal)) if self.commas.separate_fields => Err(Fault::OneOrTwo(*number, deal.clone())),
            _ => Ok(()),
        }
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result<Option<DealRange>, Fault> {
        let deal_in_json = deal_in_json(line);
        let Some(entry) = Entry::of(deal_in_json.as_deref().unwrap_or(line)) else { return Ok(None) };
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(Fault::TooLong);
        }
        let range = entry.first_field(number, &mut self.commas)?.parse::<DealRange>();
        if entry.is_crowded(&self.commas) {
            self.crowded_line = Some(number);
        }
        let may_be_heading = self.ranges == 0 && !entry.text.starts_with(|c: char| c.is_ascii_digit());
        match range {
            Ok(range) => Ok(Some(range)),
            Err(cause) if cause.is_malformed() && may_be_heading => {
                self.take_heading(number, excerpt(line));
                Ok(None)
            }
            Err(cause) => Err(Fault::Entry(number, cause)),
        }
    }

    fn take_heading(&mut self, line: usize, heading: String) {
        // In prose, a space follows the comma.
        self.commas.in_heading = heading.contains(',') && !heading.contains(", ");
        if self.headings.len() < MOST_HEADINGS {
            self.headings.push(ListNote { line, heading });
        }
    }
}

/// The deal of a line that `batch --json` has printed.
fn deal_in_json(line: &str) -> Option<String> {
    let report: serde_json::Value = serde_json::from_str(line).ok()?;
    Some(report.get("deal")?.to_string())
}

/// A line from its deal on, without the bullets and labels before it.
struct Entry<'a> {
    text: &'a str,
    /// The words of `text`. There is at least one.
    words: Vec<Word<'a>>,
}

impl<'a> Entry<'a> {
    /// `None` if the line is blank, a rule or a comment.
    fn of(line: &'a str) -> Option<Entry<'a>> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        // `#617` is how people write a deal, so it must not vanish as a comment.
        let is_comment = line.starts_with("//") || (line.starts_with('#') && !starts_with_number(line));
        if is_comment || !line.contains(char::is_alphanumeric) {
            return None;
        }
        let mut words = lexer::words(line, class);
        let labels = words.windows(2).take_while(|pair| is_label(&pair[0], &pair[1])).count();
        words.drain(..labels);
        Some(Entry { text: &line[words.first()?.offset..], words })
    }

    /// The text of the deal or range at the start.
    fn first_field(&self, number: usize, commas: &mut Commas) -> Result<&'a str, Fault> {
        if let Some(quoted) = self.text.strip_prefix(QUOTES) {
            return Ok(quoted.split(QUOTES).next().unwrap_or(quoted).trim());
        }
        if self.may_go_on_after_a_space() {
            return Err(Fault::OneOrTwo(number, excerpt(self.text)));
        }
        let field = commas.first_field(number, self.words[0].text.trim_end_matches([',', ':', '.']))?;
        // A spreadsheet may give whole numbers a decimal part.
        Ok(field.strip_suffix(".0").or(field.strip_suffix(".00")).unwrap_or(field))
    }

    /// In `11 982` the space may only group the thousands, and in `1 - 5` it does not end the range.
    fn may_go_on_after_a_space(&self) -> bool {
        let [first, second, rest @ ..] = self.words.as_slice() else { return false };
        let may_be_range = RANGE_MARKS.contains(&second.text) && rest.first().is_some_and(|last| is_digits(last.text));
        first.after == " " && (may_be_range || may_be_thousands(first.text, second.text))
    }

    fn is_crowded(&self, commas: &Commas) -> bool {
        // Numbers with a bare bar between them are the fields of a table.
        let is_listed = |word: &&Word| is_digits(word.text.trim_end_matches(',')) && word.after != "|";
        let between_spaces = self.words.iter().filter(is_listed).count();
        let between_commas = self.text.split(',').filter(|part| is_digits(part)).count();
        between_spaces >= NUMBERS_IN_A_CROWD
            || (commas.first_grouping.is_none() && between_commas >= NUMBERS_IN_A_CROWD)
    }
}

impl Commas {
    /// The part of a word that is the deal: all of `11,982`, but only the start of `617,solved`.
    fn first_field<'a>(&mut self, number: usize, word: &'a str) -> Result<&'a str, Fault> {
        let mut fields = word.split(',');
        let (Some(first), Some(second)) = (fields.next(), fields.next()) else { return Ok(word) };
        if !self.in_heading && word.parse::<DealRange>().is_ok() {
            self.first_grouping.get_or_insert_with(|| (number, excerpt(word)));
            return Ok(word);
        }
        // `11,982,unsolvable` has a comma of each kind, or else three fields.
        if !self.in_heading && may_be_thousands(first, second) {
            return Err(Fault::OneOrTwo(number, excerpt(word)));
        }
        self.separate_fields |= first.parse::<DealRange>().is_ok();
        Ok(first)
    }
}

/// Commas and hyphens stay in a word, since `11,982` and `1-500` need them.
fn class(character: char) -> Class {
    let is_space = character.is_whitespace() && character != GROUPING_SPACE;
    if is_space || matches!(character, ';' | '|') { Class::Separator } else { Class::Letter }
}

/// Whether `word` only leads up to the deal, as `-`, `Game` and the `1.` of a numbered list do.
fn is_label(word: &Word, next: &Word) -> bool {
    let is_name = LABELS.iter().any(|label| label.eq_ignore_ascii_case(word.text.trim_end_matches(':')));
    let is_numbering = word.text.strip_suffix(['.', ')']).is_some_and(is_digits) && starts_with_number(next.text);
    word.after.starts_with(char::is_whitespace) && (is_name || is_numbering || BULLETS.contains(&word.text))
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit())
}

/// Whether two words may be the thousands and the rest of one number.
fn may_be_thousands(first: &str, second: &str) -> bool {
    is_digits(first) && is_digits(second) && first.len() <= DIGITS_IN_A_GROUP && second.len() == DIGITS_IN_A_GROUP
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deals(text: &str) -> Result<Vec<i128>, String> {
        let ranges = DealList::new(text.as_bytes()).collect::<Result<Vec<_>, _>>();
        Ok(ranges
            .map_err(|cause| cause.to_string())?
            .iter()
            .flat_map(|range| range.deals())
            .map(|deal| deal.number())
            .collect())
    }

    #[test]
    fn lists_read_as_people_write_them() {
        for text in [
            "617\r11982",
            "My hard deals\n\n#617 easy\n# a comment\n#11,982\n",
            "deal,length\n617,100\n\"11,982\",\n,\n",
            "deal;verdict\n617.0;solved\n11.982;unsolvable\n",
            "- Game #617\n- Deal 11982: lost",
            "1. 617\n2. 11982",
            "nº ６１７\n№11\u{202f}982",
            "| deal | cells |\n|---|---|\n| 617 | 3 |\n| 11982 | 5 |",
            "{\"format\":1,\"deal\":617}\n{\"deal\":11982}",
        ] {
            assert_eq!(deals(text), Ok(vec![617, 11982]), "{text}");
        }
    }

    #[test]
    fn what_has_two_readings_is_refused() {
        for text in ["11 982", "5,3\n617,100", "1 - 5", "1 \u{fffd} 5", "11,982,lost", "11 982;lost"] {
            assert!(deals(text).unwrap_err().contains("one number or two"), "{text}");
        }
        assert!(deals("1, 2, 3").unwrap_err().contains("one deal on each line"));
        assert!(deals("1\nabc").unwrap_err().starts_with("line 2"));
    }
}
