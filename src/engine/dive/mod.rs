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

use self::lanes::Lanes;
use self::schedule::Schedule;
use super::plan::Shift;
use crate::game::Board;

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
    let mut schedule = Schedule::new(deals);
    if let Some(first) = deals.first() {
        debug_assert!(deals.iter().all(|deal| deal.rules() == first.rules()));
        Lanes::run(first.rules().cells(), &mut schedule);
    }
    schedule.into_results()
}

#[cfg(test)]
mod tests;
