#!/usr/bin/env bash
# Packs the package, installs it outside the checkout, and tries it there: its tests, and the examples of the manual
# under TypeScript, in Node, and bundled for a browser.
#
# The tests compare the package with the program, which is $FREECELL or else `freecell` on the PATH. The tools are
# those of `npm ci --prefix tests/browser`. $BUNDLE names a file for the bundle, which tests/browser can then run.
set -euo pipefail

[[ ${FREECELL:-} != */* ]] || FREECELL=$(realpath -m "$FREECELL")
root=$(realpath "$(dirname "$0")/../..")
app=$(mktemp -d)
trap 'rm -r "$app"' EXIT
bundle=$(realpath -m "${BUNDLE:-$app/bundle.js}")
PATH=$root/tests/browser/node_modules/.bin:$PATH

"$root/scripts/package.sh" "$app" npm
cd "$app"
echo '{"type": "module"}' >package.json
npm install --silent ./freecell-prover-*.tgz
cmp node_modules/freecell-prover/LICENSE "$root/LICENSE"
grep -Fx "version = \"$(node --print 'require("freecell-prover/package.json").version')\"" "$root/Cargo.toml"

cp "$root"/bindings/js/test/*.js .
node --test ./*.test.js

awk '/^```/ { file = ($0 == "```ts" ? "example-" ++count ".ts" : ""); next } file { print > file }' "$root/docs/javascript.md"
tsc --strict --noEmit --target es2022 --module preserve example-*.ts
tsc --strict --target es2022 --module nodenext example-*.ts
for example in example-*.js; do
    timeout 60 node "$example"
done
echo 'export * from "freecell-prover";' | esbuild --bundle --minify --global-name=freecell --outfile="$bundle"
