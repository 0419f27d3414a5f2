#!/usr/bin/env bash
# Has Debian's unmodified KPat solve its own deals through the library, and compares its verdicts with the program's.
#
# LD_LIBRARY_PATH names the library's directory, and FREECELL the program.
set -euo pipefail

settings=$(mktemp -d)
trap 'rm -r "$settings"' EXIT
export PATH=$PATH:/usr/games QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=$settings XDG_RUNTIME_DIR=$settings

# KPat's numbers for its games.
freecell=3 simple_simon=9 bakers_dozen=19 castle=40

# verdicts GAME FIRST LAST prints a line such as "617 won" for each deal.
verdicts() { timeout 120 kpat --solve "$1" --start "$2" --end "$3" | awk '/^[0-9]/ { print $1, $2 }'; }

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ -n $2 && $2 == "$3" ]] || { printf '%s\nExpected:\n%s\nGot:\n%s\n' "$1" "$2" "$3" && exit 1; }
    echo "$1: $(cut -d ' ' -f 2 <<<"$3" | sort | uniq -c | xargs)"
}

# our_verdict NAME DEAL. The library has no move for a card that comes back from home, so a deal that needs or may
# need one is unknown.
our_verdict() {
    for program in any kpat; do
        "${FREECELL:-freecell}" batch "kpat:$2" --game "$1" --for "$program" --json 2>/dev/null || true
    done | jq --slurp --raw-output '
        if .[0].verdict == "solved" then "won"
        elif .[1].verdict == "unsolvable" and .[1].assumes == null then "lost"
        else "unknown" end'
}

# agree NAME GAME [SETTING]
agree() {
    printf '[General Settings]\n%s\n' "${3:-}" >"$settings/kpatrc"
    local ours
    ours=$(for deal in {1..30}; do echo "$deal $(our_verdict "$1" "$deal")"; done)
    expect "$1" "$ours" "$(verdicts "$2" 1 30)"
}

expect "With fc-solve's library" "11982 unknown" "$(LD_LIBRARY_PATH='' verdicts $freecell 11982 11982)"
expect "With ours" $'11981 won\n11982 lost\n11983 won' "$(verdicts $freecell 11981 11983)"
expect "Simple Simon" $'1 unknown\n2 unknown' "$(verdicts $simple_simon 1 2 2>"$settings/messages")"
expect "Simple Simon is said not to be played" "1 time" "$(grep -c 'does not play.*simple_simon' "$settings/messages") time"
expect "Won only by taking a card back" "1312 unknown" "$(verdicts $castle 1312 1312)"
agree freecell $freecell
agree bakers-dozen $bakers_dozen
agree beleaguered-castle $castle
agree citadel $castle CastleFoundation=2
agree streets-and-alleys $castle CastleFoundation=0
