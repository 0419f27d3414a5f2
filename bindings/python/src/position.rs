//! Deals, and boards from text.

use freecell::text::{self, BoardOptions, DealRange};
use freecell::{Deal, Position};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::value_error;
use crate::names::optional_choice;
use crate::rules::StatedRules;
use crate::voice;

/// Whether a text has the form of a deal or a range of deals, even if there is no such deal.
#[pyfunction]
pub(crate) fn looks_like_deals(text: &str) -> bool {
    !text.parse::<DealRange>().is_err_and(|cause| cause.is_malformed())
}

#[pyfunction]
pub(crate) fn deal_board(name: &str, rules: &StatedRules) -> PyResult<Board> {
    let deal: Deal = name.parse().map_err(value_error)?;
    Ok(Board(deal.board(rules.whole()?)))
}

/// The text of a file, in whichever encoding it has.
#[pyfunction]
pub(crate) fn decode(data: &[u8]) -> PyResult<String> {
    text::decode(data).map_err(value_error)
}

/// The board in a text, and what was assumed to get it.
#[pyfunction]
pub(crate) fn read_board(
    py: Python<'_>,
    text: &str,
    layout: Option<&str>,
    rules: &StatedRules,
) -> PyResult<(Board, Vec<String>)> {
    let layout = optional_choice("layout", layout)?;
    let options = BoardOptions::for_moves(rules.asked, rules.of_moves, layout).map_err(value_error)?;
    let read = py.detach(|| text::read_board(text, options));
    let reading = read.map_err(|cause| value_error(cause.message(voice::english()).trim_end()))?;
    let notes = reading.notes.iter().map(|note| note.message(voice::english())).collect();
    Ok((Board(reading.board), notes))
}

pub(crate) fn optional_deal(name: Option<&str>) -> PyResult<Option<Deal>> {
    name.map(str::parse).transpose().map_err(value_error)
}

pub(crate) fn position_of(deal: Option<Deal>, board: freecell::Board) -> Position {
    let mut position = Position::from(board);
    position.deal = deal;
    position
}
