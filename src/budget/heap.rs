//! Makes the allocator give freed memory back to the system, so that a limit on what the searches hold is also
//! a limit on the process.
//!
//! The allocator of glibc gives each thread a heap of its own, and keeps there what the thread has freed. When
//! threads take turns at one pool of memory, the process can then grow to several times that pool. Nothing is
//! done here for other allocators.

/// Gives the free pages of every heap back.
pub(super) fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::trim();
}

/// Sets the system's allocator up so that the resident memory of the process follows what its searches hold.
///
/// The process is to hold at most `memory_limit` bytes, on so many `threads`. This changes the whole process, so it is
/// for a program to call, once and before it starts any thread. It does something only on Linux with glibc.
pub fn tune_allocator(memory_limit: u64, threads: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::tune(memory_limit / threads.max(1) as u64);
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    let _ = (memory_limit, threads);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "the allocator's controls are C functions")]
mod glibc {
    /// One in so many of a thread's bytes may stay free at the end of its heap. That spares small searches the cost
    /// of fresh pages for each of their tables.
    const SPARE_SHARE: u64 = 64;
    const LEAST_SPARE: u64 = 512 << 10;
    const MOST_SPARE: u64 = 64 << 20;

    pub(super) fn trim() {
        // SAFETY: it takes no pointer, and locks each heap while it works on it.
        unsafe { libc::malloc_trim(0) };
    }

    pub(super) fn tune(bytes_a_thread: u64) {
        let spare = (bytes_a_thread / SPARE_SHARE).clamp(LEAST_SPARE, MOST_SPARE) as libc::c_int;
        set(libc::M_TRIM_THRESHOLD, spare);
        // Larger blocks get a mapping of their own, which ends when they are freed. Left alone, glibc raises this
        // size to 32 MiB, and a table that doubles then leaves its earlier buffers behind as holes in the heap.
        set(libc::M_MMAP_THRESHOLD, spare / 2);
        // `ulimit -d` and `ulimit -v` count addresses, and a thread's heap keeps those when it gives pages back.
        // With one heap for all, the addresses that one thread has freed serve the next.
        if is_limited(libc::RLIMIT_DATA) || is_limited(libc::RLIMIT_AS) {
            set(libc::M_ARENA_MAX, 1);
        }
    }

    fn set(parameter: libc::c_int, value: libc::c_int) {
        // SAFETY: it takes no pointer and holds the allocator's lock. A value that it refuses changes nothing.
        unsafe { libc::mallopt(parameter, value) };
    }

    fn is_limited(resource: libc::__rlimit_resource_t) -> bool {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the pointer is to a whole `rlimit` that outlives the call.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur != libc::RLIM_INFINITY
    }
}
