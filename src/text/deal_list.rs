//! Files that list deals, one a line, as people type them or save them from a spreadsheet.

use std::fmt;
use std::io::Read;

use super::deals::{DealError, DealRange, is_digits};
use super::excerpt;
use super::lines::{LineError, Lines, lines};

/// A list is read whole before the work starts, so that a bad line cannot end a long run.
const MAX_ENTRIES: usize = 10_000_000;
const MOST_HEADINGS: usize = 5;
/// What may stand before a number without being part of it.
const LABELS: [&str; 8] = ["deal", "game", "reparto", "partida", "no", "no.", "nº", "#"];
const BULLETS: [&str; 7] = ["-", "*", "+", "•", ">", "–", "|"];
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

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
    /// The first few lines above the first deal that were taken for a title or a heading, by number.
    headings: Vec<ListNote>,
    has_comma_heading: bool,
    commas: Commas,
    crowded_line: Option<usize>,
    entries: usize,
    ranges: usize,
}

/// What commas have meant in the lines so far. A file in which they mean both is refused.
#[derive(Debug, Default)]
struct Commas {
    separate_fields: bool,
    /// The first entry in which they group thousands.
    group_in: Option<(usize, String)>,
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
            has_comma_heading: false,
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
            if let Some(range) = self.read_line(number, &line.replace(['\u{200b}', '\u{feff}'], ""))? {
                self.ranges += 1;
                return Ok(Some(range));
            }
        }
        match (self.ranges, self.crowded_line, &self.commas) {
            // A program that found nothing to list writes no line, but words without a deal are not a list.
            (0, ..) if !self.headings.is_empty() => Err(Fault::Empty),
            (1, Some(number), _) => Err(Fault::AllOnOneLine(number)),
            (_, _, Commas { separate_fields: true, group_in: Some((number, word)) }) => {
                Err(Fault::OneOrTwo(*number, word.clone()))
            }
            _ => Ok(None),
        }
    }

    fn read_line(&mut self, number: usize, line: &str) -> Result<Option<DealRange>, Fault> {
        let Some(entry) = entry(line) else { return Ok(None) };
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(Fault::TooLong);
        }
        let range = first_field(number, &entry, self.has_comma_heading, &mut self.commas)?.parse::<DealRange>();
        if entry.split([' ', ';', '\t']).filter(|word| is_digits(word.trim_end_matches(','))).count() > 2
            || (self.commas.group_in.is_none() && entry.split(',').filter(|word| is_digits(word)).count() > 2)
        {
            self.crowded_line = Some(number);
        }
        match range {
            Ok(range) => Ok(Some(range)),
            Err(cause)
                if cause.is_malformed() && self.ranges == 0 && !entry.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let heading = excerpt(line);
                self.has_comma_heading = heading.contains(',') && !heading.contains(", ");
                self.headings
                    .extend((self.headings.len() < MOST_HEADINGS).then_some(ListNote { line: number, heading }));
                Ok(None)
            }
            Err(cause) => Err(Fault::Entry(number, cause)),
        }
    }
}

/// A line from its deal on, or `None` if it is blank, a rule or a comment.
fn entry(line: &str) -> Option<String> {
    if let Ok(serde_json::Value::Object(report)) = serde_json::from_str(line) {
        return Some(report.get("deal").map_or(line.into(), |deal| deal.to_string()));
    }
    let mut rest = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let is_number = |text: &str| text.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit());
    // `#617` is how people write a deal, so it must not vanish as a comment.
    if !rest.contains(char::is_alphanumeric) || rest.starts_with("//") || (rest.starts_with('#') && !is_number(rest)) {
        return None;
    }
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        let is_label = LABELS.contains(&word.trim_end_matches(':').to_lowercase().as_str());
        let is_count = word.strip_suffix(['.', ')']).is_some_and(is_digits) && is_number(after.trim_start());
        if !(is_label || is_count || BULLETS.contains(&word)) {
            break;
        }
        rest = after.trim_start();
    }
    Some(rest.into())
}

/// The text of the deal or range at the start of an entry.
fn first_field<'a>(number: usize, entry: &'a str, is_csv: bool, commas: &mut Commas) -> Result<&'a str, Fault> {
    if let Some(quoted) = entry.strip_prefix(QUOTES) {
        return Ok(quoted.split(QUOTES).next().unwrap_or(quoted).trim());
    }
    let (word, after) = entry.split_once([' ', '\t', ';', '|']).unwrap_or((entry, ""));
    // In `11 982` the space may only group the thousands, and in `1 - 5` it does not end the range.
    let next = after.split(' ').next().unwrap_or(after);
    let may_be_grouped = word.len() <= 3 && is_digits(word) && next.len() == 3 && is_digits(next);
    let may_be_range = ["-", "–", "to"].contains(&next) && after.split(' ').nth(1).is_some_and(is_digits);
    if entry[word.len()..].starts_with(' ') && (may_be_grouped || may_be_range) {
        return Err(Fault::OneOrTwo(number, excerpt(entry)));
    }
    let word = word.trim_end_matches([',', ':', '.', '\u{a0}']);
    let field = match word.split_once(',') {
        Some(_) if !is_csv && word.parse::<DealRange>().is_ok() => {
            commas.group_in.get_or_insert_with(|| (number, excerpt(word)));
            word
        }
        Some((field, _)) => {
            commas.separate_fields |= field.parse::<DealRange>().is_ok();
            // `11,982,unsolvable` has a comma of each kind, or else three fields.
            let second = word.split(',').nth(1).unwrap_or(field);
            if !is_csv && field.len() <= 3 && is_digits(field) && second.len() == 3 && is_digits(second) {
                return Err(Fault::OneOrTwo(number, excerpt(word)));
            }
            field
        }
        None => word,
    };
    // A spreadsheet may give whole numbers a decimal part.
    Ok(field.strip_suffix(".0").or(field.strip_suffix(".00")).unwrap_or(field))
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
            "| deal | cells |\n|---|---|\n| 617 | 3 |\n| 11982 | 5 |",
            "{\"format\":1,\"deal\":617}\n{\"deal\":11982}",
        ] {
            assert_eq!(deals(text), Ok(vec![617, 11982]), "{text}");
        }
    }

    #[test]
    fn what_has_two_readings_is_refused() {
        for text in ["11 982", "5,3\n617,100", "1 - 5", "11,982,lost"] {
            assert!(deals(text).unwrap_err().contains("one number or two"), "{text}");
        }
        assert!(deals("1, 2, 3").unwrap_err().contains("one deal on each line"));
        assert!(deals("1\nabc").unwrap_err().starts_with("line 2"));
    }
}
