// Plays the pages of `--html` in headless Chromium.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { DESKTOP, PHONE, freecell, indexOf, openFile, photograph } from "./browser.js";

const directory = mkdtempSync(join(tmpdir(), "freecell-"));
after(() => rmSync(directory, { recursive: true }));

/** Opens the page of a command. */
async function open(t, command, options) {
  const file = join(directory, "page.html");
  const report = JSON.parse(freecell(...command.split(" "), "--json", "--html", file));
  return { page: await openFile(t, file, "", options, (page) => page.clock.install()), report };
}

const step = async (page) => Number(await page.getByRole("slider").inputValue());
const marked = (page, mark) => page.locator(".card").evaluateAll((cards, mark) => cards.flatMap((card, index) => (card.dataset.mark === mark ? [index] : [])), mark);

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
  const line = page.locator("[aria-current=step]");
  assert.match(await line.innerText(), /^19\s/);
  assert.equal(await page.locator("[aria-live]").textContent(), await line.textContent());
  await photograph(page, "desktop");
  await page.getByRole("button", { name: "Go to the end" }).click();
  assert.match(await page.locator("#position").ariaSnapshot(), /Column 8: empty.*Home: king of clubs, king of spades/s);
});

test("the cards lie where the program says, whatever the rules", async (t) => {
  for (const rules of ["--cells 4", "--cells 10"]) {
    const { page } = await open(t, `explain 1 --moves 3a,32,7b ${rules}`, DESKTOP);
    await page.keyboard.press("End");
    const { board } = JSON.parse(freecell(...`show 1 --moves 3a,32,7b --json ${rules}`.split(" ")));
    const boxes = await page.locator(".card").evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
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
  assert.equal(await step(page), report.lost_at - 1);
  assert.deepEqual(await marked(page, "advised"), ["3D", "4C"].map(indexOf));
  await photograph(page, "phone-better");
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
  assert.doesNotMatch(await page.locator("#narration").innerText(), /First, the aces/);
  assert.ok((await marked(page, "stuck")).includes(indexOf("AC")));
});

test("the space bar plays after a click, and a reload keeps the step", async (t) => {
  const { page } = await open(t, "solve 1 --quick", DESKTOP);
  await page.getByRole("button", { name: "Go to the start" }).click({ force: true });
  for (let count = 0; count < 30; count++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await page.keyboard.press("Space");
  assert.equal(await step(page), 31);
  await page.reload();
  assert.equal(await step(page), 31);
});

test("with autoplay the counter has the narration's numbers, and a card that steps back is on top", async (t) => {
  const { page, report } = await open(t, "explain 617 --for windows", DESKTOP);
  const own = report.steps.filter((step) => !step.auto).length;
  const last = report.steps.findLastIndex((step) => !step.auto);
  await page.getByRole("slider").fill(String(last + 1));
  assert.equal(await page.locator("#counter").innerText(), `${own} / ${own}`);
  assert.equal(await page.locator("[aria-current] .number").innerText(), String(own));
  await page.getByRole("button", { name: "Step back" }).click();
  const heights = await page.locator(".card").evaluateAll((cards) => cards.map((card) => Number(card.style.zIndex)));
  assert.equal(heights.indexOf(Math.max(...heights)), indexOf(report.steps[last].cards.at(-1)));
});

test("a narrow screen with large text has a slider, whole columns and the letters of full cells", async (t) => {
  const { page } = await open(t, "explain 1 --columns 4 --moves 1a,2b", { ...PHONE, viewport: { width: 320, height: 640 } });
  await page.addStyleTag({ content: "html { font-size: 130% }" });
  await page.keyboard.press("End");
  assert.ok((await page.getByRole("slider").boundingBox()).width > 120);
  const boxes = await page.locator(".card").evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
  const felt = await page.locator("#felt").boundingBox();
  assert.ok(boxes.every((box) => box.bottom <= felt.y + felt.height));
  const letter = await page.locator(".label", { hasText: "a" }).boundingBox();
  assert.ok(boxes.every((box) => box.top >= letter.y + letter.height - 1));
  await photograph(page, "narrow");
});
