//! The packed position of every search that needs exact keys.
//!
//! A position is three bits for each card, in three planes. It says what each card lies on and never in which column or
//! cell. So equal positions differ at most in the order of the columns and cells, and nothing needs sorting:
//!
//! ```text
//! apart  high  low     the card is
//!   0      r    s      on the card one rank up whose suit is its own, changed to the other colour
//!                      if r and to its twin's if s
//!   1      0    0      in a cell
//!   1      0    1      at the base of a column
//!   1      1    0      fixed: it has never moved, so the start tells what it lies on
//!   1      1    1      home
//! ```
//!
//! A position is *spelled out* if only its stuck cards are marked as fixed, since no other bits can say where those lie.
//! The searches for short solutions mark every card that has not moved, because their bound goes by those.

use super::hash::mix;
use super::planes::{ALL_CARDS, Cards, bit, card_of, count, rank_above, rank_below, recoloured, set_of, twins};
use super::start;
use super::table::Key;
use crate::engine::plan::{Shift, Target};
use crate::game::card::DECK_SIZE;
use crate::game::{Board, Card};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) apart: Cards,
    pub(crate) high: Cards,
    pub(crate) low: Cards,
}

/// The three bits of a card that lies on no parent.
const IN_CELL: usize = 0b100;
const AT_BASE: usize = 0b101;
const FIXED: usize = 0b110;
const HOME: usize = 0b111;

/// The three bits of a card on a parent. The two low bits of an index are the suit, so this is how the suits differ.
#[inline(always)]
fn on_parent(card: Card, parent: Card) -> usize {
    debug_assert_eq!(card.rank() + 1, parent.rank());
    (card.index() ^ parent.index()) % 4
}

/// The depth of a won position with a full deck.
pub(crate) const GREATEST_DEPTH: usize = 2 * DECK_SIZE;

impl Position {
    /// The position of a board, spelled out.
    pub(crate) fn of(board: &Board) -> Position {
        let mut by_bits = [0; 8];
        by_bits[IN_CELL] = start::in_cells(board);
        by_bits[HOME] = start::at_home(board);
        for column in board.columns() {
            by_bits[AT_BASE] |= set_of(column.first());
            for (&under, &card) in column.iter().zip(column.iter().skip(1)) {
                by_bits[if board.rules().builds_on(card, under) { on_parent(card, under) } else { FIXED }] |= bit(card);
            }
        }
        let plane = |place: u32| (0..8).filter(|bits| bits >> place & 1 == 1).map(|bits| by_bits[bits]).sum();
        Position { apart: plane(2), high: plane(1), low: plane(0) }
    }

    /// The same position, but that each of `cards` has these three `bits`.
    #[inline(always)]
    fn with(self, cards: Cards, bits: usize) -> Position {
        let set = |plane: Cards, place: u32| {
            let zero_or_one = (bits as u64 >> place) & 1;
            (plane & !cards) | (cards * zero_or_one)
        };
        Position { apart: set(self.apart, 2), high: set(self.high, 1), low: set(self.low, 0) }
    }

    /// The same position, but that `cards` have the bits that they have in `other`.
    #[inline(always)]
    pub(crate) fn with_as_in(self, cards: Cards, other: Position) -> Position {
        let take = |own: Cards, others: Cards| (own & !cards) | (others & cards);
        Position {
            apart: take(self.apart, other.apart),
            high: take(self.high, other.high),
            low: take(self.low, other.low),
        }
    }

    #[inline(always)]
    pub(crate) fn moved(self, Shift { card, to }: Shift) -> Position {
        debug_assert!(bit(card) & self.home() == 0);
        let bits = match to {
            Target::HOME => HOME,
            Target::CELL => IN_CELL,
            Target::EMPTY_COLUMN => AT_BASE,
            _ => on_parent(card, Card::from_index(to.index())),
        };
        self.with(bit(card), bits)
    }

    #[inline(always)]
    pub(crate) fn with_in_cells(self, cards: Cards) -> Position {
        self.with(cards, IN_CELL)
    }

    #[inline(always)]
    pub(crate) fn with_at_home(self, cards: Cards) -> Position {
        self.with(cards, HOME)
    }

    #[inline(always)]
    pub(crate) fn with_fixed(self, cards: Cards) -> Position {
        self.with(cards, FIXED)
    }

    #[inline(always)]
    pub(crate) fn cells(self) -> Cards {
        self.apart & !self.high & !self.low
    }

    #[inline(always)]
    pub(crate) fn bases(self) -> Cards {
        self.apart & !self.high & self.low
    }

    #[inline(always)]
    pub(crate) fn fixed(self) -> Cards {
        self.apart & self.high & !self.low
    }

    #[inline(always)]
    pub(crate) fn home(self) -> Cards {
        self.apart & self.high & self.low
    }

    /// The cards at home and the cards that are not fixed, counted together. No move lowers it.
    #[inline(always)]
    pub(crate) fn depth(self) -> usize {
        count(self.home()) + DECK_SIZE - count(self.fixed())
    }

    /// Whether no card that is fixed in `later` has moved here, and none is home here that is not home there.
    #[inline(always)]
    pub(crate) fn may_lead_to(self, later: Position) -> bool {
        (later.fixed() & !self.fixed()) | (self.home() & !later.home()) == 0
    }

    /// The parents on which the bits of these cards say that they lie.
    #[inline(always)]
    pub(crate) fn beneath(self, cards: Cards) -> Cards {
        let by_twin = |cards: Cards| (cards & !self.low) | twins(cards & self.low);
        let on_parents = cards & !self.apart;
        let swapped = by_twin(on_parents & !self.high);
        rank_above(swapped | recoloured(by_twin(on_parents & self.high)))
    }

    /// Those of `cards` that are in columns, and are parent to none of the others. Of the cards in sight, those are the tops.
    #[inline(always)]
    pub(crate) fn tops(self, cards: Cards) -> Cards {
        cards & !self.cells() & !self.beneath(cards)
    }

    /// Where a card lies that is neither fixed nor home.
    #[inline(always)]
    pub(crate) fn place_of(self, card: Cards) -> Target {
        debug_assert!(card & (self.fixed() | self.home()) == 0);
        match self.beneath(card) {
            0 if card & self.cells() != 0 => Target::CELL,
            0 => Target::EMPTY_COLUMN,
            parent => Target::on(card_of(parent)),
        }
    }

    /// The cards whose bits say that they lie on one of `parents`.
    #[inline(always)]
    pub(crate) fn lying_on(self, parents: Cards) -> Cards {
        // Each of the four cards one rank below a parent lies on it if its two bits name that parent's suit.
        let with_matching_high_bit = |cards: Cards| (cards & !self.high) | (recoloured(cards) & self.high);
        let below = rank_below(parents);
        let unswapped = with_matching_high_bit(below) & !self.low;
        let swapped = with_matching_high_bit(twins(below)) & self.low;
        (unswapped | swapped) & !self.apart
    }

    /// These cards, and all that have moved and lie on them, directly or not.
    #[inline(always)]
    pub(crate) fn with_all_on(self, mut cards: Cards) -> Cards {
        let mut upper = cards;
        while upper != 0 {
            upper = self.lying_on(upper);
            cards |= upper;
        }
        cards
    }

    /// The cards that lie on parents, and are in the set for how the two suits differ, which is their two low bits.
    #[inline(always)]
    pub(crate) fn on_parents_of(self, sets: [Cards; 4]) -> Cards {
        let by_low_bit = |clear: Cards, set: Cards| (clear & !self.low) | (set & self.low);
        ((by_low_bit(sets[0], sets[1]) & !self.high) | (by_low_bit(sets[2], sets[3]) & self.high)) & !self.apart
    }

    /// The position and a number of up to 36 bits, which goes where the planes have no cards.
    #[inline(always)]
    pub(crate) fn packed_with(self, number: u64) -> Packed {
        debug_assert!(number >> (3 * SPARE_BITS) == 0);
        let with_part = |plane: Cards, part: usize| plane | (number >> (part * SPARE_BITS)) << DECK_SIZE;
        Packed([with_part(self.apart, 0), with_part(self.high, 1), with_part(self.low, 2)])
    }
}

impl Key for Position {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(mix(self.apart, self.high), self.low)
    }
}

const SPARE_BITS: usize = u64::BITS as usize - DECK_SIZE;

/// A position and a number, in the space of the position alone.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Packed([u64; 3]);

impl Packed {
    #[inline(always)]
    pub(crate) fn position(self) -> Position {
        let [apart, high, low] = self.0;
        Position { apart: apart & ALL_CARDS, high: high & ALL_CARDS, low: low & ALL_CARDS }
    }

    #[inline(always)]
    pub(crate) fn number(self) -> u64 {
        let part = |part: usize| self.0[part] >> DECK_SIZE << (part * SPARE_BITS);
        part(0) | part(1) | part(2)
    }
}

impl Key for Packed {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(mix(self.0[0], self.0[1]), self.0[2])
    }
}
