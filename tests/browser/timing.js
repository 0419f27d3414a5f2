// A benchmark, and no test: how soon the page of bindings/web is ready, and how soon a verdict follows a move.
// Each deal gets the first seven moves of a calm solution, and then three cards go to the cells.
import { statSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, freecell, openFile, webPage as file } from "./browser.js";

/** Runs in the page. It gives the milliseconds until the verdict, or `null` if the move is illegal. */
function timeMove(keys) {
  const address = location.href;
  const start = performance.now();
  for (const key of ["Escape", ...keys, " "]) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  if (location.href === address) return null;
  return new Promise((resolve) => new MutationObserver(() => resolve(performance.now() - start)).observe(document.getElementById("verdict"), { childList: true }));
}

test("timing", async (t) => {
  const ready = [];
  const verdicts = [];
  for (let deal = 1; verdicts.length < 100; deal++) {
    const page = await openFile(t, file, `#deal=${deal}`, DESKTOP);
    ready.push(await (await page.waitForFunction(() => document.getElementById("verdict").textContent && performance.now(), { polling: "mutation" })).jsonValue());
    const good = JSON.parse(freecell("solve", String(deal), "--calm", "--json")).moves.slice(0, 7).map(({ from, to }) => from + to[0]);
    for (const keys of [...good, "1b", "2c", "3d"]) verdicts.push(...[await page.evaluate(timeMove, keys)].filter((time) => time !== null));
    await page.close();
  }
  const within = (times, share) => times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(`${statSync(file).size} bytes; first verdict after ${within(ready, 0.5)} ms (median), ${within(ready, 1)} ms (most)`);
  console.log(`verdict after a move: ${within(verdicts, 0.5)} ms (median), ${within(verdicts, 0.95)} ms (95 of 100)`);
});
