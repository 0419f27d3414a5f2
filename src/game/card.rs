//! Cards and suits.

use std::fmt;

/// One of the four suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// ♣, black.
    Clubs,
    /// ♠, black.
    Spades,
    /// ♦, red.
    Diamonds,
    /// ♥, red.
    Hearts,
}

impl Suit {
    /// Every suit, the black ones first.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Spades, Suit::Diamonds, Suit::Hearts];

    /// Whether this is diamonds or hearts.
    pub const fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }

    /// The initial of the suit's English name.
    pub const fn letter(self) -> char {
        ['C', 'S', 'D', 'H'][self as usize]
    }
}

pub(crate) const ACE: u8 = 1;
pub(crate) const KING: u8 = 13;
pub(crate) const DECK_SIZE: usize = 52;

/// A playing card. It prints as two characters, such as `TH` for the ten of hearts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of a rank from 1 (ace) to 13 (king), or `None` for any other rank.
    pub const fn new(rank: u8, suit: Suit) -> Option<Card> {
        if ACE <= rank && rank <= KING { Some(Card(4 * (rank - 1) + suit as u8)) } else { None }
    }

    /// From 1 (ace) to 13 (king).
    pub const fn rank(self) -> u8 {
        self.0 / 4 + 1
    }

    /// The card's suit.
    pub const fn suit(self) -> Suit {
        match self.0 % 4 {
            0 => Suit::Clubs,
            1 => Suit::Spades,
            2 => Suit::Diamonds,
            _ => Suit::Hearts,
        }
    }

    /// Whether this is a diamond or a heart.
    pub const fn is_red(self) -> bool {
        self.suit().is_red()
    }

    /// The card's place in a deck sorted by rank, then in the order of [`Suit::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The card as a set of one.
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    pub(crate) const fn from_index(index: usize) -> Card {
        assert!(!cfg!(test) || index < DECK_SIZE);
        Card(index as u8)
    }

    /// All cards from the aces up to `top_rank`, in the order of their indices.
    pub(crate) fn deck(top_rank: u8) -> impl DoubleEndedIterator<Item = Card> + Clone {
        (0..4 * top_rank).map(Card)
    }
}

/// `A`, `2` to `9`, `T`, `J`, `Q` or `K`; `0` for the rank of an empty foundation.
pub(crate) fn rank_letter(rank: u8) -> char {
    char::from(b"0A23456789TJQK"[usize::from(rank)])
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", rank_letter(self.rank()), self.suit().letter())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
