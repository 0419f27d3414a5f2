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

use super::moves::LayerGame;
use super::shape::Precision;
use crate::engine::core::planes::{Cards, each, lowest, safe_home};
use crate::engine::core::position::Position;
use crate::engine::core::start::Start;
use crate::engine::plan::Target;
use crate::engine::strategy::{Technique, Techniques};
use crate::game::Board;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Layer {
    pub(super) stuck: Cards,
    pub(super) home: Cards,
    pub(super) hidden: Cards,
}

impl Layer {
    /// The layer of a position that has come from the `start`.
    pub(super) fn of(start: &Start, position: Position) -> Layer {
        // A card at a base that may not start a column cannot be put back either, so here it is stuck too.
        let stuck = position.fixed() | (position.bases() & !start.starters);
        Layer { stuck, home: position.home(), hidden: each(stuck).fold(0, |hidden, card| hidden | start.buried[card]) }
    }

    #[inline(always)]
    pub(super) fn anchors(self) -> Cards {
        self.stuck & !self.hidden
    }
}

/// What a prover is to decide, and with which shortcuts.
pub(super) struct Problem {
    pub(super) start: Start,
    pub(super) techniques: Techniques,
    /// The layer of the start, before any card has gone home by itself.
    pub(super) layer: Layer,
}

impl Problem {
    pub(super) fn new(board: &Board, techniques: Techniques) -> Problem {
        let start = Start::new(board);
        Problem { layer: Layer::of(&start, start.position), start, techniques }
    }

    /// The first position of a game, once the safe cards are home.
    pub(super) fn root(&self, precision: Precision) -> (LayerGame<'_>, Position) {
        let game = LayerGame::new(self, self.settled(self.layer, |_| {}), precision);
        (game, game.view(self.start.position.with_at_home(game.layer.home)))
    }

    #[inline(always)]
    pub(super) fn loose(&self, layer: Layer) -> Cards {
        self.start.deck & !(layer.home | layer.hidden | layer.stuck)
    }

    /// Whether the shortcuts for a roomless game are taken.
    #[inline(always)]
    pub(super) fn takes_roomless_shortcuts(&self) -> bool {
        self.techniques.has(Technique::RoomlessShortcuts) && self.start.rules.is_roomless()
    }

    /// The anchors that are never moved, except home.
    ///
    /// In a roomless game a card that leaves a base uncovers nothing, frees no column that could be filled, and takes up a
    /// parent. A win with that move is also one without it: what was put on the card can be put on it at its base.
    #[inline(always)]
    pub(super) fn kept_at_bases(&self) -> Cards {
        if self.takes_roomless_shortcuts() { self.start.position.bases() } else { 0 }
    }

    /// The layer after `card`, an anchor or a loose card, has moved.
    #[inline(always)]
    pub(super) fn after(&self, layer: Layer, card: Cards, to: Target) -> Layer {
        debug_assert!(card & (layer.home | layer.hidden) == 0);
        let uncovered = self.start.run_beneath[card & layer.stuck];
        let home = if to == Target::Home { layer.home | card } else { layer.home };
        Layer { stuck: layer.stuck & !card, home, hidden: layer.hidden & !uncovered }
    }

    /// Sends home every safe card that is not hidden, and tells `sent` of each in a playable order.
    ///
    /// Where the loose cards lie does not matter: any card that lies on a safe card as on a parent is safe
    /// too, and lower, so the lowest safe card has nothing on it.
    #[inline(always)]
    pub(super) fn settled(&self, mut layer: Layer, mut sent: impl FnMut(Cards)) -> Layer {
        loop {
            let card = lowest(safe_home(self.start.rules.build(), layer.home) & self.start.deck & !layer.hidden);
            if card == 0 || !self.techniques.has(Technique::SafeHome) {
                return layer;
            }
            layer = self.after(layer, card, Target::Home);
            Technique::SafeHome.count(true);
            sent(card);
        }
    }
}
