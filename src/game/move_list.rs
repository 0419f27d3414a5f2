//! Moves that were written down and are yet to be played.

use super::playthrough::Written;

/// Moves as they were written down. Whether they are legal, and which cards they take, shows when they are played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) Vec<Written>);

impl MoveList {
    /// The number of moves, with any automatic ones that the text lists.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
