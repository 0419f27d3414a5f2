//! Wins many deals at once, one in each lane of a vector. It may say "solved", and never "unsolvable".
//!
//! A *dive* plays the move with the best learned score, again and again, and never takes one back. So it needs no queue
//! and no table of positions, and it has no branch that depends on the cards: all lanes run the same instructions. A
//! deal whose dive fails gets another, with noise on the scores. After some of those it is left to the other searches.
//!
//! A dive depends only on its deal and on how many dives that has had before, and a deal's result is its first dive
//! that wins. So no result depends on the other deals, or on the width of the vectors.

mod cards;
mod column;
mod greedy;
mod lanes;
mod position;
mod schedule;
mod score;
#[cfg(feature = "train")]
pub(crate) mod train;
mod weights;

use self::weights::Weights;
use super::plan::Shift;
use super::strategy::Diving;
use crate::game::{Board, Rules};

/// What the dives of one deal came to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Dives {
    /// The moves of its dives, up to the first that won.
    pub(crate) positions: u64,
    pub(crate) plan: Option<Vec<Shift>>,
}

/// What a win is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Any win will do, and the sooner the better.
    Verdict,
    /// Someone will see the moves, so a short win is worth some time.
    Solution,
}

/// Gives the results of the `deals` in their order. They must be as they were dealt, all under the same `rules`. There
/// are no results if dives do not suit those.
pub(crate) fn dive(deals: &[Board], rules: Rules, purpose: Purpose) -> impl Iterator<Item = Dives> + use<> {
    let run = |diving: Diving| schedule::run(deals, Weights::of(diving.weights, purpose), diving.dives);
    Diving::of(rules).map(run).into_iter().flatten()
}

#[cfg(test)]
mod tests;
