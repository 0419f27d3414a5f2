//! Reads lines as the rows on a screen: finds the column under which each card stands.

use super::Layout;
use super::layouts::Table;
use super::lines::Line;
use super::reading::Doubt;
use super::shape::{Columns, DealtShape};
use super::tokens::Token;
use crate::game::Card;

/// The placings of rows that the search for hidden gaps may try.
const MOST_PLACINGS: usize = 100_000;
/// In characters.
const CARD_WIDTH: usize = 2;
/// A card and a space, in half characters.
const LEAST_PITCH: usize = 2 * (CARD_WIDTH + 1);

/// The one table that the rows show or, if they do not show their gaps, up to two that they could stand for.
pub(super) fn tables(lines: &[Line], ruler: Option<&[Token]>, shape: &DealtShape) -> Vec<Table> {
    let count = shape.heights.len();
    let rows: Vec<Vec<Card>> = lines.iter().map(Line::cards).collect();
    let can_be_rows = !rows.is_empty()
        && rows.iter().all(|row| (1..=count).contains(&row.len()))
        && rows.is_sorted_by(|upper, lower| upper.len() >= lower.len());
    if !can_be_rows {
        return Vec::new();
    }
    let shown = shown(lines, ruler, count);
    let packed: Columns =
        (0..count).map(|column| rows.iter().filter_map(|row| row.get(column).copied()).collect()).collect();
    let is_fresh_deal = packed.iter().map(Vec::len).eq(shape.heights.iter().copied());
    match shown {
        Some(table) if ruler.is_some() || shape.allows(&table.columns) => vec![table],
        _ if is_fresh_deal => vec![Table::new(Layout::Rows, packed, Doubt::None)],
        None if rows.iter().all(|row| row.len() == rows[0].len()) => {
            let doubt = if rows[0].len() == count { Doubt::None } else { Doubt::Loose };
            vec![Table::new(Layout::Rows, packed, doubt).noting_empty_columns(|_| false)]
        }
        // These rows do mark their gaps, and the marks made no table. Guessing other gaps would be wrong.
        None if writes_gaps(lines) || lines.iter().any(skips_a_field) => Vec::new(),
        // Blank lines here and there are empty columns, and no spacing of rows.
        None if lines[1..].iter().any(|line| line.blanks_above != lines[1].blanks_above) && rows[0].len() < count => {
            Vec::new()
        }
        // Gaps that lead to an impossible board may have been lost in part.
        shown => {
            let mut placings = possible_placings(&rows, shape);
            if placings.is_empty() && shown.is_none() && rows[0].len() == count {
                placings.push(packed);
            }
            // A first line as wide as the table speaks for rows.
            let doubt = if rows[0].len() == count { Doubt::None } else { Doubt::Loose };
            let hidden = |columns| Table { hides_gaps: true, ..Table::new(Layout::Rows, columns, doubt) };
            shown.into_iter().chain(placings.into_iter().map(hidden)).collect()
        }
    }
}

/// The table, if the rows show where their gaps are and no card hangs below one.
fn shown(lines: &[Line], ruler: Option<&[Token]>, count: usize) -> Option<Table> {
    let are_in_fields = lines.iter().all(Line::has_separate_fields)
        && lines.iter().any(|line| line.tokens.iter().any(|token| token.field > 0));
    // The width of a tab is unknown, so lines with tabs cannot be read by their alignment.
    let has_tabs = |line: &Line| line.tokens.windows(2).any(|pair| pair[0].after.contains('\t'));
    if !are_in_fields && lines.iter().any(has_tabs) && lines.iter().any(|line| line.tokens.len() < count) {
        return None;
    }
    let places = if are_in_fields { by_field(lines, ruler, count) } else { by_alignment(lines, ruler, count) }?;
    let leftmost = *places.iter().flatten().min()?;
    let mut columns: Columns = vec![Vec::new(); count];
    let mut has_gap = false;
    for (depth, (line, places)) in lines.iter().zip(places).enumerate() {
        let cards = line.tokens.iter().zip(places).filter_map(|(token, place)| Some((token.card()?, place)));
        for (index, (card, place)) in cards.enumerate() {
            columns.get_mut(place).filter(|column| column.len() == depth)?.push(card);
            has_gap |= place - leftmost != index;
        }
    }
    let marks_every_place = |line: &Line| line.tokens.len() == count || (are_in_fields && line.fields >= count);
    let stands_above = |heading: &Token, token: &Token| middle(heading).abs_diff(middle(token)) <= 2;
    // Headings that are closer than cards can be have lost their spacing.
    let is_under_ruler = ruler.filter(|ruler| pitch(ruler) >= LEAST_PITCH).is_some_and(|ruler| {
        !are_in_fields && lines[0].tokens.iter().all(|token| ruler.iter().any(|heading| stands_above(heading, token)))
    });
    let is_marked = is_under_ruler || lines.iter().all(marks_every_place);
    let is_padded = !are_in_fields
        && lines.iter().all(|line| line.width == lines[0].width)
        && lines.last().is_some_and(|last| last.tokens.last().is_some_and(|token| token.has_wide_space_after()));
    let table = Table::new(Layout::Rows, columns, Doubt::None);
    (has_gap || is_marked || is_padded)
        .then(|| table.noting_empty_columns(|_| is_marked || marks_every_place(&lines[0])))
}

fn by_field(lines: &[Line], ruler: Option<&[Token]>, count: usize) -> Option<Vec<Vec<usize>>> {
    let fields = lines.iter().flat_map(|line| &line.tokens).map(|token| token.field);
    let least = fields.clone().min()?;
    let first = match ruler {
        Some([first, second, ..]) if first.field < second.field => first.field,
        _ => lines[0].first_field.max((fields.max()? + 1).saturating_sub(count)).min(least),
    };
    lines.iter().map(|line| line.tokens.iter().map(|token| token.field.checked_sub(first)).collect()).collect()
}

fn by_alignment(lines: &[Line], ruler: Option<&[Token]>, count: usize) -> Option<Vec<Vec<usize>>> {
    // The first line of a pasted text has often lost its indent, so a later one is the better measure.
    let full_row = lines.iter().map(|line| line.tokens.as_slice()).rfind(|tokens| tokens.len() == count);
    let middles: Vec<usize> = match full_row.or(ruler) {
        Some(tokens) => tokens.iter().map(middle).collect(),
        None => even_middles(&lines[0], count)?,
    };
    // A card halfway between two columns is in neither.
    let nearest = |token: &Token| {
        let distances = || middles.iter().map(|column| column.abs_diff(middle(token)));
        let least = distances().min()?;
        distances()
            .position(|distance| distance == least)
            .filter(|_| distances().filter(|&it| it == least).count() == 1)
    };
    let between_columns =
        middles.windows(2).map(|pair| (pair[1].saturating_sub(pair[0]) / 2).saturating_sub(CARD_WIDTH).max(1));
    let usual_space = spaces(lines).chain(between_columns).min().unwrap_or(0);
    // Where gaps are written out, they count and the spacing does not.
    let writes_gaps = writes_gaps(lines);
    let places = |line: &Line| {
        let mut places = Vec::new();
        let starts_at_the_left = line.tokens.len() == count
            || line.tokens[0].marks_no_card()
            || (writes_gaps && line.tokens[0].spot.start <= lines[0].tokens[0].spot.start);
        for (index, token) in line.tokens.iter().enumerate() {
            // Close neighbours are next to each other, however far tens have pushed them.
            let is_close = index > 0 && space_between(&line.tokens[index - 1], token) <= usual_space + 1;
            let next = places.last().map_or(0, |last| last + 1);
            let is_next = is_close || line.tokens.len() == count || (index == 0 && starts_at_the_left);
            places.push(if is_next { next } else { nearest(token)?.max(next) });
        }
        Some(places)
    };
    lines.iter().map(places).collect()
}

/// Where the columns stand if they are evenly spaced. An indent of a column's width is an empty column.
fn even_middles(top: &Line, count: usize) -> Option<Vec<usize>> {
    let pitch = pitch(&top.tokens);
    let first = top.tokens.first()?;
    let spanned = (middle(top.tokens.last()?).saturating_sub(middle(first)) + pitch / 2) / pitch + 1;
    let indent = if top.label.number.is_some() { 0 } else { 2 * first.spot.start / pitch };
    let empty = indent.min(count.saturating_sub(spanned));
    Some((0..count).map(|column| middle(first) - empty * pitch + column * pitch).collect())
}

/// The least step from one token to the next, in half characters.
fn pitch(tokens: &[Token]) -> usize {
    let steps = tokens.windows(2).map(|pair| middle(&pair[1]).saturating_sub(middle(&pair[0])).next_multiple_of(2));
    steps.min().unwrap_or(LEAST_PITCH).max(1)
}

/// In half characters, to stay whole.
fn middle(token: &Token) -> usize {
    token.spot.start + token.spot.end
}

fn space_between(left: &Token, right: &Token) -> usize {
    right.spot.start.saturating_sub(left.spot.end)
}

fn spaces<'s>(lines: &'s [Line]) -> impl Iterator<Item = usize> + 's {
    lines.iter().flat_map(|line| line.tokens.windows(2)).map(|pair| space_between(&pair[0], &pair[1]))
}

fn writes_gaps(lines: &[Line]) -> bool {
    lines.iter().flat_map(|line| &line.tokens).any(|token| token.marks_no_card())
}

fn skips_a_field(line: &Line) -> bool {
    let starts_late = line.tokens.first().is_some_and(|first| first.field > line.first_field);
    starts_late || line.tokens.windows(2).any(|pair| pair[1].field > pair[0].field + 1)
}

/// Whether some two cards of a line have room for a third between them, or a line is indented by that much.
pub(super) fn has_uneven_spaces(lines: &[Line]) -> bool {
    let bare = || lines.iter().filter(|line| !line.is_empty());
    let starts = || {
        bare()
            .filter(|line| line.label.number.is_none() && line.label.unknown.is_none())
            .map(|line| line.tokens[0].spot.start)
    };
    let is_uneven = |least: Option<usize>, most: Option<usize>| {
        least.zip(most).is_some_and(|(least, most)| most > least + CARD_WIDTH)
    };
    is_uneven(spaces(lines).min(), spaces(lines).max())
        || is_uneven(starts().min(), starts().max())
        || bare().any(skips_a_field)
}

/// Up to two ways to put the gaps back so that play could have led to the columns. The likelier ones come first.
fn possible_placings(rows: &[Vec<Card>], shape: &DealtShape) -> Vec<Columns> {
    let count = shape.heights.len();
    let mut top: Columns = rows[0].iter().map(|&card| vec![card]).collect();
    top.resize(count, Vec::new());
    let mut found = Vec::new();
    let mut waiting = vec![(top, 1)];
    let mut tried = 0;
    while let Some((columns, depth)) = waiting.pop().filter(|_| found.len() < 2 && tried < MOST_PLACINGS) {
        let Some(row) = rows.get(depth) else {
            found.push(columns);
            continue;
        };
        let open: Vec<usize> = (0..count).filter(|&column| columns[column].len() == depth).collect();
        let choices = (0..1_u32 << open.len()).filter(|chosen| chosen.count_ones() as usize == row.len());
        let placed = |chosen: u32| {
            let mut placed = columns.clone();
            let under = open.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
            under.zip(row).for_each(|((_, &column), &card)| placed[column].push(card));
            placed
        };
        let mut next: Vec<Columns> = choices.map(placed).collect();
        tried += next.len();
        next.retain(|columns| shape.allows(columns));
        next.sort_by_cached_key(|columns| shape.built_pairs(columns));
        waiting.extend(next.into_iter().map(|columns| (columns, depth + 1)));
    }
    found
}
