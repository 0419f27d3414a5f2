//! What stays the same through all the searches of one prover.

use crate::engine::core::layer::Layer;
use crate::engine::core::planes::Cards;
use crate::engine::core::start::Start;
use crate::engine::strategy::{Technique, Techniques};
use crate::game::Board;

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

    /// The layer of the start, once the safe cards are home.
    pub(super) fn root_layer(&self) -> Layer {
        self.settled(self.layer, |_| {})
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

    /// The [settled](Layer::settled) layer, or the same one if safe cards are not to go home at once.
    #[inline(always)]
    pub(super) fn settled(&self, layer: Layer, sent: impl FnMut(Cards)) -> Layer {
        let settled = if self.techniques.has(Technique::SafeHome) { layer.settled(&self.start, sent) } else { layer };
        Technique::SafeHome.count(settled != layer);
        settled
    }
}
