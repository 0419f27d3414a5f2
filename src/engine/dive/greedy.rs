//! How a dive chooses: the move with the best score, after noise has been added.

use super::position::{NO_CHOICE, Way};
use super::weights::{Term, Weights};
use crate::engine::core::cpu::Cpu;
use crate::engine::core::hash::mix;
use crate::engine::core::vector::{Bytes, LANES, Mask, Stored};
use crate::game::rules::MAX_COLUMNS;

/// Scores start here, because good moves add more than bad ones take off, and a sum stops at the ends of a byte.
const BASE_SCORE: i8 = -48;
/// Turns a score into an unsigned number of the same order, and back.
pub(super) const SIGN: u8 = 0x80;

/// The range of the noise in a deal's second dive, what each doubling of the dives adds to it, and its limit. They were
/// found by trial.
const FIRST_LOUDNESS: u32 = 36;
const LOUDNESS_STEP: u32 = 9;
const MOST_LOUDNESS: u32 = 70;

/// What the scores of each column start from in a deal's dive of this number. The first dive has no noise, and the
/// others come in pairs of opposite noise. That it stays the same throughout a dive sends the dives further apart than
/// fresh noise for each move would.
#[inline(always)]
pub(super) fn noise(dive: usize) -> [i8; LANES] {
    let loudness = dive.checked_ilog2().map_or(0, |log| (FIRST_LOUDNESS + LOUDNESS_STEP * log).min(MOST_LOUDNESS));
    let (pair, flip) = (dive.div_ceil(2) as u64, dive as u64 % 2 * u64::MAX);
    let draws: [u8; LANES] = bytemuck::cast([0, 1].map(|half| (mix(mix(pair, half), 0) ^ flip).to_le()));
    let lowest = BASE_SCORE - (loudness / 2) as i8;
    draws.map(|draw| lowest + ((u32::from(draw) * loudness) >> u8::BITS) as i8)
}

/// The best offer so far in each lane.
pub(super) struct Best<'a, C: Cpu> {
    cpu: C,
    weights: &'a Weights,
    noise: &'a [Stored; MAX_COLUMNS],
    source: Bytes<C>,
    source_score: Bytes<C>,
    score: Bytes<C>,
    /// [`NO_CHOICE`] until a move has been legal.
    pub(super) choice: Bytes<C>,
}

impl<'a, C: Cpu> Best<'a, C> {
    #[inline(always)]
    pub(super) fn new(cpu: C, weights: &'a Weights, noise: &'a [Stored; MAX_COLUMNS]) -> Self {
        let worst = Bytes::splat(cpu, i8::MIN as u8);
        let none = Bytes::splat(cpu, NO_CHOICE);
        Best { cpu, weights, noise, source: none, source_score: worst, score: worst, choice: none }
    }

    /// Begins the moves from a column. These terms count for each of them.
    #[inline(always)]
    pub(super) fn turn_to_column(&mut self, source: usize, terms: &[Term<C>]) {
        self.source = Bytes::splat(self.cpu, source as u8);
        self.source_score = self.weights.add(Bytes::load(self.cpu, &self.noise[source]), terms);
    }

    /// Begins the moves from a cell. Noise on those only loses dives.
    #[inline(always)]
    pub(super) fn turn_to_cell(&mut self, source: usize) {
        self.source = Bytes::splat(self.cpu, source as u8);
        self.source_score = Bytes::splat(self.cpu, BASE_SCORE as u8);
    }

    /// Puts a move forward in the lanes where it is legal, with the terms that count for it alone.
    #[inline(always)]
    pub(super) fn offer(&mut self, way: Way, is_legal: Mask<C>, terms: &[Term<C>]) {
        self.consider(way, is_legal, self.weights.add(self.source_score, terms));
    }

    /// The same for a run that goes onto a parent, whose `welcome` adds to the score. That is zero if there is none.
    #[inline(always)]
    pub(super) fn offer_onto_parent(&mut self, welcome: Bytes<C>, has_room: Mask<C>, terms: &[Term<C>]) {
        let score = self.weights.add(self.source_score.plus(welcome ^ SIGN), terms);
        self.consider(Way::RunToParent, has_room & !welcome.equals(0), score);
    }

    #[inline(always)]
    fn consider(&mut self, way: Way, is_legal: Mask<C>, score: Bytes<C>) {
        let is_better = is_legal & score.exceeds(self.score);
        self.score = is_better.select(score, self.score);
        self.choice = is_better.select(self.source | way.bits(), self.choice);
    }
}
