# shellcheck shell=bash disable=SC2154
# The steps that compare the program with outside data. `data` and `freecell` are set in .ci/run.

truth=$data/truth
boards=$data/boards

step released "install data" "What was released still works"
check_released() {
    # This builds a client of the library, which compiles sooner without debug information and link-time optimisation.
    CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_LTO=off "$data/released/check" "$freecell"
}

step inputs "install data jq" "Files as people save and type them are read rightly or refused"
check_inputs() {
    "$data/inputs/check" "$freecell"
    "$data/inputs/check" "$freecell" "$data/inputs/more"
    for sample in "$boards"/same-as-deal-1/*; do
        "$freecell" show "$sample" --plain | diff - <("$freecell" show 1 --plain)
    done
    for sample in "$boards"/endgame/*; do
        "$freecell" show "$sample" --json | jq --exit-status '
            .board.cells == [null, "KC", null, null]
            and (.board.columns | map(length)) == [2, 0, 2, 1, 0, 0, 0, 0]'
        "$freecell" show "$sample" | diff - <("$freecell" show "$boards/endgame/empty-column.txt")
    done
    for sample in "$boards"/*.txt; do
        "$freecell" show "$sample" >/dev/null
    done
    "$freecell" solve "$boards/won.txt" --json | jq --exit-status '.length == 0'
    for sample in "$boards"/bad/*; do
        [[ -f $sample ]]
        exits_with 2 "$freecell" show "$sample"
    done
}

step layouts "install data" "Layouts equal the published ones"
check_layouts() {
    local layouts
    layouts=$(grep -v '^#' "$truth/microsoft-layouts.tsv" && sed -n 's/^[0-9]/pysol:&/p' "$truth/pysolfc-layouts.tsv")
    while IFS=$'\t' read -r deal columns; do
        "$freecell" show "$deal" --plain | diff - <(echo "${columns// \/ /$'\n'}")
    done <<<"$layouts"
    "$freecell" show -2 --plain | diff - "$boards/deal-minus-2.txt"
}

step min-cells "install data jq" "The fewest cells for deals 1-1000 equal the published ones, with every proof checked"
check_min_cells() {
    "$freecell" batch 1-1000 --min-cells --check-proofs --json |
        jq --raw-output 'select(.checked or .min_cells == 0) | "\(.deal) \(.min_cells)"' |
        diff - <(head -n 1000 "$truth/min-cells-1-32000.txt")
}

step shortest "install data jq" "Shortest solutions have the published lengths"
check_shortest() {
    "$freecell" batch 13-20 --shortest --count cards --json |
        jq --raw-output 'select(.shortest) | "\(.deal) \(.length)"' |
        diff - <(grep -v '^#' "$truth/fewest-cards-1-50.txt" | sed -n 13,20p)
}

step hard "install data jq" "The nine hardest deals, the joke deal and a hard position with runs of any suit are proved lost"
check_hard() {
    "$freecell" batch --deals "$truth/hardest-9-unsolvable-4cells.txt" --boards "$boards/deal-minus-2.txt" --json |
        jq --slurp --exit-status 'map(.verdict) == [range(10) | "unsolvable"]'
    exits_with 1 "$freecell" solve "$boards/any-suit-hard.json" --cells 2 --columns 6 --build any-suit --fill nothing \
        --time-limit 20s >/dev/null
}

# result_of_moves DEAL CELLS PROGRAM MOVES prints the result as the published table writes it.
result_of_moves() {
    { "$freecell" check "$1" --cells "$2" --for "$3" --moves "$4" --json || (($? == 1)); } |
        jq --raw-output '
            if .valid | not then "fail@\(.failed_at)"
            elif .won | not then "unfinished"
            elif .left_over > 0 then "WIN@\(.played)"
            else "WIN" end'
}

step players "install data jq" "Players' solutions get their published results"
check_players() {
    local solutions
    solutions=$(grep -v '^#' "$truth/players-solutions.tsv")
    while IFS=$'\t' read -r deal cells classic full _ moves; do
        diff <(echo "$deal $classic $full") - \
            <<<"$deal $(result_of_moves "$deal" "$cells" windows "$moves") $(result_of_moves "$deal" "$cells" freecell-pro "$moves")"
    done <<<"$solutions"
}

step lean-lists "lean data" "The proved checker accepts the nine hardest deals, and some of each published list"
check_lean_lists() {
    compare() { verify/compare.py --program "$freecell" "$@"; }
    compare <"$truth/hardest-9-unsolvable-4cells.txt"
    compare --most 20 <"$truth/unsolvable-4cells-all.txt"
    compare --most 3 --cells 3 --damaged 3 <"$truth/open-3cells-sample.txt"
    compare --most 3 --cells 0 --damaged 3 <"$truth/open-0cells-sample.txt"
}

step losses "install data jq" "A sample of the losses that docs/results.md counts comes out the same"
check_losses() {
    local first=$((617 * 10 ** 7)) last=$((617 * 10 ** 7 + 10 ** 6))
    for cells in 3 0; do
        grep -vxFf "results/won-$cells-cells.txt" "$truth/open-${cells}cells-all.txt" |
            have_verdict unsolvable 100 --cells "$cells"
    done
    have_verdict unsolvable 200 <"$truth/unsolvable-4cells-all.txt"
    "$freecell" batch "$first-$last" --check-proofs --json --only unsolvable,unknown | jq 'select(.checked) | .deal' |
        diff - <(awk "$first <= \$1 && \$1 <= $last" "$truth/unsolvable-4cells-all.txt")
}
