//! Reads lines as a column each, and lists whose line ends mean nothing.

use super::Layout;
use super::fault::{Assumption, Fault};
use super::lines::Line;
use super::shape::{DealtShape, Table};
use super::tokens::Token;
use crate::game::Card;

/// What it takes for a column to be empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Empties {
    /// It has a line of its own, which may be a blank one between two others.
    Written,
    /// It may also be left out at the end, if no line is blank.
    LeftOut,
    /// Each line is known to be a column, so a blank one is too. So many blank lines follow the last of the others.
    Blank(usize),
}

/// A column a line.
pub(super) fn table(lines: &[Line], empties: Empties, shape: &DealtShape) -> Result<Table, Fault> {
    let count = shape.heights.len();
    if lines.iter().any(|line| has_gap(line, lines)) {
        return Err(Fault::Unaligned);
    }
    let places = match lines.iter().map(|line| line.label.number).collect::<Option<Vec<_>>>() {
        Some(_) if empties == Empties::Written && lines.len() < count => None,
        numbers => numbers.and_then(|it| by_number(lines, &it, count)).or_else(|| by_order(lines, empties, shape)),
    };
    let places = places.ok_or(Fault::ColumnCount { found: lines.len(), expected: count })?;
    let mut columns = vec![Vec::new(); count];
    for &(column, line) in &places {
        columns[column] = line.cards();
    }
    Ok(Table::new(Layout::Columns, columns).noting_empty_columns(|column| places.iter().any(|&(at, _)| at == column)))
}

/// Whether a line marks an empty place beside its cards, as no column does. Dashes may part all its cards, and marks
/// may pad it to the length of the other `lines`.
fn has_gap(line: &Line, lines: &[Line]) -> bool {
    let Some(last) = line.tokens.iter().rposition(|token| token.card().is_some()) else { return false };
    let (cards, padding) = line.tokens.split_at(last + 1);
    let is_parted = cards.iter().skip(1).step_by(2).all(|token| token.text == "-");
    let is_padded = lines.iter().all(|other| other.is_empty() || other.tokens.len() == line.tokens.len());
    let is_gap = |token: &Token| token.marks_no_card() && (token.text != "-" || !(is_parted || line.has_label()));
    cards.iter().any(is_gap) || !(padding.is_empty() || is_padded || line.has_label())
}

/// Each line with the column that it is.
type Places<'s, 'a> = Vec<(usize, &'s Line<'a>)>;

/// The columns that the labels name, counted from 1 or from 0, if they name each at most once.
fn by_number<'s, 'a>(lines: &'s [Line<'a>], numbers: &[usize], count: usize) -> Option<Places<'s, 'a>> {
    let first = usize::from(!numbers.contains(&0));
    let is_sound = |(index, number): (usize, &usize)| number - first < count && !numbers[..index].contains(number);
    let places = numbers.iter().map(|number| number - first).zip(lines);
    numbers.iter().enumerate().all(is_sound).then(|| places.collect())
}

/// The columns in the order of the lines. A blank line is mere spacing if the other lines are enough, or have labels.
fn by_order<'s, 'a>(lines: &'s [Line<'a>], empties: Empties, shape: &DealtShape) -> Option<Places<'s, 'a>> {
    let count = shape.heights.len();
    // Marks above a full table stand for the cells or the foundations.
    let (surplus, lines) = lines.split_at(lines.len().saturating_sub(count));
    if !surplus.iter().all(Line::is_empty) || (!surplus.is_empty() && lines.iter().any(Line::is_empty)) {
        return None;
    }
    let is_spacing = lines.len() == count || lines.iter().all(|line| line.label.calls.is_some() || line.label.is_colon);
    let blanks = |line: &Line| if is_spacing { 0 } else { line.blanks_above };
    let above = blanks(lines.first()?);
    let span = lines.len() + lines[1..].iter().map(blanks).sum::<usize>();
    // With every card on the table, a lost line end is likelier than an empty column.
    let is_whole_deck = lines.iter().map(|line| line.cards().len()).sum::<usize>() == shape.deck;
    let may_be_short = above == 0 && span < count && !is_whole_deck;
    let mut next = match empties {
        _ if span == count => 0,
        Empties::Blank(below) if above + span + below == count => above,
        Empties::Blank(_) if may_be_short => 0,
        Empties::LeftOut if may_be_short && span == lines.len() => 0,
        _ => return None,
    };
    let place = |(index, line)| {
        next += if index == 0 { 0 } else { 1 + blanks(line) };
        (next, line)
    };
    Some(lines.iter().enumerate().map(place).collect())
}

/// One card a line, with blank lines between the columns.
pub(super) fn stacked(lines: &[Line], count: usize) -> Option<Table> {
    let stacks = lines.chunk_by(|_, below| below.blanks_above == 0);
    let columns: Vec<_> = stacks.map(|stack| stack.iter().flat_map(Line::cards).collect()).collect();
    let fits = columns.len() == count && lines.len() > count && lines.iter().all(|line| line.tokens.len() == 1);
    fits.then(|| Table::new(Layout::Columns, columns))
}

/// All the cards of a deal in one list. They go across the columns, unless the `layout` is columns.
pub(super) fn whole_deal(lines: &[Line], layout: Option<Layout>, shape: &DealtShape) -> Option<Table> {
    let count = shape.heights.len();
    let lines: Vec<Vec<Card>> = lines.iter().map(Line::cards).filter(|cards| !cards.is_empty()).collect();
    let mut cards = lines.concat();
    let in_columns: usize = shape.heights.iter().sum();
    let is_wrapped = layout == Some(Layout::Rows) && lines.iter().any(|line| line.len() > count);
    let is_list = lines.len() == 1 || lines.len() == cards.len() || is_wrapped;
    if !is_list || ![in_columns, in_columns + shape.cells.len()].contains(&cards.len()) {
        return None;
    }
    let dealt_to_cells = cards.split_off(in_columns);
    let columns = if layout == Some(Layout::Columns) {
        let mut rest = cards.into_iter();
        shape.heights.iter().map(|&height| rest.by_ref().take(height).collect()).collect()
    } else {
        (0..count).map(|first| cards.iter().skip(first).step_by(count).copied().collect()).collect()
    };
    let assumption = layout.is_none().then_some(Assumption::DealtAcross);
    Some(Table { dealt_to_cells, assumption, ..Table::new(layout.unwrap_or(Layout::Rows), columns) })
}
