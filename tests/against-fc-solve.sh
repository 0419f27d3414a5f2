#!/usr/bin/env bash
# Compares `freecell fc-solve` with the real fc-solve: the frame of their output, and that our moves replay.
set -euo pipefail
export FREECELL_SOLVER_QUIET=1 LC_ALL=C

freecell=${FREECELL:-target/release/freecell}
pysolfc="-m -p -opt -sel -hoi --iter-output --iter-output-step 100 --load-config video-editing --max-iters 100000"
pysolfc+=" --decks-num 1 --stacks-num 8 --freecells-num 4"
# Each card can go only one way, so both programs play the same moves.
forced=$'Foundations: H-K C-K D-K S-9\nFreecells: - KS\n: QS JS TS\n:\n:\n:\n:\n:\n:\n:\n'

without_counts() { sed -E '/^(Total number|This scan)/ s/[0-9]+/N/'; }

# The kinds of line that occur.
frame() {
    sed -E 's/^([0-9a-z]{2}(v[0-9a-f])? )+$/MOVES/; s/^:( [0-9ATJQK]+[CDHS])* ?$/COLUMN/; s/^Freecells:.{16}$/CELLS/
        s/([HCDS])-[0-9ATJQK]+/\1-R/g; s/[0-9]+/N/g; s/^Scan: .*/Scan: /; s/(freecell|stack) N/PLACE/g' | sort -u
}

for flags in "" "-m" "-m -sn" "-m -snx" "-p -t -sam -sel" "-p -sam -sn" "-sam --freecells-num 6"; do
    read -ra words <<<"$flags"
    diff <(fc-solve "${words[@]}" <<<"$forced" | without_counts) \
        <("$freecell" fc-solve "${words[@]}" <<<"$forced" | without_counts)
done

for flags in "-m" "-m -sn" "-m -snx" "-p -t -sam -sel" "$pysolfc"; do
    read -ra words <<<"$flags"
    for deal in {1..5}; do
        board=$("$freecell" show "$deal" --plain)
        ours=$("$freecell" fc-solve "${words[@]}" <<<"$board")
        diff <(fc-solve "${words[@]}" <<<"$board" | frame) <(frame <<<"$ours")
        "$freecell" check "$deal" --solution - <<<"$ours" >/dev/null
    done
done

read -ra words <<<"$pysolfc"
board=$("$freecell" show 11982 --plain)
[[ $(fc-solve "${words[@]}" <<<"$board") == *"Iterations count exceeded."* ]]
[[ $("$freecell" fc-solve "${words[@]}" <<<"$board") == *"I could not solve this game."* ]]
echo "The output has the frame of fc-solve's."
