//! What gives the moves their scores, and hands back the most promising one.

use std::ops::{Add, Sub};

use super::play::Dig;
use super::weights::{self, Feature, Weights};
use crate::rules::Rules;

/// Weights and a queue. Training has a guide of its own, which traces each score to its weights.
pub(super) trait Guide {
    /// A sum of weights. Lower is more promising.
    type Score: Copy + Add<Output = Self::Score> + Sub<Output = Self::Score>;

    fn weight(&self, feature: Feature) -> Self::Score;
    fn constant(&self, value: i32) -> Self::Score;
    fn clear(&mut self);
    fn push(&mut self, score: Self::Score, dig: Dig);
    fn pop(&mut self) -> Option<Dig>;
}

const WORD: usize = u64::BITS as usize;
const BUCKETS: usize = WORD * WORD;
/// Scores this close share a bucket.
const BUCKET_WIDTH: i32 = 4;

/// The trained weights, and a bucket queue: the lowest score first, and among equals the newest.
pub(super) struct Trained {
    weights: &'static Weights,
    /// Each waiting move, with the place in this list of the next in its bucket.
    entries: Vec<(Dig, u16)>,
    /// The newest entry of each bucket, or 0, a dummy entry, for none.
    newest: Box<[u16; BUCKETS]>,
    /// A bit for each bucket that has entries.
    occupied: [u64; WORD],
    /// A bit for each word of `occupied` that is not zero.
    occupied_words: u64,
}

impl Default for Trained {
    fn default() -> Trained {
        Trained {
            weights: weights::for_rules(Rules::FREECELL),
            entries: Vec::new(),
            newest: Box::new([0; BUCKETS]),
            occupied: [0; WORD],
            occupied_words: 0,
        }
    }
}

impl Trained {
    pub(super) fn choose_weights(&mut self, rules: Rules) {
        self.weights = weights::for_rules(rules);
    }
}

impl Guide for Trained {
    type Score = i32;

    #[inline(always)]
    fn weight(&self, feature: Feature) -> i32 {
        self.weights[feature.index()].into()
    }

    #[inline(always)]
    fn constant(&self, value: i32) -> i32 {
        value
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.entries.clear();
        self.entries.push((Dig::NONE, 0));
        self.newest.fill(0);
        self.occupied = [0; WORD];
        self.occupied_words = 0;
    }

    #[inline(always)]
    fn push(&mut self, score: i32, dig: Dig) {
        let middle = BUCKETS as i32 / 2;
        let bucket = (score.div_euclid(BUCKET_WIDTH) + middle).clamp(0, BUCKETS as i32 - 1) as usize;
        let Ok(place) = u16::try_from(self.entries.len()) else { return };
        self.entries.push((dig, self.newest[bucket]));
        self.newest[bucket] = place;
        self.occupied[bucket / WORD] |= 1 << (bucket % WORD);
        self.occupied_words |= 1 << (bucket / WORD);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Dig> {
        if self.occupied_words == 0 {
            return None;
        }
        let word = self.occupied_words.trailing_zeros() as usize;
        let offset = self.occupied[word].trailing_zeros() as usize % WORD;
        let newest = &mut self.newest[word * WORD + offset];
        let (dig, next) = self.entries[usize::from(*newest)];
        *newest = next;
        self.occupied[word] ^= u64::from(next == 0) << offset;
        self.occupied_words ^= u64::from(self.occupied[word] == 0) << word;
        Some(dig)
    }
}
