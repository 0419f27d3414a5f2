//! Reads lines as the rows on a screen: finds the column under which each card stands.

use super::Layout;
use super::lines::Line;
use super::shape::{Columns, DealtShape, Table};
use super::tokens::Token;
use crate::game::Card;

/// In characters.
const CARD_WIDTH: usize = 2;
const WIDEST_COLUMN: usize = 12;
/// A card and a space, in half characters.
const LEAST_PITCH: usize = 2 * (CARD_WIDTH + 1);

/// A table of rows, and what shows where its cards lie.
pub(super) struct Rows {
    pub(super) table: Table,
    /// Some card stands to the right of a gap, which a column cannot have.
    pub(super) has_gap: bool,
    /// Each row has a card, a mark or a field for every column.
    pub(super) marks_every_place: bool,
    /// The cards stand right under the numbers or letters of the columns.
    pub(super) is_under_headings: bool,
}

/// Whether no row is wider than the one above it, or than a table of `count` columns.
pub(super) fn have_their_shape(rows: &[Vec<Card>], count: usize) -> bool {
    rows[0].len() <= count && rows.is_sorted_by(|upper, lower| upper.len() >= lower.len())
}

/// The rows, if they show their gaps or are a fresh deal. Lines that `are_known` to be rows may be equally short too.
pub(super) fn read(lines: &[Line], ruler: Option<&[Token]>, are_known: bool, shape: &DealtShape) -> Option<Rows> {
    let count = shape.heights.len();
    let rows: Vec<Vec<Card>> = lines.iter().map(Line::cards).collect();
    if !have_their_shape(&rows, count) {
        return None;
    }
    shown(lines, ruler, count).or_else(|| {
        let packed =
            (0..count).map(|column| rows.iter().filter_map(|row| row.get(column).copied()).collect()).collect();
        let is_even = are_known && rows.iter().all(|row| row.len() == rows[0].len());
        (is_even || shape.is_dealt(&packed)).then(|| Rows {
            table: Table::new(Layout::Rows, packed).noting_empty_columns(|_| false),
            has_gap: false,
            marks_every_place: false,
            is_under_headings: false,
        })
    })
}

/// The table, if the rows show where their gaps are and no card hangs below one.
fn shown(lines: &[Line], ruler: Option<&[Token]>, count: usize) -> Option<Rows> {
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
    let marks_all = lines.iter().all(marks_every_place);
    let is_marked = is_under_ruler || marks_all;
    let is_padded = !are_in_fields
        && lines.iter().all(|line| line.width == lines[0].width)
        && lines.last().is_some_and(|last| last.tokens.last().is_some_and(|token| token.has_wide_space_after()));
    (has_gap || is_marked || is_padded).then(|| Rows {
        table: Table::new(Layout::Rows, columns).noting_empty_columns(|_| is_marked || marks_every_place(&lines[0])),
        has_gap,
        marks_every_place: marks_all,
        // A row of dashes shows where the columns stand, but it could be a mere rule above anything.
        is_under_headings: is_under_ruler && ruler.is_some_and(|ruler| !ruler[0].marks_no_card()),
    })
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
        None => even_middles(&lines[0], count).unwrap_or_default(),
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
    let writes_gaps = lines.iter().any(Line::marks_a_gap);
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

/// Where the columns stand, if just one even spacing fits the `top` row. An indent of a column's width is an empty
/// column.
fn even_middles(top: &Line, count: usize) -> Option<Vec<usize>> {
    let (first, last) = (top.tokens.first()?, top.tokens.last()?);
    let steps = |width: usize| (middle(last).saturating_sub(middle(first)) + width) / (2 * width);
    let fits = |&width: &usize| {
        // Cards are lined up at the left or at the right.
        let are_even = |edge: fn(&Token) -> usize| top.tokens.iter().all(|it| edge(it) % width == edge(first) % width);
        steps(width) < count && (are_even(|token| token.spot.start) || are_even(|token| token.spot.end))
    };
    let [width] = (CARD_WIDTH + 1..=WIDEST_COLUMN).filter(fits).collect::<Vec<_>>()[..] else { return None };
    let indent = if top.has_label() { 0 } else { first.spot.start / width };
    let empty = indent.min(count - 1 - steps(width));
    Some((0..count).map(|column| middle(first) + 2 * width * column - 2 * width * empty).collect())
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

/// Whether some two cards of a line have room for a third between them, or a line is indented by that much.
pub(super) fn has_uneven_spaces(lines: &[Line]) -> bool {
    let starts = || lines.iter().filter(|line| !line.has_label()).map(|line| line.tokens[0].spot.start);
    let is_uneven = |least: Option<usize>, most: Option<usize>| {
        least.zip(most).is_some_and(|(least, most)| most > least + CARD_WIDTH)
    };
    is_uneven(spaces(lines).min(), spaces(lines).max()) || is_uneven(starts().min(), starts().max())
}
