#!/usr/bin/env bash
# Builds the wheel, installs it in a new environment, and runs the lints and the tests.
#
# The tests compare the package with the program, which is $FREECELL or else `freecell` on the PATH.
# $PYTHON chooses the interpreter.
set -euo pipefail

# These may be relative to the caller's directory.
[[ -z ${CARGO_TARGET_DIR:-} ]] || CARGO_TARGET_DIR=$(realpath -m "$CARGO_TARGET_DIR")
[[ ${FREECELL:-} != */* ]] || FREECELL=$(realpath -m "$FREECELL")
python=$("${PYTHON:-python3}" -c 'import sys; print(sys.executable)')

cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export PYTHONDONTWRITEBYTECODE=1 MYPY_CACHE_DIR=$scratch/mypy RUFF_NO_CACHE=true

step() { printf '\n== Python: %s (at %d s)\n' "$1" "$SECONDS"; }

step "Tools"
"$python" -m venv "$scratch/venv"
export PATH=$scratch/venv/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1
pip install --quiet --no-compile --requirement requirements-check.txt

step "Lints"
ruff check --config pyproject.toml . ../../benches ../../verify/compare.py
ruff format --config pyproject.toml --check . ../../benches ../../verify/compare.py
mypy
MYPYPATH=python mypy ../../benches ../../verify/compare.py
# Cargo builds PyO3 again for each new path of Python, so it gets the one that outlasts this run.
PYO3_PYTHON=$python cargo clippy --locked -- -D warnings

step "The wheel builds and installs"
# The release profile would take several times as long to compile, and the tests do not need its speed.
maturin build --profile dev --locked --interpreter "$python" --out "$scratch/dist"
pip install --quiet --no-index "$scratch"/dist/*-abi3-*.whl

step "The stub agrees with the native module"
python -m mypy.stubtest freecell._native

step "Tests"
pytest --quiet -p no:cacheprovider
