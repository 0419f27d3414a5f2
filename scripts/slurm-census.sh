#!/usr/bin/env bash
# Runs `freecell batch` as a Slurm job array, one shard a task, and merges the records when all have ended.
#
# Usage: slurm-census.sh DIRECTORY SHARDS BATCH-ARGUMENT...
#        slurm-census.sh census 200 1-8589934591 --check-proofs
#
# DIRECTORY must be visible to every node. It gets shard-N.jsonl, logs/, census.jsonl and summary.txt.
# A task that is killed, preempted or about to reach its time limit is requeued and resumes. Running the
# same command again resumes too. It prints the number of the job that merges.
#
# FREECELL names the program. TASK_OPTIONS are given to sbatch for the shards, as in
# "--account=lab --cpus-per-task=16 --mem=8G --time=2:00:00". The job that merges gets them too, since a cluster may
# refuse a job without them. MERGE_OPTIONS come after them, and are for that job alone.
set -euo pipefail

readonly most_restarts=20

die() {
    echo "error: $1" >&2
    exit 2
}

requeue() {
    ((${SLURM_RESTART_COUNT:-0} < most_restarts)) || die "restarted $most_restarts times; giving up"
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    # Slurm ends this script as it requeues it.
    sleep 60
}

run_shard() {
    local directory=$1 shards=$2 status=0 limits=()
    shift 2
    # Slurm states the share, in MiB, for the node under --mem and for each CPU under --mem-per-cpu.
    local cpus=${SLURM_CPUS_ON_NODE:-1}
    local memory=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * cpus))}
    # Not every cluster confines a job to its share of the node.
    [[ " $* " == *" --threads"* ]] || limits+=(--threads "$cpus")
    [[ " $* " == *" --memory-limit"* || $memory == 0 ]] || limits+=(--memory-limit "$((memory * 9 / 10))MiB")
    trap requeue USR1
    "$FREECELL" batch "$@" "${limits[@]}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
        --output "$directory/shard-$SLURM_ARRAY_TASK_ID.jsonl" --resume &
    wait $! || status=$?
    # 3 is a finished shard with unknown deals, which the summary names. Above 128 is a signal.
    ((status <= 128)) || requeue
    ((status == 0 || status == 3))
}

merge_shards() {
    "$FREECELL" merge "$1"/shard-*.jsonl --output "$1/census.jsonl" --force >"$1/summary.txt" 2>&1
}

submit() {
    (($# >= 3)) || die "usage: $0 DIRECTORY SHARDS BATCH-ARGUMENT..."
    [[ $2 =~ ^[1-9][0-9]*$ ]] || die "SHARDS must be a number above zero, not '$2'"
    local directory shards=$2 options merge_options array
    FREECELL=$(type -P "${FREECELL:-freecell}") || die "freecell is not on the PATH, and FREECELL does not name it"
    FREECELL=$(realpath "$FREECELL")
    export FREECELL
    mkdir -p -- "$1/logs"
    directory=$(realpath -- "$1")
    shift 2
    read -ra options <<<"${TASK_OPTIONS:-}"
    read -ra merge_options <<<"${MERGE_OPTIONS:-}"
    # In the name of a log, Slurm reads a percent sign as the start of a pattern.
    local common=(--parsable --export=ALL --requeue --open-mode=append) logs=${directory//%/%%}/logs
    array=$(sbatch "${common[@]}" --job-name=freecell --array="1-$shards" --signal=B:USR1@30 \
        --output="$logs/shard-%a.log" "${options[@]}" "$0" --shard "$directory" "$shards" "$@")
    # Of an option that is given twice, sbatch takes the last.
    sbatch "${common[@]}" "${options[@]}" --job-name=freecell-merge --dependency="afterany:${array%%;*}" \
        --output="$logs/merge.log" "${merge_options[@]}" "$0" --merge "$directory"
}

case ${1:-} in
--shard) run_shard "${@:2}" ;;
--merge) merge_shards "$2" ;;
*) submit "$@" ;;
esac
