//! Numbered deals, as Microsoft FreeCell and FreeCell Pro shuffle them.

use std::fmt;

use crate::board::Board;
use crate::card::{Card, DECK_SIZE, Suit};
use crate::moves::Place;
use crate::rules::Rules;

/// The last deal of FreeCell Pro's numbering.
pub(crate) const LAST_DEAL: u64 = (1 << 33) - 1;

/// A number that names no deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no deal {0}: deals are numbered from 1 to {LAST_DEAL}")]
pub struct NoSuchDeal(u64);

/// The name of a shuffle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Deal(u64);

impl Deal {
    /// A Microsoft or FreeCell Pro deal, from 1 to 8,589,934,591.
    pub fn new(number: u64) -> Result<Deal, NoSuchDeal> {
        match number {
            1..=LAST_DEAL => Ok(Deal(number)),
            _ => Err(NoSuchDeal(number)),
        }
    }

    /// The number that the deal was made from.
    pub fn number(self) -> u64 {
        self.0
    }

    /// The starting position. A short deck is the full shuffle without its high cards.
    pub fn board(self, rules: Rules) -> Board {
        let mut board = Board::bare(rules);
        let cards = microsoft_shuffle(self.0).into_iter().filter(|card| card.rank() <= rules.top_rank());
        for (card, column) in cards.zip((0..rules.columns() as u8).cycle()) {
            board.put(card, Place::Column(column));
        }
        board
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The deck in the order in which it is dealt.
fn microsoft_shuffle(number: u64) -> [Card; DECK_SIZE] {
    const SUIT_ORDER: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
    let mut deck: [Card; DECK_SIZE] = std::array::from_fn(|i| Card::from_index(i / 4 * 4 + SUIT_ORDER[i % 4] as usize));
    // The generator is the `rand` of Microsoft's C library. Its state has 32 bits, so FreeCell Pro
    // tells higher numbers apart by how it reads each draw.
    let mut state = number as u32;
    let mut left = DECK_SIZE;
    std::array::from_fn(|_| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let draw = match number >> 31 {
            0 => (state >> 16) & 0x7fff,
            1 => (state >> 16) | 0x8000,
            _ => (state >> 16) + 1,
        };
        let taken = (draw % left as u32) as usize;
        left -= 1;
        deck.swap(taken, left);
        deck[left]
    })
}
