#!/usr/bin/env bash
# Compares `freecell fc-solve` with the real fc-solve: the frame of their output, what their flags mean,
# and that our moves replay.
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

# The exit code, the verdict, and whether a run moves, for the board on standard input.
outcome() {
    local text status=0
    text=$("$@" 2>/dev/null) || status=$?
    echo "$status"
    sed -nE '/solve|exceeded/ p; s/^Move ([2-9]|1[0-9]) cards.*/RUN/p' <<<"$text" | sort -u
}

# agree BOARD FLAG...
agree() {
    diff <(outcome fc-solve "${@:2}" <<<"$1") <(outcome "$freecell" fc-solve "${@:2}" <<<"$1") ||
        { echo "The two differ under: ${*:2}" && exit 1; }
}

board=$("$freecell" show 24 --plain)
agree "$board" --freecells-num 0 -m --reset
agree "$board" -m -to 01ABCDE
agree "$board" -m -l fools-gold
agree "$board" -m -opt -to 01ABCDE -to 0123456789
agree "$board" --empty-stacks-filled-by none --empty-stacks-filled-by any
agree "$board" --sequences-are-built-by suit --sequences-are-built-by alt_color
agree "Freecells: -"$'\n'"${board/ AS/}" -m
agree "${forced%:$'\n:\n'}" -m

board=$("$freecell" show 11982 --plain)
agree "$board" -sel -mi 1 -mss -1
agree "$board" -sel -mss 1 -mi -1
agree "$board" -sel -mi 0

read -ra words <<<"$pysolfc"
[[ $(fc-solve "${words[@]}" <<<"$board") == *"Iterations count exceeded."* ]]
[[ $("$freecell" fc-solve "${words[@]}" <<<"$board") == *"I could not solve this game."* ]]
echo "The output has the frame of fc-solve's, and the flags have its meanings."
