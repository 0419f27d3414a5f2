//! Wins many deals of FreeCell at once, one in each lane of a vector. It may say "solved", and never
//! "unsolvable".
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

use self::weights::TRAINED;
use super::plan::Shift;
use crate::game::Board;

/// How many dives a deal gets. More would win too few deals to pay for themselves.
const USUAL_DIVES: usize = 32;
/// With three cells, many deals take the other searches long and still yield to a dive.
const MOST_DIVES: usize = 96;

/// What the dives of one deal came to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Dives {
    /// The moves of its dives, up to the first that won.
    pub(crate) positions: u64,
    pub(crate) plan: Option<Vec<Shift>>,
}

/// Gives the results of the `deals` in their order. They must be as they were dealt, all under the same rules,
/// whose [strategy](super::strategy) has dives.
pub(crate) fn dive(deals: &[Board]) -> impl Iterator<Item = Dives> + use<> {
    let has_three_cells = deals.first().is_some_and(|deal| deal.rules().cells() == 3);
    schedule::run(deals, &TRAINED, if has_three_cells { MOST_DIVES } else { USUAL_DIVES })
}

#[cfg(test)]
mod tests;
