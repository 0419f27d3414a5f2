//! The findings of a batch as CSV. A row is made from the line of JSON, so a record gives the same table as its batch.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::contents::Contents;
use crate::game::Rules;
use crate::text::Notation;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// Spreadsheets and pandas take these for values, in any case.
const WORDS_FOR_VALUES: [&str; 8] = ["true", "false", "na", "n/a", "nan", "null", "none", "inf"];

/// The columns of one batch, which are named as the fields of its JSON.
pub(super) struct Table {
    columns: Vec<&'static str>,
    /// The dialect that the lines must have in `notation`, if the table has moves.
    pub(super) notation: Option<Notation>,
}

#[derive(Deserialize)]
struct CellBounds {
    at_least: usize,
    at_most: Option<usize>,
    reason: Option<String>,
}

impl Table {
    pub(super) fn new(contents: Contents, rules: Rules, has_boards: bool, notation: Option<Notation>) -> Table {
        let groups: [(&[&str], bool); 10] = [
            (&["deal", "verdict", "reason", "positions"], true),
            (&["source", "board_number", "error"], has_boards),
            (&["assumes"], has_boards || rules.lets_cards_back()),
            (&["min_cells", "min_cells_bounds"], contents.fewest_cells),
            (&["percentile", "effort", "level", "scale"], contents.ratings),
            (&["checked"], contents.checked_proofs),
            (&["length"], contents.lengths || contents.moves),
            (&["shortest", "lower_bound", "stopped"], contents.lengths),
            (&["moves"], contents.moves && notation.is_none()),
            (&["notation"], contents.moves && notation.is_some()),
        ];
        let columns = groups.iter().filter(|(_, is_wanted)| *is_wanted).flat_map(|(names, _)| names.iter().copied());
        Table { columns: columns.collect(), notation: contents.moves.then(|| notation.unwrap_or(Notation::Standard)) }
    }

    pub(super) fn heading(&self) -> String {
        self.columns.join(",") + "\n"
    }

    /// Appends the row for a line of JSON. What that lacks leaves a cell empty.
    pub(super) fn write_row(&self, line: &[u8], out: &mut Vec<u8>) {
        let fields: BTreeMap<&str, &RawValue> = serde_json::from_slice(line).unwrap_or_default();
        let json = |name: &str| fields.get(name).map(|value| value.get()).filter(|&json| json != "null");
        let text = |name: &str| serde_json::from_str::<String>(json(name)?).ok();
        let bounds = || serde_json::from_str::<CellBounds>(json("min_cells_bounds")?).ok();
        for &column in &self.columns {
            let cell = match column {
                "source" | "error" => text(column).map(|words| quoted(&as_text(&words))),
                "moves" | "notation" => text("notation").map(|moves| quoted(&moves)),
                "reason" => text(column).or_else(|| bounds()?.reason).map(|word| name(&word)),
                "min_cells_bounds" => bounds().map(|CellBounds { at_least, at_most, .. }| match at_most {
                    Some(at_most) => format!("{at_least} to {at_most}"),
                    None => format!("{at_least} or more"),
                }),
                _ => json(column).map(name),
            };
            out.extend_from_slice(cell.unwrap_or_default().as_bytes());
            out.push(b',');
        }
        out.pop();
        out.push(b'\n');
    }
}

/// A number, one of our own words, or a list of them. Anything else can only come from a record that was edited.
fn name(json: &str) -> String {
    let words = json.trim_matches(['[', ']']).replace('"', "").replace(',', " ");
    let is_ours = |c: char| c.is_ascii_alphanumeric() || " -.:".contains(c);
    let is_plain = words.chars().all(is_ours) && (!words.starts_with('-') || words.parse::<i64>().is_ok());
    if is_plain { words } else { quoted(&as_text(&words)) }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The first line of a file's name, or of a message that starts with one, in a form that a spreadsheet keeps as text.
/// With `./` before it, a name is still that of the same file.
fn as_text(words: &str) -> String {
    let line = words.lines().next().unwrap_or_default();
    // Where lists are written with semicolons, Excel starts a new cell at each, even between quotes.
    let starts_formula = |after: &str| after.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
    let harmless = |(at, c): (usize, char)| match c.is_control() || (c == ';' && starts_formula(&line[at + 1..])) {
        true => '?',
        false => c,
    };
    let starts_as_text = line.starts_with(|c: char| c.is_alphanumeric() || "/\\._".contains(c));
    let is_value = !line.contains(|c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'e'))
        || WORDS_FOR_VALUES.iter().any(|word| line.eq_ignore_ascii_case(word));
    let prefix = if line.starts_with('/') || (starts_as_text && !is_value) { "" } else { "./" };
    prefix.chars().chain(line.char_indices().map(harmless)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_changed_only_if_it_could_become_a_formula_or_a_value() {
        for name in ["board.txt", "1.txt", "../a b;c.txt", "/tmp/=1+1", "C:\\-x.txt", "día:3"] {
            assert_eq!(as_text(name), name);
        }
        for name in ["=1+1", "+a", "-a.txt", "@SUM(A1)", " =1", "＝1", "617", "1e5", "2020-01-02", "TRUE", "NA"] {
            assert_eq!(as_text(name), format!("./{name}"));
        }
        assert_eq!(as_text("a;\"=1\t=2\n=3"), "a?\"=1?=2");
    }
}
