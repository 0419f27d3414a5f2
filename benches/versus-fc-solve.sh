#!/usr/bin/env bash
# Times fc-solve's range solver and `freecell batch` on the same deals, one after the other.
#
# Usage: benches/versus-fc-solve.sh [FIRST-LAST [CELLS]]     (1-32000 and 4 by default)
#
# Needs Debian's freecell-solver-bin and time. FREECELL names a program to time in place of a fresh
# release build. Each time is the wall clock of the whole process, and the best of RUNS runs (3).
set -euo pipefail
export LC_ALL=C

die() {
    echo "error: $1" >&2
    exit 2
}

range=${1:-1-32000}
cells=${2:-4}
runs=${RUNS:-3}
[[ $range =~ ^([0-9]+)-([0-9]+)$ ]] || die "expected a range such as 1-32000, not '$range'"
first=${BASH_REMATCH[1]} last=${BASH_REMATCH[2]}
[[ $cells =~ ^[0-9]$ ]] || die "CELLS must be from 0 to 9"
[[ $runs =~ ^[1-9][0-9]*$ ]] || die "RUNS must be a number above zero"
peer=$(type -P freecell-solver-range-parallel-solve) || die "install the package freecell-solver-bin"
gnu_time=$(type -P time) || die "install the package time"

if [[ -z ${FREECELL:-} ]]; then
    cd "$(dirname "$0")/.."
    cargo build --release --quiet
    FREECELL=${CARGO_TARGET_DIR:-target}/release/freecell
fi

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# measure LABEL COMMAND... adds a row for each run: label, start, end, peak KiB.
measure() {
    local label=$1 run start
    shift
    for ((run = 0; run < runs; run++)); do
        start=$EPOCHREALTIME
        "$gnu_time" -f %M -o "$scratch/peak" "$@" >/dev/null || die "$label failed"
        printf '%s\t%s\t%s\t%s\n' "$label" "$start" "$EPOCHREALTIME" "$(<"$scratch/peak")" >>"$scratch/runs"
    done
}

measure "freecell, 1 thread" "$FREECELL" batch "$range" --cells "$cells" --threads 1
measure "freecell, 2 threads" "$FREECELL" batch "$range" --cells "$cells" --threads 2
# With few cells fc-solve needs a limit, or it would not finish.
peer_options=(-l lg)
((cells == 4)) || peer_options=(--freecells-num "$cells" -l lg -mi 1000000)
measure "fc-solve -l lg" "$peer" "$first" "$last" "$last" "${peer_options[@]}"

echo "Deals $range with $cells cells, best of $runs"
awk -F '\t' '
    !($1 in best) { label[++rows] = $1; best[$1] = $3 - $2 }
    $3 - $2 < best[$1] { best[$1] = $3 - $2 }
    $4 > peak[$1] { peak[$1] = $4 }
    END {
        for (row = 1; row <= rows; row++)
            printf "%-20s %9.3f s %8.1f MiB\n", label[row], best[label[row]], peak[label[row]] / 1024
        printf "One thread is %.1f times as fast as fc-solve.\n", best[label[3]] / best[label[1]]
        printf "Two threads are %.2f times as fast as one.\n", best[label[1]] / best[label[2]]
    }' "$scratch/runs"
