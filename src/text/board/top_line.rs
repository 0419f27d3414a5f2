//! A first line with no label, which holds the cells and then the foundations as on the screen.

use super::lines::Line;
use super::sections::{Section, Sections, foundations};
use super::sheet::Sheet;
use super::tokens::Token;
use crate::game::card::ACE;

const FOUNDATIONS: usize = 4;

/// The sections, if the first line of a sheet is its top line.
pub(super) struct TopLine<'a> {
    pub(super) sections: Sections<'a>,
    /// An ace is in a cell, and only its place says that it is not home.
    pub(super) has_ace_by_place: bool,
}

/// The first line as parted by a bar or by its places, and then as parted by its last wide space. The game has so
/// many `cells`.
pub(super) fn top_lines<'a>(sheet: &Sheet<'a>, cells: usize) -> Vec<TopLine<'a>> {
    let Some((line, table)) = sheet.lines.split_first() else { return Vec::new() };
    // Only headings show that the columns are all empty.
    if line.has_label() || line.is_empty() || (table.iter().all(Line::is_empty) && sheet.ruler.is_none()) {
        return Vec::new();
    }
    let tokens = &line.tokens;
    let places = places(line, table, sheet.ruler.as_deref().unwrap_or_default());
    let parted = |split: usize, is_by_place: bool| {
        let (in_cells, at_home) = tokens.split_at(split);
        let mut sections = sheet.sections.clone();
        let cards = || in_cells.iter().zip(&places).filter(|(token, _)| !token.marks_no_card());
        let last = cards().next_back();
        if let Some((&last, &last_place)) = last {
            sections.set_cells(last, cards().map(|(&token, &at)| (if last_place < cells { at } else { 0 }, token)));
        }
        sections.take_foundations(at_home.iter().copied());
        let has_ace = in_cells.iter().filter_map(|token| token.card()).any(|card| card.rank() == ACE);
        (cards().count() <= cells && foundations(at_home).is_ok())
            .then_some(TopLine { sections, has_ace_by_place: is_by_place && has_ace })
    };
    let splits = match (sheet.awaited, sheet.sections.cells.is_some(), sheet.sections.home.is_some()) {
        (Some(Section::Cells), _, true) | (None, false, true) => vec![(tokens.len(), false)],
        (Some(Section::Home), ..) | (None, true, false) => vec![(0, false)],
        (None, true, true) => Vec::new(),
        _ => match line.bar().or((tokens.len() == cells + FOUNDATIONS && line.marks_a_gap()).then_some(cells)) {
            Some(split) => vec![(split, false)],
            None => {
                let by_space = (1..tokens.len()).rfind(|&split| tokens[split - 1].has_wide_space_after());
                let otherwise = by_space.or((tokens.len() == FOUNDATIONS).then_some(0));
                let by_place = places.partition_point(|&place| place < cells);
                [(by_place, true)].into_iter().chain(otherwise.map(|split| (split, false))).collect()
            }
        },
    };
    splits.into_iter().filter_map(|(split, is_by_place)| parted(split, is_by_place)).collect()
}

/// For each token of a line, how many places from the left it stands, measured by the `table` and its `ruler`.
fn places(line: &Line, table: &[Line], ruler: &[Token]) -> Vec<usize> {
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
    let mut places: Vec<usize> = Vec::new();
    for (index, token) in line.tokens.iter().enumerate() {
        let measured = if is_in_fields {
            token.field.saturating_sub(line.first_field)
        } else if index == 0 || line.tokens[index - 1].has_wide_space_after() {
            (token.spot.start - margin + pitch / 2) / pitch
        } else {
            0
        };
        places.push(places.last().map_or(0, |last| last + 1).max(measured));
    }
    places
}
