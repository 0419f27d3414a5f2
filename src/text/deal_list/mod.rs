//! Files that list deals, one a line, as people type them or save them from a spreadsheet.
//!
//! A line is passed over only if it cannot hold a deal. One that has two readings is refused.

mod entry;
mod table;
#[cfg(test)]
mod tests;

use std::io::Read;

use self::entry::Entry;
use self::table::Table;
use super::clean::{LOST, clean};
use super::deals::{DealError, DealRange, deal_in_json};
use super::excerpt;
use super::lines::{LineError, Lines, lines};
use super::rules::StatedRules;
use super::vocabulary::is_digits;

/// A list is read whole before the work starts, so that a bad line cannot end a long run.
const MAX_ENTRIES: usize = 10_000_000;
/// The limit for a line, and for a row whose quoted field takes several.
const MAX_ROW_BYTES: usize = 1 << 16;
const MAX_LINES_IN_A_ROW: usize = 100;

/// Why a text is not a list of deals.
#[derive(Debug, thiserror::Error)]
#[error("{fault}{}", .undecodable_line.map(advise_utf8).unwrap_or_default())]
pub struct ListError {
    fault: Fault,
    undecodable_line: Option<usize>,
}

fn advise_utf8(line: usize) -> String {
    format!(" (line {line} has a character that cannot be decoded: save the file as UTF-8)")
}

impl From<LineError> for ListError {
    fn from(cause: LineError) -> ListError {
        ListError { fault: Fault::Unreadable(cause), undecodable_line: None }
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("line {0}: {1}")]
    Line(usize, LineFault),
    #[error("there are more than {MAX_ENTRIES} entries; split the list, or use ranges")]
    TooLong,
    #[error("there are no deals in it")]
    Empty,
    #[error(transparent)]
    Unreadable(#[from] LineError),
}

#[derive(Debug, thiserror::Error)]
enum LineFault {
    #[error(transparent)]
    NoDeal(#[from] DealError),
    #[error("cannot tell whether '{0}' is one number or two; write a deal with digits only, and a range as 1-5")]
    OneOrTwo(String),
    #[error(
        "cannot tell whether '{0}' is one number or two; put one deal on each line, with digits only, \
         or give the list the heading 'deal' if its commas only group thousands"
    )]
    MayBeTwo(String),
    #[error(
        "cannot tell whether {0} is a deal too; put one deal on each line and '# ' before a remark, \
         or give the columns a heading such as 'deal,moves'"
    )]
    OtherNumber(String),
    #[error(
        "cannot tell whether '{0}' is a title or holds a deal; put '# ' before a title or a remark, \
         or give the columns a heading such as 'name,deal'"
    )]
    MayBeTitle(String),
    #[error(
        "cannot tell whether '{0}' is a deal or a comment; delete the # to read it, or start it with // to leave it out"
    )]
    MayBeComment(String),
    #[error("cannot tell whether '{0}' holds a deal or sums up the other rows; delete the row, or its label")]
    MayBeSummary(String),
    #[error("cannot tell which field is the deal; part the fields with commas, as many as in a heading with 'deal'")]
    WhichField,
    #[error("the field for the deal is empty; fill it in, or delete the row")]
    EmptyField,
    #[error("two columns are headed '{0}'; put all the deals in one")]
    TwoColumns(String),
    #[error(
        "this is no whole line of JSON with a field 'deal'; to list the deals of a record, use `freecell merge --json`"
    )]
    JsonWithoutDeal,
    #[error("a quotation mark is never closed; only under a heading with 'deal' may a field take several lines")]
    OpenQuote,
    #[error("it is longer than 64 KiB; put one deal on each line")]
    TooLong,
}

/// Reads a deal or a range from each line: its first word, or its field in the column that is headed `deal` or `game`.
/// Blank lines, `# comments` and titles are skipped. A list may have ten million entries.
///
/// A later line may show that an earlier one has two readings, so use nothing that a list has given until it has
/// ended without an error. An error is the last item.
///
/// ```
/// use freecell::text::DealList;
///
/// let list = DealList::new("deal,length\n617,100\n1-3\n".as_bytes());
/// assert_eq!(list.collect::<Result<Vec<_>, _>>()?, ["617".parse()?, "1-3".parse()?]);
/// assert!(DealList::new("82,617,3\n".as_bytes()).any(|range| range.is_err()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct DealList<R> {
    lines: Lines<R>,
    has_ended: bool,
    /// The count of deals and ranges that have been given.
    entries: usize,
    /// The number of the first line that has a character which could not be decoded.
    undecodable_line: Option<usize>,
    has_title: bool,
    /// The fault of the first title that has a number. A heading below it shows that it holds no deal.
    title_with_number: Option<Fault>,
    table: Option<Table>,
    plain_lines: PlainLines,
    hashes: Hashes,
    stated_rules: Option<StatedRules>,
}

impl<R: Read> Iterator for DealList<R> {
    type Item = Result<DealRange, ListError>;

    fn next(&mut self) -> Option<Self::Item> {
        let range = if self.has_ended { None } else { self.next_range().transpose() };
        self.has_ended = !matches!(range, Some(Ok(_)));
        Some(range?.map_err(|fault| ListError { fault, undecodable_line: self.undecodable_line }))
    }
}

impl<R: Read> DealList<R> {
    /// Starts to read a list.
    pub fn new(source: R) -> DealList<R> {
        DealList {
            lines: lines(source),
            has_ended: false,
            entries: 0,
            undecodable_line: None,
            has_title: false,
            title_with_number: None,
            table: None,
            plain_lines: PlainLines::default(),
            hashes: Hashes::default(),
            stated_rules: None,
        }
    }

    /// The rules that the title of the list states, or the last row that has been read. A list gives only deals, whatever they were played by.
    pub fn stated_rules(&self) -> Option<StatedRules> {
        self.stated_rules
    }

    fn next_range(&mut self) -> Result<Option<DealRange>, Fault> {
        let mut range = None;
        while range.is_none()
            && let Some((number, row)) = self.next_row()?
        {
            range = self.read_row(number, &row)?;
        }
        self.title_with_number.take().map_or(Ok(()), Err)?;
        self.entries += usize::from(range.is_some());
        match self.entries {
            // A program that found nothing to list writes at most a heading, but other words are not a list.
            0 if self.has_title && self.table.is_none() => Err(Fault::Empty),
            ..=MAX_ENTRIES => Ok(range),
            _ => Err(Fault::TooLong),
        }
    }

    /// The next line, cleaned. In a table, a quoted field may hold line ends, and the row then takes several lines.
    fn next_row(&mut self) -> Result<Option<(usize, String)>, Fault> {
        let Some((number, mut row)) = self.next_line()? else { return Ok(None) };
        for _ in 0..MAX_LINES_IN_A_ROW {
            if !self.table.as_mut().is_some_and(|table| table.ends_in_quotes(&row)) {
                return Ok(Some((number, row)));
            }
            let Some((_, line)) = self.next_line()?.filter(|_| row.len() < MAX_ROW_BYTES) else { break };
            row = format!("{row} {line}");
        }
        Err(Fault::Line(number, LineFault::OpenQuote))
    }

    fn next_line(&mut self) -> Result<Option<(usize, String)>, Fault> {
        let Some((number, line)) = self.lines.next().transpose()? else { return Ok(None) };
        if line.contains(LOST) {
            self.undecodable_line.get_or_insert(number);
        }
        if line.len() > MAX_ROW_BYTES && !is_json(&line) {
            return Err(Fault::Line(number, LineFault::TooLong));
        }
        Ok(Some((number, clean(&line))))
    }

    fn read_row(&mut self, number: usize, row: &str) -> Result<Option<DealRange>, Fault> {
        let here = |fault| Fault::Line(number, fault);
        if is_json(row) {
            let deal = deal_in_json(row).ok_or(here(LineFault::JsonWithoutDeal))?;
            let may_state_rules =
                ["rules", "game", "variant", "build", "fill", "runs", "ells\""].iter().any(|key| row.contains(key));
            self.stated_rules = may_state_rules.then(|| super::moves::stated_rules(row).ok()).flatten();
            return entry::parse(&deal).map(Some).map_err(|cause| here(cause.into()));
        }
        if self.entries == 0 && self.table.is_none() {
            let (stated, _) = super::moves::title::rules(&row.to_lowercase(), self.stated_rules.unwrap_or_default());
            self.stated_rules = Some(stated).filter(|&stated| stated != StatedRules::default());
        }
        if self.entries == 0
            && let Some(table) = Table::under_heading(row).map_err(here)?
        {
            (self.table, self.has_title, self.title_with_number) = (Some(table), true, None);
            return Ok(None);
        }
        let starts_with_field = self.table.as_ref().is_some_and(|table| table.starts_with_field(row));
        if (!starts_with_field && entry::is_blank_or_comment(row).map_err(here)?) || is_total(row).map_err(here)? {
            self.hashes.see_comment(row).map_err(here)?;
            return self.plain_lines.pass_over(number, row).map(|()| None);
        }
        if self.entries == 0 && self.table.as_mut().is_some_and(|table| !table.fit_to_first_row(row)) {
            self.table = None;
        }
        if let Some(table) = &mut self.table {
            let Some(field) = table.field(row).map_err(here)? else { return Ok(None) };
            self.stated_rules = table.stated_rules(row).or(self.stated_rules);
            let entry = Entry::of(&field);
            let range = entry.range().map_err(here)?;
            return self.hashes.see_deal(number, row, &entry).map(|()| Some(range));
        }
        let entry = Entry::of(row);
        if self.entries == 0 && !entry.starts_with_deal() {
            self.has_title = true;
            if self.title_with_number.is_none() && entry::may_hold_deal(row) {
                self.title_with_number = Some(here(LineFault::MayBeTitle(excerpt(row.trim()))));
            }
            return Ok(None);
        }
        let range = self.plain_lines.read(number, row, &entry, self.entries == 0)?;
        self.hashes.see_deal(number, row, &entry).map(|()| Some(range))
    }
}

/// What the lines of a list without a heading have shown so far. Each must agree with the others.
#[derive(Debug, Default)]
struct PlainLines {
    /// The number and the text of the first deal's line, if its words run on as those of `2024 favourites` do.
    possible_title: Option<(usize, String)>,
    /// The first line, if it is a bare number such as a year. It may be a title too if the next line underlines it.
    bare_opening: Option<String>,
    /// If the first deal's line has several fields, the count of those before the deal.
    column: Option<usize>,
}

impl PlainLines {
    fn read(&mut self, number: usize, line: &str, entry: &Entry, is_first: bool) -> Result<DealRange, Fault> {
        let here = |fault| Fault::Line(number, fault);
        let range = entry.range().map_err(here)?;
        if entry.may_be_two() {
            return Err(here(LineFault::MayBeTwo(excerpt(line.trim()))));
        }
        if line.matches('"').count() % 2 == 1 {
            return Err(here(LineFault::OpenQuote));
        }
        if let Some((title_number, title)) = self.possible_title.take()
            && (number > title_number + 1 || !entry.runs_on())
        {
            return Err(Fault::Line(title_number, LineFault::MayBeTitle(title)));
        }
        if is_first {
            self.bare_opening = (number == 1 && is_digits(line.trim())).then(|| excerpt(line.trim()));
            self.possible_title = entry.runs_on().then(|| (number, excerpt(line.trim())));
            self.column = entry.column();
        } else if self.column.zip(entry.column()).is_some_and(|(first, this)| first != this) {
            return Err(here(LineFault::WhichField));
        }
        Ok(range)
    }

    /// Looks at a blank line, a rule or a comment below a deal.
    fn pass_over(&mut self, number: usize, line: &str) -> Result<(), Fault> {
        let line = line.trim();
        let is_underline = line.len() > 1 && line.chars().all(|c| "-=_~".contains(c));
        let title = self.bare_opening.take().filter(|_| is_underline && number == 2);
        title.map_or(Ok(()), |title| Err(Fault::Line(1, LineFault::MayBeTitle(title))))
    }
}

/// A `#` starts a comment, and also a deal. Where a line could be either, the list must not give cause for both.
#[derive(Debug, Default)]
struct Hashes {
    has_deal_with_hash: bool,
    has_deal_without_hash: bool,
    /// The fault of the first line such as `#1 priority`, should another deal have no `#`.
    may_be_comment: Option<Fault>,
}

impl Hashes {
    fn see_deal(&mut self, number: usize, row: &str, entry: &Entry) -> Result<(), Fault> {
        let has_hash = row.trim_start().starts_with('#');
        self.has_deal_with_hash |= has_hash;
        self.has_deal_without_hash |= !has_hash;
        if has_hash && self.may_be_comment.is_none() && entry.may_be_comment() {
            self.may_be_comment = Some(Fault::Line(number, LineFault::MayBeComment(excerpt(row.trim()))));
        }
        self.may_be_comment.take_if(|_| self.has_deal_without_hash).map_or(Ok(()), Err)
    }

    /// Below `#617`, the comment `# 25 easy` may be a deal too.
    fn see_comment(&self, row: &str) -> Result<(), LineFault> {
        let first_word = row.trim().strip_prefix("# ").and_then(|text| text.split(' ').next());
        let may_be_deal = self.has_deal_with_hash && first_word.is_some_and(|word| entry::parse(word).is_ok());
        if may_be_deal { Err(LineFault::MayBeComment(excerpt(row.trim()))) } else { Ok(()) }
    }
}

fn is_json(line: &str) -> bool {
    line.trim_start().starts_with('{')
}

/// Whether a row is a spreadsheet's row of totals, whose numbers are no deals.
fn is_total(row: &str) -> Result<bool, LineFault> {
    let label = row.split(|c: char| c.is_ascii_digit()).next().unwrap_or(row);
    match label.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase().as_str() {
        "total" | "totals" | "totales" | "subtotal" | "grand total" | "total general" | "sum" | "suma" => Ok(true),
        // These may also say how hard a deal is.
        "average" | "mean" | "promedio" => Err(LineFault::MayBeSummary(excerpt(row.trim()))),
        _ => Ok(false),
    }
}
