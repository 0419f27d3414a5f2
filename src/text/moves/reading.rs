//! The other ways in which a list of moves may be meant.

use super::{Notation, read_moves};
use crate::game::playthrough::Playthrough;
use crate::game::{Board, Named, Program};

/// What must be known, besides the game, to follow a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) program: Program,
    pub(crate) notation: Notation,
}

impl Reading {
    /// The readings under which `text` wins from `start`, and that differ least from this one.
    pub(crate) fn winning_others(self, text: &str, start: &Board) -> Vec<Reading> {
        let mut winning = Vec::new();
        for &notation in Notation::ALL {
            let Ok(moves) = read_moves(text, Some(notation), start.rules()) else { continue };
            let wins = |other: &Reading| {
                Playthrough::new(start.under(start.rules().with_program(other.program)), &moves).is_won()
            };
            winning.extend(Program::ALL.iter().map(|&program| Reading { program, notation }).filter(wins));
        }
        let changes =
            |other: &Reading| u8::from(other.program != self.program) + u8::from(other.notation != self.notation);
        let fewest = winning.iter().map(changes).min();
        winning.retain(|other| Some(changes(other)) == fewest);
        winning
    }
}
