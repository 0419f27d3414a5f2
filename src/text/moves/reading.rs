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
    /// The readings of `text` whose game from `start` passes a test, and that differ least from this one.
    pub(crate) fn nearest(self, text: &str, start: &Board, passes: impl Fn(&Playthrough) -> bool) -> Vec<Reading> {
        let with_each_program = |&notation| Program::ALL.iter().map(move |&program| Reading { program, notation });
        let mut passing: Vec<Reading> = Notation::ALL.iter().flat_map(with_each_program).collect();
        passing.retain(|other| {
            let rules = start.rules().with_program(other.program);
            let moves = read_moves(text, Some(other.notation), rules);
            moves.is_ok_and(|moves| passes(&Playthrough::new(start.under(rules), &moves)))
        });
        let changes =
            |other: &Reading| u8::from(other.program != self.program) + u8::from(other.notation != self.notation);
        let fewest = passing.iter().map(changes).min();
        passing.retain(|other| Some(changes(other)) == fewest);
        passing
    }
}
