//! Deal numbers and ranges of them, as people write them.

use std::str::FromStr;

use super::excerpt;
use super::vocabulary::is_digits;
use crate::game::Deal;
use crate::game::deal::{
    FIRST_OWN_PYSOL_DEAL, KPAT_PREFIX, LAST_DEAL, LAST_KPAT_DEAL, LAST_PYSOL_DEAL, PYSOL_DIGITS, PYSOL_PREFIX,
};

/// The marks that group thousands in one country or another. A plain space is too likely a separator.
const GROUPING_MARKS: [char; 8] = [',', '.', '_', '\'', '’', '\u{a0}', '\u{202f}', '\u{2009}'];
/// PySolFC writes this before a number of Microsoft's.
const MICROSOFT_PREFIX: &str = "ms";
/// A number that is padded to more digits than this is likely PySolFC's with its zeros miscounted.
const MOST_PADDED_DIGITS: usize = 16;

/// Why a word is not a deal, or not a range of deals.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct DealError(Fault);

impl DealError {
    /// Whether the word does not have the form of a deal or a range at all, and so may be meant as something else,
    /// such as the name of a file. Otherwise its numbers are at fault.
    pub fn is_malformed(&self) -> bool {
        matches!(self.0, Fault::NotANumber(_) | Fault::NotARange(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("'{0}' is not a deal number")]
    NotANumber(String),
    #[error("'{0}' is neither a deal number nor a range such as 1-32000")]
    NotARange(String),
    #[error("there is no deal {0}: deals are numbered from 1 to {LAST_DEAL}, and the only joke deal is -2")]
    OutOfRange(String),
    #[error("there is no deal {0}: PySolFC's deals are numbered from 1 to {LAST_PYSOL_DEAL}")]
    OutOfPysolRange(String),
    #[error("there is no deal {0}: KPat's deals are numbered from 1 to {LAST_KPAT_DEAL}")]
    OutOfKpatRange(String),
    #[error("Microsoft's deals end at {LAST_DEAL}, so there is no deal {0}; if it is PySolFC's, write pysol:{0}")]
    OnlyInPysol(u128),
    #[error(
        "{0} is not padded to {PYSOL_DIGITS} digits as in PySolFC: write pysol:{1} for its deal, or {1} for Microsoft's"
    )]
    OddlyPadded(String, u128),
    #[error("the range {0}-{1} runs backwards: did you mean {1}-{0}?")]
    Backwards(Deal, Deal),
    #[error("the ends of '{0}' must be in one numbering, and at most {LAST_DEAL} deals apart")]
    Unspannable(String),
}

/// Reads `617`, `#617`, `11,982`, `11.982`, `ms617`, `-2`, `kpat:617` or `pysol:617`.
///
/// A number of 20 digits is PySolFC's, which shows its numbers padded with zeros to that length.
impl FromStr for Deal {
    type Err = DealError;

    fn from_str(word: &str) -> Result<Deal, DealError> {
        parse_deal(word).map_err(DealError)
    }
}

fn parse_deal(word: &str) -> Result<Deal, Fault> {
    let lower = word.trim().to_lowercase().replace('−', "-");
    let (prefix, number) = split_prefix(&lower);
    let is_negative = number.starts_with('-');
    let digits =
        ungrouped(number.strip_prefix('-').unwrap_or(number)).ok_or_else(|| Fault::NotANumber(excerpt(word)))?;
    let long = digits.parse::<u128>().ok().filter(|_| !is_negative);
    let short = long.and_then(|number| u64::try_from(number).ok());
    let microsoft = short.and_then(|number| Deal::new(number).ok());
    let pysol = long.and_then(|number| Deal::pysol(number).ok());
    match (prefix, long) {
        (KPAT_PREFIX, _) => {
            short.and_then(|number| Deal::kpat(number).ok()).ok_or_else(|| Fault::OutOfKpatRange(excerpt(word)))
        }
        (PYSOL_PREFIX, _) => pysol.ok_or_else(|| Fault::OutOfPysolRange(excerpt(word))),
        ("", Some(_)) if digits.len() == PYSOL_DIGITS => pysol.ok_or_else(|| Fault::OutOfPysolRange(excerpt(word))),
        ("", Some(number)) if microsoft.is_none() && pysol.is_some() => Err(Fault::OnlyInPysol(number)),
        ("", Some(number @ FIRST_OWN_PYSOL_DEAL..=LAST_PYSOL_DEAL)) if digits.len() > MOST_PADDED_DIGITS => {
            Err(Fault::OddlyPadded(excerpt(word), number))
        }
        _ if is_negative && digits == "2" => Ok(Deal::MINUS_TWO),
        _ => microsoft.ok_or_else(|| Fault::OutOfRange(excerpt(word))),
    }
}

/// The prefix that names the numbering, or an empty one, and the number without its number sign.
fn split_prefix(word: &str) -> (&'static str, &str) {
    let prefix = [KPAT_PREFIX, PYSOL_PREFIX].into_iter().find(|&prefix| word.starts_with(prefix)).unwrap_or_default();
    let rest = word[prefix.len()..].trim_start();
    let number = rest.strip_prefix(['#', '№']).unwrap_or(rest).trim_start();
    match number.strip_prefix(MICROSOFT_PREFIX) {
        Some(number) if prefix != KPAT_PREFIX => (MICROSOFT_PREFIX, number),
        _ => (prefix, number),
    }
}

/// The digits of a whole number, with or without marks between its thousands.
fn ungrouped(word: &str) -> Option<String> {
    let Some(mark) = word.chars().find(|mark| GROUPING_MARKS.contains(mark)) else {
        return is_digits(word).then(|| word.into());
    };
    let groups: Vec<&str> = word.split(mark).collect();
    let is_grouped = groups.iter().all(|group| is_digits(group))
        && groups[0].len() <= 3
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    is_grouped.then(|| groups.concat())
}

/// One deal or more with consecutive numbers, written `N` or `FIRST-LAST`.
///
/// ```
/// use freecell::text::DealRange;
///
/// let range: DealRange = "1-32,000".parse()?;
/// assert_eq!(range.count(), 32_000);
/// assert_eq!(range.deals().nth(616), Some("617".parse()?));
/// # Ok::<(), freecell::text::DealError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DealRange {
    first: Deal,
    count: u64,
}

impl DealRange {
    /// The number of deals, which is at least 1.
    pub fn count(self) -> u64 {
        self.count
    }

    /// The deal with the lowest number.
    pub fn first(self) -> Deal {
        self.first
    }

    /// The deals in the order of their numbers.
    pub fn deals(self) -> impl Iterator<Item = Deal> {
        (0..self.count).filter_map(move |places| self.first.offset(places))
    }
}

impl From<Deal> for DealRange {
    fn from(deal: Deal) -> DealRange {
        DealRange { first: deal, count: 1 }
    }
}

impl FromStr for DealRange {
    type Err = DealError;

    fn from_str(word: &str) -> Result<DealRange, DealError> {
        parse_range(word).map_err(DealError)
    }
}

fn parse_range(word: &str) -> Result<DealRange, Fault> {
    let parse_end = |end: &str| match parse_deal(end) {
        Err(Fault::NotANumber(_)) => Err(Fault::NotARange(excerpt(word))),
        parsed => parsed,
    };
    // A hyphen with no digit before it is a minus sign.
    let ends = word.split_once(['-', '–', '—']).filter(|(first, _)| first.contains(|c: char| c.is_ascii_digit()));
    let (first, last) = ends.unwrap_or((word, word));
    let first = parse_end(first)?;
    let inherited_prefix = if last.contains(':') { "" } else { first.prefix() };
    let last = parse_end(&format!("{inherited_prefix}{last}"))?;
    match u64::try_from(last.number() - first.number()) {
        Ok(places @ ..LAST_DEAL) if first.offset(places) == Some(last) => Ok(DealRange { first, count: places + 1 }),
        Err(_) if first > last && first.prefix() == last.prefix() => Err(Fault::Backwards(first, last)),
        _ => Err(Fault::Unspannable(excerpt(word))),
    }
}

/// The deal of a line that `batch --json` has printed, as it is written there.
pub(super) fn deal_in_json(line: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Report<'a> {
        #[serde(borrow)]
        deal: &'a serde_json::value::RawValue,
    }
    // Serde would take the first item of an array for the field.
    let report: Report = serde_json::from_str(line).ok().filter(|_| line.trim_start().starts_with('{'))?;
    Some(report.deal.get().trim_matches('"').into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deal_reads_however_it_is_written() {
        for word in ["11982", "#11982", "11,982", "11.982", "#11,982", "ms11982", "11\u{202f}982", "011982"] {
            assert_eq!(parse_deal(word), Ok(Deal::new(11982).unwrap()), "{word}");
        }
        for word in ["-2", "pysol:99999999999999999999", "8589934591", "kpat:2147483647"] {
            assert_eq!(parse_deal(word).unwrap().to_string(), word);
        }
        for word in ["1,2", "11,98", "1.000,000", "0.617", "-1", "pysol:0", "pysol:100000000000000000000", "#", "1e3"] {
            assert!(parse_deal(word).is_err(), "{word}");
        }
    }

    #[test]
    fn twenty_digits_are_a_deal_of_pysolfc() {
        for (word, deal) in [
            ("#00000000000000100001", "pysol:100001"),
            ("# 00000000000000100001", "pysol:100001"),
            ("47038300998351211829", "pysol:47038300998351211829"),
            ("ms00000000000000100001", "100001"),
            ("pysol:ms100001", "100001"),
            ("0000100001", "100001"),
            ("0000000000000000617", "617"),
        ] {
            assert_eq!(parse_deal(word).unwrap().to_string(), deal, "{word}");
        }
        for word in ["0000000000000100001", "000000000000000100001"] {
            assert_eq!(parse_deal(word), Err(Fault::OddlyPadded(word.into(), 100_001)));
        }
        assert_eq!(parse_deal("8589934592"), Err(Fault::OnlyInPysol(8_589_934_592)));
    }

    #[test]
    fn kpat_has_neither_a_joke_deal_nor_long_numbers() {
        assert_eq!(parse_deal("KPat:#11,982"), Ok(Deal::kpat(11982).unwrap()));
        for word in ["kpat:0", "kpat:-2", "kpat:2147483648", "kpat:47038300998351211829"] {
            assert_eq!(parse_deal(word), Err(Fault::OutOfKpatRange(word.into())));
        }
    }

    #[test]
    fn a_range_stays_in_one_numbering() {
        let names = |word: &str| parse_range(word).map(|range| range.deals().map(|deal| deal.to_string()).collect());
        assert_eq!(names("pysol:7-8"), Ok(vec!["pysol:7".to_owned(), "pysol:8".to_owned()]));
        assert_eq!(names("999–1,000"), Ok(vec!["999".to_owned(), "1000".to_owned()]));
        assert_eq!(names("kpat:7-8"), Ok(vec!["kpat:7".to_owned(), "kpat:8".to_owned()]));
        assert_eq!(names("00000000000000100001-00000000000000100001"), Ok(vec!["pysol:100001".to_owned()]));
        assert!(matches!(names("kpat:9-pysol:5"), Err(Fault::Unspannable(_))));
        assert!(matches!(names("kpat:9-5"), Err(Fault::Backwards(..))));
        assert!(matches!(names("-2-5"), Err(Fault::NotARange(_))));
        assert!(matches!(names("1-pysol:5"), Err(Fault::Unspannable(_))));
    }
}
