//! The ways in which lines of cards can stand for columns: a column a line, a row a line, or a list of a whole deal.

use super::fault::{Assumption, Fault};
use super::frames::Frame;
use super::lines::Line;
use super::reading::Doubt;
use super::sections::Section;
use super::shape::{Columns, DealtShape};
use super::sheet::Sheet;
use super::{Layout, rows};
use crate::game::Card;

/// The columns under one layout.
pub(super) struct Table {
    pub(super) layout: Layout,
    pub(super) columns: Columns,
    /// The cards that a list of a whole deal leaves for the cells.
    pub(super) dealt_to_cells: Vec<Card>,
    pub(super) doubt: Doubt,
    /// These are rows whose gaps are not shown, in one of the ways in which their cards could lie.
    pub(super) hides_gaps: bool,
    pub(super) assumptions: Vec<Assumption>,
}

impl Table {
    pub(super) fn new(layout: Layout, columns: Columns, doubt: Doubt) -> Table {
        Table { layout, columns, dealt_to_cells: Vec::new(), doubt, hides_gaps: false, assumptions: Vec::new() }
    }

    /// Says that its empty columns are not written down, other than those that `is_marked` names.
    pub(super) fn noting_empty_columns(mut self, is_marked: impl Fn(usize) -> bool) -> Table {
        let is_assumed = |&column: &usize| self.columns[column].is_empty() && !is_marked(column);
        let empty: Vec<usize> = (0..self.columns.len()).filter(is_assumed).collect();
        self.assumptions.extend((!empty.is_empty()).then_some(Assumption::EmptyColumns(empty)));
        self
    }
}

/// Every way to lay out the lines of a frame, or why there is none.
pub(super) fn tables(
    sheet: &Sheet,
    frame: &Frame,
    shape: &DealtShape,
    given: Option<Layout>,
) -> Result<Vec<Table>, Fault> {
    let lines = frame.table;
    let count = shape.heights.len();
    // A label that only some lines have says that they are something else.
    let (unknown, others): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(|line| line.label.unknown.is_some());
    if let (Some(label), false) = (unknown.first().and_then(|line| line.label.unknown), others.is_empty()) {
        return Err(Fault::UnknownLabel(label.spot));
    }
    let numbered = lines.iter().filter(|line| line.label.number.is_some()).count();
    let odd_one = lines.iter().find(|line| line.label.number.is_none()).and_then(|line| line.tokens.first());
    if let Some(first) = odd_one.filter(|_| 2 * numbered > lines.len()) {
        return Err(Fault::NoLabel(first.spot));
    }

    let top_card = lines.first().and_then(|line| line.tokens.iter().find(|token| token.card().is_some()));
    if let Some((top_card, ruler)) = top_card.zip(sheet.ruler.as_ref())
        && top_card.spot.line < ruler[0].spot.line
    {
        return Err(Fault::NoLabel(top_card.spot));
    }

    let is_fc_solves = lines.len() == count && lines.iter().all(|line| line.label.is_colon);
    let called = lines.iter().find_map(|line| line.label.calls).or(is_fc_solves.then_some(Layout::Columns));
    let layout = given.or(called);
    if let Some(table) = stacked_columns(lines, count, layout).or_else(|| whole_deal(lines, frame, shape, layout)) {
        return Ok(vec![table]);
    }
    let mut tables = Vec::new();
    let mut fault = Fault::Unaligned;
    if layout != Some(Layout::Rows) {
        match columns(sheet, frame, shape) {
            Ok(table) => tables.push(table),
            Err(cause) => fault = cause,
        }
    }
    if layout != Some(Layout::Columns) {
        tables.extend(rows::tables(lines, sheet.ruler.as_deref(), shape));
    }
    if tables.is_empty() { Err(fault) } else { Ok(tables) }
}

/// One card a line, with blank lines between the columns.
fn stacked_columns(lines: &[Line], count: usize, layout: Option<Layout>) -> Option<Table> {
    let stacks = lines.chunk_by(|_, below| below.blanks_above == 0);
    let columns: Columns = stacks.map(|stack| stack.iter().flat_map(Line::cards).collect()).collect();
    let fits = columns.len() == count && lines.len() > count && lines.iter().all(|line| line.tokens.len() == 1);
    (fits && layout != Some(Layout::Rows)).then(|| Table::new(Layout::Columns, columns, Doubt::None))
}

/// All the cards of a deal in a list, whose line ends mean nothing.
fn whole_deal(lines: &[Line], frame: &Frame, shape: &DealtShape, layout: Option<Layout>) -> Option<Table> {
    let count = shape.heights.len();
    let mut cards: Vec<Card> = lines.iter().flat_map(Line::cards).collect();
    let in_columns: usize = shape.heights.iter().sum();
    let is_wrapped = layout == Some(Layout::Rows) && lines.iter().any(|line| line.cards().len() > count);
    let is_list = lines.len() == 1 || (lines.len() == cards.len() && cards.len() > count) || is_wrapped;
    let has_cells_too = cards.len() == in_columns + shape.cells.len() && frame.sections.is_open(Section::Cells);
    if !is_list || lines.iter().any(Line::is_empty) || !(cards.len() == in_columns || has_cells_too) {
        return None;
    }
    let dealt_to_cells = cards.split_off(in_columns);
    let mut table = if layout == Some(Layout::Columns) {
        let mut rest = cards.into_iter();
        let columns = shape.heights.iter().map(|&height| rest.by_ref().take(height).collect()).collect();
        Table::new(Layout::Columns, columns, Doubt::None)
    } else {
        let columns = (0..count).map(|first| cards.iter().skip(first).step_by(count).copied().collect()).collect();
        Table::new(Layout::Rows, columns, Doubt::None)
    };
    table.assumptions.extend(layout.is_none().then_some(Assumption::DealtAcross));
    Some(Table { dealt_to_cells, ..table })
}

/// A column a line.
fn columns(sheet: &Sheet, frame: &Frame, shape: &DealtShape) -> Result<Table, Fault> {
    let lines = frame.table;
    let count = shape.heights.len();
    // A column has no gaps. Wide spaces, or headings above the cards, hint at rows too.
    let neighbours = || lines.iter().flat_map(|line| line.tokens.windows(2)).filter(|pair| pair[1].card().is_some());
    if neighbours().any(|pair| pair[0].marks_no_card() && pair[0].text != "-") {
        return Err(Fault::Unaligned);
    }
    let looks_like_rows =
        sheet.ruler.is_some() || rows::has_uneven_spaces(lines) || neighbours().any(|pair| pair[0].marks_no_card());

    let (places, doubt) = match by_number(lines, count) {
        Some(places) if lines.len() == count || lines.iter().all(|line| line.label.calls.is_some()) => {
            (places, Doubt::None)
        }
        Some(places) => (places, Doubt::Loose),
        None => by_order(sheet, frame, shape).ok_or(Fault::ColumnCount { found: lines.len(), expected: count })?,
    };
    let mut columns = vec![Vec::new(); count];
    for &(column, line) in &places {
        columns[column] = line.cards();
    }
    // If only some lines of cards start with a colon, the others may not be columns.
    let marked = lines.iter().filter(|line| !line.is_empty()).map(|line| line.label.is_colon);
    let is_marked_in_part = marked.clone().any(|is_marked| is_marked) && !marked.clone().all(|is_marked| is_marked);
    let table =
        Table::new(Layout::Columns, columns, if looks_like_rows || is_marked_in_part { Doubt::Loose } else { doubt });
    Ok(table.noting_empty_columns(|column| places.iter().any(|&(place, _)| place == column)))
}

/// Each line with the column that it is.
type Places<'s, 'a> = Vec<(usize, &'s Line<'a>)>;

/// The columns that the labels name, counted from 1 or from 0, if they name each at most once.
fn by_number<'s, 'a>(lines: &'s [Line<'a>], count: usize) -> Option<Places<'s, 'a>> {
    let numbers: Vec<usize> = lines.iter().map(|line| line.label.number).collect::<Option<_>>()?;
    let first = usize::from(!numbers.contains(&0));
    let is_sound = |(index, number): (usize, &usize)| number - first < count && !numbers[..index].contains(number);
    let places = numbers.iter().map(|number| number - first).zip(lines);
    (!lines.is_empty() && numbers.iter().enumerate().all(is_sound)).then(|| places.collect())
}

/// The columns in the order of the lines. A blank line is mere spacing if the other lines are enough, and otherwise
/// an empty column.
fn by_order<'s, 'a>(sheet: &Sheet, frame: &Frame<'s, 'a>, shape: &DealtShape) -> Option<(Places<'s, 'a>, Doubt)> {
    let lines = frame.table;
    let count = shape.heights.len();
    let Some((first, rest)) = lines.split_first() else { return Some((Vec::new(), Doubt::None)) };
    let blanks_between: usize = rest.iter().map(|line| line.blanks_above).sum();
    // With no label anywhere, a blank line may be what sets the cells off from the columns.
    let has_labels = sheet.sections.cells.is_some() || sheet.sections.home.is_some();
    let blank_doubt = if has_labels { Doubt::None } else { Doubt::Loose };
    if lines.len() == count {
        let is_evenly_spaced = rest.iter().all(|line| line.blanks_above == rest[0].blanks_above);
        return Some((lines.iter().enumerate().collect(), if is_evenly_spaced { Doubt::None } else { blank_doubt }));
    }
    let filled: Places = lines.iter().filter(|line| !line.is_empty()).enumerate().collect();
    // Dashes around the columns, or between each two, are rules. Here and there, they are empty columns.
    let groups = lines.split(Line::is_empty).filter(|group| !group.is_empty()).count();
    if filled.len() == count && (groups == 1 || groups == count) {
        return Some((filled, Doubt::Guessed));
    }
    let from = |first_column: usize| {
        let mut places = vec![(first_column, first)];
        for line in rest {
            places.push((places[places.len() - 1].0 + 1 + line.blanks_above, line));
        }
        places
    };
    let span = lines.len() + blanks_between;
    // With every card on the table, a lost line end is likelier than an empty column.
    let is_whole_deck = lines.iter().map(|line| line.cards().len()).sum::<usize>() == shape.deck;
    if span == count {
        Some((from(0), blank_doubt))
    } else if first.blanks_above + span + sheet.blanks_below == count {
        Some((from(first.blanks_above), blank_doubt.max(Doubt::Guessed)))
    } else if span < count && first.blanks_above == 0 && !is_whole_deck {
        // Editors cut the blank lines at the end of a file.
        Some((from(0), Doubt::Loose))
    } else {
        None
    }
}
