#!/usr/bin/env bash
# Lints the C library, installs it in a scratch directory, and tries it from C, from PySolFC's binding and from KPat.
#
# Needs a C compiler, pkg-config, jq, Python and Debian's kpat. FREECELL names the program, by a full path.
set -euo pipefail
[[ -z ${CARGO_TARGET_DIR:-} ]] || CARGO_TARGET_DIR=$(realpath -m "$CARGO_TARGET_DIR")
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export PYTHONDONTWRITEBYTECODE=1 RUFF_NO_CACHE=true PIP_DISABLE_PIP_VERSION_CHECK=1

python3 -m venv "$scratch/venv"
PATH=$scratch/venv/bin:$PATH
pip install --quiet --no-compile --requirement tests/requirements.txt

cargo clippy --locked --release -- -D warnings
ruff check
ruff format --check

./install.sh "$scratch"
read -ra flags < <(PKG_CONFIG_PATH=$scratch/lib/freecell/pkgconfig pkg-config --cflags --libs libfreecell-solver)
cc -std=c11 -Wall -Wextra -Wpedantic -Werror -pthread tests/protocol.c "${flags[@]}" -o "$scratch/protocol"

export LD_LIBRARY_PATH=$scratch/lib/freecell
"$scratch/protocol"
pytest --quiet -p no:cacheprovider
tests/kpat.sh
