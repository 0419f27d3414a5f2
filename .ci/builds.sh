# shellcheck shell=bash disable=SC2154
# The steps that compile something. `target`, `scratch` and `freecell` are set in .ci/run.

step lints "clippy shellcheck node-modules" "The code is formatted, and passes the lints with each set of features"
check_lints() {
    cargo fmt --all --check
    cargo clippy --locked --all-targets --all-features -- -D warnings
    for features in "" serde batch; do
        cargo clippy --locked --all-targets --no-default-features --features "$features" -- -D warnings
    done
    RUSTDOCFLAGS="-D warnings" cargo doc --no-deps
    find .ci benches bindings scripts tests -name node_modules -prune -o -name '*.sh' -exec shellcheck --external-sources .ci/run {} +
    tests/browser/node_modules/.bin/eslint --config tests/browser/eslint.config.js src/report/page bindings/web/app bindings/js/{lib,test} tests/browser/*.js benches/*.mjs
    tests/browser/node_modules/.bin/tsc --project tests/browser
}

step test "" "The README's command for the tests passes"
check_test() {
    cargo test
}

step brute-force "" "The searches agree with brute force on more and larger games than in cargo test"
check_brute_force() {
    # The test of waves compares two floods, not brute force, and takes quadratic time in the largest regions of these
    # games. The step `test` runs it.
    echo "Left to the step test: waves_find_what_flooding_one_by_one_does"
    FREECELL_TEST_SCALE=${FREECELL_TEST_SCALE:-2} cargo test --locked --lib -- --skip waves_find_what_flooding_one_by_one_does
}

step fuzz "clippy g++" "The fuzz targets pass the lints, compile, and take the sample files"
check_fuzz() {
    export CARGO_PROFILE_DEV_OPT_LEVEL=0
    cargo clippy --locked -p freecell-fuzz -- -D warnings
    cargo build --locked -p freecell-fuzz
    for source in .fuzz/fuzz_targets/*.rs; do
        find tests/samples tests/cli/samples -type f -exec "$target/debug/$(basename "$source" .rs)" -artifact_prefix="$scratch/" {} +
    done
}

step wasm "clippy nodejs" "The library works as WebAssembly"
check_wasm() {
    use_wasm_rust
    cargo clippy --locked -p freecell-wasm-test --target wasm32-unknown-unknown -- -D warnings
    cargo clippy --locked -p freecell-wasm-test --tests -- -D warnings
    cargo test --locked -p freecell-wasm-test
}

step page "clippy" "The page to play on builds"
check_page() {
    use_wasm_rust
    cargo clippy --locked -p freecell-js --lib --target wasm32-unknown-unknown -- -D warnings
    cargo clippy --locked -p freecell-js -p freecell-web --examples -- -D warnings
    scripts/package.sh "$(dirname "$WEB_PAGE")" page
}

step javascript "install node-modules" "The npm package installs outside the checkout, and passes its checks"
check_javascript() {
    use_wasm_rust
    bindings/js/check.sh
}

step systems "" "The library, the program and their tests pass the lints for Windows and for macOS"
check_systems() {
    use_rust_for_other_systems
    for system in x86_64-pc-windows-msvc aarch64-apple-darwin; do
        cargo clippy --locked --all-targets --all-features --target "$system" -- -D warnings
    done
}

step arm "qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross" "On 64-bit ARM the searches give the same signature, and the dives pass their tests"
check_arm() {
    use_rust_for_other_systems
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    local test=(cargo test --locked --target aarch64-unknown-linux-gnu --no-default-features --features batch)
    # Cargo is content if no test is run.
    local some_passed='{ print } /ok\. [1-9][0-9]* passed/ { found = 1 } END { exit !found }'
    "${test[@]}" --test signature | awk "$some_passed"
    "${test[@]}" --lib engine::dive | awk "$some_passed"
}

step workflow "shellcheck" "The GitHub workflow passes actionlint"
check_workflow() {
    use_conda actionlint actionlint
    actionlint .github/workflows/*.yml
}

# unpack_package FOLDER puts the package there as it would be published.
unpack_package() {
    cargo package --locked --allow-dirty --no-verify --target-dir "$1.target"
    mkdir "$1"
    # With the dates in the package, cargo would take an earlier build for fresh.
    tar --touch --strip-components=1 -xzf "$1".target/package/freecell-prover-*.crate -C "$1"
}

step install "" "The package installs outside the checkout; the steps that need the program use that one"
check_install() {
    unpack_package "$scratch/package"
    cargo install --locked --path "$scratch/package" --root "$scratch"
}

step oldest-rust "" "The package compiles with the oldest Rust that the README promises"
check_oldest_rust() {
    local oldest
    oldest=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
    grep -F "$oldest or later" README.md
    unpack_package "$scratch/oldest"
    use_conda_rust "oldest-rust-$oldest" "rust=$oldest"
    rustc --version | grep -F "rustc $oldest."
    CARGO_TARGET_DIR+=/oldest-rust
    cd "$scratch/oldest" || return
    cargo check --locked
    # `cargo install` passes over the lockfile, and takes the newest dependencies.
    rm Cargo.lock
    cargo check
}

step python "install clippy python3-venv" "The Python package passes its checks"
check_python() {
    # The tests count positions and not time, so a build that is quick to make will do.
    CARGO_PROFILE_DEV_OPT_LEVEL=1 bindings/python/check.sh
}

step c "install clippy python3-venv jq pkg-config kpat" "The C library passes its checks, with KPat and PySolFC's binding too"
check_c() {
    # The same holds here.
    CARGO_TARGET_DIR=$target/c CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off \
        CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 bindings/c/check.sh
}

step lean "install" "The proof in Lean holds, and its checker judges whole and damaged certificates as the program does"
check_lean() {
    use_conda lean lean4=4.33
    if grep -rnE --include='*.lean' --exclude-dir=.lake 'sorry|native_decide|implemented_by|extern|unsafe|partial|^axiom' verify; then
        return 1
    fi
    (cd verify && lake build && lake env lean --stdin <<<$'import FreeCell\n#print axioms FreeCell.unsolvable_of_no_flaw')
    compare() { verify/compare.py --program "$freecell" --damaged 10 "$@"; }
    compare <<<11982
    for rules in "--cells 1" "--game bakers-game" "--game forecell" "--game relaxed-freecell --cells 1" \
        "--game streets-and-alleys" "--game good-measure" "--fill nothing" "--fill kings --runs whole --cells 1"; do
        read -ra options <<<"$rules"
        seq 1 100 | compare --most 2 "${options[@]}"
    done
}
