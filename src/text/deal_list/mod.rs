//! Files that list deals, one a line, as people type them or save them from a spreadsheet.

mod entry;
mod notes;
mod table;
#[cfg(test)]
mod tests;

use std::io::Read;

use self::entry::{Commas, Entry};
pub use self::notes::ListNote;
use self::notes::{Kind, Notes};
use self::table::{Field, Table};
use super::clean::clean;
use super::deals::{DealError, DealRange};
use super::excerpt;
use super::lines::{LineError, Lines, lines};

/// A list is read whole before the work starts, so that a bad line cannot end a long run.
const MAX_ENTRIES: usize = 10_000_000;
/// A quoted field may go on for so many lines, and until its row has so many bytes.
const MAX_LINES_IN_A_FIELD: usize = 100;
const MAX_OPEN_ROW_BYTES: usize = 1 << 16;

/// Why a text is not a list of deals.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ListError(Fault);

impl From<LineError> for ListError {
    fn from(cause: LineError) -> ListError {
        ListError(Fault::Line(cause))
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
    #[error("line {0}: cannot tell which field is the deal; part the fields with commas, under a heading 'deal'")]
    WhichField(usize),
    #[error("line {0} opens a quotation mark that is never closed")]
    OpenQuote(usize),
    #[error("there are more than {MAX_ENTRIES} entries; split the list, or use ranges")]
    TooLong,
    #[error("there are no deals in it")]
    Empty,
    #[error(transparent)]
    Line(#[from] LineError),
}

/// Reads a deal or a range from each line: its first word, or its field in the column that is headed `deal` or `game`.
/// Blank lines and `# comments` are skipped.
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
    notes: Notes,
    /// Where the deals stand in their lines, once a heading or the first deal has shown it.
    table: Option<Table>,
    /// The number and the text of the first deal's line, if words follow the deal. It may be a title.
    possible_title: Option<(usize, String)>,
    commas: Commas,
    /// The number of the last line that looked like a list of its own.
    crowded_line: Option<usize>,
    /// The count of lines that are neither blank nor comments.
    entries: usize,
    /// The count of entries that were a deal or a range.
    ranges: usize,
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
            notes: Notes::default(),
            table: None,
            possible_title: None,
            commas: Commas::default(),
            crowded_line: None,
            entries: 0,
            ranges: 0,
        }
    }

    /// What was assumed about the lines that have been read so far.
    pub fn notes(&self) -> &[ListNote] {
        self.notes.all()
    }

    fn next_range(&mut self) -> Result<Option<DealRange>, Fault> {
        while let Some((number, line)) = self.next_row()? {
            if let Some(range) = self.read_line(number, &line)? {
                self.ranges += 1;
                return Ok(Some(range));
            }
        }
        self.check_whole_list()?;
        Ok(None)
    }

    /// The next line, cleaned. In a table, a quoted field may hold line ends, and the row then takes several lines.
    fn next_row(&mut self) -> Result<Option<(usize, String)>, Fault> {
        let Some((number, line)) = self.lines.next().transpose()? else { return Ok(None) };
        let mut row = clean(&line);
        for _ in 0..MAX_LINES_IN_A_FIELD {
            if !self.table.as_ref().is_some_and(|table| table.ends_in_quotes(&row)) {
                return Ok(Some((number, row)));
            }
            let Some((_, line)) = self.lines.next().transpose()?.filter(|_| row.len() < MAX_OPEN_ROW_BYTES) else {
                break;
            };
            row = format!("{row} {}", clean(&line));
        }
        Err(Fault::OpenQuote(number))
    }

    /// Finds the faults that show only when every line has been read.
    fn check_whole_list(&self) -> Result<(), Fault> {
        // A program that found nothing to list writes no line, but words without a deal are not a list.
        if self.ranges == 0 && !self.notes.all().is_empty() {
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
        if let Some(deal) = deal_in_json(line) {
            return self.read_entry(number, line, &deal, false);
        }
        if self.ranges == 0
            && let Some(table) = Table::under_heading(line)
        {
            if Entry::of(line).is_some() {
                self.take_heading(number, line);
            }
            self.table = Some(table);
            return Ok(None);
        }
        if Entry::of(line).is_none() && !self.table.as_ref().is_some_and(|table| table.starts_with_error(line)) {
            if let Some(deal) = line.trim().strip_prefix("# ").filter(|rest| rest.parse::<DealRange>().is_ok()) {
                self.notes.add(number, Kind::Comment, deal);
            }
            return Ok(None);
        }
        if self.ranges > 0 && is_summary(line) {
            self.notes.add(number, Kind::Summary, line.trim());
            return Ok(None);
        }
        if self.ranges == 0 && self.table.as_ref().is_some_and(|table| !table.fits(line)) {
            self.table = None;
        }
        let field = self.table.as_ref().map_or(Ok(Field::Line), |table| table.field(number, line))?;
        match field {
            Field::Line => self.read_entry(number, line, line, false),
            Field::FirstOfRow => self.read_entry(number, line, line, true),
            Field::Text(text) => {
                if let Some(name) = self.table.as_ref().filter(|_| self.ranges == 0).and_then(Table::name) {
                    self.notes.add(number, Kind::Column, name);
                }
                self.read_entry(number, line, text, false)
            }
            Field::Empty => {
                self.notes.add(number, Kind::EmptyField, line.trim());
                Ok(None)
            }
            Field::Heading => Ok(None),
        }
    }

    /// Reads the deal at the start of `text`, which is `line` or a part of it. Other numbers in the text get a note,
    /// unless a heading has explained them.
    fn read_entry(
        &mut self,
        number: usize,
        line: &str,
        text: &str,
        is_explained: bool,
    ) -> Result<Option<DealRange>, Fault> {
        let Some(entry) = Entry::of(text) else {
            self.notes.add(number, Kind::EmptyField, line.trim());
            return Ok(None);
        };
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(Fault::TooLong);
        }
        if entry.counts_deals() {
            self.notes.add(number, Kind::Heading, line);
            return Ok(None);
        }
        let deal = entry.first_field(number, &mut self.commas)?;
        let may_be_heading = self.ranges == 0 && !entry.text.starts_with(|c: char| c.is_ascii_digit());
        let range = match deal.parse::<DealRange>() {
            Ok(range) => range,
            Err(cause) if cause.is_malformed() && may_be_heading => {
                self.take_heading(number, line);
                return Ok(None);
            }
            Err(cause) => return Err(Fault::Entry(number, cause)),
        };
        if !is_explained {
            if entry.is_crowded(&self.commas) {
                self.crowded_line = Some(number);
            }
            if let Some(other) = entry.other_deal(deal) {
                self.notes.add(number, Kind::OtherNumber, other);
            }
        }
        self.watch_for_title(number, line, &entry);
        if self.ranges == 0 && self.table.is_none() {
            self.table = Table::like_row(line, deal);
        }
        Ok(Some(range))
    }

    /// A first line such as `2024 favourites` is suspect if the next deal stands apart from it or has no remark.
    fn watch_for_title(&mut self, number: usize, line: &str, entry: &Entry) {
        if let Some((title_number, title)) = self.possible_title.take()
            && (number > title_number + 1 || !entry.has_remark())
        {
            self.notes.add(title_number, Kind::PossibleTitle, &title);
        }
        if entry.speaks_of_deals() {
            self.notes.add(number, Kind::PossibleTitle, line);
        } else if self.ranges == 0 && entry.has_remark() {
            self.possible_title = Some((number, line.into()));
        }
    }

    fn take_heading(&mut self, number: usize, line: &str) {
        // In prose, a space follows the comma.
        let heading = excerpt(line);
        self.commas.in_heading = heading.contains(',') && !heading.contains(", ");
        self.notes.add(number, Kind::Heading, line);
    }
}

/// Whether a line is a spreadsheet's row of totals, whose numbers are no deals.
fn is_summary(line: &str) -> bool {
    const LABELS: &[&str] = &["total", "totals", "subtotal", "grand", "sum", "average", "mean", "suma", "promedio"];
    let first_word = line.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    first_word.is_some_and(|word| LABELS.iter().any(|label| label.eq_ignore_ascii_case(word)))
}

/// The deal of a line that `batch --json` has printed.
fn deal_in_json(line: &str) -> Option<String> {
    let report: serde_json::Value = serde_json::from_str(line).ok()?;
    Some(report.get("deal")?.to_string())
}
