//! Deal numbers, ranges of them, and files that list them.

use std::io::{self, BufRead, Read};
use std::str::FromStr;

use super::{BYTE_ORDER_MARK, excerpt};
use crate::game::deal::{Deal, LAST_DEAL};

/// A list is read whole before the work starts, so that a bad line cannot end a long run.
const MAX_LIST_ENTRIES: usize = 10_000_000;
const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DealError {
    #[error("'{0}' is not a deal number")]
    NotANumber(String),
    #[error("'{0}' is neither a deal number nor a range such as 1-32000")]
    NotARange(String),
    #[error("there is no deal {0}: deals are numbered from 1 to {LAST_DEAL}")]
    OutOfRange(String),
    #[error("the range {0}-{1} runs backwards: did you mean {1}-{0}?")]
    Backwards(Deal, Deal),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ListError {
    #[error("line {0}: {1}")]
    Entry(usize, DealError),
    #[error("line {0} is longer than {MAX_LINE_BYTES} bytes")]
    LongLine(usize),
    #[error("line {0}: cannot tell whether '{1}' is one number or two; write the deal without spaces")]
    SpacedDigits(usize, String),
    #[error("there are more than {MAX_LIST_ENTRIES} entries; split the list, or use ranges")]
    TooLong,
    #[error("there are no deals in it")]
    Empty,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads a deal number.
pub(crate) fn parse_deal(word: &str) -> Result<Deal, DealError> {
    if !is_digits(word.strip_prefix('-').unwrap_or(word)) {
        return Err(DealError::NotANumber(excerpt(word)));
    }
    word.parse().ok().and_then(|number| Deal::new(number).ok()).ok_or_else(|| DealError::OutOfRange(excerpt(word)))
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// One deal or more with consecutive numbers, written `N` or `FIRST-LAST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DealRange {
    first: Deal,
    last: Deal,
}

impl DealRange {
    pub(crate) fn count(self) -> u64 {
        self.last.number() - self.first.number() + 1
    }

    pub(crate) fn deals(self) -> impl Iterator<Item = Deal> {
        (self.first.number()..=self.last.number()).flat_map(Deal::new)
    }
}

impl FromStr for DealRange {
    type Err = DealError;

    fn from_str(word: &str) -> Result<DealRange, DealError> {
        let parse_end = |end| match parse_deal(end) {
            Err(DealError::NotANumber(_)) => Err(DealError::NotARange(excerpt(word))),
            parsed => parsed,
        };
        // A hyphen at the start is a minus sign.
        let (first, last) = word.split_once('-').filter(|(first, _)| !first.is_empty()).unwrap_or((word, word));
        let (first, last) = (parse_end(first)?, parse_end(last)?);
        if first > last { Err(DealError::Backwards(first, last)) } else { Ok(DealRange { first, last }) }
    }
}

/// Reads the first word of each line as a deal or a range. Blank lines and `# comments` are skipped.
pub(crate) fn read_list(mut source: impl BufRead) -> Result<Vec<DealRange>, ListError> {
    let mut ranges = Vec::new();
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        match source.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? {
            0 => break,
            1..=MAX_LINE_BYTES => {}
            _ => return Err(ListError::LongLine(number)),
        }
        for line in String::from_utf8_lossy(&bytes).split('\r') {
            ranges.extend(parse_line(number, line.trim_start_matches(BYTE_ORDER_MARK).trim())?);
        }
        if ranges.len() > MAX_LIST_ENTRIES {
            return Err(ListError::TooLong);
        }
    }
    if ranges.is_empty() { Err(ListError::Empty) } else { Ok(ranges) }
}

fn parse_line(number: usize, line: &str) -> Result<Option<DealRange>, ListError> {
    let mut words = line.split_whitespace();
    let Some(word) = words.next() else { return Ok(None) };
    // `#617` is how people write a deal, so it must not vanish as a comment.
    if word.starts_with('#') && !word[1..].starts_with(|next: char| next.is_ascii_digit()) {
        return Ok(None);
    }
    // In `11 982` the space may only group the thousands. A tab always separates fields.
    let is_group = |next: &str| next.len() == 3 && is_digits(next);
    if word.len() <= 3 && is_digits(word) && !line.contains('\t') && words.next().is_some_and(is_group) {
        return Err(ListError::SpacedDigits(number, excerpt(line)));
    }
    word.parse().map(Some).map_err(|cause| ListError::Entry(number, cause))
}
