//! What holds the moves that wait, and hands back the most promising one.

use super::play::{QueuedMove, Way};
use crate::engine::core::weights::Feature;

/// A queue. Training has a guide of its own, which also traces each score to its weights.
pub(super) trait Guide {
    fn clear(&mut self);
    /// A lower score is more promising.
    fn push(&mut self, score: i32, queued: QueuedMove);
    fn pop(&mut self) -> Option<QueuedMove>;
    /// Is told of weights that count in the scores of the position `node`. Only the trainer looks at them.
    #[inline(always)]
    fn trace(&mut self, _node: u16, _terms: impl IntoIterator<Item = (Scope, Feature)>) {}
}

/// The moves of a position that a weight counts for.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "train"), allow(dead_code, reason = "only the trainer reads the fields"))]
pub(super) enum Scope {
    All,
    DigsOf(usize),
    AllButDigsOf(usize),
    /// The one with this way, at this column or card.
    Move(Way, usize),
}

const WORD: usize = u64::BITS as usize;
const BUCKETS: usize = WORD * WORD;
/// The bucket of a score of zero. Scores can be negative.
const BUCKET_OF_ZERO: i32 = BUCKETS as i32 / 4;
/// Moves beyond so many in one attempt are dropped.
const ENTRIES: usize = 1 << 16;

/// A bucket queue: the lowest score first, and among equals the newest.
pub(super) struct Queue {
    /// Each waiting move, with the place in this list of the next in its bucket, or 0 for none.
    entries: Box<[(QueuedMove, u16); ENTRIES]>,
    last_entry: usize,
    /// The newest entry of each bucket that has any.
    newest: Box<[u16; BUCKETS]>,
    /// A bit for each bucket that has entries.
    occupied: [u64; WORD],
    /// A bit for each word of `occupied` that is not zero.
    occupied_words: u64,
}

/// An array that is never on the stack, of which WebAssembly has too little for it.
fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().ok().expect("the list has the array's length")
}

impl Default for Queue {
    fn default() -> Queue {
        let entries = boxed((QueuedMove { node: 0, way: Way::Direct, at: 0 }, 0));
        Queue { entries, last_entry: 0, newest: boxed(0), occupied: [0; WORD], occupied_words: 0 }
    }
}

impl Guide for Queue {
    #[inline(always)]
    fn clear(&mut self) {
        self.last_entry = 0;
        self.occupied = [0; WORD];
        self.occupied_words = 0;
    }

    #[inline(always)]
    fn push(&mut self, score: i32, queued: QueuedMove) {
        // Only scores far beyond any that occur wrap round, which costs their order and no more.
        let bucket = (score + BUCKET_OF_ZERO) as usize % BUCKETS;
        let place = self.last_entry + 1;
        let Some(entry) = self.entries.get_mut(place) else { return };
        let word = &mut self.occupied[bucket / WORD];
        let bit = 1 << (bucket % WORD);
        let next = std::hint::select_unpredictable(*word & bit == 0, 0, self.newest[bucket]);
        *word |= bit;
        *entry = (queued, next);
        self.newest[bucket] = place as u16;
        self.last_entry = place;
        self.occupied_words |= 1 << (bucket / WORD);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<QueuedMove> {
        if self.occupied_words == 0 {
            return None;
        }
        let word = self.occupied_words.trailing_zeros() as usize;
        let offset = self.occupied[word].trailing_zeros() as usize % WORD;
        let newest = &mut self.newest[word * WORD + offset];
        let (queued, next) = self.entries[usize::from(*newest) % ENTRIES];
        *newest = next;
        // A bucket or a word that is now empty loses its bit, without a branch.
        self.occupied[word] ^= u64::from(next == 0) << offset;
        self.occupied_words ^= u64::from(self.occupied[word] == 0) << word;
        Some(queued)
    }
}
