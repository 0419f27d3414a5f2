# shellcheck shell=bash
# Gets the tools that the steps need. Each is named as Debian's package is, except `clippy` and `node-modules`.

has_tool() {
    case $1 in
    time) [[ -x /usr/bin/time ]] ;;
    kpat) [[ -x /usr/games/kpat ]] ;;
    python3-venv) python3 -c 'import ensurepip' ;;
    freecell-solver-bin) command -v fc-solve ;;
    nodejs) command -v node ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

install_tools() {
    local tool missing=() as_root=()
    for tool; do
        case $tool in
        clippy) { cargo fmt --version && cargo clippy --version; } || rustup component add rustfmt clippy ;;
        node-modules) has_tool npm || missing+=(npm) ;;
        *) has_tool "$tool" || missing+=("$tool") ;;
        esac
    done
    if ((${#missing[@]})); then
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    fi
    [[ " $* " != *" node-modules "* ]] || npm ci --prefix tests/browser --silent
}

# use_conda_rust NAME PACKAGE... makes a compiler from conda-forge the one that is used, and keeps it for the next run.
use_conda_rust() {
    local toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/freecell-$1
    [[ -x $toolchain/bin/cargo ]] || micromamba create -y -q -p "$toolchain" -c conda-forge "${@:2}"
    export PATH=$toolchain/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}

use_wasm_rust() {
    # Cargo locks its folder, so a lane that builds beside another needs one of its own.
    CARGO_TARGET_DIR+=/wasm
    # Where rustup cannot fetch the target, conda-forge has a compiler that comes with it.
    if ! rustup target add wasm32-unknown-unknown 2>/dev/null; then
        use_conda_rust wasm-rust rust=1.96 rust-std-wasm32-unknown-unknown=1.96
    fi
}
