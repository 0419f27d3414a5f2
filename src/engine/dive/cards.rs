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
use crate::game::{Build, Card, Suit};

pub(super) const RANK: u8 = 0x0f;
pub(super) const TWIN: u8 = 0x10;
const RED: u8 = 0x20;
/// It is no card's parent or child, and picks zero from any table.
pub(super) const NO_CARD: u8 = 0xff;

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
}

/// Which cards may be put on which. Cards are of one *kind* if they have the same parents and children.
#[derive(Clone, Copy)]
pub(super) struct Kinship<C: Cpu> {
    bits_of_kind: Bytes<C>,
    /// The bits of the suit in which a card differs from its parents.
    contrast: Bytes<C>,
}

impl<C: Cpu> Kinship<C> {
    #[inline(always)]
    pub(super) fn new(cpu: C, build: Build) -> Self {
        debug_assert_ne!(build, Build::AnySuit);
        let (ignored, contrast) = if build == Build::SameSuit { (0, 0) } else { (TWIN, RED) };
        Kinship { bits_of_kind: Bytes::splat(cpu, !ignored), contrast: Bytes::splat(cpu, contrast) }
    }

    #[inline(always)]
    pub(super) fn kind(self, card: Bytes<C>) -> Bytes<C> {
        card & self.bits_of_kind
    }

    /// The kind of the cards that this one may be put on.
    #[inline(always)]
    pub(super) fn parent_kind(self, card: Bytes<C>) -> Bytes<C> {
        (self.kind(card) + 1) ^ self.contrast
    }

    /// The kind of the cards that may be put on this one.
    #[inline(always)]
    pub(super) fn child_kind(self, card: Bytes<C>) -> Bytes<C> {
        (self.kind(card) ^ self.contrast) - 1
    }
}
