//! A board that Python holds, and the moves that are quick to play on it.

use std::hash::{Hash, Hasher};

use freecell::{Card, Place, Playthrough, Step, Suit, text};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use crate::convert::{from_json, to_json};
use crate::moves::{self, card_name};

#[pyclass(frozen, eq, hash, module = "freecell._native")]
#[derive(PartialEq)]
pub(crate) struct Board(pub(crate) freecell::Board);

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.columns().for_each(|column| column.hash(hasher));
    }
}

#[pymethods]
impl Board {
    /// From what [`Board::json`] gives, or from any report that has a board.
    #[new]
    fn new(json: &str) -> PyResult<Board> {
        from_json(json).map(Board)
    }

    fn json(&self) -> String {
        to_json(&self.0)
    }

    fn rules(&self) -> String {
        to_json(&self.0.rules())
    }

    /// One column a line.
    fn lines(&self) -> String {
        self.0.to_string()
    }

    fn picture(&self) -> String {
        self.0.picture()
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let names = |column: &[Card]| PyTuple::new(py, column.iter().map(|&card| card_name(py, card)));
        PyTuple::new(py, self.0.columns().map(names).collect::<PyResult<Vec<_>>>()?)
    }

    fn cells<'py>(&self, py: Python<'py>) -> Vec<Option<Bound<'py, PyString>>> {
        self.0.cells().iter().map(|cell| cell.map(|card| card_name(py, card))).collect()
    }

    /// The ranks at home in clubs, diamonds, hearts and spades.
    fn foundations(&self) -> (u8, u8, u8, u8) {
        [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades].map(|suit| self.0.foundation(suit)).into()
    }

    fn is_won(&self) -> bool {
        self.0.is_won()
    }

    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.key())
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let board = self.at_first_turn();
        let steps = board.distinct_moves().into_iter().filter_map(|legal| board.clone().play_step(legal).ok());
        moves::to_python(py, &Vec::from_iter(steps.filter(|_| !board.is_won())))
    }

    /// The board after a `Move`. It is `None` if anything is amiss, which a [`Game`](crate::game::Game) can then tell.
    fn after_move(&self, chosen: &Bound<'_, PyAny>) -> Option<Board> {
        let chosen: Step = moves::from_python(chosen).ok()?;
        let mut board = self.at_first_turn();
        // The program has played such a move along with the one before it.
        let is_played = |card: &Card| card.rank() <= board.foundation(card.suit());
        if chosen.automatic {
            return (chosen.to == Place::Home && chosen.cards.iter().all(is_played)).then_some(Board(board));
        }
        if board.is_won() || board.play_step((&chosen).into()).ok()?.cards != chosen.cards {
            return None;
        }
        board.autoplay();
        Some(Board(board))
    }

    /// The same for a text of moves. One that has several lines may be a catalog, or hold a board.
    fn after_text(&self, moves: &str) -> Option<Board> {
        let read = (!moves.contains(['\n', '\r'])).then(|| text::read_moves(moves, None, self.0.rules()));
        let game = Playthrough::new(&self.0, &read?.ok()?);
        game.illegal_move().is_none().then(|| Board(game.position().board))
    }
}

impl Board {
    fn at_first_turn(&self) -> freecell::Board {
        let mut board = self.0.clone();
        board.opening_autoplay();
        board
    }
}
