//! The solution in the JSON that `solve` prints, or its list of moves alone.
//!
//! Each part stays text until it is needed. A tree of all values could take a hundred times the memory of its text.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Fault, MAX_LINE_KIB, MAX_MOVES, Notation, lines, plain};
use crate::game::named_move::NamedMove;
use crate::game::playthrough::{Action, Cards, Written};
use crate::game::{Deal, Place, Rules};
use crate::text::board::json::rules_among;
use crate::text::clean::clean;
use crate::text::deals::deal_in_json;
use crate::text::rules::StatedRules;
use crate::text::{card, excerpt};

/// The version of the JSON that is understood.
const FORMAT: u64 = 1;
/// Rules are looked for in so many keys, if their values have at most so many bytes. That bounds the tree of them.
const MOST_KEYS: usize = 100;
const LONGEST_RULES: usize = 1 << 10;

#[derive(Default, Deserialize)]
pub(crate) struct Solution<'a> {
    format: Option<f64>,
    #[serde(borrow)]
    deal: Option<&'a RawValue>,
    board: Option<IgnoredAny>,
    #[serde(borrow)]
    verdict: Option<&'a RawValue>,
    error: Option<IgnoredAny>,
    #[serde(borrow)]
    rules: Option<&'a RawValue>,
    #[serde(borrow)]
    moves: Option<Vec<&'a RawValue>>,
    /// What `explain` calls its moves. Another program may mean anything by it, so it counts only in their absence.
    #[serde(borrow)]
    steps: Option<&'a RawValue>,
    /// It shows that the object is itself a move.
    from: Option<IgnoredAny>,
    /// All of it, if it is an object that holds the moves.
    #[serde(skip)]
    text: &'a str,
}

/// One move of the list. A place is a name, or the number of a column.
#[derive(Deserialize)]
#[serde(expecting = "an object with \"from\" and \"to\", unless all the moves are text")]
struct Entry<'a> {
    cards: Option<Vec<String>>,
    /// Other programs name one card, in any form. It is verified if it can be read.
    card: Option<Value>,
    #[serde(borrow)]
    from: &'a RawValue,
    #[serde(borrow)]
    to: &'a RawValue,
    auto: Option<bool>,
}

/// The text without a Markdown fence around it, or comments above it.
fn unwrapped(text: &str) -> &str {
    let is_wrapping =
        |line: &&str| line.trim().is_empty() || ["```", "# ", "//"].iter().any(|mark| line.starts_with(mark));
    let text = text.trim_start_matches('\n');
    let start = text.split_inclusive('\n').take_while(is_wrapping).map(str::len).sum();
    text[start..].trim().trim_end_matches("```")
}

pub(super) fn is_json(text: &str) -> bool {
    let text = unwrapped(text);
    text.starts_with('{') || text.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with(['{', '"', ']']))
}

pub(super) fn parse(text: &str) -> Result<Solution<'_>, Fault> {
    let text = unwrapped(text);
    let solution = match text.starts_with('[') {
        true => serde_json::from_str(text).map(|moves| Solution { moves, ..Solution::default() }),
        false => serde_json::from_str(text).and_then(|solution: Solution| match solution.from {
            Some(_) => Ok(Solution { moves: Some(vec![serde_json::from_str(text)?]), ..solution }),
            None => {
                let steps = || serde_json::from_str(solution.steps?.get()).ok();
                Ok(Solution { moves: solution.moves.or_else(steps), text, ..solution })
            }
        }),
    };
    solution.map_err(|cause| Fault::Json(cause.to_string()))
}

/// A part of the JSON. Its error leaves out the line and column, which would count from the start of the part.
fn parse_part<'a, T: Deserialize<'a>>(part: &'a RawValue) -> Result<T, String> {
    if part.get().len() > MAX_LINE_KIB << 10 {
        return Err(format!("it is longer than {MAX_LINE_KIB} KiB"));
    }
    serde_json::from_str(part.get())
        .map_err(|cause| cause.to_string().replace(&format!(" at line {} column {}", cause.line(), cause.column()), ""))
}

/// The deal of a line that `batch --json` has printed.
pub(super) fn deal(line: &str) -> Option<Deal> {
    deal_in_json(line)?.parse().ok()
}

impl Solution<'_> {
    pub(super) fn deal(&self) -> Option<Deal> {
        self.deal?.get().trim_matches('"').parse().ok()
    }

    pub(super) fn has_board(&self) -> bool {
        self.board.is_some()
    }

    pub(super) fn claims_win(&self) -> bool {
        self.moves.is_some() || self.verdict.is_some_and(|verdict| verdict.get() == "\"solved\"")
    }

    /// Whether it is the answer for a position. The header and the checkpoints of a record are not.
    pub(super) fn is_answer(&self) -> bool {
        self.moves.is_some() || self.verdict.is_some() || self.error.is_some()
    }

    pub(super) fn stated_rules(&self) -> Result<StatedRules, Fault> {
        // Our own JSON has a format, and states rules only under `rules`. An object there is all that counts in any JSON.
        if self.format.is_some() || self.rules.is_some_and(|rules| rules.get().starts_with('{')) {
            let stated = self.rules.map(parse_part).transpose();
            return stated
                .map(Option::unwrap_or_default)
                .map_err(|cause| Fault::Json(format!("in \"rules\", {cause}")));
        }
        let parts: BTreeMap<String, &RawValue> = serde_json::from_str(self.text).unwrap_or_default();
        let short_parts = parts.into_iter().filter(|(_, part)| part.get().len() <= LONGEST_RULES).take(MOST_KEYS);
        let object = short_parts.filter_map(|(key, part)| Some((key, parse_part::<Value>(part).ok()?))).collect();
        rules_among(&object).map_err(|cause| Fault::Json(format!("in its rules, {cause}")))
    }

    pub(super) fn read(&self, notation: Notation, rules: Rules) -> Result<Vec<Written>, Fault> {
        if self.format.is_some_and(|format| format != FORMAT as f64) {
            return Err(Fault::Json(format!("only \"format\": {FORMAT} is known")));
        }
        let entries = self.moves.as_ref().ok_or(Fault::NoMoves)?;
        if entries.len() > MAX_MOVES {
            return Err(Fault::TooManyMoves);
        }
        if entries.iter().all(|entry| entry.get().starts_with('"'))
            && let Ok(words) = entries.iter().copied().map(parse_part).collect::<Result<Vec<String>, _>>()
        {
            return lines::read(&clean(&words.join("\n")), notation, rules);
        }
        let written = |(number, entry): (usize, &&RawValue)| {
            let known = plain::remembered(entry.get(), notation, || Some(vec![action(entry, notation).ok()?]));
            let action = known.and_then(|mut only| only.pop()).map_or_else(|| action(entry, notation), Ok);
            action.map(|action| Written { number, action }).map_err(|fault| Fault::Entry { number, fault })
        };
        (1..).zip(entries).map(written).collect()
    }
}

fn action(entry: &RawValue, notation: Notation) -> Result<Action, String> {
    let entry: Entry = parse_part(entry)?;
    let from = place(entry.from)?;
    let to = place(entry.to)?;
    let named = |name: &str| {
        card::parse(&name.trim().to_lowercase(), card::Letters::English)
            .ok_or(format!("'{}' is not a card", excerpt(name)))
    };
    let cards =
        entry.cards.map(|names| names.iter().map(|name| named(name)).collect::<Result<Vec<_>, _>>()).transpose()?;
    let is_automatic = entry.auto == Some(true);
    match (is_automatic, cards.as_deref(), to) {
        (true, Some(&[card]), Place::Home) => Ok(Action::Automatic { card, from: Some(from) }),
        (true, ..) => Err("an automatic move names one card and goes home".into()),
        (false, Some([]), _) => Err("\"cards\" is empty".into()),
        (false, Some(cards), _) => Ok(Action::Play { from, to, cards: Cards::Named(cards.to_vec(), None) }),
        (false, None, _) => Ok(match entry.card.and_then(|card| named(card.as_str()?).ok()) {
            Some(card) => Action::Named(NamedMove { from: Some(from), ..NamedMove::of_card(card, to) }),
            None => notation.action(from, to, None),
        }),
    }
}

fn place(value: &RawValue) -> Result<Place, String> {
    let name = parse_part(value).unwrap_or_else(|_| value.get().to_owned()).trim().to_lowercase();
    Notation::Standard.place(&name).ok_or_else(|| format!("'{}' is not a column, a cell or home", excerpt(&name)))
}
