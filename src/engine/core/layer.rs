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

use super::planes::{Cards, each, lowest, safe_home};
use super::position::Position;
use super::start::Start;
use crate::engine::plan::Target;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Layer {
    pub(crate) stuck: Cards,
    pub(crate) home: Cards,
    pub(crate) hidden: Cards,
}

impl Layer {
    /// The layer of a position that has come from the `start`, and is spelled out.
    #[inline(always)]
    pub(crate) fn of(start: &Start, position: Position) -> Layer {
        // A card at a base that may not start a column cannot be put back either, so here it is stuck too.
        let stuck = position.fixed() | (position.bases() & !start.starters);
        Layer { stuck, home: position.home(), hidden: each(stuck).fold(0, |hidden, card| hidden | start.buried[card]) }
    }

    #[inline(always)]
    pub(crate) fn anchors(self) -> Cards {
        self.stuck & !self.hidden
    }

    /// The anchors and the loose cards.
    #[inline(always)]
    pub(crate) fn in_sight(self, start: &Start) -> Cards {
        start.deck & !(self.home | self.hidden)
    }

    #[inline(always)]
    pub(crate) fn loose(self, start: &Start) -> Cards {
        self.in_sight(start) & !self.stuck
    }

    /// The layer after `card`, an anchor or a loose card, has moved.
    #[inline(always)]
    pub(crate) fn after(self, start: &Start, card: Cards, to: Target) -> Layer {
        debug_assert!(card & (self.home | self.hidden) == 0);
        let uncovered = start.run_beneath[card & self.stuck];
        let home = if to == Target::HOME { self.home | card } else { self.home };
        Layer { stuck: self.stuck & !card, home, hidden: self.hidden & !uncovered }
    }

    /// Sends home every safe card that is not hidden, and tells `sent` of each in a playable order.
    ///
    /// Where the loose cards lie does not matter: any card that lies on a safe card as on a parent is safe too, and lower,
    /// so the lowest safe card has nothing on it.
    #[inline(always)]
    pub(crate) fn settled(mut self, start: &Start, mut sent: impl FnMut(Cards)) -> Layer {
        while let card @ 1.. = lowest(safe_home(start.rules.build(), self.home) & start.deck & !self.hidden) {
            self = self.after(start, card, Target::HOME);
            sent(card);
        }
        self
    }
}
