//! Settles whether lines are columns or rows, and refuses to guess.

use super::fault::Fault;
use super::lines::{Line, Role, Sheet};
use super::{Layout, rows};
use crate::game::{Card, Rules};

type Columns = Vec<Vec<Card>>;

pub(super) fn columns(sheet: &Sheet, rules: Rules, given: Option<Layout>) -> Result<Columns, Fault> {
    let count = rules.columns();
    let lines: Columns = sheet.card_lines().map(Line::cards).collect();
    let cards = lines.concat();
    if cards.is_empty() {
        return Ok(Vec::new());
    }
    // Some games deal the last few cards into the cells.
    let deck = 4 * usize::from(rules.top_rank());
    let in_cells = sheet.headers.cells.iter().flatten().count();
    let is_whole = cards.len() == deck || (cards.len() + in_cells == deck && in_cells == deck % count);
    let dealt: Columns = (0..count).map(|first| cards.iter().skip(first).step_by(count).copied().collect()).collect();
    let heights = || dealt.iter().map(Vec::len);
    let is_list = lines.len() == 1 || lines.len() == cards.len();
    let is_marked = |role| sheet.lines.iter().any(|line| line.role == role);

    if lines.len() == cards.len()
        && given != Some(Layout::Rows)
        && let Some(groups) = groups(sheet, count).filter(|_| cards.len() > count)
    {
        return Ok(groups);
    }
    if is_whole && is_list && !is_marked(Role::Empty) {
        let mut rest = cards.iter().copied();
        let piled = heights().map(|height| rest.by_ref().take(height).collect()).collect();
        return Ok(if given == Some(Layout::Columns) { piled } else { dealt });
    }
    let is_dealt_across = is_whole && lines.iter().map(Vec::len).eq(cards.chunks(count).map(<[Card]>::len));
    let rows = rows::read(sheet, count);
    match given.or_else(|| sheet.card_lines().find_map(|line| line.called)) {
        Some(Layout::Columns) => return as_columns(sheet, count, false),
        Some(Layout::Rows) => {
            let is_wrapped = is_dealt_across || (is_whole && lines.iter().any(|line| line.len() > count));
            return rows.map(|rows| rows.columns).or(is_wrapped.then_some(dealt)).ok_or(Fault::Unaligned);
        }
        None => {}
    }
    let is_dealt_down = is_whole && lines.iter().map(Vec::len).eq(heights());
    let has_empty = sheet.lines.iter().any(|line| line.role == Role::Empty);
    let columns = as_columns(sheet, count, is_whole);
    match rows {
        _ if is_dealt_down
            && sheet.ruler.is_none()
            && !rows.as_ref().is_some_and(|rows| rows.has_gaps && rows.is_marked) =>
        {
            columns
        }
        Some(rows) if rows.has_gaps || sheet.ruler.is_some() => Ok(rows.columns),
        _ if is_dealt_across && !(has_empty && columns.is_ok()) => Ok(dealt),
        None if sheet.ruler.is_some() && !is_dealt_down && lines.len() != count => Err(Fault::Unaligned),
        None if has_inner_gap(sheet) => Err(Fault::Unaligned),
        None => columns,
        Some(rows) => match columns {
            Ok(columns) if has_empty || columns == rows.columns => Ok(columns),
            Ok(columns) if lines[0].len() < count && fills_every_column(sheet, count) => Ok(columns),
            Ok(_) => Err(Fault::Ambiguous),
            Err(_) if rows.is_marked => Ok(rows.columns),
            Err(fault) if lines[0].len() < count => Err(fault),
            // Pasting often squeezes out the spaces that showed where the cards of a short row lie.
            Err(_) => Err(Fault::ShortRows),
        },
    }
}

/// Dashes or wide spaces inside a line show that it is no column.
fn has_inner_gap(sheet: &Sheet) -> bool {
    let has_gap = |line: &Line| line.tokens.windows(2).any(|pair| pair[0].text == "--" && pair[1].card().is_some());
    sheet.card_lines().any(has_gap)
}

/// One card a line, with blank lines or labels between the columns.
fn groups(sheet: &Sheet, count: usize) -> Option<Columns> {
    let is_label = |line: &Line| line.role == Role::Empty;
    let labelled = sheet.lines.split(is_label).skip(1);
    let parted = sheet.lines.split(|line| line.role != Role::Cards).filter(|group| !group.is_empty());
    let groups: Vec<_> = if sheet.lines.iter().any(is_label) { labelled.collect() } else { parted.collect() };
    let cards = |group: &[Line]| group.iter().filter(|line| line.role == Role::Cards).flat_map(Line::cards).collect();
    (groups.len() == count).then(|| groups.into_iter().map(cards).collect())
}

/// The lines from the first column to the last, and how many blank lines stand before and after.
fn block<'a, 'b>(sheet: &'a Sheet<'b>) -> (usize, Vec<&'a Line<'b>>, usize) {
    let is_column = |line: &Line| matches!(line.role, Role::Cards | Role::Empty);
    let is_blank = |line: &&Line| line.role == Role::Blank;
    let start = sheet.lines.iter().position(is_column).unwrap_or(0);
    let end = sheet.lines.iter().rposition(is_column).map_or(0, |last| last + 1);
    (
        sheet.lines[..start].iter().rev().take_while(is_blank).count(),
        sheet.lines[start..end].iter().filter(|line| line.role != Role::Other).collect(),
        sheet.lines[end..].iter().take_while(is_blank).count(),
    )
}

fn fills_every_column(sheet: &Sheet, count: usize) -> bool {
    let (before, lines, after) = block(sheet);
    lines.iter().any(|line| line.role == Role::Blank) || before + lines.len() + after >= count
}

/// Blank lines are mere spacing when the other lines are enough, and empty columns otherwise.
fn as_columns(sheet: &Sheet, count: usize, is_whole: bool) -> Result<Columns, Fault> {
    let (before, lines, after) = block(sheet);
    let written: Vec<_> = lines.iter().filter(|line| line.role != Role::Blank).collect();
    let filled: Vec<_> = sheet.card_lines().collect();
    let numbers: Option<Vec<usize>> = written.iter().map(|line| line.number).collect();
    if let Some(numbers) = numbers.filter(|numbers| numbers.iter().all(|number| (1..=count).contains(number))) {
        let column = |number| written.iter().zip(&numbers).filter(move |&(_, &other)| other == number);
        if (1..=count).all(|number| column(number).count() <= 1) {
            return Ok((1..=count).map(|number| column(number).flat_map(|(line, _)| line.cards()).collect()).collect());
        }
    }
    let is_exact = before + lines.len() + after == count || lines.len() == count;
    // Editors cut blank lines at the end. With all cards on the table, a lost line end is likelier.
    let is_cut = before == 0 && lines.len() < count && !is_whole;
    if written.len() == count {
        Ok(written.iter().map(|line| line.cards()).collect())
    } else if filled.len() == count {
        Ok(filled.into_iter().map(Line::cards).collect())
    } else if is_exact || is_cut {
        let empty = if lines.len() == count { 0 } else { before };
        Ok(std::iter::repeat_n(Vec::new(), empty).chain(lines.into_iter().map(Line::cards)).collect())
    } else {
        Err(Fault::ColumnCount { found: written.len(), expected: count })
    }
}
