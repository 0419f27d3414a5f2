//! The ways to part a sheet into the cells, the foundations and the lines of the columns.
//!
//! Where no label gives the cells or the foundations, the first or last lines may be those.

use super::fault::Assumption;
use super::lines::Line;
use super::reading::Doubt;
use super::sections::{Section, Sections, foundations};
use super::sheet::Sheet;
use super::tokens::{Kind, Token};
use crate::game::Card;
use crate::game::card::DECK_SIZE;

const FOUNDATIONS: usize = 4;

#[derive(Clone)]
pub(super) struct Frame<'s, 'a> {
    pub(super) sections: Sections<'a>,
    /// The lines that are left for the columns.
    pub(super) table: &'s [Line<'a>],
    pub(super) doubt: Doubt,
    pub(super) assumptions: Vec<Assumption>,
    /// A line with no label at all was taken for the cells or the foundations.
    pub(super) takes_bare_line: bool,
}

/// Every frame of a sheet, starting with the one that takes it at its word. The game has so many `cells`.
pub(super) fn frames<'s, 'a>(sheet: &'s Sheet<'a>, cells: usize) -> Vec<Frame<'s, 'a>> {
    // Cells that stand apart from their heading could be foundations whose own heading is lost, so the user is told.
    let detached_cells = sheet.sections.detached_cells.filter(|_| sheet.sections.home.is_none());
    let literal = Frame {
        sections: sheet.sections.clone(),
        table: &sheet.lines,
        doubt: Doubt::None,
        assumptions: detached_cells.map(Assumption::CellsInLine).into_iter().collect(),
        takes_bare_line: false,
    };
    // So long a text is no board, and is spared the search.
    if sheet.lines.len() > 2 * DECK_SIZE {
        return vec![literal];
    }
    let ruler = sheet.ruler.as_deref().unwrap_or_default();
    let with_one = literal.with_another_line(ruler, cells);
    let with_two: Vec<Frame> = with_one.iter().flat_map(|frame| frame.with_another_line(ruler, cells)).collect();
    [vec![literal], with_one, with_two].concat()
}

impl<'s, 'a> Frame<'s, 'a> {
    fn with_another_line(&self, ruler: &[Token], cells: usize) -> Vec<Frame<'s, 'a>> {
        let mut frames = Vec::new();
        for (ends, is_top) in [(self.table.split_first(), true), (self.table.split_last(), false)] {
            // Only headings show that the columns are all empty.
            let Some((line, table)) = ends.filter(|(_, table)| !table.is_empty() || !ruler.is_empty()) else {
                continue;
            };
            let label = line.label;
            if label.number.is_some() || label.calls.is_some() || label.is_colon || line.is_empty() {
                continue;
            }
            // Even with the foundations in full, a line for both sections has at most so many tokens.
            if line.tokens.len() > DECK_SIZE + cells {
                continue;
            }
            let slots = slots(line, table, ruler);
            let shown_split = shown_split(line, &slots, cells);
            let placed: Vec<(usize, Token)> = slots.into_iter().zip(line.tokens.iter().copied()).collect();
            let has_gaps = line.tokens.iter().any(|token| token.marks_no_card());
            for split in 0..=placed.len() {
                let (left, right) = placed.split_at(split);
                let is_evident = shown_split
                    .map_or(right.iter().any(|(_, token)| must_be_home(token, line)), |shown| shown == split);
                // With no cells, a line that marks more places than there are foundations may well be a row.
                let is_evident = is_evident && !(cells == 0 && has_gaps && placed.len() > FOUNDATIONS);
                // A screen has the cells in its top line, beside the foundations.
                let usual = if is_evident && (split == 0 || (is_top && self.sections.home.is_none())) {
                    Doubt::None
                } else {
                    Doubt::Guessed
                };
                // Some programs have the foundations on the left.
                for (in_cells, at_home, doubt) in [(left, right, usual), (right, left, Doubt::Guessed)] {
                    let frame = Frame {
                        table,
                        doubt: self.doubt.max(doubt),
                        takes_bare_line: self.takes_bare_line || label.unknown.is_none(),
                        ..self.clone()
                    };
                    frames.extend(frame.with_cells(in_cells, cells).and_then(|frame| frame.with_home(at_home)));
                }
            }
        }
        frames
    }

    fn with_cells(mut self, placed: &[(usize, Token<'a>)], cells: usize) -> Option<Self> {
        let cards: Vec<(usize, Token)> = placed.iter().copied().filter(|(_, token)| !token.marks_no_card()).collect();
        let Some(&(last_slot, last)) = cards.last() else { return Some(self) };
        if cards.len() > cells
            || cards.iter().any(|(_, token)| token.card().is_none())
            || !self.sections.is_open(Section::Cells)
        {
            return None;
        }
        let keeps_slots = last_slot < cells;
        self.sections
            .set_cells(last, cards.into_iter().map(|(slot, token)| (if keeps_slots { slot } else { 0 }, token)));
        self.assumptions.push(Assumption::CellsInLine(last.spot.line));
        Some(self)
    }

    fn with_home(mut self, placed: &[(usize, Token<'a>)]) -> Option<Self> {
        let tokens: Vec<Token> =
            placed.iter().map(|&(_, token)| token).filter(|token| !token.marks_no_card()).collect();
        let Some(first) = tokens.first() else { return Some(self) };
        if foundations(&tokens).is_err() || !self.sections.is_open(Section::Home) {
            return None;
        }
        self.assumptions.push(Assumption::HomeInLine(first.spot.line));
        self.sections.home = Some(tokens);
        Some(self)
    }
}

/// A card above an ace vouches for itself, since the count of cards then shows that those beneath it are nowhere else.
/// It does not if the one beneath it stands in its own line.
fn must_be_home(token: &Token, line: &Line) -> bool {
    let beneath = token.card().and_then(|card| Card::new(card.rank() - 1, card.suit()));
    matches!(token.kind, Kind::Zero(_)) || beneath.is_some_and(|beneath| !line.cards().contains(&beneath))
}

/// For each token of a line, how many places from the left it stands, measured by the `table` and its `ruler`.
fn slots(line: &Line, table: &[Line], ruler: &[Token]) -> Vec<usize> {
    /// A card and a space.
    const LEAST_PITCH: usize = 3;
    let rows = || table.iter().map(|line| line.tokens.as_slice()).chain([ruler]);
    // A ten sticks out to the left or to the right, which shortens one of the two steps.
    let step = |pair: &[Token]| {
        let [left, right] = [pair[0].spot, pair[1].spot];
        right.start.saturating_sub(left.start).max(right.end.saturating_sub(left.end))
    };
    let pitch = rows().flat_map(|row| row.windows(2)).map(step).min().unwrap_or(0).max(LEAST_PITCH);
    let margin =
        rows().chain([line.tokens.as_slice()]).filter_map(|row| Some(row.first()?.spot.start)).min().unwrap_or(0);
    let is_in_fields = line.has_separate_fields() && line.fields > 1;
    let mut slots: Vec<usize> = Vec::new();
    for (index, token) in line.tokens.iter().enumerate() {
        let measured = if is_in_fields {
            token.field.saturating_sub(line.first_field)
        } else if line.label.unknown.is_none() && (index == 0 || line.tokens[index - 1].has_wide_space_after()) {
            (token.spot.start - margin + pitch / 2) / pitch
        } else {
            0
        };
        slots.push(slots.last().map_or(0, |last| last + 1).max(measured));
    }
    slots
}

/// How many tokens of a line stand for the cells, if the line shows that: by a bar, by marking every place, or by
/// a space that reaches past the last cell.
fn shown_split(line: &Line, slots: &[usize], cells: usize) -> Option<usize> {
    let tokens = &line.tokens;
    let starts_with_bar = line.label.unknown.is_none() && line.first_field == 1;
    let later_bars = (1..=tokens.len()).filter(|&split| tokens[split - 1].after.contains('|'));
    let mut bars = starts_with_bar.then_some(0).into_iter().chain(later_bars);
    if let (Some(only), None) = (bars.next(), bars.next()) {
        return Some(only);
    }
    let split = slots.iter().position(|&slot| slot >= cells)?;
    let is_set_off =
        split == 0 || tokens[split - 1].has_wide_space_after() || tokens[split - 1].field < tokens[split].field;
    (is_set_off || tokens.len() == cells + FOUNDATIONS).then_some(split)
}
