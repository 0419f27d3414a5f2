//! How much an easier game remembers about twins.

use crate::engine::planes::{Cards, FIRST_TWINS, children, each, twins, up_to_rank};
use crate::game::{Build, Rules};

/// The precision of an abstraction: it names one of the games that the prover plays.
/// Both sets hold whole pairs of twins.
///
/// Whatever is forgotten counts in the player's favour, so each game allows all that a more
/// precise one does, and the most precise is the real game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Precision {
    /// The pairs that are told apart. Other twins may trade places while both are loose.
    pub(crate) named: Cards,
    /// The pairs for which it is known which child lies on which. They and their children are named.
    pub(crate) linked: Cards,
}

impl Precision {
    pub(crate) const EXACT: Precision = Precision { named: !0, linked: !0 };

    /// The easiest game. Only with alternating colours do twins stand in for each other.
    pub(super) fn coarsest(rules: Rules) -> Precision {
        match rules.build() {
            Build::AlternateColours => Precision { named: 0, linked: 0 },
            Build::SameSuit | Build::AnySuit => Precision::EXACT,
        }
    }

    pub(super) fn with(self, other: Precision) -> Precision {
        Precision { named: self.named | other.named, linked: self.linked | other.linked }
    }

    /// The smallest additions that make this more precise about the cards `in_play`, the cheapest first.
    pub(super) fn refinements(self, in_play: Cards) -> Vec<Precision> {
        // An ace goes home as soon as it is loose, so nothing about aces matters.
        let in_play = in_play & !up_to_rank(1);
        let pairs = || each(in_play & twins(in_play) & FIRST_TWINS).map(|card| card | twins(card));
        let names = pairs().map(|pair| Precision { named: pair, linked: 0 });
        let links =
            pairs().map(|pair| Precision { named: pair | children(Build::AlternateColours, pair), linked: pair });
        names.chain(links).filter(|&refinement| self.with(refinement) != self).collect()
    }
}
