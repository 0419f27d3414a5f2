//! Certificates: proofs that can be stored and checked. `docs/certificates.md` defines them.

mod obstacles;

pub use self::obstacles::Obstacles;
use crate::board::Board;
use crate::card::Suit;

/// A set of cards: one bit for the index of each.
pub(crate) type CardSet = u64;

/// The claim that a position cannot be won, with all that is needed to check it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    /// The position, under the rules of the game alone.
    pub(crate) board: Board,
    /// Each remembers all that the one before it does.
    pub(crate) games: Vec<ListedGame>,
    /// By rising depth.
    pub(crate) layers: Vec<ListedLayer>,
}

/// What a game remembers about twins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ListedGame {
    pub(crate) named: CardSet,
    pub(crate) linked: CardSet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedLayer {
    pub(crate) stuck: CardSet,
    pub(crate) home: CardSet,
    pub(crate) states: Vec<ListedState>,
}

/// A state that stands for its region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedState {
    pub(crate) game: u8,
    /// One for each loose card, the lowest first.
    pub(crate) places: Box<[Lies]>,
}

/// Where a loose card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Lies {
    InCell,
    AtBase,
    OnSomeParent,
    /// On the parent of this suit.
    On(Suit),
}

impl Certificate {
    /// The position that it is about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of states that it lists.
    pub fn states(&self) -> usize {
        self.layers.iter().map(|layer| layer.states.len()).sum()
    }
}
