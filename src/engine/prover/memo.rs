//! The transposition table: which tidy arrangements are known to be lost or winnable.
//!
//! Keys are exact, so nothing is ever taken for something else.

use ahash::AHashMap;
use rayon::prelude::*;

use super::layer::Layer;

/// Whether a position can be won in the game of its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Lost,
    Winnable,
}

/// A layer, and the number of a precision.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shelf(u128);

impl Shelf {
    #[inline(always)]
    pub(super) fn new(layer: Layer, level: usize) -> Shelf {
        // The level takes the bits that the deck leaves free.
        Shelf(u128::from(layer.stuck) << 64 | u128::from(layer.home << 12 | level as u64))
    }
}

/// What one lane has learned since it last shared.
#[derive(Default)]
pub(super) struct Notes(AHashMap<(Shelf, u128), Fate>);

impl Notes {
    /// Once in the map, once in the list that is sorted for sharing, and room for the map to double.
    pub(super) const ENTRY_BYTES: usize = 4 * size_of::<((Shelf, u128), Fate)>();

    #[inline(always)]
    pub(super) fn get(&self, shelf: Shelf, key: u128) -> Option<Fate> {
        self.0.get(&(shelf, key)).copied()
    }

    pub(super) fn insert(&mut self, shelf: Shelf, key: u128, fate: Fate) {
        self.0.insert((shelf, key), fate);
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.capacity() * Notes::ENTRY_BYTES
    }
}

/// What all lanes know: for each shelf a sorted list, 16 bytes an entry, with the fate in the lowest bit.
#[derive(Default)]
pub(super) struct Memo {
    shelves: AHashMap<Shelf, Vec<u128>>,
    entries: usize,
}

impl Memo {
    #[inline(always)]
    pub(super) fn get(&self, shelf: Shelf, key: u128) -> Option<Fate> {
        let entries = self.shelves.get(&shelf)?;
        let place = entries.binary_search_by_key(&key, |entry| entry >> 1).ok()?;
        Some(if entries[place] & 1 == 0 { Fate::Lost } else { Fate::Winnable })
    }

    /// Moves the lanes' notes in. The result does not depend on their order.
    pub(super) fn absorb<'a>(&mut self, notes: impl Iterator<Item = &'a mut Notes>, parallel: bool) {
        let entry =
            |((shelf, key), fate): ((Shelf, u128), Fate)| (shelf, key << 1 | u128::from(fate == Fate::Winnable));
        let mut news: Vec<(Shelf, u128)> = notes.flat_map(|notes| std::mem::take(&mut notes.0)).map(entry).collect();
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
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // A quarter more for the holes that growing lists leave in the heap, and room for the map to double.
        self.entries * size_of::<u128>() * 5 / 4 + 3 * self.shelves.capacity() * size_of::<(Shelf, Vec<u128>)>()
    }
}
