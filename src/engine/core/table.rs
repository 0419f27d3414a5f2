//! A hash table for the inner loops. It compares whole keys, so nothing is ever taken for something else.
//!
//! The entries stand in a list, in the order in which they came, and the slots only point into it. So a search can use
//! the list as its queue, growing moves no entry, and a small table is cheap to clear.

use std::ops::Index;

use super::hash::mix;
use super::pages::Pages;
use crate::budget::memory::bytes_of;

/// What a [`Table`] can be searched by.
pub(crate) trait Key: Copy + Eq {
    fn hash(&self) -> u64;
}

/// Two words, such as the sets of cards that make a layer.
impl Key for [u64; 2] {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(self[0], self[1])
    }
}

/// Part of an entry's hash, which spares most comparisons of keys, and the entry's place in the list.
#[derive(Clone, Copy)]
struct Slot {
    tag: u32,
    place: u32,
}

impl Slot {
    const EMPTY: Slot = Slot { tag: 0, place: 0 };
}

/// It spares a small table its first few growths.
const FEWEST_SLOTS: usize = 64;
/// At least so many slots for each entry keep the probes short.
const SLOTS_AN_ENTRY: usize = 2;
/// The entries that 32 bits can place.
const MOST_ENTRIES: usize = 1 << 30;
/// More bytes than any pool lends, and still so few that sums of them do not overflow.
const BEYOND_ANY_MEMORY: u64 = 1 << 48;

pub(crate) struct Table<K, V = ()> {
    entries: Pages<(K, V)>,
    /// None at first, and then a power of two. An entry has the first slot from its tag on that was empty.
    slots: Vec<Slot>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table { entries: Pages::default(), slots: Vec::new() }
    }
}

impl<K: Key, V: Copy> Table<K, V> {
    /// The entries, the oldest first.
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &(K, V)> {
        self.entries.iter()
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: K) -> Option<V> {
        if self.slots.is_empty() { None } else { self.probe(key).ok().map(|place| self.entries[place].1) }
    }

    /// Adds an entry, unless its key is there. Then the table keeps the earlier value, and returns it.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.place_for(key, value).1.copied()
    }

    /// The same, but it gives the place of the key among the entries, and lets the earlier value be changed.
    #[inline(always)]
    pub(crate) fn place_for(&mut self, key: K, value: V) -> (usize, Option<&mut V>) {
        if self.entries.len() * SLOTS_AN_ENTRY >= self.slots.len() {
            self.grow();
        }
        match self.probe(key) {
            Ok(place) => (place, Some(&mut self.entries[place].1)),
            Err(empty) => {
                let place = self.entries.len();
                debug_assert!(place < MOST_ENTRIES);
                self.slots[empty] = Slot { tag: tag_of(key), place: place as u32 };
                self.entries.push((key, value));
                (place, None)
            }
        }
    }

    /// The place of `key` among the entries, or else the slot that is due to it.
    #[inline(always)]
    fn probe(&self, key: K) -> Result<usize, usize> {
        let tag = tag_of(key);
        let mut at = tag as usize;
        loop {
            at &= self.slots.len() - 1;
            let slot = self.slots[at];
            if slot.tag == Slot::EMPTY.tag {
                return Err(at);
            }
            if slot.tag == tag && self.entries[slot.place as usize].0 == key {
                return Ok(slot.place as usize);
            }
            at += 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        // The old slots are freed first, so that the two never add up.
        self.slots = Vec::new();
        let mut slots = vec![Slot::EMPTY; slots_for(self.len() + 1)];
        let mask = slots.len() - 1;
        // The entries are hashed again, since looking for the slots in use would mispredict every other branch.
        for (place, &(key, _)) in (0..).zip(self.entries.iter()) {
            let tag = tag_of(key);
            let mut at = tag as usize & mask;
            while slots[at].tag != Slot::EMPTY.tag {
                at = (at + 1) & mask;
            }
            slots[at] = Slot { tag, place };
        }
        self.slots = slots;
    }

    /// Forgets the entries and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.slots.fill(Slot::EMPTY);
    }

    /// Forgets the entries, and makes room for so many new ones. It takes time only for that room.
    pub(crate) fn clear_for(&mut self, entries: usize) {
        let slots = slots_for(entries);
        self.entries.clear();
        self.slots.clear();
        if slots > self.slots.capacity() {
            self.slots = Vec::new();
        }
        self.slots.resize(slots, Slot::EMPTY);
    }

    /// The memory that it holds once it has `more` entries. Too many to place count as more than there is.
    pub(crate) fn bytes(&self, more: usize) -> u64 {
        let needed = self.len() + more;
        if needed > MOST_ENTRIES {
            return BEYOND_ANY_MEMORY;
        }
        let slots = if needed == 0 { 0 } else { slots_for(needed) };
        self.entries.bytes(more) + bytes_of::<Slot>(slots.max(self.slots.capacity()))
    }
}

impl<K, V> Index<usize> for Table<K, V> {
    type Output = (K, V);

    #[inline(always)]
    fn index(&self, place: usize) -> &(K, V) {
        &self.entries[place]
    }
}

/// The value of a position whose way back is wanted: the place of the one that it was reached from, and `how`.
#[derive(Clone, Copy)]
pub(crate) struct Link<T = ()> {
    pub(crate) before: u32,
    pub(crate) how: T,
}

/// Stands for the place before the first position of a way.
pub(crate) const NONE_BEFORE: u32 = u32::MAX;

impl<K: Key, T: Copy> Table<K, Link<T>> {
    /// The positions on the way to that at `place`, from the first on, and how each was reached.
    pub(crate) fn way_to(&self, mut place: u32) -> Vec<(K, T)> {
        let mut way = Vec::new();
        while place != NONE_BEFORE {
            let (key, Link { before, how }) = self[place as usize];
            debug_assert!(before < place || before == NONE_BEFORE);
            way.push((key, how));
            place = before;
        }
        way.reverse();
        way
    }
}

#[inline(always)]
fn slots_for(entries: usize) -> usize {
    FEWEST_SLOTS.max((SLOTS_AN_ENTRY * entries).next_power_of_two())
}

/// The low half of the hash, with its top bit set so that it differs from that of an empty slot.
#[inline(always)]
fn tag_of(key: impl Key) -> u32 {
    key.hash() as u32 | 1 << 31
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// Many of these share a hash.
    impl Key for u16 {
        fn hash(&self) -> u64 {
            u64::from(self % 50) * 41
        }
    }

    #[test]
    fn it_agrees_with_the_standard_map_when_hashes_clash() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut table = Table::default();
        for _ in 0..3 {
            let mut map = HashMap::new();
            for value in 0..1500 {
                let key = rng.u16(..1000);
                assert_eq!(table.get(key), map.get(&key).copied());
                assert_eq!(table.insert(key, value), map.get(&key).copied());
                map.entry(key).or_insert(value);
            }
            assert!(table.len() == map.len() && table.iter().is_sorted_by_key(|&(_, value)| value));
            table.clear();
        }
    }
}
