#!/usr/bin/env bash
# Kills a batch at random moments, now and then cuts its record as a power failure would, and resumes it.
# Each run must end with the bytes of an unbroken run.
#
# Usage: tests/kill-and-resume.sh [RUNS [BATCH-ARGUMENT...]]     (100 runs by default; FREECELL names the program)
set -euo pipefail

work=("${@:2}")
(($# > 1)) || work=(1-120000 --threads 1 --check-proofs)
batch=("${FREECELL:-target/release/freecell}" batch "${work[@]}" --resume --output)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
RANDOM=1

started=${EPOCHREALTIME/[.,]/}
"${batch[@]}" "$scratch/unbroken" >/dev/null
milliseconds=$(((${EPOCHREALTIME/[.,]/} - started) / 1000))

killed=0
for ((run = 1; killed < ${1:-100}; run++)); do
    record=$scratch/$run
    "${batch[@]}" "$record" >/dev/null &
    sleep "$((RANDOM * milliseconds / 32768))e-3"
    kill -9 $! 2>/dev/null || true
    wait $! 2>/dev/null || ((++killed))
    ((run % 3)) || truncate --no-create --size="-$((RANDOM % 200))" "$record"
    "${batch[@]}" "$record" >/dev/null
    cmp "$record" "$scratch/unbroken"
done
echo "$killed runs were killed and resumed, and all equal the unbroken run."
