// Plays the pages of `--html`.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, PHONE, SIDEWAYS, SMALL_SIDEWAYS, assertInSight, boxOf, freecell, indexOf, isFirefox, onAll, openFile, photograph, tap, textOf } from "./browser.js";

const directory = mkdtempSync(join(tmpdir(), "freecell-"));
after(() => rmSync(directory, { recursive: true }));

/** Runs in the page: `tick()` stands for the time between two steps. */
function stopTheClock() {
  window.setInterval = (action) => (window.tick = action);
  window.clearInterval = () => (window.tick = () => {});
}

/** Opens the page of a command. */
async function open(t, command, viewport, options) {
  const file = join(directory, "page.html");
  const report = JSON.parse(freecell(...command.split(" "), "--json", "--html", file));
  return { page: await openFile(t, file, "", viewport, { prepare: stopTheClock, ...options }), report };
}

const step = (page) => page.$eval("#slider", (slider) => slider.valueAsNumber);
const slideTo = (page, value) => page.$eval("#slider", (slider, value) => Object.assign(slider, { value }).dispatchEvent(new Event("input")), value);
const marked = (page, mark) => onAll(page, ".card", (cards, mark) => cards.flatMap((card, index) => (card.dataset.mark === mark ? [index] : [])), mark);
const cardBoxes = (page) => onAll(page, ".card", (cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
const wait = (page, steps) => page.evaluate((steps) => Array.from({ length: steps }, () => window.tick()), steps);

test("keys, buttons, the slider and the narration move through the game", async (t) => {
  const { page, report } = await open(t, "explain 617", DESKTOP);
  await tap(page, "li button", 4);
  assert.equal(await step(page), 5);
  for (const [key, expected] of [["ArrowRight", 6], ["ArrowLeft", 5], ["End", report.length], ["Home", 0]]) {
    await page.keyboard.press(key);
    assert.equal(await step(page), expected);
  }
  await tap(page, "[aria-label='Step forward']");
  assert.equal(await step(page), 1);
  await slideTo(page, 19);
  const line = await textOf(page, "[aria-current=step]");
  assert.match(line, /^19\s/);
  assert.equal(await textOf(page, "[aria-live]"), line);
  await photograph(page, "replay-desktop");
  await tap(page, "[aria-label='Go to the end']");
  assert.match(await textOf(page, "#position"), /Column 8: empty.*Home: king of clubs, king of spades/s);
});

test("the cards lie where the program says, whatever the rules", async (t) => {
  for (const rules of ["--cells 4", "--cells 10"]) {
    const { page } = await open(t, `explain 1 --moves 3a,32,7b ${rules}`, DESKTOP);
    await page.keyboard.press("End");
    const { board } = JSON.parse(freecell(...`show 1 --moves 3a,32,7b --json ${rules}`.split(" ")));
    const boxes = await cardBoxes(page);
    const box = (card) => boxes[indexOf(card)];
    board.columns.forEach((column, index) => {
      assert.ok(index === 0 || box(column[0]).left > box(board.columns[index - 1][0]).right);
      assert.ok(column.every((card, depth) => box(card).left === box(column[0]).left && (depth === 0 || box(card).top > box(column[depth - 1]).top)));
    });
    assert.ok(box(board.cells[0]).bottom < box(board.columns[0][0]).top);
  }
});

test("it plays and pauses", async (t) => {
  const { page } = await open(t, "solve 1 --quick", DESKTOP);
  await page.keyboard.press(" ");
  await wait(page, 4);
  await tap(page, "[aria-label=Pause]");
  await wait(page, 4);
  assert.equal(await step(page), 5);
});

test("a review on a phone, in Spanish and in the dark, marks the losing move", async (t) => {
  const { page, report } = await open(t, "review 1 --moves 1a,1b,1c,1d --lang es", PHONE, { dark: true });
  assert.equal(await page.$eval("html", (html) => html.lang), "es");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight));
  assert.match(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), isFirefox ? /^rgb\(2\d\d/ : /^rgb\(\d\d, \d\d, \d\d\)$/);
  assert.equal(await step(page), report.lost_at - 1);
  assert.deepEqual(await marked(page, "advised"), ["3D", "4C"].map(indexOf));
  await photograph(page, "replay-better");
  await page.$eval("#to-losing", (button) => button.scrollIntoView());
  await tap(page, "#to-losing");
  assert.equal(await step(page), report.lost_at);
  assert.match(await textOf(page, ".losing [aria-current]"), /pierde la partida/);
  await page.touchscreen.touchStart(80, 200);
  for (const x of [160, 240]) await page.touchscreen.touchMove(x, 200);
  await page.touchscreen.touchEnd();
  assert.equal(await step(page), report.lost_at - 1);
});

test("a position with no solution shows its cards and its verdict", async (t) => {
  const { page } = await open(t, "explain 11982", DESKTOP);
  assert.equal((await cardBoxes(page)).length, 52);
  assert.match(await textOf(page, "#verdict"), /^Unsolvable/);
  assert.equal((await boxOf(page, "#slider")).width, 0);
  assert.doesNotMatch(await textOf(page, "#narration"), /First, the aces/);
  assert.ok((await marked(page, "stuck")).includes(indexOf("AC")));
});

test("the space bar plays after a click, and a reload keeps the step", async (t) => {
  const { page } = await open(t, "solve 1 --quick", DESKTOP);
  await tap(page, "#first");
  for (let count = 0; count < 30; count++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press(" ");
  await page.keyboard.press(" ");
  assert.equal(await step(page), 31);
  await page.reload();
  assert.equal(await step(page), 31);
});

test("with autoplay the counter has the narration's numbers, and a card that steps back is on top", async (t) => {
  const { page, report } = await open(t, "explain 617 --for windows", DESKTOP);
  const own = report.steps.filter((step) => !step.auto).length;
  const last = report.steps.findLastIndex((step) => !step.auto);
  await slideTo(page, last + 1);
  assert.equal(await textOf(page, "#counter"), `${own} / ${own}`);
  assert.equal(await textOf(page, "[aria-current] .number"), String(own));
  await tap(page, "#back");
  const heights = await onAll(page, ".card", (cards) => cards.map((card) => Number(card.style.zIndex)));
  assert.equal(heights.indexOf(Math.max(...heights)), indexOf(report.steps[last].cards.at(-1)));
});

test("a narrow screen with large text has a slider, whole columns and the letters of full cells", async (t) => {
  const { page } = await open(t, "explain 1 --columns 4 --moves 1a,2b", { ...PHONE, width: 320 });
  await page.addStyleTag({ content: "html { font-size: 130% }" });
  await page.keyboard.press("End");
  assert.ok((await boxOf(page, "#slider")).width > 120);
  const [boxes, felt, letter] = [await cardBoxes(page), await boxOf(page, "#felt"), await boxOf(page, ".label", 4)];
  assert.ok(boxes.every((box) => box.bottom <= felt.bottom && box.top >= letter.bottom - 1));
  await photograph(page, "replay-narrow");
});

test("a phone that is held sideways has the slider, every card and a title of one line", async (t) => {
  for (const viewport of [SMALL_SIDEWAYS, SIDEWAYS, { ...SIDEWAYS, width: 720, height: 360 }]) {
    const { page } = await open(t, "explain 3 --quick --game bakers-dozen --cells 2 --fill kings --lang es", viewport);
    await assertInSight(page, "#slider", "#controls button", ".card");
    assert.ok((await boxOf(page, "h1")).height < 30);
    await photograph(page, `replay-${viewport.width}`);
  }
});
