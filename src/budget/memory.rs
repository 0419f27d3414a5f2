//! Memory accounting: a search asks before it allocates, so a limit ends it in good order.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Limit, heap};

/// The heap is trimmed each time that a pool has got back one in so many of its bytes. Until then the allocator
/// may keep what was freed, although the pool has lent it out again.
const TRIMS_A_POOL: u64 = 32;

/// Bytes to lend to searches. Clones share one pool.
#[derive(Clone, Debug)]
pub(crate) struct MemoryPool(Arc<Account>);

#[derive(Debug)]
struct Account {
    size: u64,
    available: AtomicU64,
    returned_since_trim: AtomicU64,
}

impl MemoryPool {
    pub(crate) fn new(size: u64) -> MemoryPool {
        MemoryPool(Arc::new(Account { size, available: size.into(), returned_since_trim: 0.into() }))
    }

    pub(crate) fn lend(&self, bytes: u64) -> Result<Loan, Limit> {
        self.withdraw(bytes)?;
        Ok(Loan { pool: Some(self.clone()), bytes })
    }

    pub(crate) fn size(&self) -> u64 {
        self.0.size
    }

    /// The bytes of all its loans together.
    pub(crate) fn lent(&self) -> u64 {
        self.0.size - self.0.available.load(Ordering::Relaxed)
    }

    fn withdraw(&self, bytes: u64) -> Result<(), Limit> {
        let less = |available: u64| available.checked_sub(bytes);
        self.0.available.fetch_update(Ordering::Relaxed, Ordering::Relaxed, less).map(drop).map_err(|_| Limit::Memory)
    }

    fn take_back(&self, bytes: u64) {
        let Account { size, available, returned_since_trim } = &*self.0;
        if returned_since_trim.fetch_add(bytes, Ordering::Relaxed) + bytes > size / TRIMS_A_POOL {
            returned_since_trim.store(0, Ordering::Relaxed);
            heap::trim();
        }
        available.fetch_add(bytes, Ordering::Relaxed);
    }
}

/// Bytes taken from a pool, and given back on drop. Drop it after the memory that it stands for: in a struct, it
/// is the last field.
#[derive(Debug, Default)]
pub(crate) struct Loan {
    pool: Option<MemoryPool>,
    bytes: u64,
}

impl Loan {
    /// Makes this a loan of `bytes` in all from `pool`. That is another pool when a search goes on under a new budget.
    pub(crate) fn resize(&mut self, pool: &MemoryPool, bytes: u64) -> Result<(), Limit> {
        if !self.pool.as_ref().is_some_and(|own| Arc::ptr_eq(&own.0, &pool.0)) {
            *self = pool.lend(bytes)?;
        } else if bytes > self.bytes {
            pool.withdraw(bytes - self.bytes)?;
        } else if bytes < self.bytes {
            pool.take_back(self.bytes - bytes);
        }
        self.bytes = bytes;
        Ok(())
    }

    /// The same, but it gives nothing back.
    pub(crate) fn raise(&mut self, pool: &MemoryPool, bytes: u64) -> Result<(), Limit> {
        self.resize(pool, bytes.max(self.bytes))
    }

    /// Takes over an `other` loan, which is empty or from the pool that this one was last resized from.
    pub(crate) fn merge(&mut self, mut other: Loan) {
        self.bytes += std::mem::take(&mut other.bytes);
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(pool) = &self.pool {
            pool.take_back(self.bytes);
        }
    }
}

/// The bytes of so many values. Sizes are counted in 64 bits, since their sums can pass a 32-bit `usize`.
pub(crate) const fn bytes_of<T>(count: usize) -> u64 {
    count as u64 * size_of::<T>() as u64
}

/// The most that a vector holds until it has `more` entries, counting both buffers while it doubles.
pub(crate) fn list_bytes<T>(length: usize, capacity: usize, more: usize) -> u64 {
    if length + more <= capacity {
        return bytes_of::<T>(capacity);
    }
    let mut before_last_doubling = capacity.max(1);
    while 2 * before_last_doubling < length + more {
        before_last_doubling *= 2;
    }
    3 * bytes_of::<T>(before_last_doubling)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loan_keeps_within_its_pool_and_can_move_to_another() {
        let [small, large] = [100, 1000].map(MemoryPool::new);
        let mut loan = small.lend(60).unwrap();
        assert_eq!((loan.resize(&small, 101), small.lent()), (Err(Limit::Memory), 60));
        assert_eq!((loan.resize(&small, 40), small.lent()), (Ok(()), 40));
        assert_eq!((loan.resize(&large, 500), small.lent(), large.lent()), (Ok(()), 0, 500));
        drop(loan);
        assert_eq!(large.lent(), 0);
    }
}
