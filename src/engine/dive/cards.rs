//! Cards as the bytes of a vector.
//!
//! ```text
//! bit   7   6    5     4    3 2 1 0
//!       0   0   red   twin   rank      from 1 to 13
//! ```
//!
//! The rank is in the bits that pick from a table, so a card serves as the index of its rank.

use crate::engine::core::cpu::Cpu;
use crate::engine::core::vector::Bytes;
use crate::game::{Card, Suit};

pub(super) const RANK: u8 = 0x0f;
pub(super) const TWIN: u8 = 0x10;
const RED: u8 = 0x20;
/// It is no card's parent or child, and picks zero from any table.
pub(super) const NO_CARD: u8 = 0xff;
/// Fills a cell that the game does not have. It has no parent either.
pub(super) const PLUG: u8 = 0x4f;

pub(super) const fn byte_of(card: Card) -> u8 {
    card.suit() as u8 * TWIN + card.rank()
}

/// The card that a byte stands for, if any.
pub(super) const fn card_of(byte: u8) -> Option<Card> {
    let suit = (byte / TWIN) as usize;
    if suit < Suit::ALL.len() { Card::new(byte % TWIN, Suit::ALL[suit]) } else { None }
}

impl<C: Cpu> Bytes<C> {
    #[inline(always)]
    pub(super) fn rank(self) -> Self {
        self & RANK
    }

    /// A card's rank and colour, which it shares with its twin.
    #[inline(always)]
    pub(super) fn kind(self) -> Self {
        self & !TWIN
    }

    /// The kind of the cards that this one may be put on.
    #[inline(always)]
    pub(super) fn parent_kind(self) -> Self {
        (self.kind() + 1) ^ RED
    }
}
