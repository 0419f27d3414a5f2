#!/usr/bin/env bash
# Compares `freecell batch` with fc-solve on a game of the family: the verdicts of its complete search,
# and the time of each of its presets, less the time that it takes to start.
#
# Usage: benches/family.sh GAME [DEALS [PRESET...]]     (500 deals and all presets by default; "none" times none)
#
# Needs Debian's freecell-solver-bin. FREECELL names the program, and ITERATIONS changes the peer's limit.
set -euo pipefail
export LC_ALL=C FREECELL_SOLVER_QUIET=1

game=${1:?name a game} deals=${2:-500} presets=("${@:3}")
freecell=${FREECELL:-target/release/freecell}
((${#presets[@]})) || presets=(default /usr/share/freecell-solver/presets/*.sh)
# A limit holds the peer to some seconds and a gigabyte for a deal.
peer=(fc-solve --game "${game//-/_}" -m -sn -sel --max-iters "${ITERATIONS:-1000000}")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

now() { echo "${EPOCHREALTIME/./}"; }

# Exit code 3 says that some deal is unknown.
batch() { "$freecell" batch "1-$deals" --game "$game" --time-limit 10s "$@" || (($? == 3)); }

# verdicts FLAG... prints a line such as "617 solved" for each deal.
verdicts() {
    for ((deal = 1; deal <= deals; deal++)); do
        "${peer[@]}" "$@" "$scratch/$deal"
    done | awk '/^This game is solv/ { print ++n, "solved" } /^I could not/ { print ++n, "unsolvable" } /^Iterations count/ { print ++n, "unknown" }'
}

for ((deal = 1; deal <= deals; deal++)); do
    "$freecell" show "$deal" --game "$game" --plain >"$scratch/$deal"
done
started=$(now)
batch --threads 1 >/dev/null
ours=$(($(now) - started))
batch --only solved,unsolvable,unknown >"$scratch/output"
head -n "$deals" "$scratch/output" >"$scratch/ours"
printf '%-30s %9.3f s %6d solved %6d unknown\n' "freecell, $game" "${ours}e-6" \
    "$(grep -c ' solved' "$scratch/ours")" "$(grep -c ' unknown' "$scratch/ours" || true)"

# These are all its moves of single cards. Runs that move whole need its other moves too.
moves=01ABCDE
[[ $game != relaxed-* ]] || moves=0123456789ABCDE
verdicts --tests-order "$moves" | paste "$scratch/ours" - | awk '
    $4 == "unknown" { open++ } $4 != "unknown" && $2 != "unknown" && $2 != $4 { wrong++; print "Deal " $1 ": we say " $2 ", it says " $4 }
    END { printf "Its complete search contradicts %d verdicts, and leaves %d open.\n", wrong, open; exit wrong > 0 }'

for preset in "${presets[@]}"; do
    [[ $preset != none ]] || continue
    preset=$(basename "$preset" .sh) flags=()
    [[ $preset == default ]] || flags=(--load-config "$preset")
    started=$(now)
    verdicts "${flags[@]}" --max-iters 1 >/dev/null 2>&1 || { echo "$preset does not play this game" && continue; }
    start_up=$(($(now) - started)) started=$(now)
    solved=$(verdicts "${flags[@]}" | grep -c ' solved')
    time=$(($(now) - started - start_up))
    printf '%-30s %9.3f s %6d solved %7.1f times as long\n' "$preset" "${time}e-6" "$solved" "$((100 * time / ours))e-2"
done
