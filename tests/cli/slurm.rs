//! What `scripts/slurm-census.sh` asks of Slurm and of the program. `echo` stands in for the program.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use snapbox::cmd::Command;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm-census.sh");

#[test]
fn the_job_that_merges_has_the_account_and_the_partition_of_the_tasks() {
    let directory = tempfile::tempdir().unwrap();
    let sbatch = directory.path().join("sbatch");
    fs::write(&sbatch, "#!/bin/sh\necho \"$*\" >&2\necho 7\n").unwrap();
    fs::set_permissions(&sbatch, fs::Permissions::from_mode(0o755)).unwrap();
    Command::new(SCRIPT)
        .args(["census", "3", "1-9"])
        .current_dir(directory.path())
        .env("PATH", format!("{}:{}", directory.path().display(), std::env::var("PATH").unwrap()))
        .envs([("FREECELL", "echo"), ("TASK_OPTIONS", "--account=lab -p long"), ("MERGE_OPTIONS", "--time=5")])
        .assert()
        .success()
        .stderr_eq(
            "[..] --array=1-3 [..]shard-%a.log --account=lab -p long [..] --shard [..]/census 3 1-9\n\
             [..] --account=lab -p long [..] --dependency=afterany:7 [..]merge.log --time=5 [..] --merge [..]/census\n",
        );
}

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
        Command::new(SCRIPT)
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
