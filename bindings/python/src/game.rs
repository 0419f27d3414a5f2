//! Moves: reading, playing and writing them.

use freecell::coach::{self, MovesCheck};
use freecell::text::{self, Notation};
use freecell::{Move, Playthrough, Position};
use pyo3::prelude::*;

use crate::answer::{Answer, Found};
use crate::board::Board;
use crate::convert::value_error;
use crate::names::{choice, optional_choice};
use crate::position::{optional_deal, position_of};
use crate::{moves, voice};

/// What a question is about: a position, and the legal moves that were played from it, if any were given.
#[pyclass(frozen, module = "freecell._native")]
pub(crate) struct Game {
    pub(crate) start: Position,
    pub(crate) played: Option<Playthrough>,
    notation: Option<Notation>,
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        py: Python<'_>,
        deal: Option<&str>,
        board: &Board,
        moves: Option<&str>,
        notation: Option<&str>,
    ) -> PyResult<Game> {
        let start = position_of(optional_deal(deal)?, board.0.clone());
        let notation = optional_choice("notation", notation)?;
        let played = moves.map(|moves| py.detach(|| play(&start, moves, notation))).transpose()?;
        Ok(Game { start, played, notation })
    }

    /// The board to which the moves lead.
    fn board(&self) -> Board {
        Board(self.position().board)
    }
}

impl Game {
    /// The position to which the moves lead.
    pub(crate) fn position(&self) -> Position {
        self.played.as_ref().map_or_else(|| self.start.clone(), Playthrough::position)
    }

    /// The game so far. With no moves given, it has only those that the program plays before the first.
    pub(crate) fn playthrough(&self) -> Playthrough {
        self.played.clone().unwrap_or_else(|| Playthrough::of_moves(&self.start, &[]))
    }

    /// The one legal move that `text` gives as the next.
    pub(crate) fn next_move(&self, text: &str) -> PyResult<Move> {
        match play(&self.playthrough().position(), text, self.notation)?.players_moves()[..] {
            [only] => Ok(only),
            _ => Err(value_error("try_move takes exactly one move, in a game that is not yet won")),
        }
    }

    pub(crate) fn answer(&self, found: Found) -> Answer {
        Answer::new(found, self.notation)
    }
}

/// Judges moves from the start of `game`. Here an illegal move is a result, and no error.
#[pyfunction]
pub(crate) fn check_moves(py: Python<'_>, game: &Game, moves: &str) -> PyResult<Answer> {
    let check = py.detach(|| judge(&game.start, moves, game.notation))?;
    Ok(game.answer(Found::MovesCheck(Box::new(check))))
}

#[pyfunction]
pub(crate) fn write_moves(board: &Board, given: Vec<Bound<'_, PyAny>>, notation: &str) -> PyResult<String> {
    let moves = given.iter().map(|next| Ok(Move::from(&moves::from_python(next)?))).collect::<PyResult<Vec<_>>>()?;
    text::write_moves(&board.0, &moves, choice("notation", notation)?).map_err(value_error)
}

fn judge(start: &Position, moves: &str, notation: Option<Notation>) -> PyResult<MovesCheck> {
    coach::check_moves(start, moves, notation).map_err(|cause| value_error(cause.message(voice::english())))
}

fn play(start: &Position, moves: &str, notation: Option<Notation>) -> PyResult<Playthrough> {
    let check = judge(start, moves, notation)?;
    let Some(why) = check.game().illegal_move_text(voice::english()) else { return Ok(check.game().clone()) };
    Err(value_error(match check.advice(voice::english()) {
        Some(advice) => format!("{why}\n{advice}"),
        None => why,
    }))
}
