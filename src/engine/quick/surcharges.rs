//! Extra costs for stuck cards, which send an attempt another way than the last.

use crate::engine::core::hash::mix;
use crate::engine::core::planes::{Cards, SLOTS, count, each, lowest_index};
use crate::game::Card;

/// What is added to the cost of each card for as long as it is stuck. It can be negative.
#[derive(Clone, Copy)]
pub(super) struct Surcharges([i16; SLOTS]);

impl Surcharges {
    pub(super) const NONE: Surcharges = Surcharges([0; SLOTS]);

    #[inline(always)]
    pub(super) fn of(&self, card: Card) -> i32 {
        self.0[card.index()].into()
    }

    /// Random ones, from minus `amplitude` to `amplitude`.
    pub(super) fn noise(seed: u64, amplitude: u64) -> Surcharges {
        let noise = |index: usize| (mix(seed, mix(seed, 1 << index)) % (2 * amplitude + 1)) as i16 - amplitude as i16;
        Surcharges(std::array::from_fn(noise))
    }

    /// Learns from the stuck cards of some positions of a failed attempt. The cards that stayed stuck
    /// the longest were probably what it failed on, so the next attempt is urged to move those early.
    pub(super) fn learn(&mut self, positions: impl Iterator<Item = Cards>) {
        /// How much more a card costs that always stayed stuck than one that left at once.
        const LESSON: i16 = 25;
        let mut stayed = [0; SLOTS];
        let (mut samples, mut ever_stuck) = (0, 0);
        for stuck in positions {
            each(stuck).for_each(|card| stayed[lowest_index(card)] += 1);
            ever_stuck |= stuck;
            samples += 1;
        }
        let mean = stayed.iter().sum::<i16>() / count(ever_stuck).max(1) as i16;
        for (surcharge, stayed) in self.0.iter_mut().zip(stayed) {
            *surcharge += LESSON * (stayed - mean) / samples;
        }
    }
}
