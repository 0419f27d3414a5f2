//! The searches for short solutions. Lengths differ only by their *detours*, the moves other than home, so detours are
//! what these searches count.
//!
//! A [`Beam`] finds a short solution, and a [`Sweep`] finds a shorter one or proves that there is none. Each is given
//! the most detours that a solution may have, and leaves out every position that the [admissible heuristic](bound)
//! shows to need more.

mod beam;
mod bound;
mod play;
mod stacks;
mod successors;
mod sweep;
mod way;

pub(crate) use self::beam::Beam;
#[cfg(feature = "train")]
pub(super) use self::beam::train::train_beam;
use self::bound::Bound;
pub(crate) use self::sweep::{Seeds, Sweep};
use super::core::planes::count;
use super::core::start::Start;
use super::plan::Shift;
use super::strategy::{Technique, Techniques};
use crate::game::Board;

/// What stays the same through all searches of one board. Each turn of a search must be given the same one.
pub(crate) struct Puzzle {
    start: Start,
    bound: Bound,
    techniques: Techniques,
}

/// How a search ended.
pub(crate) enum Ending {
    Won(Vec<Shift>),
    RanDry,
}

impl Puzzle {
    pub(crate) fn new(board: &Board) -> Puzzle {
        let start = Start::new(board);
        Puzzle { bound: Bound::new(&start), start, techniques: Techniques::ALL }
    }

    /// Has its searches use only these techniques.
    pub(crate) fn with(self, techniques: Techniques) -> Puzzle {
        Puzzle { techniques, ..self }
    }

    #[inline(always)]
    pub(crate) fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// The cards that have to go home, each with a move of its own.
    pub(crate) fn cards_left(&self) -> usize {
        count(self.start.deck & !self.start.position.home())
    }

    /// No solution has fewer detours.
    pub(crate) fn least_detours(&self) -> usize {
        self.bound.fewest(self.start.in_columns())
    }
}

#[cfg(test)]
mod tests;
