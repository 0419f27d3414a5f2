//! The limits that `scripts/slurm-census.sh` gives a task. `echo` stands in for the program.

use snapbox::cmd::Command;

#[test]
fn a_task_keeps_to_its_share_of_the_node() {
    for (share, arguments, limits) in [
        ("SLURM_MEM_PER_NODE=1000", "1-9", "--threads 4 --memory-limit 900MiB"),
        ("SLURM_MEM_PER_CPU=500", "1-9", "--threads 4 --memory-limit 1800MiB"),
        ("SLURM_MEM_PER_CPU=500", "1-9 --threads 1", "--memory-limit 1800MiB"),
        ("SLURM_MEM_PER_CPU=500", "1-9 --memory-limit 1GiB", "--threads 4"),
        ("SLURM_MEM_PER_NODE=0", "1-9", "--threads 4"),
        ("", "1-9", "--threads 4"),
    ] {
        Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm-census.sh"))
            .args(["--shard", "census", "3"])
            .args(arguments.split(' '))
            .env_remove("SLURM_MEM_PER_NODE")
            .env_remove("SLURM_MEM_PER_CPU")
            .envs([("FREECELL", "echo"), ("SLURM_ARRAY_TASK_ID", "2"), ("SLURM_CPUS_ON_NODE", "4")])
            .envs(share.split_once('='))
            .assert()
            .success()
            .stdout_eq(format!("batch {arguments} {limits} --shard 2/3 --output census/shard-2.jsonl --resume\n"));
    }
}
