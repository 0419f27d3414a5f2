//! Turns `--memory-limit`, which is for the whole process, into what the searches may hold.

mod machine;

use bytesize::{ByteSize, GIB, MIB};

use super::exit::Failure;
use super::output;

/// The program's code and libraries. Not measured, so that one limit always gives one result.
const BASELINE: u64 = 8 * MIB;
/// A thread's stack, and what its solver keeps between deals.
const PER_THREAD: u64 = 2 * MIB;
/// One in so many bytes is left for what the searches have freed and the allocator has yet to give back.
const HEAP_SLACK: u64 = 32;
const SMALLEST_LIMIT: u64 = 16 * MIB;
/// For systems that do not say how much is free.
const FALLBACK_LIMIT: u64 = 2 * GIB;

/// The shares of the memory.
pub(super) struct Shares {
    pub(super) search_bytes: u64,
    /// For results that wait behind a hard deal. When it is full, the other threads pause.
    pub(super) backlog_bytes: usize,
    /// As many as were wanted, if their share can carry them.
    pub(super) threads: usize,
}

/// The memory of the whole process.
#[derive(Clone, Copy)]
pub(super) struct MemoryLimit {
    bytes: u64,
    /// How many threads are wanted.
    threads: usize,
}

impl MemoryLimit {
    pub(super) fn new(asked: Option<ByteSize>, threads: usize) -> MemoryLimit {
        let bytes = match (asked, machine::free_bytes(threads)) {
            (None, None) => FALLBACK_LIMIT,
            (None, Some(free)) => (free / 2).max(SMALLEST_LIMIT),
            (Some(asked), Some(free)) if asked.as_u64() > free => {
                let safe = ByteSize(free - free / 10);
                output::warning(format_args!("{asked} of memory is not free here, so the limit is {safe}"));
                safe.as_u64()
            }
            (Some(asked), _) => asked.as_u64(),
        };
        freecell::tune_allocator(bytes, threads);
        MemoryLimit { bytes, threads }
    }

    /// The bytes that are left beside an input of `input_bytes`, unless they are too few to work in.
    pub(super) fn room_beside(self, input_bytes: usize) -> Result<u64, Failure> {
        // Small inputs are part of the baseline.
        let input_bytes = input_bytes as u64 / MIB * MIB;
        let limit = ByteSize(self.bytes);
        if self.bytes < SMALLEST_LIMIT {
            Err(Failure::TooLittleMemory { limit, needed: ByteSize(SMALLEST_LIMIT) })
        } else if self.bytes - SMALLEST_LIMIT < input_bytes {
            Err(Failure::InputTooLarge(limit))
        } else {
            Ok(self.bytes - input_bytes)
        }
    }

    /// Shares out what the command's input leaves.
    pub(super) fn divide(self, input_bytes: usize) -> Result<Shares, Failure> {
        let room = self.room_beside(input_bytes)?;
        // The threads' share does not depend on their number, or else the searches' share would,
        // and with it the verdict on a deal that barely fits.
        let for_threads = (room / 16).clamp(2 * PER_THREAD, GIB);
        let backlog = (room / 16).min(32 * MIB);
        Ok(Shares {
            search_bytes: room - BASELINE - for_threads - backlog - room / HEAP_SLACK,
            backlog_bytes: backlog as usize,
            threads: self.threads.min((for_threads / PER_THREAD) as usize),
        })
    }
}

impl Shares {
    /// The threads for one position. The caller is one of them, so an easy search waits for no other to wake.
    pub(super) fn pool_with_this_thread(&self) -> Result<rayon::ThreadPool, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).use_current_thread().build();
        pool.map_err(|cause| Failure::Threads(std::io::Error::other(cause)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_fit_the_limit_and_the_searches_get_the_same_on_any_threads() {
        for limit in [SMALLEST_LIMIT, 100 * MIB, 64 * GIB] {
            let [one, many] = [1, 1024].map(|threads| MemoryLimit { bytes: limit, threads }.divide(0).unwrap());
            assert_eq!(one.search_bytes, many.search_bytes);
            let overhead = BASELINE + many.threads as u64 * PER_THREAD + many.backlog_bytes as u64;
            assert!(many.search_bytes + overhead <= limit);
        }
    }
}
