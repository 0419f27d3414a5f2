//! The questions about one position. Each asks the library what the command of the same name does.

use freecell::{Evidence, Search, coach};
use pyo3::prelude::*;

use crate::answer::{Answer, Found};
use crate::convert::value_error;
use crate::game::Game;
use crate::limits::Limits;
use crate::names::choice;

#[pyfunction]
pub(crate) fn show(game: &Game) -> Answer {
    game.answer(Found::Position(game.position()))
}

#[pyfunction]
pub(crate) fn solve(py: Python<'_>, game: &Game, aim: &str, certificate: bool, limits: &Limits) -> PyResult<Answer> {
    let aim = choice("aim", aim)?;
    let evidence = if certificate { Evidence::Certificate } else { Evidence::Obstacles };
    let position = game.position();
    let outcome = limits.run(py, |budget| Search::new(&position.board, aim, evidence).run(budget))?;
    Ok(game.answer(Found::Outcome(position, outcome)))
}

#[pyfunction]
pub(crate) fn hint(
    py: Python<'_>,
    game: &Game,
    all_moves: bool,
    try_move: Option<&str>,
    limits: &Limits,
) -> PyResult<Answer> {
    let tried = try_move.map(|text| game.next_move(text)).transpose()?;
    let hint = limits.run(py, |budget| coach::hint_in_full(&game.playthrough(), tried, all_moves, budget))?;
    Ok(game.answer(Found::Hint(Box::new(hint.map_err(value_error)?))))
}

#[pyfunction]
pub(crate) fn explain(py: Python<'_>, game: &Game, aim: &str, limits: &Limits) -> PyResult<Answer> {
    let aim = choice("aim", aim)?;
    let explanation = limits.run(py, |budget| match &game.played {
        Some(played) => coach::explain_and_judge(played, budget),
        None => coach::explain(&game.start, aim, budget),
    })?;
    Ok(game.answer(Found::Explanation(Box::new(explanation))))
}
