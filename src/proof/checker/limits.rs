//! The limits of a check, and collections that keep within them.

use ahash::AHashMap;

use super::state::Key;
use crate::budget::memory::{Loan, MemoryPool, bytes_of};
use crate::budget::{Alarm, Limit};

/// The limits, as the threads of a check share them.
pub(super) struct Limits {
    pub(super) alarm: Alarm,
    pub(super) pool: MemoryPool,
}

/// A map from states. While it grows, its old and its new memory both count.
#[derive(Default)]
pub(super) struct Table<V> {
    pub(super) entries: AHashMap<Key, V>,
    loan: Loan,
}

impl<V> Table<V> {
    /// The entries, with room for one more.
    pub(super) fn with_room(&mut self, pool: &MemoryPool) -> Result<&mut AHashMap<Key, V>, Limit> {
        if self.entries.len() == self.entries.capacity() {
            // The standard map has a power of two of slots, fills 7 in 8, and adds a byte to each.
            let slots = (self.entries.len() + 1).next_power_of_two().max(4) * 2;
            let loan = pool.lend(bytes_of::<(Key, V)>(slots) + slots as u64 + 32)?;
            let more = slots / 8 * 7 - self.entries.len();
            self.entries.try_reserve(more).map_err(|_| Limit::Memory)?;
            self.loan = loan;
        }
        Ok(&mut self.entries)
    }
}

#[derive(Default)]
pub(super) struct Stack {
    keys: Vec<Key>,
    loan: Loan,
}

impl Stack {
    pub(super) fn push(&mut self, key: Key, pool: &MemoryPool) -> Result<(), Limit> {
        if self.keys.len() == self.keys.capacity() {
            let room = self.keys.len().max(8) * 2;
            let loan = pool.lend(bytes_of::<Key>(room))?;
            self.keys.try_reserve_exact(room - self.keys.len()).map_err(|_| Limit::Memory)?;
            self.loan = loan;
        }
        self.keys.push(key);
        Ok(())
    }

    pub(super) fn pop(&mut self) -> Option<Key> {
        self.keys.pop()
    }
}
