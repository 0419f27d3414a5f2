# shellcheck shell=bash
# Gets the tools that the steps need. Each is named as Debian's package is, except `clippy` and `node-modules`.

has_tool() {
    case $1 in
    time) [[ -x /usr/bin/time ]] ;;
    kpat) [[ -x /usr/games/kpat ]] ;;
    python3-venv) python3 -c 'import ensurepip' ;;
    freecell-solver-bin) command -v fc-solve ;;
    nodejs) command -v node ;;
    qemu-user) command -v qemu-aarch64 ;;
    gcc-aarch64-linux-gnu) command -v aarch64-linux-gnu-gcc ;;
    libc6-dev-arm64-cross) [[ -f /usr/aarch64-linux-gnu/lib/crt1.o ]] ;;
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

# use_conda NAME PACKAGE... puts programs from conda-forge first on the PATH, and keeps them for the next run.
use_conda() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/freecell-$1
    [[ -d $prefix/bin ]] || micromamba create -y -q -p "$prefix" -c conda-forge "${@:2}"
    export PATH=$prefix/bin:$PATH
}

# The same for a compiler.
use_conda_rust() {
    use_conda "$@"
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}

use_rust_for_other_systems() {
    CARGO_TARGET_DIR+=/other-systems
    use_conda_rust other-platforms rust=1.94 rust-std-{x86_64-pc-windows-msvc,aarch64-apple-darwin,aarch64-unknown-linux-gnu}=1.94
}

use_wasm_rust() {
    # Cargo locks its folder, so a lane that builds beside another needs one of its own.
    CARGO_TARGET_DIR+=/wasm
    # Where rustup cannot fetch the target, conda-forge has a compiler that comes with it.
    if ! rustup target add wasm32-unknown-unknown 2>/dev/null; then
        use_conda_rust wasm-rust rust=1.96 rust-std-wasm32-unknown-unknown=1.96
    fi
}
