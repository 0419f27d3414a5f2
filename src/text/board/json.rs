//! Boards in JSON, ours and other programs'. They are rewritten as text, so one reader judges all cards.

use serde::Deserialize;
use serde_json::Value;

use super::Layout;
use super::fault::{Fault, Spot};
use crate::text::rules::StatedRules;

const COLUMNS: &[&str] = &["columns", "tableaupiles", "tableau", "cascades", "stacks", "piles", "cols"];
const CELLS: &[&str] = &["cells", "freecells", "reserve"];
const HOME: &[&str] = &["foundations", "foundation", "home"];

/// Each value takes far more memory than its text. This many commas, colons and brackets allow for a long solution.
const MOST_PUNCTUATION: usize = 40_000;

/// A board as text, and what its JSON states.
pub(super) struct Rewritten {
    pub(super) text: String,
    pub(super) rules: Option<StatedRules>,
    pub(super) layout: Option<Layout>,
}

/// `None` if `text` is not JSON.
pub(super) fn rewrite(text: &str) -> Result<Option<Rewritten>, Fault> {
    let is_before = |line: &&str| !line.trim_start().starts_with(['{', '[']);
    let (before, json) = text.split_at(text.split_inclusive('\n').take_while(is_before).map(str::len).sum());
    if json.matches([',', ':', '[', '{']).count() > MOST_PUNCTUATION {
        return Err(Fault::TooLong);
    }
    // Python prints its lists with other quotes. In real JSON that character is an apostrophe.
    let is_python = json.matches(['"', '\'']).next() == Some("'");
    let json = if is_python { json.replace('\'', "\"") } else { json.into() };
    let mut values = serde_json::Deserializer::from_str(&json).into_iter::<Value>();
    match values.next() {
        Some(Ok(object @ Value::Object(_))) => match values.next() {
            Some(Ok(Value::Object(_))) => Err(Fault::SeveralBoards),
            _ => from_object(&object).map(Some),
        },
        Some(Ok(Value::Array(lists))) if !lists.is_empty() && lists.iter().all(Value::is_array) => {
            Ok(Some(Rewritten { text: before.to_owned() + &lines(&lists, ""), rules: None, layout: None }))
        }
        Some(Err(cause))
            if json.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) =>
        {
            let (line, end) = (before.lines().count() + cause.line(), cause.column().max(1));
            Err(Fault::BrokenJson(Spot { line, start: end - 1, end }))
        }
        _ => Ok(None),
    }
}

fn from_object(object: &Value) -> Result<Rewritten, Fault> {
    let board = field(object, &["board", "position"]).unwrap_or(object);
    let rules = stated_rules(object)?;
    // A list that has its empty cells has them all.
    let listed = field(board, CELLS).and_then(Value::as_array).filter(|cells| cells.contains(&Value::Null));
    let mut text = rules
        .and_then(|rules| rules.cells)
        .or(listed.map(Vec::len))
        .map_or(String::new(), |count| format!("Position with {count} cells\n"));
    if let Some(home) = field(board, HOME) {
        let piles: Vec<_> = match home {
            Value::Object(piles) => piles.iter().map(|(suit, top)| pile(suit, top)).collect(),
            Value::Array(piles) => piles.iter().map(|top| pile("", top)).collect(),
            other => vec![words(other)],
        };
        text += &format!("Foundations: {}\n", piles.join(" "));
    }
    if let Some(cells) = field(board, CELLS) {
        text += &format!("Freecells: {}\n", words(cells));
    }
    let (table, layout) = match (field(board, COLUMNS).unwrap_or(board), field(board, &["rows"])) {
        (_, Some(Value::Array(rows))) => (lines(rows, "Row: "), Some(Layout::Rows)),
        (Value::Array(columns), _) => (lines(columns, "Column: "), Some(Layout::Columns)),
        (Value::String(whole), _) => (whole.clone(), None),
        _ => return Err(Fault::NoBoardInJson),
    };
    Ok(Rewritten { text: text + &table, rules, layout })
}

/// The rules as we print them, or else the name of a game. Other programs also keep a number or a title under "game".
fn stated_rules(object: &Value) -> Result<Option<StatedRules>, Fault> {
    if let Some(rules) = field(object, &["rules"]).filter(|rules| rules.is_object()) {
        let fault = |cause: serde_json::Error| Fault::UnknownRules(cause.to_string().replace(char::is_control, "?"));
        return StatedRules::deserialize(rules).map(Some).map_err(fault);
    }
    let game_under = |key: &str| StatedRules::of_game(field(object, &[key])?.as_str()?);
    Ok(["rules", "game", "variant"].into_iter().find_map(game_under))
}

/// The value under one of `names`, however its key is capitalised and spaced.
fn field<'a>(object: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let is_named = |key: &str| names.contains(&key.to_lowercase().replace([' ', '_', '-'], "").as_str());
    object.as_object()?.iter().find_map(|(key, value)| is_named(key).then_some(value))
}

/// A foundation is given as a rank under its suit, as its top card or as all its cards.
fn pile(suit: &str, top: &Value) -> String {
    match top {
        Value::Array(cards) => cards.last().map_or("-".into(), words),
        _ if !suit.is_empty() && crate::text::card::rank(&words(top).to_lowercase()).is_some() => {
            format!("{suit}-{}", words(top))
        }
        _ => words(top),
    }
}

fn lines(lists: &[Value], label: &str) -> String {
    let line = |list| Some(format!("{label}{}", words(list))).filter(|line| !line.is_empty()).unwrap_or(":".into());
    lists.iter().map(|list| line(list) + "\n").collect()
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(word) if word.trim().is_empty() => "-".into(),
        Value::String(word) => word.replace('\n', " "),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(" "),
        _ => match field(value, &["rank", "value"]).zip(field(value, &["suit"])) {
            Some((rank, suit)) => format!("{}-{}", words(rank), words(suit)),
            None => value.to_string(),
        },
    }
}
