//! The limits of a check, and collections that keep within them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use ahash::AHashMap;

use super::state::Key;
use crate::solver::{Limit, Options};

pub(super) struct Budget<'a> {
    options: &'a Options,
    began: Instant,
    held: AtomicU64,
}

impl Budget<'_> {
    pub(super) fn new(options: &Options) -> Budget<'_> {
        Budget { options, began: Instant::now(), held: AtomicU64::new(0) }
    }

    pub(super) fn may_go_on(&self) -> Result<(), Limit> {
        if self.options.interrupt.is_raised() {
            Err(Limit::Interrupted)
        } else if self.options.time_limit.is_some_and(|limit| self.began.elapsed() >= limit) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    pub(super) fn borrow(&self, bytes: u64) -> Result<Loan<'_>, Limit> {
        let before = self.held.fetch_add(bytes, Ordering::Relaxed);
        let loan = Loan { held: &self.held, bytes };
        if before + bytes <= self.options.memory_limit { Ok(loan) } else { Err(Limit::Memory) }
    }
}

/// Memory that counts as held until this is dropped.
pub(super) struct Loan<'a> {
    held: &'a AtomicU64,
    bytes: u64,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// A map from states. While it grows, its old and its new memory both count.
#[derive(Default)]
pub(super) struct Table<'a, V> {
    pub(super) entries: AHashMap<Key, V>,
    loan: Option<Loan<'a>>,
}

impl<'a, V> Table<'a, V> {
    /// The entries, with room for one more.
    pub(super) fn with_room(&mut self, budget: &'a Budget) -> Result<&mut AHashMap<Key, V>, Limit> {
        if self.entries.len() == self.entries.capacity() {
            // The standard map has a power of two of slots, fills 7 in 8, and adds a byte to each.
            let slots = (self.entries.len() + 1).next_power_of_two().max(4) * 2;
            let loan = budget.borrow((slots * (size_of::<(Key, V)>() + 1) + 32) as u64)?;
            let more = slots / 8 * 7 - self.entries.len();
            self.entries.try_reserve(more).map_err(|_| Limit::Memory)?;
            self.loan = Some(loan);
        }
        Ok(&mut self.entries)
    }
}

#[derive(Default)]
pub(super) struct Stack<'a> {
    keys: Vec<Key>,
    loan: Option<Loan<'a>>,
}

impl<'a> Stack<'a> {
    pub(super) fn push(&mut self, key: Key, budget: &'a Budget) -> Result<(), Limit> {
        if self.keys.len() == self.keys.capacity() {
            let room = self.keys.len().max(8) * 2;
            let loan = budget.borrow((room * size_of::<Key>()) as u64)?;
            self.keys.try_reserve_exact(room - self.keys.len()).map_err(|_| Limit::Memory)?;
            self.loan = Some(loan);
        }
        self.keys.push(key);
        Ok(())
    }

    pub(super) fn pop(&mut self) -> Option<Key> {
        self.keys.pop()
    }
}
