//! How a dive chooses: the move with the best score, after noise has been added.

use std::sync::LazyLock;

use super::MOST_DIVES;
use super::position::{NO_CHOICE, SOURCES, Way};
use super::weights::{Term, Weights};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::hash::mix;
use crate::engine::core::vector::{Bytes, Mask, Stored};

/// The range of the noise on a score, found by trial. A deal's first dive has none.
const LOUDNESS: u64 = 42;

/// For each of a deal's dives, what is added to the scores of each source. That it stays the same throughout a dive
/// sends the dives further apart than fresh noise for each move would. It is negative, because good scores are near the
/// most that a byte holds.
pub(super) static NOISE: LazyLock<[[i8; SOURCES]; MOST_DIVES]> = LazyLock::new(|| {
    let noise = |dive: usize, source: usize| match dive {
        0 => 0,
        _ => -((mix(mix(dive as u64, source as u64), 0) % LOUDNESS) as i8),
    };
    std::array::from_fn(|dive| std::array::from_fn(|source| noise(dive, source)))
});

/// The best offer so far in each lane.
pub(super) struct Best<'a, C: Cpu> {
    cpu: C,
    weights: &'a Weights,
    noise: &'a [Stored; SOURCES],
    source: usize,
    source_score: Bytes<C>,
    score: Bytes<C>,
    /// [`NO_CHOICE`] until a move has been legal.
    pub(super) choice: Bytes<C>,
}

impl<'a, C: Cpu> Best<'a, C> {
    #[inline(always)]
    pub(super) fn new(cpu: C, weights: &'a Weights, noise: &'a [Stored; SOURCES]) -> Self {
        let worst = Bytes::splat(cpu, i8::MIN as u8);
        Best { cpu, weights, noise, source: 0, source_score: worst, score: worst, choice: Bytes::splat(cpu, NO_CHOICE) }
    }

    /// Begins the moves from a source. These terms count for each of them.
    #[inline(always)]
    pub(super) fn turn_to(&mut self, source: usize, terms: &[Term<C>]) {
        self.source = source;
        self.source_score = self.weights.add(Bytes::load(self.cpu, &self.noise[source]), terms);
    }

    /// Puts a move forward in the lanes where it is legal, with the terms that count for it alone.
    #[inline(always)]
    pub(super) fn offer(&mut self, way: Way, is_legal: Mask<C>, terms: &[Term<C>]) {
        let score = self.weights.add(self.source_score, terms);
        let is_better = is_legal & score.exceeds(self.score);
        self.score = is_better.select(score, self.score);
        self.choice = is_better.select(way.choice(self.source), self.choice);
    }
}
