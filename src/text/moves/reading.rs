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
    /// Every reading of `text`, with the game that it makes from `start`.
    pub(crate) fn games(text: &str, start: &Board) -> Vec<(Reading, Playthrough)> {
        let mut games = Vec::new();
        for &notation in Notation::ALL {
            for &program in Program::ALL {
                let rules = start.rules().with_program(program);
                let Ok(moves) = read_moves(text, Some(notation), rules) else { break };
                games.push((Reading { program, notation }, Playthrough::new(start.under(rules), &moves)));
            }
        }
        games
    }

    /// The readings whose game passes a test, and that differ least from this one.
    pub(crate) fn nearest(
        self,
        games: &[(Reading, Playthrough)],
        passes: impl Fn(&Playthrough) -> bool,
    ) -> Vec<Reading> {
        let mut passing: Vec<Reading> =
            games.iter().filter(|(_, game)| passes(game)).map(|&(other, _)| other).collect();
        let changes =
            |other: &Reading| u8::from(other.program != self.program) + u8::from(other.notation != self.notation);
        let fewest = passing.iter().map(changes).min();
        passing.retain(|other| Some(changes(other)) == fewest);
        passing
    }
}
