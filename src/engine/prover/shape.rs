//! The easier games: they keep the *shape* of a position, and forget which of some siblings is which.
//!
//! Siblings have the same parents and children, so trading the places of two changes no move but those home. Real
//! positions multiply because each rank where two runs pass side by side can be filled in two ways:
//!
//! ```text
//! 9C  9S      9C  9S      9C  9S      9C  9S      Four positions, and one shape: the longer run
//! 8D  8H      8H  8D      8D  8H      8H  8D      is on the nine of clubs, which is an anchor.
//! 7C  7S      7C  7S      7S  7C      7S  7C
//! 6D          6D          6D          6D
//! ```
//!
//! In an easier game, loose siblings are *merged* unless the game *names* them. Merged cards may trade places at any
//! time, so whichever of them is free can be the one that goes home. That only helps the player. All the positions
//! that trades make of one another are one position, and this file chooses the one that stands for them.

use crate::engine::core::planes::{
    BLACK, ByCard, CLUBS, Cards, FIRST_TWINS, each, highest, rank_below, recoloured, siblings, twins, whole_pairs,
};
use crate::engine::core::position::Position;
use crate::game::Build;
use crate::game::rules::MAX_COLUMNS;

/// Names one of the games that the prover plays. A game allows all that one with more names does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Precision {
    /// The cards that are told apart. With each card it holds its siblings.
    pub(super) named: Cards,
}

impl Precision {
    /// The real game.
    pub(super) const EXACT: Precision = Precision { named: !0 };

    /// The easiest game. In suit a card has no siblings, so there it is the real one.
    pub(super) fn coarsest(build: Build) -> Precision {
        if build == Build::SameSuit { Precision::EXACT } else { Precision { named: 0 } }
    }

    /// Those of the `loose` cards that have a sibling to trade places with.
    #[inline(always)]
    pub(super) fn merged(self, build: Build, loose: Cards) -> Cards {
        let with_loose_sibling = match build {
            Build::AlternateColours => twins(loose),
            Build::SameSuit => 0,
            Build::AnySuit => twins(loose) | recoloured(loose | twins(loose)),
        };
        loose & with_loose_sibling & !self.named
    }
}

/// The position that stands for this one in alternating colours, where siblings are twins.
///
/// Of merged twins, the first gets the earlier place in the order cell, base, first parent, second parent.
#[inline(always)]
pub(super) fn with_twins_in_order(position: Position, loose: Cards, merged: Cards) -> Position {
    let children = |pairs: Cards| rank_below(recoloured(pairs));
    let only_second_twin = |cards: Cards| twins(cards) & !cards & FIRST_TWINS;
    // A loose card that is apart from any parent is in a cell or at a base.
    let misordered = whole_pairs(only_second_twin(position.cells()) | only_second_twin(position.apart)) & merged;
    let traded = |plane: Cards| (plane & !misordered) | twins(plane & misordered);
    let (apart, low) = (traded(position.apart), traded(position.low));
    let on_parents = loose & !apart;
    // The cards that lie on the second twin if they are the first, or the other way round. A trade changes the twin at one
    // end of such a link, for the traded cards and for their children.
    let mut swapped = (low ^ misordered ^ children(misordered)) & on_parents;

    // Twins that lie crosswise on their parents are traded, which passes the crossing on to their children.
    let side_by_side = merged & on_parents & twins(on_parents);
    while swapped & side_by_side != 0 {
        let crossed = swapped & side_by_side;
        swapped ^= crossed ^ (children(crossed) & on_parents);
    }
    // Twins that are both at bases have no order. They are traded, with all that lies side by side on them, if the
    // cards where that ends are swapped.
    let mut unordered = merged & apart & low & twins(apart & low);
    while unordered != 0 {
        swapped &= !children(unordered);
        unordered = children(unordered) & side_by_side;
    }
    Position { apart, high: (position.high & !loose) | on_parents, low: (low & !on_parents) | swapped }
}

/// The position that stands for this one on any suit, where the four cards of a rank are siblings.
///
/// The merged cards are dealt out anew, the lowest suit first: to the cells, and then to the runs in the order of their
/// shapes.
#[inline(always)]
pub(super) fn with_ranks_in_order(position: Position, loose: Cards, anchors: Cards, merged: Cards) -> Position {
    let ranks = |cards: Cards| siblings(Build::AnySuit, cards);
    let mut undealt = merged;
    let mut deal = |places: Cards| {
        // Subtracting one from each rank that has a card clears its lowest card and no other.
        let lowest_of_each_rank = undealt & !(undealt - (ranks(undealt) & CLUBS));
        let cards = lowest_of_each_rank & ranks(places & merged);
        undealt ^= cards;
        cards | (places & !merged)
    };
    let cells = each(position.cells()).fold(0, |cells, card| cells | deal(card));
    let mut ordered = position.with_as_in(loose, Position::default()).with_in_cells(cells);

    // The order of the runs must not depend on which merged card is where. So the runs of merged cards alone come first,
    // sorted by their ranks. Each other run is filed under its key: its highest card that is not merged.
    let mut by_key = ByCard::EMPTY;
    let mut keys = 0;
    let mut all_merged = [0; MAX_COLUMNS];
    let mut all_merged_count = 0;
    for mut card in each(loose & !(position.cells() | position.beneath(loose))) {
        let mut run = 0;
        while card != 0 {
            run |= card;
            card = position.beneath(card & loose);
        }
        if run & !merged == 0 {
            all_merged[all_merged_count] = run;
            all_merged_count += 1;
        } else {
            by_key[highest(run & !merged)] = run;
            keys |= highest(run & !merged);
        }
    }
    let all_merged = &mut all_merged[..all_merged_count];
    all_merged.sort_unstable_by_key(|&run| ranks(run));
    let runs = all_merged.iter().copied().chain(each(keys).map(|card| by_key[card]));
    for run in runs.map(deal) {
        let head = highest(run);
        let differs_from_parent = |plane: Cards| (run ^ head) & (ranks(run & plane) ^ rank_below(ranks(run & plane)));
        let base = head & !anchors;
        ordered.apart |= base;
        ordered.high |= differs_from_parent(BLACK);
        ordered.low |= differs_from_parent(FIRST_TWINS) | base;
    }
    ordered
}
