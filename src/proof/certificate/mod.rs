//! Certificates: proofs that can be stored and checked. `docs/certificates.md` defines them.

mod file;
mod layers;
mod obstacles;

pub use self::file::CertificateError;
pub(crate) use self::layers::{ListedLayer, ListedLayers};
pub(crate) use self::obstacles::Obstacles;
use crate::game::{Board, Suit};

/// A set of cards: one bit for the index of each.
pub(crate) type CardSet = u64;

pub(crate) const MAX_GAMES: usize = 64;

/// The claim that a position cannot be won, with all that is needed to check it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub(crate) format: Format,
    /// The position, under the rules of the game alone.
    pub(crate) board: Board,
    /// Each remembers all that the one before it does.
    pub(crate) games: Vec<ListedGame>,
    /// By rising depth.
    pub(crate) layers: ListedLayers,
}

/// The versions of the file. Each has its own kind of easier games, and only the second has dead layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    One = 1,
    Two = 2,
}

/// What a game remembers about siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ListedGame {
    pub(crate) named: CardSet,
    pub(crate) linked: CardSet,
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

impl Lies {
    pub(crate) const ALL: [Lies; 7] = [
        Lies::InCell,
        Lies::AtBase,
        Lies::OnSomeParent,
        Lies::On(Suit::Clubs),
        Lies::On(Suit::Spades),
        Lies::On(Suit::Diamonds),
        Lies::On(Suit::Hearts),
    ];
}

impl Certificate {
    /// The position that it is about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of states that it lists.
    pub fn states(&self) -> usize {
        self.layers.states()
    }

    /// The number of layers that it lists as dead. They have no states.
    pub fn dead_layers(&self) -> usize {
        self.layers.dead_layers()
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        self.layers.bytes()
    }
}
