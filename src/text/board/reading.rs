//! Settles the letters of the suits, and whether the first line is a [top line](super::top_line), or refuses to.

use super::count::count_cards;
use super::fault::{Assumption, Fault, Note};
use super::layout::lay_out;
use super::lines::{Line, Sort, sort_lines};
use super::sections::Sections;
use super::shape::{DealtShape, Table};
use super::sheet::Sheet;
use super::titles::Titles;
use super::top_line::{TopLine, top_lines};
use super::{BoardOptions, BoardReading, Layout, write};
use crate::game::{Board, Card, Rules};
use crate::text::card::Letters;

/// The one board that the text stands for, under `rules` or with the number of cells that it states. Its lines are
/// of these `sorts` in English.
pub(super) fn read(
    text: &str,
    sorts: &[Sort],
    titles: &Titles,
    rules: Rules,
    given: BoardOptions,
) -> Result<BoardReading, Vec<Fault>> {
    let english = Sheet::new(text, sorts, rules);
    if given.layout.is_none() {
        let as_columns = read_sheet(&english, titles, rules, BoardOptions { layout: Some(Layout::Columns), ..given });
        if let Some(mut reading) = as_columns.ok().filter(|reading| write::is_plain_form(text, &reading.board)) {
            // A release may have printed a made-up board in just this form, and what it printed must still open.
            reading.notes.extend(write::looks_upside_down(&reading.board).then_some(Note(Assumption::BuriedCardFirst)));
            return Ok(reading);
        }
    }
    let in_english = read_sheet(&english, titles, rules, given);
    drop(english);
    let spanish = Sheet::new(text, &sort_lines(text, Letters::Spanish)?, rules);
    if !could_be_spanish(&spanish, text) {
        return in_english;
    }
    match (in_english, read_sheet(&spanish, titles, rules, given)) {
        (Ok(one), Ok(other)) if one.board != other.board => Err(Fault::ClubsOrCorazones.into()),
        (Ok(reading), _) => Ok(reading),
        (Err(_), Ok(mut reading)) => {
            reading.notes.push(Note(Assumption::SpanishLetters));
            Ok(reading)
        }
        (Err(one), Err(other)) => Err(nearest(one, other)),
    }
}

/// The attempt that came nearest tells best what is wrong. Of equals, that is the first.
fn nearest(one: Vec<Fault>, other: Vec<Fault>) -> Vec<Fault> {
    std::cmp::min_by_key(one, other, |faults| faults.iter().map(Fault::weight).sum::<usize>())
}

/// Whether a sheet that was read with Spanish letters uses any, or has a Spanish label.
fn could_be_spanish(sheet: &Sheet, text: &str) -> bool {
    let sections = &sheet.sections;
    let labelled = sections.cells.iter().flatten().flatten().chain(sections.home.iter().flatten());
    let mut cards =
        labelled.chain(sheet.lines.iter().flat_map(|line| &line.tokens)).filter(|token| token.card().is_some());
    let lower = text.to_lowercase();
    let has_spanish_label =
        ["celda", "casilla", "bases", "fundaci", "columna"].iter().any(|label| lower.contains(label));
    cards.any(|token| has_spanish_label || token.text.ends_with(['P', 'p', 'T', 't']))
}

fn read_sheet(sheet: &Sheet, titles: &Titles, rules: Rules, given: BoardOptions) -> Result<BoardReading, Vec<Fault>> {
    // A short list may only leave out its empty cells, so it states nothing.
    let places = sheet.sections.cells.as_deref().unwrap_or_default();
    let listed = Some(places.len()).filter(|&listed| listed > rules.cells());
    let cells = match sheet.sections.drawn_cells {
        _ if given.rules.cells.is_some() => None,
        None => titles.cells(&sheet.sections, rules.cells())?.or(listed),
        count => count,
    };
    // But one that ends in an empty cell may be meant as whole. A dash by itself only says that there is no card.
    let may_be_whole = matches!(places, [_, .., None]) && places.len() < rules.cells();
    let more_cells = (may_be_whole && cells.or(given.rules.cells).is_none())
        .then_some(Assumption::MoreCells { listed: places.len(), played: rules.cells() });
    let cells = cells.filter(|&count| count != rules.cells());
    let rules = cells.map_or(Ok(rules), |count| rules.with_cells(count)).map_err(Fault::Rules)?;
    let mut reading = Reader { sheet, layout: given.layout, shape: DealtShape::of(rules) }.read()?;
    reading.notes.splice(..0, cells.map(Assumption::Cells).or(more_cells).map(Note));
    Ok(reading)
}

struct Reader<'s, 'a> {
    sheet: &'s Sheet<'a>,
    layout: Option<Layout>,
    shape: DealtShape,
}

/// A board that the text could stand for.
struct Candidate {
    reading: BoardReading,
    layout: Layout,
    /// Play could have led to it.
    is_reachable: bool,
    is_dealt: bool,
}

type Attempt = Result<Candidate, Vec<Fault>>;

impl Reader<'_, '_> {
    fn read(&self) -> Result<BoardReading, Vec<Fault>> {
        let Reader { sheet, shape, .. } = self;
        let literal = count_cards(sheet, &sheet.sections, &sheet.lines, shape).and_then(|home| {
            self.assemble(&sheet.sections, home, lay_out(sheet, &sheet.lines, self.layout, shape)?, None)
        });
        let chosen = match (literal, self.with_top_line()) {
            (literal, None) | (literal @ Ok(_), Some(Err(_))) => literal,
            (Ok(literal), Some(Ok(other))) => self.between(literal, other),
            (Err(faults), _) if matches!(faults[..], [Fault::ColumnsOrRows]) => Err(faults),
            // Gaps that fit no table may be those of the top line.
            (Err(one), Some(other)) if matches!(one[..], [Fault::Unaligned]) => other.map_err(|it| nearest(it, one)),
            (Err(one), Some(other)) => other.map_err(|other| nearest(one, other)),
        };
        chosen.map(|candidate| candidate.reading)
    }

    /// Chooses between the `literal` reading and the one `with_top_line`, which both account for every card.
    fn between(&self, literal: Candidate, with_top_line: Candidate) -> Attempt {
        let has_label = self.sheet.sections.has_any();
        // Whoever labels one of the two sections would label the other. Where cells are dealt, they are seldom empty.
        let lacks_cells = self.sheet.sections.cells.is_none() && !self.shape.cells.is_empty();
        let is_literal = has_label && !lacks_cells && literal.layout == with_top_line.layout;
        let is_stated = has_label && self.layout.is_some();
        if literal.is_dealt || is_stated || (is_literal && literal.is_reachable) {
            Ok(literal)
        } else if with_top_line.is_reachable && !literal.is_reachable && !has_label {
            Ok(with_top_line)
        } else {
            Err(self.top_line_in_doubt())
        }
    }

    /// The reading in which the first line is parted in the first way that accounts for every card.
    fn with_top_line(&self) -> Option<Attempt> {
        let (line, lines) = self.sheet.lines.split_first()?;
        let mut failures = Vec::new();
        for top in top_lines(self.sheet, self.shape.rules.cells()) {
            match count_cards(self.sheet, &top.sections, lines, &self.shape) {
                Ok(home) => return Some(self.under(line, &top, home)),
                Err(faults) => failures.push(faults),
            }
        }
        failures.into_iter().reduce(nearest).map(Err)
    }

    fn under(&self, line: &Line, top: &TopLine, home: [u8; 4]) -> Attempt {
        let table = lay_out(self.sheet, &self.sheet.lines[1..], self.layout, &self.shape)?;
        // Pasting loses the indent of a first line, and with it what shows that its cards are home.
        let has_places = table.layout == Layout::Rows && !line.has_whole_piles();
        let next = self.sheet.lines.get(1).filter(|next| !next.has_label() && next.cards().len() > 1);
        let may_go_on = home == [0; 4] && next.is_some_and(Line::has_whole_piles);
        let is_far_fetched = self.layout.is_none() && line.bar().is_none() && !self.shape.allows(&table.columns);
        if is_far_fetched || may_go_on || (top.has_ace_by_place && !has_places) {
            return Err(self.top_line_in_doubt());
        }
        self.assemble(&top.sections, home, table, Some(Assumption::TopLine(line.tokens[0].spot.line)))
    }

    fn top_line_in_doubt(&self) -> Vec<Fault> {
        Fault::TopLineInDoubt(self.sheet.lines[0].tokens[0].spot).into()
    }

    fn assemble(&self, sections: &Sections, home: [u8; 4], table: Table, top_line: Option<Assumption>) -> Attempt {
        let mut cells: Vec<Option<Card>> =
            sections.cells.iter().flatten().map(|cell| cell.and_then(|token| token.card())).collect();
        cells.resize(self.shape.rules.cells(), None);
        for (&cell, &card) in self.shape.cells.iter().zip(&table.dealt_to_cells) {
            cells[cell] = Some(card);
        }
        let board = Board::new(self.shape.rules, &table.columns, &cells, home).map_err(Fault::Position)?;
        let inferred_home = (sections.home.is_none() && home != [0; 4]).then_some(Assumption::Home(home));
        let notes = [top_line, inferred_home, table.assumption].into_iter().flatten().map(Note).collect();
        Ok(Candidate {
            reading: BoardReading { board, notes },
            layout: table.layout,
            is_reachable: self.shape.allows(&table.columns),
            is_dealt: self.shape.is_dealt(&table.columns),
        })
    }
}
