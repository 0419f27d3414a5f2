#!/usr/bin/env bash
# Prints the ratios of docs/performance.md: against fc-solve, against an earlier release, and of two threads to one.
#
# Usage: benches/ratios.sh [PART...]     (the parts are ordinary, far, cells, lengths and threads; all by default)
#
# Needs what versus-fc-solve.sh needs, and the git history. FREECELL and EARLIER name programs to time in place of
# fresh builds of the checkout and of the earlier release. All parts together take about 25 minutes.
set -euo pipefail
export LC_ALL=C

earlier_commit=ed7c5c4
large_proof="4352 --columns 6 --cells 1 --build any-suit"
parts=("$@")
((${#parts[@]})) || parts=(ordinary far cells lengths threads)
root=$(realpath "$(dirname "$0")/..")
target=${CARGO_TARGET_DIR:-$root/target}

if [[ -z ${FREECELL:-} ]]; then
    cargo build --release --quiet --manifest-path "$root/Cargo.toml"
    export FREECELL=$target/release/freecell
fi

build_earlier() {
    mkdir -p "$target/earlier"
    git -C "$root" archive "$earlier_commit" | tar -x -C "$target/earlier"
    cargo build --release --quiet --manifest-path "$target/earlier/Cargo.toml" --target-dir "$target/earlier/target"
    EARLIER=$target/earlier/target/release/freecell
}

# microseconds PROGRAM THREADS ARGUMENTS prints the time of one batch, and fails if that leaves a deal unknown.
microseconds() {
    local start=${EPOCHREALTIME/./} words
    read -ra words <<<"$3"
    "$1" batch "${words[@]}" --threads "$2" --memory-limit 4GiB >/dev/null || return
    echo $((${EPOCHREALTIME/./} - start))
}

# compare RUNS ARGUMENTS PROGRAM THREADS OTHER_PROGRAM OTHER_THREADS runs the two in turn, and prints their best times.
compare() {
    local runs=$1 arguments=$2 run time best=0 other_best=0
    for ((run = 0; run < runs; run++)); do
        time=$(microseconds "$3" "$4" "$arguments")
        best=$((run == 0 || time < best ? time : best))
        time=$(microseconds "$5" "$6" "$arguments")
        other_best=$((run == 0 || time < other_best ? time : other_best))
    done
    printf '%-44s %9.3f s %9.3f s %7.2f\n' "$arguments" "${best}e-6" "${other_best}e-6" "$((1000 * other_best / best))e-3"
}

heading() { printf '%-44s %11s %11s %7s\n' "freecell batch" "$1" "$2" Ratio; }

for part in "${parts[@]}"; do
    case $part in
    ordinary) "$root/benches/versus-fc-solve.sh" 1-32000 ;;
    far) RUNS=1 "$root/benches/versus-fc-solve.sh" 1000000001-1001000000 ;;
    cells)
        [[ -n ${EARLIER:-} ]] || build_earlier
        heading Today "$earlier_commit"
        for cells in 0 1 2 3; do
            compare 3 "1-5000 --cells $cells" "$FREECELL" 1 "$EARLIER" 1
        done
        compare 1 "1-32000 --min-cells" "$FREECELL" 1 "$EARLIER" 1
        ;;
    lengths)
        [[ -n ${EARLIER:-} ]] || build_earlier
        heading Today "$earlier_commit"
        compare 3 "1-100 --short" "$FREECELL" 1 "$EARLIER" 1
        compare 1 "1-50 --shortest --count cards" "$FREECELL" 1 "$EARLIER" 1
        # The earlier release cannot prove deals 70 and 144 within the memory limit.
        compare 1 "1-69 71-143 145-200 --shortest" "$FREECELL" 1 "$EARLIER" 1
        compare 1 "201-300 --shortest" "$FREECELL" 1 "$EARLIER" 1
        ;;
    threads)
        heading "2 threads" "1 thread"
        compare 2 "$large_proof" "$FREECELL" 2 "$FREECELL" 1
        compare 2 "70 --shortest" "$FREECELL" 2 "$FREECELL" 1
        ;;
    *) echo "error: there is no part '$part'" >&2 && exit 2 ;;
    esac
    echo
done
