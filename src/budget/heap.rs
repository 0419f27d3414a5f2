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
/// This changes the whole process, so it is for a program to call, once and before it starts any thread.
/// It does something only on Linux with glibc.
pub fn tune_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::tune();
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "the allocator's controls are C functions")]
mod glibc {
    /// Blocks of this size get a mapping of their own, which ends when they are freed. Left alone, glibc raises
    /// the size to 32 MiB, and a table that doubles then leaves its earlier buffers behind as holes in the heap.
    const SMALLEST_MAPPED_BLOCK: libc::c_int = 256 << 10;
    /// So much may stay free at the end of a heap, which spares small searches a system call for each table.
    const SPARE_HEAP: libc::c_int = 512 << 10;

    pub(super) fn trim() {
        // SAFETY: it takes no pointer, and locks each heap while it works on it.
        unsafe { libc::malloc_trim(0) };
    }

    pub(super) fn tune() {
        set(libc::M_MMAP_THRESHOLD, SMALLEST_MAPPED_BLOCK);
        set(libc::M_TRIM_THRESHOLD, SPARE_HEAP);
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
