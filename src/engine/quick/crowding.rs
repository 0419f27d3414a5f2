//! Keeps a long attempt from circling.
//!
//! A layer that scores well has thousands of arrangements that all score well, and a best-first search would look at
//! each before it went back to an earlier choice. So a position is penalised for the positions like it that came before.

use crate::engine::core::hash::mix;
use crate::engine::core::planes::Cards;

/// The penalties for each earlier position with the same stuck cards, and for each in the same layer, found by trial.
const FOR_SAME_STUCK_CARDS: i32 = 2;
const FOR_SAME_LAYER: i32 = 6;
/// Larger penalties would take a score beyond the queue's buckets.
const LARGEST_PENALTY: i32 = 1500;
const COUNTERS: usize = 1 << 13;

/// Counts of visits, by hash. A clash only adds to a penalty.
#[derive(Default)]
pub(super) struct Crowding(Vec<u16>);

impl Crowding {
    pub(super) fn clear(&mut self) {
        self.0.clear();
        self.0.resize(COUNTERS, 0);
    }

    /// Counts a position, and gives its penalty.
    #[inline(always)]
    pub(super) fn visit(&mut self, stuck: Cards, home: Cards) -> i32 {
        /// No set of cards at home looks like this.
        const ANY_HOME: Cards = !0;
        let mut earlier_visits = |home: Cards| {
            let counter = &mut self.0[mix(stuck, home) as usize % COUNTERS];
            i32::from(std::mem::replace(counter, counter.saturating_add(1)))
        };
        (FOR_SAME_STUCK_CARDS * earlier_visits(ANY_HOME) + FOR_SAME_LAYER * earlier_visits(home)).min(LARGEST_PENALTY)
    }
}
