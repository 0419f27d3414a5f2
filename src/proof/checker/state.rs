//! The places of the loose cards.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use super::sets::{of_suit, only, rank_below};
use crate::game::{Card, Suit};
use crate::proof::certificate::{CardSet, Lies};

/// A set of cards for each of [`Lies::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Places([CardSet; Lies::ALL.len()]);

fn slot(place: Lies) -> usize {
    match place {
        Lies::InCell => 0,
        Lies::AtBase => 1,
        Lies::OnSomeParent => 2,
        Lies::On(suit) => 3 + suit as usize,
    }
}

impl Index<Lies> for Places {
    type Output = CardSet;

    fn index(&self, place: Lies) -> &CardSet {
        &self.0[slot(place)]
    }
}

impl IndexMut<Lies> for Places {
    fn index_mut(&mut self, place: Lies) -> &mut CardSet {
        &mut self.0[slot(place)]
    }
}

impl Places {
    pub(super) fn map(self, change: impl Fn(CardSet) -> CardSet) -> Places {
        Places(self.0.map(change))
    }

    pub(super) fn keeping(self, cards: CardSet) -> Places {
        self.map(|set| set & cards)
    }

    pub(super) fn and(self, others: Places) -> Places {
        Places(std::array::from_fn(|slot| self.0[slot] | others.0[slot]))
    }

    /// With `card` in `place` and nowhere else.
    pub(super) fn with(self, card: Card, place: Lies) -> Places {
        let mut next = self.keeping(!only(card));
        next[place] |= only(card);
        next
    }

    /// After the cards of two suits have traded places in some whole `ranks`. What lay on one now lies on the other.
    pub(super) fn traded(self, ranks: CardSet, (lower, higher): (Suit, Suit)) -> Places {
        let distance = higher as u32 - lower as u32;
        let lows = ranks & of_suit(lower);
        let highs = ranks & of_suit(higher);
        let mut next =
            self.map(|set| (set & !(lows | highs)) | ((set & lows) << distance) | ((set & highs) >> distance));
        let children = (next[Lies::On(lower)] | next[Lies::On(higher)]) & rank_below(ranks);
        next[Lies::On(lower)] ^= children;
        next[Lies::On(higher)] ^= children;
        next
    }

    /// The cards of the `lower` suit whose place comes later in [`Lies::ALL`] than that of the `higher` suit's card.
    pub(super) fn misordered(self, (lower, higher): (Suit, Suit)) -> CardSet {
        let mut in_earlier_place = 0;
        let mut misordered = 0;
        for set in self.0 {
            misordered |= set & (in_earlier_place >> (higher as u32 - lower as u32));
            in_earlier_place |= set;
        }
        misordered & of_suit(lower)
    }
}

/// A state of a known layer and its game, packed without loss. Number the places from 1 to 7:
/// each word holds one binary digit of every card's number. The game goes above the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key([u64; 3]);

/// An array would be hashed as its length and its bytes, which makes a check about 5% slower.
impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.into_iter().for_each(|word| hasher.write_u64(word));
    }
}

const GAME_SHIFT: u32 = 56;

impl Key {
    pub(super) fn new(game: u8, Places([p1, p2, p3, p4, p5, p6, p7]): Places) -> Key {
        Key([p1 | p3 | p5 | p7 | u64::from(game) << GAME_SHIFT, p2 | p3 | p6 | p7, p4 | p5 | p6 | p7])
    }

    /// A byte whose values are about equally common among the keys of a layer.
    pub(super) fn scattered(self) -> u8 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        (self.0.into_iter().fold(0, |hash: u64, word| (hash.rotate_left(32) ^ word).wrapping_mul(ODD)) >> 56) as u8
    }

    pub(super) fn game(self) -> u8 {
        (self.0[0] >> GAME_SHIFT) as u8
    }

    pub(super) fn places(self) -> Places {
        // The binary digits that are worth 1, 2 and 4.
        let [a, b, c] = [self.0[0] & ((1 << GAME_SHIFT) - 1), self.0[1], self.0[2]];
        Places([a & !b & !c, !a & b & !c, a & b & !c, !a & !b & c, a & !b & c, !a & b & c, a & b & c])
    }
}
