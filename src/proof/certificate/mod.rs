//! Certificates: proofs that can be stored and checked. `docs/certificates.md` defines them.

mod file;
mod obstacles;

pub use self::file::CertificateError;
pub use self::obstacles::Obstacles;
use crate::game::{Board, Suit};

/// A set of cards: one bit for the index of each.
pub(crate) type CardSet = u64;

pub(crate) const MAX_GAMES: usize = 64;
// The most memory that each takes, with the spare room of growing lists and the allocator's own.
const BYTES_PER_LAYER: u64 = 2 * size_of::<ListedLayer>() as u64 + 64;
const BYTES_PER_STATE: u64 = 2 * size_of::<ListedState>() as u64 + 64;

/// The claim that a position cannot be won, with all that is needed to check it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub(crate) format: Format,
    /// The position, under the rules of the game alone.
    pub(crate) board: Board,
    /// Each remembers all that the one before it does.
    pub(crate) games: Vec<ListedGame>,
    /// By rising depth.
    pub(crate) layers: Vec<ListedLayer>,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedLayer {
    pub(crate) stuck: CardSet,
    pub(crate) home: CardSet,
    /// A dead layer is covered whole, and lists no state.
    pub(crate) is_dead: bool,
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

    /// The number of states that it lists. A dead layer counts as one.
    pub fn states(&self) -> usize {
        self.layers.iter().map(|layer| layer.states.len() + usize::from(layer.is_dead)).sum()
    }

    /// The memory that it takes, at most.
    pub(crate) fn bytes(&self) -> u64 {
        BYTES_PER_LAYER * self.layers.len() as u64 + BYTES_PER_STATE * self.states() as u64
    }
}
