//! The solution in the JSON that `solve` prints, or its list of moves alone.

use serde::Deserialize;
use serde_json::Value;

use super::{Fault, Notation, lines};
use crate::game::playthrough::{Action, Cards, Written};
use crate::game::{Deal, Place, Rules};
use crate::text::clean::clean;
use crate::text::rules::StatedRules;
use crate::text::{card, excerpt};

/// The version of the JSON that is understood.
const FORMAT: u64 = 1;

/// One move of the list. A place is a name, or the number of a column.
#[derive(Deserialize)]
struct Entry {
    cards: Option<Vec<String>>,
    from: Value,
    to: Value,
    auto: Option<bool>,
}

/// The text without a Markdown fence around it, or comments above it.
fn unwrapped(text: &str) -> &str {
    let is_wrapping =
        |line: &&str| line.trim().is_empty() || ["```", "# ", "//"].iter().any(|mark| line.starts_with(mark));
    let start = text.split_inclusive('\n').take_while(is_wrapping).map(str::len).sum();
    text[start..].trim().trim_end_matches("```")
}

pub(super) fn is_json(text: &str) -> bool {
    let text = unwrapped(text);
    text.starts_with('{') || text.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with(['{', '"', ']']))
}

fn parse(text: &str) -> Result<Value, Fault> {
    serde_json::from_str(unwrapped(text)).map_err(|cause| Fault::Json(cause.to_string()))
}

/// The deal of a line that `batch --json` has printed.
pub(super) fn deal(line: &str) -> Option<Deal> {
    let report: Value = serde_json::from_str(line).ok()?;
    let deal = report.get("deal")?;
    deal.as_str().map_or_else(|| deal.to_string().parse(), str::parse).ok()
}

/// Nothing is stated unless the JSON has `rules`.
pub(super) fn stated_rules(text: &str) -> Result<StatedRules, Fault> {
    let stated = Option::deserialize(&parse(text)?["rules"]);
    stated.map(Option::unwrap_or_default).map_err(|cause| Fault::Json(format!("in \"rules\", {cause}")))
}

pub(super) fn read(text: &str, notation: Notation, rules: Rules) -> Result<Vec<Written>, Fault> {
    let json = parse(text)?;
    if json.get("format").is_some_and(|format| format.as_f64() != Some(FORMAT as f64)) {
        return Err(Fault::Json(format!("only \"format\": {FORMAT} is known")));
    }
    let entries = json.get("moves").unwrap_or(&json).as_array().ok_or(Fault::NoMoves)?;
    if let Some(words) = entries.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
        return lines::read(&clean(&words.join("\n")), notation, rules);
    }
    let written = |(number, entry)| match action(entry, notation) {
        Ok(action) => Ok(Written { number, action }),
        Err(fault) => Err(Fault::Entry { number, fault }),
    };
    (1..).zip(entries).map(written).collect()
}

fn action(entry: &Value, notation: Notation) -> Result<Action, String> {
    let entry = Entry::deserialize(entry).map_err(|cause| cause.to_string())?;
    let from = place(&entry.from)?;
    let to = place(&entry.to)?;
    let named = |name: &String| {
        card::parse(&name.trim().to_lowercase(), card::Letters::English)
            .ok_or(format!("'{}' is not a card", excerpt(name)))
    };
    let cards = entry.cards.map(|names| names.iter().map(named).collect::<Result<Vec<_>, _>>()).transpose()?;
    let is_automatic = entry.auto == Some(true);
    match (is_automatic, cards.as_deref(), to) {
        (true, Some(&[card]), Place::Home) => Ok(Action::Automatic { card, from: Some(from) }),
        (true, ..) => Err("an automatic move names one card and goes home".into()),
        (false, Some([]), _) => Err("\"cards\" is empty".into()),
        (false, Some(cards), _) => Ok(Action::Play { from, to, cards: Cards::Named(cards.to_vec(), None) }),
        (false, None, _) => Ok(notation.action(from, to, None)),
    }
}

fn place(value: &Value) -> Result<Place, String> {
    let name = value.as_str().map_or_else(|| value.to_string(), |name| name.trim().to_lowercase());
    Notation::Standard.place(&name).ok_or_else(|| format!("'{}' is not a column, a cell or home", excerpt(&name)))
}
