//! The other ways in which a list of moves may be meant.

use super::{Notation, Script};
use crate::game::playthrough::Playthrough;
use crate::game::{Board, Named, Program};

/// What must be known, besides the game, to follow a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) program: Program,
    pub(crate) notation: Notation,
}

impl Reading {
    /// The other readings of `script` whose game from `start` passes a test, and that differ least from this one.
    pub(crate) fn nearest(self, script: &Script, start: &Board, passes: impl Fn(&Playthrough) -> bool) -> Vec<Reading> {
        let read = |&notation| Some((notation, script.read(notation, start.rules()).ok()?));
        let lists: Vec<_> = Notation::ALL.iter().filter_map(read).collect();
        let passing = |changes: u8| {
            let mut passing = Vec::new();
            for (notation, moves) in &lists {
                let readings = Program::ALL.iter().map(|&program| Reading { program, notation: *notation });
                passing.extend(readings.filter(|other| {
                    u8::from(other.program != self.program) + u8::from(other.notation != self.notation) == changes
                        && passes(&Playthrough::new(start.under(start.rules().with_program(other.program)), moves))
                }));
            }
            passing
        };
        (1..=2).map(passing).find(|passing| !passing.is_empty()).unwrap_or_default()
    }
}
