//! How a real dive chooses: the move with the best score, after noise has been added.

use std::sync::LazyLock;

use super::position::{NO_CHOICE, Position, SOURCES, Way};
use super::score::{Judge, Overview};
use super::weights::{TRAINED, Term, Weights};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::hash::mix;
use crate::engine::core::vector::{Bytes, MOST_LANES, Mask, Stored};

pub(super) const MOST_DIVES: usize = 96;
/// The range of the noise on a score. A deal's first dive has none.
const LOUDNESS: u64 = 42;

/// For each of a deal's dives, what is added to the scores of each source. That it stays the same throughout a dive
/// sends the dives further apart than fresh noise for each move would. It is negative, because good scores are near the
/// most that a byte holds.
static NOISE: LazyLock<[[i8; SOURCES]; MOST_DIVES]> = LazyLock::new(|| {
    let noise = |dive: usize, source: usize| match dive {
        0 => 0,
        _ => -((mix(mix(dive as u64, source as u64), 0) % LOUDNESS) as i8),
    };
    std::array::from_fn(|dive| std::array::from_fn(|source| noise(dive, source)))
});

/// How many dives a deal gets with so many cells. More would win too few deals to pay for themselves. With three cells,
/// many deals take the other searches long and still yield to a dive.
pub(super) fn dives_with(cells: usize) -> usize {
    if cells == 3 { MOST_DIVES } else { 32 }
}

pub(super) struct Greedy {
    weights: &'static Weights,
    noise: [Stored; SOURCES],
}

impl Greedy {
    pub(super) fn new() -> Greedy {
        Greedy { weights: &TRAINED, noise: [[0; MOST_LANES]; SOURCES] }
    }

    /// Gives a lane the noise for the dive of this number.
    pub(super) fn start(&mut self, lane: usize, dive: usize) {
        for (row, &noise) in self.noise.iter_mut().zip(&NOISE[dive]) {
            row[lane] = noise as u8;
        }
    }

    #[inline(always)]
    pub(super) fn choose<C: Cpu>(&self, position: &Position<C>, overview: &Overview<C>) -> Bytes<C> {
        let cpu = position.cpu;
        let worst = Bytes::splat(cpu, i8::MIN as u8);
        let mut best = Best {
            cpu,
            greedy: self,
            source: 0,
            source_score: worst,
            score: worst,
            choice: Bytes::splat(cpu, NO_CHOICE),
        };
        overview.offer_moves(position, &mut best);
        best.choice
    }
}

/// The best offer so far in each lane.
struct Best<'a, C: Cpu> {
    cpu: C,
    greedy: &'a Greedy,
    source: usize,
    source_score: Bytes<C>,
    score: Bytes<C>,
    choice: Bytes<C>,
}

impl<C: Cpu> Judge<C> for Best<'_, C> {
    #[inline(always)]
    fn turn_to(&mut self, source: usize, terms: &[Term<C>]) {
        self.source = source;
        self.source_score = self.greedy.weights.add(Bytes::load(self.cpu, &self.greedy.noise[source]), terms);
    }

    #[inline(always)]
    fn offer(&mut self, way: Way, is_legal: Mask<C>, terms: &[Term<C>]) {
        let score = self.greedy.weights.add(self.source_score, terms);
        let is_better = is_legal & score.exceeds(self.score);
        self.score = is_better.select(score, self.score);
        self.choice = is_better.select(way.choice(self.source), self.choice);
    }
}
