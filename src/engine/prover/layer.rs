//! Layers: what the moves that cannot be undone have done.
//!
//! Only two things cannot be undone: a card going home, and a *stuck* card leaving the place where
//! it started and could not be put back. The cards of a layer are of four kinds:
//!
//! ```text
//! home     on a foundation
//! hidden   beneath a stuck card, so still as at the start
//! anchor   the highest stuck card of its column
//! loose    the rest: in a cell, at the base of a column, or on a parent
//! ```

use super::arrangement::{Arrangement, Spot};
use super::moves::LayerGame;
use super::shape::Precision;
use crate::engine::core::planes::{Cards, SLOTS, bit, each, lowest, lowest_index, safe_home, starters, up_to_rank};
use crate::engine::core::start;
use crate::engine::strategy::{Technique, Techniques};
use crate::game::{Board, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Layer {
    pub(super) stuck: Cards,
    pub(super) home: Cards,
    pub(super) hidden: Cards,
}

impl Layer {
    #[inline(always)]
    pub(super) fn anchors(self) -> Cards {
        self.stuck & !self.hidden
    }
}

/// The starting position, as the prover needs it.
pub(super) struct Start {
    pub(super) rules: Rules,
    pub(super) techniques: Techniques,
    pub(super) deck: Cards,
    /// The cards that may be put in an empty column.
    pub(super) starters: Cards,
    /// The layer before any card has gone home by itself.
    pub(super) layer: Layer,
    /// Where each card that is not stuck lies, hidden ones too.
    pub(super) arrangement: Arrangement,
    /// The stuck cards that have no card beneath them.
    pub(super) stuck_bases: Cards,
    /// For each stuck card, the hidden cards that its leaving uncovers.
    uncovers: [Cards; SLOTS],
}

impl Start {
    pub(super) fn new(board: &Board, techniques: Techniques) -> Start {
        let rules = board.rules();
        let deck = up_to_rank(rules.top_rank());
        let mut arrangement = Arrangement { cells: start::in_cells(board), ..Arrangement::default() };
        let mut layer = Layer { stuck: 0, home: start::at_home(board), hidden: 0 };
        let mut uncovers = [0; SLOTS];
        for run in board.columns().flat_map(|column| start::runs(rules.build(), column)) {
            // A card at a base that may not start a column cannot be put back either, so here it is stuck too.
            if run.is_at_base() && rules.starts_column(run.head) {
                arrangement.bases |= bit(run.head);
            } else {
                layer.stuck |= bit(run.head);
                layer.hidden |= run.buried;
                uncovers[run.head.index()] = run.run_beneath;
            }
            for (card, parent) in run.cards_on_parents() {
                arrangement = arrangement.moved(bit(card), Spot::On(bit(parent)));
            }
        }
        let stuck_bases = each(layer.stuck).filter(|&card| uncovers[lowest_index(card)] == 0).sum();
        Start { rules, techniques, deck, starters: starters(rules), layer, arrangement, stuck_bases, uncovers }
    }

    /// The first position of a game, once the safe cards are home.
    pub(super) fn root(&self, precision: Precision) -> (LayerGame<'_>, Arrangement) {
        let game = LayerGame::new(self, self.settled(self.layer, |_| {}), precision);
        (game, game.view(self.arrangement))
    }

    #[inline(always)]
    pub(super) fn loose(&self, layer: Layer) -> Cards {
        self.deck & !(layer.home | layer.hidden | layer.stuck)
    }

    #[inline(always)]
    pub(super) fn layer_with(&self, anchors: Cards, hidden: Cards, home: Cards) -> Layer {
        Layer { stuck: anchors | (self.layer.stuck & hidden), home, hidden }
    }

    /// The hidden cards that come into sight when `anchor` leaves. For the empty set, there are none.
    #[inline(always)]
    pub(super) fn uncovered_by(&self, anchor: Cards) -> Cards {
        self.uncovers[lowest_index(anchor)]
    }

    /// Whether the shortcuts for a roomless game are taken.
    #[inline(always)]
    pub(super) fn takes_roomless_shortcuts(&self) -> bool {
        self.techniques.has(Technique::RoomlessShortcuts) && self.rules.is_roomless()
    }

    /// The anchors that are never moved, except home.
    ///
    /// In a roomless game a card that leaves a base uncovers nothing, frees no column that could be filled, and takes up a
    /// parent. A win with that move is also one without it: what was put on the card can be put on it at its base.
    #[inline(always)]
    pub(super) fn kept_at_bases(&self) -> Cards {
        if self.takes_roomless_shortcuts() { self.stuck_bases } else { 0 }
    }

    /// The layer after `card`, an anchor or a loose card, has moved.
    #[inline(always)]
    pub(super) fn after(&self, layer: Layer, card: Cards, to: Spot) -> Layer {
        let uncovered = self.uncovered_by(card & layer.stuck);
        let home = if to == Spot::Home { layer.home | card } else { layer.home };
        Layer { stuck: layer.stuck & !card, home, hidden: layer.hidden & !uncovered }
    }

    /// Sends home every safe card that is not hidden, and tells `sent` of each in a playable order.
    ///
    /// The arrangement does not matter: any card that lies on a safe card as on a parent is safe
    /// too, and lower, so the lowest safe card has nothing on it.
    #[inline(always)]
    pub(super) fn settled(&self, mut layer: Layer, mut sent: impl FnMut(Cards)) -> Layer {
        loop {
            let card = lowest(safe_home(self.rules.build(), layer.home) & self.deck & !layer.hidden);
            if card == 0 || !self.techniques.has(Technique::SafeHome) {
                return layer;
            }
            layer = self.after(layer, card, Spot::Home);
            Technique::SafeHome.count(true);
            sent(card);
        }
    }
}
