// Plays the pages of `--html` in headless Chromium.
// FREECELL names the program, CHROMIUM the browser, and SCREENSHOTS a directory for pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const program = process.env.FREECELL ?? "target/release/freecell";
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const directory = mkdtempSync(join(tmpdir(), "freecell-"));
after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

const DESKTOP = { viewport: { width: 1280, height: 760 } };
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

const freecell = (...words) => execFileSync(program, words, { encoding: "utf8", env: { LANGUAGE: "en" }, stdio: "pipe" });

/** Opens the page of a command, offline. Any error or request fails the test. */
async function open(t, command, options) {
  const file = join(directory, "page.html");
  const report = JSON.parse(freecell(...command.split(" "), "--json", "--html", file));
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(() => assert.deepEqual(faults, []));
  await page.clock.install();
  await page.goto(pathToFileURL(file).href);
  return { page, report };
}

const step = async (page) => Number(await page.getByRole("slider").inputValue());
const photograph = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });

test("keys, buttons, the slider and the narration move through the game", async (t) => {
  const { page, report } = await open(t, "explain 617", DESKTOP);
  for (const [key, expected] of [["ArrowRight", 1], ["ArrowRight", 2], ["ArrowLeft", 1], ["End", report.length], ["Home", 0]]) {
    await page.keyboard.press(key);
    assert.equal(await step(page), expected);
  }
  await page.getByRole("button", { name: "Step forward" }).click();
  assert.equal(await step(page), 1);
  await page.locator("li button").nth(4).click();
  assert.equal(await step(page), 5);
  await page.getByRole("slider").fill("19");
  const marked = page.locator("[aria-current=step]");
  assert.match(await marked.innerText(), /^19\s/);
  assert.equal(await page.locator("[aria-live]").textContent(), await marked.textContent());
  await photograph(page, "desktop");
  await page.getByRole("button", { name: "Go to the end" }).click();
  assert.match(await page.locator("#position").ariaSnapshot(), /Home: king of clubs, king of spades.*Column 8: empty/s);
});

test("the cards lie where the program says, whatever the rules", async (t) => {
  for (const rules of ["--cells 4", "--cells 10"]) {
    const { page } = await open(t, `explain 1 --moves 3a,32,7b ${rules}`, DESKTOP);
    await page.keyboard.press("End");
    const { board } = JSON.parse(freecell(...`show 1 --moves 3a,32,7b --json ${rules}`.split(" ")));
    const boxes = await page.locator(".card").evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
    const box = ([rank, suit]) => boxes[4 * "A23456789TJQK".indexOf(rank) + "CSDH".indexOf(suit)];
    board.columns.forEach((column, index) => {
      assert.ok(index === 0 || box(column[0]).left > box(board.columns[index - 1][0]).right);
      assert.ok(column.every((card, depth) => box(card).left === box(column[0]).left && (depth === 0 || box(card).top > box(column[depth - 1]).top)));
    });
    assert.ok(box(board.cells[0]).bottom < box(board.columns[0][0]).top);
  }
});

test("it plays and pauses", async (t) => {
  const { page } = await open(t, "solve 1 --quick", DESKTOP);
  await page.keyboard.press("Space");
  await page.clock.runFor(5000);
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await step(page);
  await page.clock.runFor(5000);
  assert.ok(paused >= 5 && (await step(page)) === paused);
});

test("a review on a phone, in Spanish and in the dark, marks the losing move", async (t) => {
  const { page, report } = await open(t, "review 1 --moves 1a,1b,1c,1d --lang es", { ...PHONE, colorScheme: "dark" });
  assert.equal(await page.locator("html").getAttribute("lang"), "es");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360 && document.documentElement.scrollHeight <= 700));
  assert.match(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), /^rgb\(\d\d, \d\d, \d\d\)$/);
  await page.getByRole("button", { name: "Ver el movimiento perdedor" }).tap();
  assert.equal(await step(page), report.lost_at);
  assert.match(await page.locator(".losing [aria-current]").innerText(), /pierde la partida/);
  await photograph(page, "phone");
  const touch = await page.context().newCDPSession(page);
  for (const [type, x] of [["touchStart", 80], ["touchMove", 160], ["touchMove", 240], ["touchEnd"]]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 200 }] : [] });
  }
  assert.equal(await step(page), report.lost_at - 1);
});

test("a position with no solution shows its cards and its verdict", async (t) => {
  const { page } = await open(t, "explain 11982", DESKTOP);
  assert.equal(await page.locator(".card").count(), 52);
  assert.match(await page.locator("#verdict").innerText(), /^Unsolvable/);
  assert.ok(await page.getByRole("slider").isHidden());
});
