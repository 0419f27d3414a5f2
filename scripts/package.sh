#!/usr/bin/env bash
# Builds packages for the system that it runs on, and tries each. On Windows it needs Git's bash.
#
# Usage: scripts/package.sh FOLDER KIND...
#
# A KIND is `program`, `wheel`, `npm` or `page`. The last two are the same on every system, and need Rust's target
# wasm32-unknown-unknown. PYTHON chooses the interpreter.
set -euo pipefail
(($# >= 2)) || { sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2 && exit 2; }

mkdir -p "$1"
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

package_program() {
    local name
    cargo install --locked --path . --root "$scratch" --no-track
    name=$("$scratch/bin/freecell" --version | tr ' ' -)-$(rustc --print host-tuple)
    "$scratch/bin/freecell" batch 1-1000 --notation standard | "$scratch/bin/freecell" check --solution -
    mv "$scratch/bin" "$scratch/$name"
    cp README.md LICENSE "$scratch/$name"
    if [[ $name == *windows* ]]; then
        (cd "$scratch" && "$python" -m zipfile --create "$folder/$name.zip" "$name")
    else
        tar -czf "$folder/$name.tar.gz" -C "$scratch" "$name"
    fi
}

package_wheel() {
    local tools=$scratch/venv/bin maturin=maturin options=(--release --locked)
    "$python" -m venv "$scratch/venv"
    [[ -d $tools ]] || tools=$scratch/venv/Scripts
    # Zig links against an old C library, so that the wheel installs on older systems too.
    if [[ $OSTYPE == linux* ]]; then
        maturin='maturin[zig]' options+=(--zig --compatibility manylinux2014)
    fi
    "$tools/python" -m pip install --quiet --constraint bindings/python/requirements-check.txt "$maturin"
    PATH=$tools:$PATH maturin build "${options[@]}" --manifest-path bindings/python/Cargo.toml --out "$scratch/wheel"
    "$tools/python" -m pip install --quiet --no-index "$scratch"/wheel/*.whl
    "$tools/python" bindings/python/examples/agent.py
    mv "$scratch"/wheel/*.whl "$folder"
}

package_npm() {
    local name
    name=$(cd bindings/js && npm pack --silent --pack-destination "$folder")
    mkdir "$scratch/app"
    (
        cd "$scratch/app"
        npm install --silent --prefix . "$folder/$name"
        node --input-type=module --eval 'import { solve } from "freecell-prover"; console.log((await solve(617)).verdict)' | grep -x solved
    )
}

package_page() {
    cargo run --locked -p freecell-web --example pack -- "$folder/freecell.html"
}

for kind in "${@:2}"; do
    [[ $(type -t "package_$kind") == function ]] || { echo "error: there is no kind '$kind'" >&2 && exit 2; }
    "package_$kind"
done
