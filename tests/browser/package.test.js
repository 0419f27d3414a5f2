// The JavaScript package in a browser, as a bundler leaves it. BUNDLE names what bindings/js/check.sh has made.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, freecell, openFile } from "./browser.js";

test("a bundle of the package solves, and its search can be aborted", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "freecell-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "bundle.js"), readFileSync(process.env.BUNDLE ?? "target/bundle.js"));
  writeFileSync(join(folder, "app.html"), '<!doctype html><meta charset="utf-8"><script src="bundle.js"></script>');
  const page = await openFile(t, join(folder, "app.html"), "", DESKTOP);
  const aborted = await page.evaluate(() =>
    window.freecell.solve(647, { cells: 1, columns: 6, build: "any-suit", signal: AbortSignal.timeout(200) }).catch((fault) => fault.name));
  assert.equal(aborted, "TimeoutError");
  assert.deepEqual(await page.evaluate(() => window.freecell.solve(617)), JSON.parse(freecell("solve", 617, "--json")));
});
