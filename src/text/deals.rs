//! Deal numbers and ranges of them, as people write them.

use std::str::FromStr;

use super::excerpt;
use super::lexer::is_digits;
use crate::game::Deal;
use crate::game::deal::{LAST_DEAL, LAST_PYSOL_DEAL};

/// The marks that group thousands in one country or another. A plain space is too likely a separator.
const GROUPING_MARKS: [char; 8] = [',', '.', '_', '\'', '’', '\u{a0}', '\u{202f}', '\u{2009}'];
const PYSOL_PREFIX: &str = "pysol:";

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
    #[error("the range {0}-{1} runs backwards: did you mean {1}-{0}?")]
    Backwards(Deal, Deal),
    #[error("the ends of '{0}' must be in one numbering, and at most {LAST_DEAL} deals apart")]
    Unspannable(String),
}

/// Reads `617`, `#617`, `11,982`, `11.982`, `ms617`, `-2` or `pysol:617`.
impl FromStr for Deal {
    type Err = DealError;

    fn from_str(word: &str) -> Result<Deal, DealError> {
        parse_deal(word).map_err(DealError)
    }
}

fn parse_deal(word: &str) -> Result<Deal, Fault> {
    let lower = word.trim().to_lowercase().replace('−', "-");
    let (is_pysol, rest) = lower.strip_prefix(PYSOL_PREFIX).map_or((false, lower.as_str()), |rest| (true, rest));
    let rest = rest.strip_prefix(['#', '№']).unwrap_or(rest);
    let (is_pysol, rest) = rest.strip_prefix("ms").map_or((is_pysol, rest), |rest| (false, rest));
    let digits = ungrouped(rest.strip_prefix('-').unwrap_or(rest)).ok_or_else(|| Fault::NotANumber(excerpt(word)))?;
    let digits = if rest.starts_with('-') { format!("-{digits}") } else { digits };
    if is_pysol {
        let deal = digits.parse().ok().and_then(|number| Deal::pysol(number).ok());
        deal.ok_or_else(|| Fault::OutOfPysolRange(excerpt(word)))
    } else if digits == "-2" {
        Ok(Deal::MINUS_TWO)
    } else {
        let deal = digits.parse().ok().and_then(|number| Deal::new(number).ok());
        deal.ok_or_else(|| Fault::OutOfRange(excerpt(word)))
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
    let inherits_prefix = first.is_pysol() && !last.contains(':');
    let last = parse_end(&format!("{}{last}", if inherits_prefix { PYSOL_PREFIX } else { "" }))?;
    match u64::try_from(last.number() - first.number()) {
        Ok(places @ ..LAST_DEAL) if first.offset(places) == Some(last) => Ok(DealRange { first, count: places + 1 }),
        Err(_) if first > last && first.is_pysol() == last.is_pysol() => Err(Fault::Backwards(first, last)),
        _ => Err(Fault::Unspannable(excerpt(word))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deal_reads_however_it_is_written() {
        for word in ["11982", "#11982", "11,982", "11.982", "#11,982", "ms11982", "11\u{202f}982", "011982"] {
            assert_eq!(parse_deal(word), Ok(Deal::new(11982).unwrap()), "{word}");
        }
        for word in ["-2", "pysol:99999999999999999999", "8589934591"] {
            assert_eq!(parse_deal(word).unwrap().to_string(), word);
        }
        for word in ["1,2", "11,98", "1.000,000", "0.617", "-1", "pysol:0", "pysol:100000000000000000000", "#", "1e3"] {
            assert!(parse_deal(word).is_err(), "{word}");
        }
    }

    #[test]
    fn a_range_stays_in_one_numbering() {
        let names = |word: &str| parse_range(word).map(|range| range.deals().map(|deal| deal.to_string()).collect());
        assert_eq!(names("pysol:7-8"), Ok(vec!["pysol:7".to_owned(), "pysol:8".to_owned()]));
        assert_eq!(names("999–1,000"), Ok(vec!["999".to_owned(), "1000".to_owned()]));
        assert!(matches!(names("-2-5"), Err(Fault::NotARange(_))));
        assert!(matches!(names("1-pysol:5"), Err(Fault::Unspannable(_))));
    }
}
