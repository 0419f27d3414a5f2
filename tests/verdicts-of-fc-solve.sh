#!/usr/bin/env bash
# Compares the verdicts of `freecell batch` with those of fc-solve's complete search, in a game of the family.
#
# Usage: tests/verdicts-of-fc-solve.sh GAME [DEALS]     (500 deals by default)
#
# Needs Debian's freecell-solver-bin. FREECELL names the program, and ITERATIONS changes the peer's limit.
set -euo pipefail
export LC_ALL=C FREECELL_SOLVER_QUIET=1

game=${1:?name a game} deals=${2:-500}
freecell=${FREECELL:-target/release/freecell}

# These are all its moves of single cards. Runs that move whole need its other moves too.
moves=01ABCDE
[[ $game != relaxed-* ]] || moves=0123456789ABCDE
# A limit holds the peer to some seconds and a gigabyte for a deal.
peer=(fc-solve --game "${game//-/_}" -m -sn -sel --tests-order "$moves" --max-iters "${ITERATIONS:-1000000}")

# Each of these has a line such as "617 solved" for each deal. Exit code 3 says that some deal is unknown.
ours=$("$freecell" batch "1-$deals" --game "$game" --time-limit 10s --only solved,unsolvable,unknown || (($? == 3)))
theirs=$(for ((deal = 1; deal <= deals; deal++)); do
    "$freecell" show "$deal" --game "$game" --plain | "${peer[@]}" || exit
done | awk '/^This game is solv/ { print ++n, "solved" } /^I could not/ { print ++n, "unsolvable" } /^Iterations count/ { print ++n, "unknown" }')

paste <(head -n "$deals" <<<"$ours") - <<<"$theirs" | awk -v game="$game" '
    $4 == "unknown" { open++ }
    $4 != "unknown" && $2 != "unknown" && $2 != $4 { wrong++; print "Deal " $1 ": we say " $2 ", it says " $4 }
    END { printf "In %s, its complete search contradicts %d verdicts, and leaves %d open.\n", game, wrong, open; exit wrong > 0 }'
