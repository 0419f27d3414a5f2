//! How much memory this process can really get. Only Linux tells of limits other than the machine's.

use std::fs;
use std::path::Path;

use bytesize::MIB;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The address space that a thread reserves: its stack and a heap of glibc's.
const ADDRESSES_PER_THREAD: u64 = 66 * MIB;

/// The tightest of the machine's, the container's and the process's own limits.
pub(super) fn free_bytes(threads: usize) -> Option<u64> {
    let only_ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let available = System::new_with_specifics(only_ram).available_memory();
    // Zero stands for a system that does not say.
    free_under(Path::new("/"), (available > 0).then_some(available), threads)
}

fn free_under(root: &Path, machine: Option<u64>, threads: usize) -> Option<u64> {
    let limits = root.join("proc/self/limits");
    // One more thread waits for Ctrl-C. Where addresses are very scarce, glibc shares one heap.
    let reserved = (threads as u64 + 1) * ADDRESSES_PER_THREAD;
    let addresses = number_after(&limits, "Max address space").map(|bytes| bytes - reserved.min(bytes / 4 * 3));
    [machine, addresses, number_after(&limits, "Max data size"), free_in_cgroups(root)].into_iter().flatten().min()
}

/// Where one version of control groups keeps its figures.
struct CgroupFiles {
    mount: &'static str,
    /// Above `memory.high` a process is not killed, but slowed to a crawl.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` for cached files, which count as used but give way. The lines `file` and
    /// `total_cache` will not do, because they include tmpfs, which does not give way.
    cache: [&'static str; 2],
}

const V1: CgroupFiles = CgroupFiles {
    mount: "sys/fs/cgroup/memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file ", "total_inactive_file "],
};
const V2: CgroupFiles = CgroupFiles {
    mount: "sys/fs/cgroup",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file ", "inactive_file "],
};

fn free_in_cgroups(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let free_in_membership = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let files = match controllers {
            "" => V2,
            _ if controllers.split(',').any(|name| name == "memory") => V1,
            _ => return None,
        };
        // Any group above ours may set the limit, and a container sees its own group as the top.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| free_in_group(&root.join(files.mount).join(group), &files)).min()
    };
    memberships.lines().filter_map(free_in_membership).min()
}

fn free_in_group(group: &Path, files: &CgroupFiles) -> Option<u64> {
    /// The first version has no word for "no limit", and gives a number above this. The other files are slow to read.
    const NO_LIMIT: u64 = 1 << 62;
    let limits = files.limits.iter().filter_map(|limit| number_after(&group.join(limit), ""));
    let limit = limits.filter(|&limit| limit < NO_LIMIT).min()?;
    let usage = number_after(&group.join(files.usage), "").unwrap_or(0);
    let cache = files.cache.iter().filter_map(|label| number_after(&group.join("memory.stat"), label)).sum();
    Some(limit.saturating_sub(usage.saturating_sub(cache)))
}

/// The number after `label` at the start of a line; `None` for "max" and "unlimited" too.
fn number_after(file: &Path, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MACHINE: u64 = 4096 * MIB;

    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        free_under(root.path(), Some(MACHINE), 1)
    }

    #[test]
    fn the_tightest_limit_counts() {
        assert_eq!(free_with(&[]), Some(MACHINE));
        let addresses = ("proc/self/limits", "Max data size unlimited\nMax address space 1073741824 unlimited\n");
        assert_eq!(free_with(&[addresses]), Some(892 * MIB));
        for (high, free) in [("max\n", 700), ("2000\n", 700), ("900\n", 600)] {
            let v2 = [
                ("proc/self/cgroup", "0::/job/step\n"),
                ("sys/fs/cgroup/job/step/memory.max", "max\n"),
                ("sys/fs/cgroup/job/memory.max", "1000\n"),
                ("sys/fs/cgroup/job/memory.high", high),
                ("sys/fs/cgroup/job/memory.current", "300\n"),
            ];
            assert_eq!(free_with(&v2), Some(free));
        }
        assert_eq!(free_with(&[("proc/self/cgroup", "0::/\n"), ("sys/fs/cgroup/memory.high", "500\n")]), Some(500));
    }

    #[test]
    fn cached_files_give_way_and_tmpfs_does_not() {
        let v1_stat = "total_cache 500\ntotal_shmem 400\ntotal_inactive_file 70\ntotal_active_file 30\n";
        let v1 = [
            ("proc/self/cgroup", "4:memory:/docker/1\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "700\n"),
            ("sys/fs/cgroup/memory/memory.stat", v1_stat),
        ];
        assert_eq!(free_with(&v1), Some(400));
        let v2 = [
            ("proc/self/cgroup", "0::/\n"),
            ("sys/fs/cgroup/memory.max", "1000\n"),
            ("sys/fs/cgroup/memory.current", "700\n"),
            ("sys/fs/cgroup/memory.stat", "anon 200\nfile 500\nshmem 400\ninactive_file 70\nactive_file 30\n"),
        ];
        assert_eq!(free_with(&v2), Some(400));
    }

    #[test]
    fn this_machine_says_what_is_free() {
        assert!(free_bytes(1).is_some_and(|free| free > MIB));
    }
}
