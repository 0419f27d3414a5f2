//! Boards in JSON, ours and other programs'. They are rewritten as text, so one reader judges all cards.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Layout;
use super::fault::{Fault, Spot};
use super::titles::Titles;
use crate::text::claims::{self, Cells};
use crate::text::rules::StatedRules;
use crate::text::vocabulary::is_one_of;

const COLUMNS: &[&str] = &["columns", "tableaupiles", "tableau", "cascades", "stacks", "piles", "cols"];
const CELLS: &[&str] = &["cells", "freecells", "reserve"];
const HOME: &[&str] = &["foundations", "foundation", "home"];
const BOARD: &[&str] = &["board", "position"];
/// The key of the number of cells is one of these with `cells` or `freecells` in the place of the star.
const NUMBER_OF_CELLS: [&str; 7] = ["num*", "n*", "numberof*", "max*", "total*", "*count", "*number"];
/// An object under one of these keys has rules as the board itself may.
const SETTINGS: &[&str] = &["options", "config", "settings", "game", "variant", "ruleset"];
/// A text under one of these keys is read as a title is.
const TITLES: &[&str] = &["game", "gametype", "variant", "ruleset", "type", "mode", "name", "gamename"];
/// A name of only these words states no rule, so that another key may name the game.
const STANDARD: [&str; 10] =
    ["freecell", "free", "cell", "solitaire", "standard", "classic", "microsoft", "ms", "windows", "pro"];
/// Keys beside the columns, each with the rule that it names. A later one outranks an earlier one.
const LOOSE_RULES: [(&str, &str); 10] = [
    ("game", "game"),
    ("gametype", "game"),
    ("variant", "game"),
    ("ruleset", "game"),
    ("build", "build"),
    ("buildby", "build"),
    ("fill", "fill"),
    ("runs", "runs"),
    ("for", "for"),
    ("count", "count"),
];

/// What Python prints in the place of JSON. Each is as long as its replacement, so an error points at the right place.
const PYTHON: [(&str, &str); 4] = [("'", "\""), ("None", "null"), ("True", "true"), ("False", "false")];

/// Each value takes far more memory than its text. This many commas, colons and brackets allow for a long solution.
const MOST_PUNCTUATION: usize = 40_000;

/// A board as text, and what its JSON states.
pub(super) struct Rewritten {
    pub(super) text: String,
    pub(super) rules: Option<StatedRules>,
    pub(super) layout: Option<Layout>,
    pub(super) titles: Titles,
}

/// `None` if `text` is not JSON.
pub(super) fn rewrite(text: &str) -> Result<Option<Rewritten>, Fault> {
    let is_before = |line: &&str| !line.trim_start().starts_with(['{', '[']);
    let (before, json) = text.split_at(text.split_inclusive('\n').take_while(is_before).map(str::len).sum());
    if json.matches([',', ':', '[', '{']).count() > MOST_PUNCTUATION {
        return Err(Fault::TooLong);
    }
    let mut json = json.to_owned();
    // If a single quote comes before any double one, Python has printed the text. Otherwise it is an apostrophe.
    if json.matches(['"', '\'']).next() == Some("'") {
        for (python, real) in PYTHON {
            json = json.replace(python, real);
        }
    }
    let mut values = serde_json::Deserializer::from_str(&json).into_iter::<Value>();
    match values.next() {
        Some(Ok(object @ Value::Object(_))) => match values.next() {
            Some(Ok(Value::Object(_))) => Err(Fault::SeveralBoards),
            _ => from_object(&object).map(Some),
        },
        Some(Ok(Value::Array(lists))) if !lists.is_empty() && lists.iter().all(Value::is_array) => {
            let text = before.to_owned() + &lines(&lists, "");
            Ok(Some(Rewritten { text, rules: None, layout: None, titles: Titles::default() }))
        }
        Some(Ok(Value::Array(boards)))
            if boards.first().is_some_and(|first| field(first, COLUMNS).or(field(first, BOARD)).is_some()) =>
        {
            if let [board] = &boards[..] { from_object(board).map(Some) } else { Err(Fault::SeveralBoards) }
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
    let board = field(object, BOARD).unwrap_or(object);
    let scopes = with_settings(&[object, board]);
    let rules = stated_rules(&scopes).map_err(Fault::UnknownRules)?;
    let cells = fields(board, CELLS).find(|cells| as_count(cells).is_none());
    let cells: Option<Vec<String>> = cells.map(|cells| match cells {
        Value::Array(list) => list.iter().map(cell).collect(),
        other => vec![words(other)],
    });

    let mut titles = Titles::default();
    // This may be any words, as a comment may.
    fields(object, &["title"]).for_each(|title| titles.read(&words(title), true));
    for title in scopes.iter().flat_map(|scope| fields(scope, TITLES)).filter(|title| !title.is_object()) {
        titles.read(&words(title), false);
    }
    let listed = fields(board, CELLS).find_map(Value::as_array).map_or(&[][..], Vec::as_slice);
    let empty_cells = listed.iter().filter(|it| cell(it).trim_matches('-').is_empty()).count();
    // A number that equals the empty cells in the board's list counts those, and is no rule.
    let number = numbers_of_cells(&scopes).find(|&(_, count)| listed.is_empty() || count != empty_cells as i64);
    if let Some(count) = rules.and_then(|rules| rules.cells) {
        titles.set_cells("cells", Cells { count, are_called_free: false });
    } else if let Some((key, count)) = number {
        let count = as_cells(count).map_err(Fault::UnknownRules)?;
        titles.set_cells(&key, Cells { count, are_called_free: key == "freecells" });
    } else if empty_cells > 0 {
        // A list that has its empty cells has them all.
        titles.set_cells("cells", Cells { count: listed.len(), are_called_free: false });
    }

    let mut text = String::new();
    if let Some(home) = field(board, HOME) {
        let piles: Vec<_> = match home {
            Value::Object(piles) => piles.iter().map(|(suit, top)| pile(suit, top)).collect(),
            Value::Array(piles) => piles.iter().map(|top| pile("", top)).collect(),
            other => vec![words(other)],
        };
        text += &format!("Foundations: {}\n", piles.join(" "));
    }
    if let Some(cells) = cells {
        text += &format!("Freecells: {}\n", cells.join(" "));
    }
    let columns = fields(board, COLUMNS).find(|columns| as_count(columns).is_none());
    let (table, layout) = match (columns.unwrap_or(board), field(board, &["rows"])) {
        (_, Some(Value::Array(rows))) => (lines(rows, "Row: "), Some(Layout::Rows)),
        (Value::Array(columns), _) => (lines(columns, "Column: "), Some(Layout::Columns)),
        (Value::String(whole), _) => (whole.clone(), None),
        _ => return Err(Fault::NoBoardInJson),
    };
    Ok(Rewritten { text: text + &table, rules, layout, titles })
}

/// The rules among the keys of an object that has moves. An unknown one is an error only beside the key "rules".
pub(in crate::text) fn rules_among(object: &Value) -> Result<StatedRules, String> {
    let scopes = with_settings(&[object]);
    // A log of a game may mean anything by a key such as "build", and moves under the wrong rules are soon illegal.
    let stated = stated_rules(&scopes).or_else(|cause| field(object, &["rules"]).map_or(Ok(None), |_| Err(cause)));
    let stated = stated?.unwrap_or_default();
    // Beside a list of the cells, a number may count only the empty ones.
    let number = numbers_of_cells(&scopes).next().filter(|_| !fields(object, CELLS).any(Value::is_array));
    Ok(StatedRules { cells: stated.cells.or(number.map(|(_, count)| as_cells(count)).transpose()?), ..stated })
}

fn as_cells(count: i64) -> Result<usize, String> {
    count.try_into().map_err(|_| format!("{count} is no number of cells"))
}

/// These objects, and those that they have under one of the [`SETTINGS`].
fn with_settings<'a>(objects: &[&'a Value]) -> Vec<&'a Value> {
    let settings = objects.iter().flat_map(|object| fields(object, SETTINGS)).filter(|it| it.is_object());
    objects.iter().copied().chain(settings).collect()
}

/// The rules that the objects of a board have under "rules" or among their other keys. The first that has a key counts.
fn stated_rules(scopes: &[&Value]) -> Result<Option<StatedRules>, String> {
    let find = |names: &[&str]| scopes.iter().find_map(|scope| field(scope, names)).filter(|value| !value.is_null());
    let is_standard = |value: &Value| claims::words(&words(value)).iter().all(|word| is_one_of(word, &STANDARD));
    let mut rules = Map::new();
    for (key, rule) in LOOSE_RULES {
        // A text with a digit under "game" is the title of a deal, and under "build" it is a version.
        let is_name = |name: &str| key == "variant" || !name.contains(char::is_numeric);
        let name =
            find(&[key]).filter(|name| name.as_str().is_some_and(is_name) && (rule == "for" || !is_standard(name)));
        rules.extend(name.map(|name| (rule.into(), name.clone())));
    }
    match find(&["rules"]) {
        Some(Value::Object(stated)) => rules.extend(stated.clone()),
        Some(name) if !is_standard(name) => rules.extend([("game".into(), words(name).into())]),
        _ => {}
    }
    let stated = (!rules.is_empty()).then(|| StatedRules::deserialize(rules));
    stated.transpose().map_err(|cause| cause.to_string().replace(char::is_control, "?"))
}

/// Each number under a key that names the cells, with that key.
fn numbers_of_cells(scopes: &[&Value]) -> impl Iterator<Item = (String, i64)> {
    let numbers = scopes.iter().filter_map(|scope| scope.as_object()).flatten();
    let numbers = numbers.filter_map(|(key, value)| as_count(value).map(|count| (plain_key(key), count)));
    numbers.filter(|(key, _)| {
        let pattern = key.replace("freecell", "cell").replace("cells", "cell").replace("cell", "*");
        CELLS.contains(&key.as_str()) || NUMBER_OF_CELLS.contains(&pattern.as_str())
    })
}

/// Programs mark an empty cell with `null`, `""`, `0` or `false`.
fn cell(value: &Value) -> String {
    if *value == 0 || *value == false { "-".into() } else { words(value) }
}

/// The value under one of `names`, however its key is capitalised and spaced.
fn field<'a>(object: &'a Value, names: &[&str]) -> Option<&'a Value> {
    fields(object, names).next()
}

fn fields<'a>(object: &'a Value, names: &[&str]) -> impl Iterator<Item = &'a Value> {
    let is_named = |key: &str| names.contains(&plain_key(key).as_str());
    object.as_object().into_iter().flatten().filter_map(move |(key, value)| is_named(key).then_some(value))
}

fn plain_key(key: &str) -> String {
    key.to_lowercase().replace([' ', '_', '-'], "")
}

/// The key of the cells or the columns may hold their number, and not their cards.
fn as_count(value: &Value) -> Option<i64> {
    let number: f64 = value.as_f64().or_else(|| value.as_str()?.parse().ok())?;
    (number.fract() == 0.0).then_some(number as i64)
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
