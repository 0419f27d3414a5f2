//! A list that grows by pages.
//!
//! A vector that doubles needs three times its size for a moment, so a search that kept its positions in one would have
//! to give up at a third of its memory. Here no entry moves once the first page is full.

use std::ops::{Index, IndexMut};

use crate::budget::memory::bytes_of;

/// The entries of a full page. It is a power of two, so that a place is split without a division.
const PAGE: usize = 4096;
/// The first page doubles from this length, so that a short list stays small.
const SHORTEST_PAGE: usize = 32;

pub(crate) struct Pages<T> {
    pages: Vec<Vec<T>>,
    len: usize,
    capacity: usize,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Pages { pages: Vec::new(), len: 0, capacity: 0 }
    }
}

impl<T> Pages<T> {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: T) {
        if self.len == self.capacity {
            self.grow();
        }
        self.pages[self.len / PAGE].push(entry);
        self.len += 1;
    }

    #[cold]
    fn grow(&mut self) {
        self.capacity = capacity_for(self.len + 1);
        match self.pages.first_mut() {
            Some(first) if self.capacity <= PAGE => first.reserve_exact(self.capacity - self.len),
            _ => self.pages.push(Vec::with_capacity(self.capacity - self.len)),
        }
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.pages.iter().flatten()
    }

    /// Forgets the entries and keeps the memory.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.pages.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }

    /// The memory that it holds once it has `more` entries.
    pub(crate) fn bytes(&self, more: usize) -> u64 {
        let needed = self.len + more;
        bytes_of::<T>(if needed <= self.capacity { self.capacity } else { capacity_for(needed) })
    }
}

fn capacity_for(entries: usize) -> usize {
    if entries < PAGE { entries.next_power_of_two().max(SHORTEST_PAGE) } else { entries.next_multiple_of(PAGE) }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, place: usize) -> &T {
        &self.pages[place / PAGE][place % PAGE]
    }
}

impl<T> IndexMut<usize> for Pages<T> {
    #[inline(always)]
    fn index_mut(&mut self, place: usize) -> &mut T {
        &mut self.pages[place / PAGE][place % PAGE]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_its_order_and_foretells_its_memory() {
        let mut list = Pages::default();
        for length in [5, 3 * PAGE + 1, PAGE] {
            list.clear();
            let foretold = list.bytes(length);
            (0..length).for_each(|entry| list.push(entry));
            assert!(list.iter().copied().eq(0..length) && (0..length).all(|place| list[place] == place));
            assert_eq!(foretold, bytes_of::<usize>(list.pages.iter().map(Vec::capacity).sum()));
        }
    }
}
