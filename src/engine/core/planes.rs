//! Sets of cards as bit planes.
//!
//! Card `4 * (rank - 1) + suit` is one bit of a word, with the black suits first:
//!
//! ```text
//! bit   ...  7  6  5  4   3  2  1  0
//! card  ... 2H 2D 2S 2C  AH AD AS AC
//! ```
//!
//! So one rank up is a shift by four, and *twins*, the two cards of one rank and colour, are
//! neighbours. Within a run, the highest bit is the head and the lowest is the playable card.

use std::ops::{Index, IndexMut};

use crate::game::card::DECK_SIZE;
use crate::game::{Build, Card, Fill, Rules};

/// A set of cards.
pub(crate) type Cards = u64;

/// Room for a table by card. A power of two, so that a mask replaces the bounds check.
pub(crate) const SLOTS: usize = 64;

/// A set of cards for each single card. The entry for no card at all is there too.
#[derive(Clone, Copy)]
pub(crate) struct ByCard([Cards; SLOTS]);

impl ByCard {
    pub(crate) const EMPTY: ByCard = ByCard([0; SLOTS]);
}

impl Index<Cards> for ByCard {
    type Output = Cards;

    #[inline(always)]
    fn index(&self, card: Cards) -> &Cards {
        debug_assert!(count(card) <= 1);
        &self.0[lowest_index(card)]
    }
}

impl IndexMut<Cards> for ByCard {
    #[inline(always)]
    fn index_mut(&mut self, card: Cards) -> &mut Cards {
        debug_assert!(count(card) <= 1);
        &mut self.0[lowest_index(card)]
    }
}

pub(crate) const ALL_CARDS: Cards = (1 << DECK_SIZE) - 1;
pub(crate) const ACES: Cards = 0xf;
pub(crate) const CLUBS: Cards = 0x1_1111_1111_1111;
pub(crate) const BLACK: Cards = CLUBS * 0b0011;
pub(crate) const RED: Cards = CLUBS * 0b1100;
/// Clubs and diamonds: the lower bit of each pair of twins.
pub(crate) const FIRST_TWINS: Cards = CLUBS * 0b0101;

/// Each card one rank higher. Kings give bits beyond the deck.
#[inline(always)]
pub(crate) const fn rank_above(cards: Cards) -> Cards {
    cards << 4
}

/// Each card one rank lower. Aces give nothing.
#[inline(always)]
pub(crate) const fn rank_below(cards: Cards) -> Cards {
    cards >> 4
}

/// The cards of `run` that lie on `card`, which is a single card of it.
#[inline(always)]
pub(crate) const fn lying_above(run: Cards, card: Cards) -> Cards {
    run & (card - 1)
}

/// Both twins of each pair that `first_twins` names by its first card.
#[inline(always)]
pub(crate) const fn whole_pairs(first_twins: Cards) -> Cards {
    first_twins * 0b11
}

#[inline(always)]
pub(crate) const fn bit(card: Card) -> Cards {
    1 << card.index()
}

pub(crate) fn set_of<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Cards {
    cards.into_iter().fold(0, |set, &card| set | bit(card))
}

/// Every card up to `rank`.
#[inline(always)]
pub(crate) const fn up_to_rank(rank: u8) -> Cards {
    (1 << (4 * rank)) - 1
}

#[inline(always)]
pub(crate) const fn count(cards: Cards) -> usize {
    cards.count_ones() as usize
}

/// The lowest card alone, or nothing from nothing.
#[inline(always)]
pub(crate) const fn lowest(cards: Cards) -> Cards {
    cards & cards.wrapping_neg()
}

/// The highest card alone, or nothing from nothing.
#[inline(always)]
pub(crate) const fn highest(cards: Cards) -> Cards {
    (1 << highest_index(cards)) & cards
}

/// The index of the lowest card; 63, which is no card's, for the empty set.
#[inline(always)]
pub(crate) const fn lowest_index(cards: Cards) -> usize {
    (cards | 1 << 63).trailing_zeros() as usize
}

/// The rank of the lowest card, from 0 for an ace; 15 for the empty set.
#[inline(always)]
pub(crate) const fn lowest_rank(cards: Cards) -> usize {
    lowest_index(cards) / 4
}

/// The index of the highest card; 0 for the empty set.
#[inline(always)]
pub(crate) const fn highest_index(cards: Cards) -> usize {
    (cards | 1).ilog2() as usize
}

/// The lowest card of a set that is not empty.
#[inline(always)]
pub(crate) const fn card_of(cards: Cards) -> Card {
    debug_assert!(cards & ALL_CARDS != 0);
    Card::from_index(cards.trailing_zeros() as usize)
}

/// Each card alone, the lowest first.
#[inline(always)]
pub(crate) fn each(mut cards: Cards) -> impl Iterator<Item = Cards> {
    std::iter::from_fn(move || {
        let card = lowest(cards);
        cards ^= card;
        (card != 0).then_some(card)
    })
}

/// The twin of each card.
#[inline(always)]
pub(crate) const fn twins(cards: Cards) -> Cards {
    ((cards & FIRST_TWINS) << 1) | ((cards >> 1) & FIRST_TWINS)
}

/// Each card in the other colour: clubs trade with diamonds, and spades with hearts.
#[inline(always)]
pub(crate) const fn recoloured(cards: Cards) -> Cards {
    (cards & BLACK) << 2 | (cards & RED) >> 2
}

/// Each card in a suit that builds with its own.
#[inline(always)]
const fn in_building_suit(build: Build, cards: Cards) -> Cards {
    if matches!(build, Build::AlternateColours) { recoloured(cards) } else { cards }
}

/// These cards and their *siblings*: the cards that have the same parents and the same children.
#[inline(always)]
pub(crate) const fn siblings(build: Build, cards: Cards) -> Cards {
    let pairs = cards | twins(cards);
    match build {
        Build::AlternateColours => pairs,
        Build::SameSuit => cards,
        Build::AnySuit => pairs | recoloured(pairs),
    }
}

/// Counts `cards` among each set of siblings: where it has two of them, the tally has the first two, and so on.
#[inline(always)]
pub(crate) const fn tally(build: Build, cards: Cards) -> Cards {
    let in_pairs = ((cards | twins(cards)) & FIRST_TWINS) | (cards & twins(cards) & !FIRST_TWINS);
    match build {
        Build::AlternateColours => in_pairs,
        Build::SameSuit => cards,
        Build::AnySuit => {
            // The two pairs of a rank are merged as in a sorting network: like with like, and then the middle two.
            let merged = ((in_pairs | recoloured(in_pairs)) & BLACK) | (in_pairs & recoloured(in_pairs) & RED);
            let out_of_order = (merged >> 1) & !merged & (CLUBS << 1);
            merged ^ (out_of_order * 0b11)
        }
    }
}

/// The [`tally`] of the children that the tallied `parents` can bear, one each.
#[inline(always)]
pub(crate) const fn tallied_children(build: Build, parents: Cards) -> Cards {
    rank_below(in_building_suit(build, parents))
}

/// The cards that may lie on one of `cards`.
#[inline(always)]
pub(crate) const fn children(build: Build, cards: Cards) -> Cards {
    rank_below(in_building_suit(build, siblings(build, cards)))
}

/// The cards that one of `cards` may lie on. Kings give bits beyond the deck.
#[inline(always)]
pub(crate) const fn parents(build: Build, cards: Cards) -> Cards {
    rank_above(in_building_suit(build, siblings(build, cards)))
}

/// The cards that may be put in an empty column.
#[inline(always)]
pub(crate) const fn starters(rules: Rules) -> Cards {
    let deck = up_to_rank(rules.top_rank());
    match rules.fill() {
        Fill::AnyCard => deck,
        Fill::Kings => deck & !rank_below(deck),
        Fill::Nothing => 0,
    }
}

/// The next card of each foundation. A full foundation gives a bit beyond the deck.
#[inline(always)]
pub(crate) const fn next_home(home: Cards) -> Cards {
    (rank_above(home) | ACES) & !home
}

/// The cards for which both cards of the same rank and the other colour are home.
#[inline(always)]
const fn other_colour_home(home: Cards) -> Cards {
    recoloured(home & twins(home))
}

/// Horne's rule: aces, twos, and cards whose two children are both home.
///
/// A card that could go home is of use on the table only as a parent. Once its children are home
/// it has none left; and an ace never needs a parent, because it can go home instead.
#[inline(always)]
const fn horne_safe(home: Cards) -> Cards {
    let children_home = rank_above(other_colour_home(home));
    children_home | up_to_rank(2)
}

/// Raymond's rule: the other colour is home up to two ranks lower, and the twin's suit up to three.
///
/// Whatever would be put on such a card can go home instead, and so can whatever would be put on
/// that. Blake and Gent (JAIR, 2026) prove that this keeps a game winnable.
#[inline(always)]
pub(crate) const fn raymond_safe(home: Cards) -> Cards {
    let other_colour_within_two = rank_above(rank_above(other_colour_home(home)));
    let twins_suit_within_three = rank_above(rank_above(rank_above(twins(home)))) | up_to_rank(3);
    other_colour_within_two & twins_suit_within_three
}

/// The next cards that can go home without making a winnable game unwinnable.
#[inline(always)]
pub(crate) const fn safe_home(build: Build, home: Cards) -> Cards {
    next_home(home)
        & match build {
            Build::AlternateColours => horne_safe(home) | raymond_safe(home),
            // The card's only child is the one before it in its suit, which is home.
            Build::SameSuit => !0,
            // Horne's argument, with four children instead of two.
            Build::AnySuit => {
                let child_of_twins_suit_home = rank_above(twins(home));
                horne_safe(home) & (child_of_twins_suit_home | up_to_rank(2))
            }
        }
}
