//! How much memory this process can really get, as Linux tells it.

use std::fs;
use std::path::Path;

use bytesize::{KIB, MIB};

/// The address space that a thread reserves: its stack and a heap of glibc's.
const ADDRESSES_PER_THREAD: u64 = 66 * MIB;

/// The tightest of the machine's, the container's and the process's own limits.
pub(super) fn free_bytes(threads: usize) -> Option<u64> {
    free_under(Path::new("/"), threads)
}

fn free_under(root: &Path, threads: usize) -> Option<u64> {
    let machine = number_after(&root.join("proc/meminfo"), "MemAvailable:").map(|kib| kib * KIB);
    let limits = root.join("proc/self/limits");
    // One more thread waits for Ctrl-C. Where addresses are very scarce, glibc shares one heap.
    let reserved = (threads as u64 + 1) * ADDRESSES_PER_THREAD;
    let addresses = number_after(&limits, "Max address space").map(|bytes| bytes - reserved.min(bytes / 4 * 3));
    [machine, addresses, number_after(&limits, "Max data size"), free_in_cgroups(root)].into_iter().flatten().min()
}

/// Where one version of control groups keeps its figures.
struct CgroupFiles {
    mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The line of `memory.stat` for cached files, which count as used but give way.
    cache: &'static str,
}

const V1: CgroupFiles = CgroupFiles {
    mount: "sys/fs/cgroup/memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cache: "total_cache ",
};
const V2: CgroupFiles =
    CgroupFiles { mount: "sys/fs/cgroup", limit: "memory.max", usage: "memory.current", cache: "file " };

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
    let limit = number_after(&group.join(files.limit), "")?;
    let usage = number_after(&group.join(files.usage), "").unwrap_or(0);
    let cache = number_after(&group.join("memory.stat"), files.cache).unwrap_or(0);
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

    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        free_under(root.path(), 1)
    }

    #[test]
    fn the_tightest_limit_counts() {
        let machine = ("proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable: 4194304 kB\n");
        assert_eq!(free_with(&[]), None);
        assert_eq!(free_with(&[machine]), Some(4096 * MIB));
        let addresses = ("proc/self/limits", "Max data size unlimited\nMax address space 1073741824 unlimited\n");
        assert_eq!(free_with(&[machine, addresses]), Some(892 * MIB));
        let v1 = [("proc/self/cgroup", "4:memory:/docker/1\n"), ("sys/fs/cgroup/memory/memory.limit_in_bytes", "700")];
        assert_eq!(free_with(&[machine, v1[0], v1[1]]), Some(700));
        let v2 = [
            machine,
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "1000\n"),
            ("sys/fs/cgroup/job/memory.current", "300\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon 200\nfile 100\n"),
        ];
        assert_eq!(free_with(&v2), Some(800));
    }
}
