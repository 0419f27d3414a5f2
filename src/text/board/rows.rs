//! Reads lines as the rows on a screen: finds the column under which each card stands.

use super::lines::{Line, Sheet};
use super::tokens::{Kind, Token};
use crate::game::Card;

/// Lines that can be rows.
pub(super) struct Rows {
    pub(super) columns: Vec<Vec<Card>>,
    /// Some card stands to the right of a gap, which a line that is a column never has.
    pub(super) has_gaps: bool,
    /// Each row marks all its places, by dashes or by the fields of a table.
    pub(super) is_marked: bool,
}

/// `None` if a row is too wide, or a card hangs below a gap.
pub(super) fn read(sheet: &Sheet, count: usize) -> Option<Rows> {
    let lines: Vec<_> = sheet.card_lines().collect();
    let ruler = sheet.ruler.as_deref();
    let is_table = lines.iter().all(|line| line.tokens.windows(2).all(|pair| pair[0].field < pair[1].field))
        && lines.iter().any(|line| line.tokens.iter().any(|token| token.field > 0));
    let is_full = lines.iter().all(|line| line.tokens.len() == count);
    let places = if is_table { by_field(&lines, ruler, count) } else { by_alignment(&lines, ruler, count) };
    let mut rows = Rows { columns: vec![Vec::new(); count], has_gaps: false, is_marked: is_table || is_full };
    for (depth, (line, places)) in lines.iter().zip(places?).enumerate() {
        let cards = line.tokens.iter().zip(places).filter_map(|(token, place)| Some((token.card()?, place)));
        for (index, (card, place)) in cards.enumerate() {
            rows.columns.get_mut(place).filter(|column| column.len() == depth)?.push(card);
            rows.has_gaps |= place != index;
        }
    }
    Some(rows)
}

fn by_field(lines: &[&Line], ruler: Option<&[Token]>, count: usize) -> Option<Vec<Vec<usize>>> {
    let fields = lines.iter().flat_map(|line| &line.tokens).map(|token| token.field);
    let (least, most) = (fields.clone().min()?, fields.max()?);
    let first = match ruler {
        Some([first, second, ..]) if first.field < second.field => first.field,
        _ => lines[0].first_field.max((most + 1).saturating_sub(count)).min(least),
    };
    lines.iter().map(|line| line.tokens.iter().map(|token| token.field.checked_sub(first)).collect()).collect()
}

fn by_alignment(lines: &[&Line], ruler: Option<&[Token]>, count: usize) -> Option<Vec<Vec<usize>>> {
    let Some(top) = lines.first() else { return Some(Vec::new()) };
    let anchors: Vec<usize> = match ruler.or((top.tokens.len() == count).then_some(&top.tokens)) {
        Some(tokens) => tokens.iter().map(middle).collect(),
        None => even_anchors(lines, count)?,
    };
    let nearest = |token: &Token| (0..count).min_by_key(|&column| anchors[column].abs_diff(middle(token)));
    let pairs = lines.iter().flat_map(|line| line.tokens.windows(2));
    let usual_space = pairs.map(|pair| pair[1].spot.start - pair[0].spot.end).min().unwrap_or(0);
    let places = |line: &&Line| {
        let mut places = Vec::new();
        let is_dashed = line.tokens.len() == count || line.tokens[0].kind == Kind::Gap;
        for (index, token) in line.tokens.iter().enumerate() {
            // Close neighbours are next to each other, however far tens have pushed them.
            let is_close = index > 0 && token.spot.start - line.tokens[index - 1].spot.end <= usual_space + 1;
            let next = places.last().map_or(0, |last| last + 1);
            places.push(if is_dashed || is_close { next } else { nearest(token)?.max(next) });
        }
        Some(places)
    };
    lines.iter().map(places).collect()
}

/// Where the columns stand if they are evenly spaced. An indent of a column's width is an empty column.
fn even_anchors(lines: &[&Line], count: usize) -> Option<Vec<usize>> {
    let top = &lines[0].tokens;
    let pitch = top.windows(2).map(|pair| (middle(&pair[1]) - middle(&pair[0])).next_multiple_of(2)).min().unwrap_or(6);
    let (left, right) = (middle(top.first()?), middle(top.last()?));
    let indent = if lines[0].number.is_some() { 0 } else { 2 * top[0].spot.start / pitch };
    let empty = indent.min(count.saturating_sub((right - left + pitch / 2) / pitch + 1));
    Some((0..count).map(|column| left - empty * pitch + column * pitch).collect())
}

/// In half characters, to stay whole.
fn middle(token: &Token) -> usize {
    token.spot.start + token.spot.end
}
