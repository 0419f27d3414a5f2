//! Memory accounting: a search asks before it allocates, so a limit ends it in good order.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The pool could not lend what a search needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

/// Bytes to lend to searches. Clones share one pool.
#[derive(Clone, Debug)]
pub(crate) struct MemoryPool {
    available: Arc<AtomicU64>,
}

impl MemoryPool {
    pub(crate) fn new(bytes: u64) -> MemoryPool {
        MemoryPool { available: Arc::new(AtomicU64::new(bytes)) }
    }

    /// An empty loan.
    pub(crate) fn loan(&self) -> Loan {
        Loan { pool: self.clone(), bytes: 0 }
    }
}

/// Bytes taken from a pool, and given back on drop.
#[derive(Debug)]
pub(crate) struct Loan {
    pool: MemoryPool,
    bytes: u64,
}

impl Loan {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Grows or shrinks the loan to `bytes` in all.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        let (held, wanted) = (self.bytes, bytes as u64);
        self.pool
            .available
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |available| (available + held).checked_sub(wanted))
            .map_err(|_| OutOfMemory)?;
        self.bytes = wanted;
        Ok(())
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.pool.available.fetch_add(self.bytes, Ordering::Relaxed);
    }
}

/// The most that a vector holds until it has `more` entries, counting both buffers while it doubles.
pub(crate) fn list_bytes<T>(length: usize, capacity: usize, more: usize) -> usize {
    let buffers = if length + more <= capacity { capacity } else { 3 * capacity.max(length + more) };
    buffers * size_of::<T>()
}

/// The same for a hash set, which keeps an eighth of its slots empty, and a byte beside each.
pub(crate) fn set_bytes<T>(set: &ahash::AHashSet<T>, more: usize) -> usize {
    list_bytes::<u8>(set.len(), set.capacity(), more) * (size_of::<T>() + 1) * 8 / 7
}
