//! The shuffles of other programs. Each gives the deck in the order in which it is dealt.

use super::twister;
use crate::game::card::DECK_SIZE;
use crate::game::{Card, Suit};

pub(super) type Deck = [Card; DECK_SIZE];

const fn card(rank_from_0: usize, suit: Suit) -> Card {
    Card::from_index(4 * rank_from_0 + suit as usize)
}

/// Microsoft FreeCell's, as FreeCell Pro extends it to 2^33 - 1.
pub(super) fn microsoft(number: u64) -> Deck {
    const SUIT_ORDER: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
    let mut deck: Deck = std::array::from_fn(|i| card(i / 4, SUIT_ORDER[i % 4]));
    // The generator is the `rand` of Microsoft's C library. Its state has 32 bits, so FreeCell Pro
    // tells higher numbers apart by how it reads each draw.
    let mut state = number as u32;
    for left in (1..=DECK_SIZE).rev() {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let draw = match number >> 31 {
            0 => (state >> 16) & 0x7fff,
            1 => (state >> 16) | 0x8000,
            _ => (state >> 16) + 1,
        };
        deck.swap((draw % left as u32) as usize, left - 1);
    }
    deck.reverse();
    deck
}

/// PySolFC's own, which draws on Python's `random.Random(number)`.
pub(super) fn pysol<const DEALS: usize>(numbers: [u128; DEALS]) -> [Deck; DEALS] {
    const SUIT_ORDER: [Suit; 4] = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];
    let draws: [_; 2 * (DECK_SIZE - 1)] = twister::draws(numbers);
    let mut decks: [Deck; DEALS] = [std::array::from_fn(|i| card(i % 13, SUIT_ORDER[i / 13])); DEALS];
    for (last, [high, low]) in (1..DECK_SIZE).rev().zip(draws.as_chunks().0) {
        for (deal, deck) in decks.iter_mut().enumerate() {
            // Python makes a fraction of 53 bits from 27 bits of one draw and 26 of the next.
            let bits = i64::from(high[deal] >> 5) << 26 | i64::from(low[deal] >> 6);
            let fraction = bits as f64 / (1_u64 << 53) as f64;
            deck.swap(usize::from((fraction * (last + 1) as f64) as u8), last);
        }
    }
    decks.iter_mut().for_each(|deck| deck.reverse());
    decks
}

/// Windows' joke deal -2: one suit a column, with the aces beneath the high cards.
pub(super) fn joke() -> Deck {
    const SUIT_ORDER: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];
    std::array::from_fn(|i| {
        let (row, column) = (i / 8, i % 8);
        card(if column < 4 { (13 - row) % 13 } else { 6 - row }, SUIT_ORDER[column % 4])
    })
}
