#!/usr/bin/env bash
# Builds the C library, and installs it with its headers in PREFIX/lib/freecell.
#
# Usage: bindings/c/install.sh [PREFIX]     (~/.local by default)
#
# No loader looks in that directory unless it is told to, so fc-solve's own library is never shadowed.
set -euo pipefail
[[ $# -le 1 && ${1:-} != -* ]] || { echo "Usage: $0 [PREFIX]" >&2 && exit 2; }

crate=$(dirname "$0")
target=${CARGO_TARGET_DIR:-$crate/../../target}
directory=${1:-$HOME/.local}/lib/freecell
install -d "$directory/include/freecell-solver" "$directory/pkgconfig"
directory=$(realpath "$directory")

cargo rustc --release --locked --manifest-path "$crate/Cargo.toml" --target-dir "$target" -- -C strip=symbols
install -m 755 "$target/release/libfreecell_solver.so" "$directory/libfreecell-solver.so.0"
ln -sf libfreecell-solver.so.0 "$directory/libfreecell-solver.so"
install -m 644 "$crate"/include/freecell-solver/*.h "$directory/include/freecell-solver"
cat >"$directory/pkgconfig/libfreecell-solver.pc" <<'END'
Name: freecell
Description: A stand-in for fc-solve's library
Version: 5.0.0
Libs: -L${pcfiledir}/.. -lfreecell-solver
Cflags: -I${pcfiledir}/../include
END

printf 'Installed. To use it, start a program like this:\n  LD_LIBRARY_PATH=%q kpat\n' "$directory"
