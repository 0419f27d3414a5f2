//! Tries every way to read a text, and takes a board only if one remains.
//!
//! A *reading* is a choice of [letters](Letters) for the suits, a [frame](super::frames) and a
//! [layout](super::layouts). It stands if it [accounts](super::count) for every card, and has a place for every line
//! of cards. Readings that stand and give different boards are then [compared](Reading::rules_out).

use super::count::count_cards;
use super::fault::{Assumption, Fault, Remedy};
use super::frames::{Frame, frames};
use super::layouts::{Table, tables};
use super::sections::Section;
use super::shape::DealtShape;
use super::sheet::Sheet;
use super::{BoardOptions, Layout};
use crate::game::rules::MAX_COLUMNS;
use crate::game::{Board, Card, Rules, Suit};
use crate::text::card::Letters;

/// How much a reading adds to the shape of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// The text shows it all.
    None,
    /// A line is taken for the cells or the foundations, and the other lines then fit exactly.
    Guessed,
    /// The lines do not fit exactly: empty columns or gaps are added, or spaces are passed over.
    Loose,
}

pub(super) struct Reading {
    pub(super) board: Board,
    pub(super) assumptions: Vec<Assumption>,
    layout: Layout,
    doubt: Doubt,
    hides_gaps: bool,
    /// The foundations are not written down, and follow from the absent cards.
    infers_home: bool,
    /// Play could have led to it from a deal.
    is_playable: bool,
    built_pairs: usize,
}

/// The one board that the text stands for, under `rules` or with the number of cells that it states.
pub(super) fn read(text: &str, rules: Rules, given: BoardOptions) -> Result<Reading, Vec<Fault>> {
    let mut readings = Vec::new();
    let mut failures = Vec::new();
    for letters in [Letters::English, Letters::Spanish] {
        let sheet = Sheet::read(text, rules, letters);
        if letters == Letters::Spanish && !could_be_spanish(&sheet, text) {
            continue;
        }
        let (rules, stated_cells) = with_stated_cells(&sheet, rules, given).map_err(|fault| vec![fault])?;
        let shape = DealtShape::of(rules);
        for frame in frames(&sheet, rules.cells()) {
            match readings_of(&sheet, &frame, rules, &shape, given.layout) {
                Ok(found) => {
                    readings.extend(found.into_iter().map(|reading| reading.after(letters, stated_cells.clone())))
                }
                Err(faults) => failures.push(faults),
            }
        }
    }
    if readings.is_empty() {
        // The attempt that came nearest tells best what is wrong. Of equals, that is the most literal one.
        return Err(failures
            .into_iter()
            .min_by_key(|faults| faults.iter().map(Fault::weight).sum::<usize>())
            .unwrap_or_default());
    }
    let chosen = choose(readings).map_err(|fault| vec![fault])?;
    match chosen.columns_of_wider_game().filter(|_| given.layout.is_none()) {
        Some(found) => Err(vec![Fault::ColumnCount { found, expected: rules.columns() }]),
        None => Ok(chosen),
    }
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

fn with_stated_cells(sheet: &Sheet, rules: Rules, given: BoardOptions) -> Result<(Rules, Option<Assumption>), Fault> {
    // A short list may only leave out its empty cells, so it states nothing.
    let listed = sheet.sections.cells.as_ref().map(Vec::len).filter(|&listed| listed > rules.cells());
    match sheet.sections.cell_count.or(listed) {
        Some(count) if given.rules.cells.is_none() && count != rules.cells() => {
            Ok((rules.with_cells(count).map_err(Fault::Rules)?, Some(Assumption::Cells(count))))
        }
        _ => Ok((rules, None)),
    }
}

/// The readings of one frame. The cards are counted first, so that a mistyped card is not reported as a strange shape.
fn readings_of(
    sheet: &Sheet,
    frame: &Frame,
    rules: Rules,
    shape: &DealtShape,
    layout: Option<Layout>,
) -> Result<Vec<Reading>, Vec<Fault>> {
    let home = count_cards(frame, &sheet.mentions, rules)?;
    let mut tables = tables(sheet, frame, shape, layout).map_err(|fault| vec![fault])?;
    // Someone who labels one of the two sections would label the other, unless the count of lines says otherwise.
    let has_labels = !sheet.sections.is_open(Section::Cells) || !sheet.sections.is_open(Section::Home);
    tables.retain(|table| !(has_labels && frame.takes_bare_line && table.doubt == Doubt::Loose && !table.hides_gaps));
    // Where a numbered column is absent, a line of cards that has no number is as likely to be that column.
    let takes_cells = frame.assumptions.iter().any(|assumption| matches!(assumption, Assumption::CellsInLine(_)));
    let is_numbered = !frame.table.is_empty() && frame.table.iter().all(|line| line.label.number.is_some());
    tables.retain(|table| {
        !(takes_cells && is_numbered && table.layout == Layout::Columns && frame.table.len() < rules.columns())
    });
    if tables.is_empty() {
        return Err(vec![Fault::ColumnCount { found: sheet.lines.len(), expected: rules.columns() }]);
    }
    tables
        .into_iter()
        .map(|table| Reading::new(frame, table, home, rules, shape).map_err(|fault| vec![fault]))
        .collect()
}

/// The reading that rules out all others.
fn choose(mut readings: Vec<Reading>) -> Result<Reading, Fault> {
    readings.sort_by_key(|reading| (!reading.is_playable, reading.doubt, reading.infers_home, reading.hides_gaps));
    let best = &readings[0];
    let rival = readings.iter().find(|other| !best.has_board_of(other) && !best.rules_out(other));
    match rival {
        Some(rival) => Err(Fault::Ambiguous {
            boards: Box::new([best.board.clone(), rival.board.clone()]),
            remedy: best.remedy(rival),
        }),
        None if best.hides_gaps => Err(Fault::GapsNotShown),
        None => Ok(readings.swap_remove(0)),
    }
}

impl Reading {
    fn new(frame: &Frame, table: Table, home: [u8; 4], rules: Rules, shape: &DealtShape) -> Result<Reading, Fault> {
        let mut cells: Vec<Option<Card>> =
            frame.sections.cells.iter().flatten().map(|cell| cell.and_then(|token| token.card())).collect();
        cells.resize(rules.cells(), None);
        for (&cell, &card) in shape.cells.iter().zip(&table.dealt_to_cells) {
            cells[cell] = Some(card);
        }
        let infers_home = frame.sections.home.is_none() && home != [0; 4];
        let inferred_home = infers_home.then_some(Assumption::Home(home));
        let is_playable = shape.allows(&table.columns);
        let upside_down = || table.columns.iter().map(|column| column.iter().rev().copied().collect()).collect();
        let buried_first = (!is_playable && shape.allows(&upside_down())).then_some(Assumption::BuriedFirst);
        Ok(Reading {
            board: Board::new(rules, &table.columns, &cells, home).map_err(Fault::Position)?,
            assumptions: frame
                .assumptions
                .iter()
                .cloned()
                .chain(inferred_home)
                .chain(table.assumptions)
                .chain(buried_first)
                .collect(),
            layout: table.layout,
            doubt: frame.doubt.max(table.doubt),
            hides_gaps: table.hides_gaps,
            infers_home,
            is_playable,
            built_pairs: shape.built_pairs(&table.columns),
        })
    }

    /// Adds what was settled before the frame.
    fn after(mut self, letters: Letters, stated_cells: Option<Assumption>) -> Reading {
        let spanish = (letters == Letters::Spanish).then_some(Assumption::SpanishLetters);
        self.assumptions.splice(..0, stated_cells.into_iter().chain(spanish));
        self
    }

    /// The number of its rows, if those are more likely the columns of a game that has more: they leave columns empty,
    /// and make the others deeper than play could.
    fn columns_of_wider_game(&self) -> Option<usize> {
        let rows = self.board.columns().map(<[Card]>::len).max()?;
        let is_far_fetched = self.layout == Layout::Rows && self.doubt == Doubt::Loose && !self.is_playable;
        (is_far_fetched && (self.board.rules().columns() + 1..=MAX_COLUMNS).contains(&rows)).then_some(rows)
    }

    /// Whether both give one position, whichever cell each card is in.
    fn has_board_of(&self, other: &Reading) -> bool {
        let foundations = |board: &Board| Suit::ALL.map(|suit| board.foundation(suit));
        self.board.columns().eq(other.board.columns()) && foundations(&self.board) == foundations(&other.board)
    }

    /// The one test between two readings that stand.
    fn rules_out(&self, other: &Reading) -> bool {
        match (self.is_playable, other.is_playable) {
            (false, true) => false,
            // A board may be made up, so one that is written out exactly does not give way to a loose reading.
            (true, false) => !(self.doubt == Doubt::Loose && other.doubt == Doubt::None),
            _ => {
                let assumes_no_more = self.doubt <= other.doubt && self.infers_home <= other.infers_home;
                let assumes_less = self.doubt < other.doubt || (other.infers_home && !self.infers_home);
                // Rows whose gaps were lost can look just like columns, but for the runs that play has built.
                let may_hide_gaps = other.hides_gaps || (other.layout, self.layout) == (Layout::Rows, Layout::Columns);
                let has_fewer_runs = may_hide_gaps && other.built_pairs > self.built_pairs;
                assumes_no_more && assumes_less && !has_fewer_runs
            }
        }
    }

    /// What would tell this reading from a rival.
    fn remedy(&self, rival: &Reading) -> Remedy {
        let is_spanish = |reading: &Reading| reading.assumptions.contains(&Assumption::SpanishLetters);
        if is_spanish(self) != is_spanish(rival) {
            Remedy::SuitSymbols
        } else if self.hides_gaps || rival.hides_gaps {
            if self.layout == rival.layout { Remedy::Gaps } else { Remedy::GapsOrColumns }
        } else if self.layout != rival.layout {
            Remedy::Layout
        } else {
            Remedy::Labels
        }
    }
}
