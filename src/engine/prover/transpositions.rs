//! The transposition table: which tidy arrangements are known to be lost or winnable.
//!
//! Keys are exact, so nothing is ever taken for something else.

use ahash::AHashMap;
use rayon::prelude::*;

use super::layer::Layer;
use crate::budget::Limit;
use crate::budget::memory::bytes_of;
use crate::game::card::DECK_SIZE;

/// Whether a position can be won in the game of its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Lost,
    Winnable,
}

/// A layer and a level. Keys are unique only within these, so the table keeps a list of keys for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shelf(u128);

impl Shelf {
    #[inline(always)]
    pub(super) fn new(layer: Layer, level: usize) -> Shelf {
        /// The bits of a word that the deck leaves free. There are far fewer levels than these can count.
        const LEVEL_BITS: usize = u64::BITS as usize - DECK_SIZE;
        let home_and_level = (layer.home << LEVEL_BITS) | level as u64;
        // The hidden cards follow from the stuck ones.
        Shelf((u128::from(layer.stuck) << 64) | u128::from(home_and_level))
    }
}

/// What one explorer has learned since it last shared.
#[derive(Default)]
pub(super) struct Notes {
    fates: AHashMap<(Shelf, u128), Fate>,
    /// One key was given both fates.
    has_contradiction: bool,
}

impl Notes {
    /// An entry is once in the map and once in the list that is sorted for sharing, and the map needs room to double.
    pub(super) const ENTRY_BYTES: u64 = 4 * size_of::<((Shelf, u128), Fate)>() as u64;

    #[inline(always)]
    pub(super) fn get(&self, shelf: Shelf, key: u128) -> Option<Fate> {
        self.fates.get(&(shelf, key)).copied()
    }

    pub(super) fn insert(&mut self, shelf: Shelf, key: u128, fate: Fate) {
        self.has_contradiction |= self.fates.insert((shelf, key), fate).is_some_and(|earlier| earlier != fate);
    }

    pub(super) fn bytes(&self) -> u64 {
        self.fates.capacity() as u64 * Notes::ENTRY_BYTES
    }
}

/// A key and its fate in 16 bytes. Keys are below 2^127, which leaves the lowest bit for the fate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    fn new(key: u128, fate: Fate) -> Entry {
        Entry((key << 1) | u128::from(fate == Fate::Winnable))
    }

    #[inline(always)]
    fn key(self) -> u128 {
        self.0 >> 1
    }

    #[inline(always)]
    fn fate(self) -> Fate {
        if self.0 & 1 == 0 { Fate::Lost } else { Fate::Winnable }
    }
}

/// What all explorers know: a sorted list of entries for each shelf.
#[derive(Default)]
pub(super) struct TranspositionTable {
    shelves: AHashMap<Shelf, Vec<Entry>>,
    entries: usize,
}

impl TranspositionTable {
    #[inline(always)]
    pub(super) fn get(&self, shelf: Shelf, key: u128) -> Option<Fate> {
        let entries = self.shelves.get(&shelf)?;
        let place = entries.binary_search_by_key(&key, |entry| entry.key()).ok()?;
        Some(entries[place].fate())
    }

    /// Moves the explorers' notes in. The result does not depend on their order. A key with both fates is a defect.
    pub(super) fn absorb<'a>(
        &mut self,
        notes: impl Iterator<Item = &'a mut Notes>,
        parallel: bool,
    ) -> Result<(), Limit> {
        let entry = |((shelf, key), fate): ((Shelf, u128), Fate)| (shelf, Entry::new(key, fate));
        let mut news: Vec<(Shelf, Entry)> = Vec::new();
        for notes in notes.map(std::mem::take) {
            if notes.has_contradiction {
                return Err(Limit::Defect);
            }
            news.extend(notes.fates.into_iter().map(entry));
        }
        if parallel {
            news.par_sort_unstable()
        } else {
            news.sort_unstable()
        }
        for news in news.chunk_by(|a, b| a.0 == b.0) {
            let entries = self.shelves.entry(news[0].0).or_default();
            self.entries -= entries.len();
            entries.reserve_exact(news.len());
            entries.extend(news.iter().map(|new| new.1));
            // The stable sort sees two sorted runs, and only merges them.
            entries.sort();
            entries.dedup();
            self.entries += entries.len();
            if entries.windows(2).any(|pair| pair[0].key() == pair[1].key()) {
                return Err(Limit::Defect);
            }
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> u64 {
        // A quarter more for the holes that growing lists leave in the heap, and room for the map to double.
        bytes_of::<Entry>(self.entries) * 5 / 4 + 3 * bytes_of::<(Shelf, Vec<Entry>)>(self.shelves.capacity())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_is_both_lost_and_winnable_is_a_defect() {
        let notes = |fates: &[Fate]| {
            let mut notes = Notes::default();
            fates.iter().for_each(|&fate| notes.insert(Shelf::new(Layer::default(), 0), 7, fate));
            notes
        };
        let absorbed = |explorers: &mut [Notes]| TranspositionTable::default().absorb(explorers.iter_mut(), false);
        assert_eq!(absorbed(&mut [notes(&[Fate::Lost, Fate::Lost]), notes(&[Fate::Lost])]), Ok(()));
        assert_eq!(absorbed(&mut [notes(&[Fate::Lost, Fate::Winnable])]), Err(Limit::Defect));
        assert_eq!(absorbed(&mut [notes(&[Fate::Lost]), notes(&[Fate::Winnable])]), Err(Limit::Defect));
    }
}
