#!/usr/bin/env bash
# Runs hungry commands under memory limits, and fails if one holds more than its limit or does not end in good order.
# With four threads or more, each also runs under a `ulimit -d` of twice its limit and 32 MiB more,
# where an allocation that fails would abort it.
#
# Usage: tests/memory-sweep.sh [MIB:THREADS...]     (32 MiB to 1 GiB on 1 to 8 threads by default)
#
# Needs Linux and GNU time. FREECELL names the program, and SECONDS_EACH caps each run (6 by default).
set -euo pipefail

freecell=${FREECELL:-target/release/freecell}
settings=("$@")
((${#settings[@]})) || settings=(32:1 32:8 64:2 128:1 128:4 128:8 256:8 1024:2 1024:8)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

seq 1 3 6000000 >"$scratch/long-list"
"$freecell" solve 4260084873 --proof "$scratch/proof" >/dev/null 2>&1 || (($? == 1))
commands=(
    "batch 1-20 --build any-suit --columns 13 --cells 10 --short"
    "batch 1-24 --shortest"
    "batch 1-24 --shortest --count cards --game bakers-game"
    "batch 1-2000 --cells 0 --build any-suit"
    "batch 1-32000 --min-cells --check-proofs"
    "batch 1-20000 --columns 6 --proofs $scratch/proofs"
    "batch 1-20000 --game seahaven --solutions --json"
    "batch --deals $scratch/long-list"
    "batch --deals $scratch/long-list --output $scratch/record --force"
    "solve 70 --shortest"
    "solve 1 --shortest --build any-suit --columns 13 --cells 10"
    "solve 647 --cells 1 --columns 6 --build any-suit --proof $scratch/other-proof"
    "check 4260084873 --proof $scratch/proof"
    "hint 3180061532 --cells 0 --all"
    "hint 617 --columns 4 --cells 10 --build any-suit --all"
    "rate 3180061532"
)

# Writes a file that has a start, a text so many times, and an end.
repeat() {
    awk -v start="$2" -v text="$3" -v times="$4" -v end="${5:-}" \
        'BEGIN { printf "%s", start; while (times--) printf "%s", text; printf "%s", end }' >"$scratch/small/$1"
}
# No file within the limit of 1 MiB may take much memory to read, whatever it holds. These may be refused.
mkdir "$scratch/small"
repeat run-together '1a\n' abba 250000
repeat many-moves '1a\n' 'ab ba ab ba ab ba\n' 50000
repeat most-moves '1a\n' 'ab ba\n' 4999
repeat one-line '' '1 ' 500000
repeat aces '' 'AS\n' 333333
repeat blank '' '\n' 1000000
repeat titles '' '#1\n#2\n' 50000
repeat json '{"deal":1,"moves":[' '{"":0},' 140000 '0]}'
readers=()
for file in "$scratch"/small/*; do
    readers+=("solve $file" "check 1 --solution $file" "check 1 --json --solution $file" "batch --deals $file")
done
most_moves=1a$(printf ',ab,ba%.0s' {1..4999})
for command in check hint review solve explain; do
    commands+=("$command 1 --moves $most_moves" "$command 1 --json --moves $most_moves")
done

failures=0
# Exit code 2 is in order only with a message that has `excuse`.
run() {
    local limit=$1 threads=$2 data=$3 command=$4 excuse=${5:---memory-limit} status=0 peak words
    read -ra words <<<"$command"
    (
        ulimit -d "$data"
        exec /usr/bin/time --format %M --output "$scratch/peak" \
            timeout --preserve-status --signal INT "${SECONDS_EACH:-6}" \
            "$freecell" "${words[@]}" --memory-limit "${limit}MiB" --threads "$threads"
    ) >/dev/null 2>"$scratch/messages" || status=$?
    peak=$(tail -n 1 "$scratch/peak")
    printf '%5d of %4d MiB, %d threads, exit %3d: %.100s\n' $((peak >> 10)) "$limit" "$threads" "$status" "${command//$scratch\//}"
    if ((peak > limit << 10)) || [[ ! $status =~ ^(0|1|2|3|130)$ ]] ||
        { ((status == 2)) && ! grep -q -- "$excuse" "$scratch/messages"; }; then
        echo "FAILED, with ulimit -d $data: $(tail -n 3 "$scratch/messages")"
        failures=$((failures + 1))
    fi
}

for command in "${readers[@]}"; do
    run 32 1 unlimited "$command" "$scratch/small/"
done
for setting in "${settings[@]}"; do
    limit=${setting%:*} threads=${setting#*:}
    for command in "${commands[@]}"; do
        run "$limit" "$threads" unlimited "$command"
        # Only several threads have several heaps.
        ((threads < 4)) || run "$limit" "$threads" $(((2 * limit + 32) << 10)) "$command"
    done
done
echo "$failures runs passed their limit or failed"
((failures == 0))
