//! The questions about one position. Each asks the library what the command of the same name does.

use std::cell::Cell;
use std::time::Instant;

use freecell::coach::{self, Wanted};
use freecell::{Aim, Evidence, Limit, Outcome, Search, Verdict};
use pyo3::prelude::*;

use crate::answer::{Answer, Found};
use crate::convert::value_error;
use crate::game::Game;
use crate::limits::{Limits, run_here};
use crate::names::{choice, optional_choice};
use crate::rules::StatedRules;
use crate::voice;

/// A search for any win gets so many positions on the caller's thread. That is some milliseconds, for which Ctrl-C can wait.
const FIRST_POSITIONS: u64 = 10_000;

thread_local! {
    /// The last search that ended within them, whose buffers the next one takes over.
    static SPARE: Cell<Option<Box<Search>>> = const { Cell::new(None) };
}

#[pyfunction]
pub(crate) fn show(game: &Game) -> Answer {
    game.answer(Found::Position(game.position()))
}

#[pyfunction]
pub(crate) fn solve(py: Python<'_>, game: &Game, aim: &str, certificate: bool, limits: &Limits) -> PyResult<Answer> {
    let aim = choice("aim", aim)?;
    let evidence = if certificate { Evidence::Certificate } else { Evidence::Obstacles };
    let position = game.position();
    let outcome = match aim {
        Aim::Verdict | Aim::Quick => solve_here_first(py, &position.board, aim, evidence, limits)?,
        _ => limits.run(py, |budget| Search::new(&position.board, aim, evidence).run(budget))?,
    };
    Ok(game.answer(Found::Outcome(position, outcome)))
}

/// A search ends the same however it is sliced, so it starts threads only if it turns out to need them.
fn solve_here_first(
    py: Python<'_>,
    board: &freecell::Board,
    aim: Aim,
    evidence: Evidence,
    limits: &Limits,
) -> PyResult<Outcome> {
    let mut search = match SPARE.take() {
        Some(mut spare) => {
            spare.restart(board, aim, evidence);
            spare
        }
        None => Box::new(Search::new(board, aim, evidence)),
    };
    let (mut options, started) = (limits.options(), Instant::now());
    let limit = options.position_limit.unwrap_or(u64::MAX);
    options.position_limit = Some(limit.min(FIRST_POSITIONS));
    let (outcome, mut search) = py.detach(|| run_here(move || (search.run(&mut options.budget()), search)));
    if search.is_finished() {
        SPARE.set(Some(search));
        return Ok(outcome);
    }
    if outcome.positions >= limit || matches!(outcome.verdict, Verdict::Unknown(Limit::Time)) {
        return Ok(outcome);
    }
    limits.after(started.elapsed(), outcome.positions).run(py, |budget| search.run(budget))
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

#[pyfunction]
pub(crate) fn review(py: Python<'_>, game: &Game, limits: &Limits) -> PyResult<Answer> {
    let review = limits.run(py, |budget| coach::review(&game.playthrough(), budget))?;
    Ok(game.answer(Found::Review(Box::new(review))))
}

#[pyfunction]
pub(crate) fn rate(py: Python<'_>, game: &Game, limits: &Limits) -> PyResult<Answer> {
    let rating = limits.run(py, |budget| coach::rate(game.position(), budget))?;
    Ok(game.answer(Found::Rating(Box::new(rating))))
}

/// The deals, and why they are fewer than were wanted, if they are.
#[pyfunction]
pub(crate) fn pick(
    py: Python<'_>,
    count: usize,
    level: Option<&str>,
    needs_cells: Option<usize>,
    seed: u64,
    rules: &StatedRules,
    limits: &Limits,
) -> PyResult<(Vec<Answer>, Option<String>)> {
    let (rules, mut wanted) = (rules.whole()?, Wanted::default());
    (wanted.count, wanted.level) = (count, optional_choice("level", level)?);
    (wanted.needs_cells, wanted.seed) = (needs_cells, seed);
    if let Some(needed) = needs_cells.filter(|&needed| needed > rules.cells()) {
        return Err(value_error(format!("needs_cells={needed} is more than the game has: add cells={needed}")));
    }
    let selection = limits.run(py, |budget| coach::pick(rules, wanted, budget))?;
    let picks = selection.picks().iter().map(|&pick| Answer::new(Found::Pick(pick, rules), None));
    Ok((picks.collect(), selection.shortfall_text(voice::english())))
}
