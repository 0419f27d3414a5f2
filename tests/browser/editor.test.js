// "Solve my game": copying a board, and following its solution.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, SIDEWAYS, SIZES, SMALL_SIDEWAYS, assertInSight, boxOf, freecell, indexOf, linkOf, onAll, openPage, photograph, playedBoard, pressWithControl, says, screenOf, seeded, tap, textOf } from "./browser.js";

const RANKS = "A23456789TJQK";
const DECK = [..."CDSH"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

const pick = (page, card) => tap(page, "#deck button", DECK.indexOf(card));
const spot = (page, pile, depth) => tap(page, `.spot[data-pile="${pile}"][data-depth="${depth}"]`);

async function openEditor(t, viewport, options) {
  const page = await openPage(t, "", viewport, options);
  await tap(page, "#solve-mine");
  await tap(page, "#copy-cards");
  return page;
}

/** The board that the solution on the screen is for. */
async function solvedBoard(page, ...rules) {
  await says(page, "#outcome", /can be won in|Se gana en/);
  const input = (await linkOf(page)).get("board").replaceAll("/", "\n");
  return JSON.parse(freecell("show", "-", "--json", "--layout", "columns", ...rules, { input })).board;
}

/** Each is made in place of tapping `card` into `pile` at `depth`, and leaves the copy as if that had been done. */
const MISTAKES = {
  async "a wrong card is undone"(page, { card, wrong }) {
    await pick(page, wrong);
    await tap(page, "#undo-edit");
    await pick(page, card);
  },
  async "a wrong card is removed"(page, { card, wrong }) {
    await pick(page, wrong);
    await tap(page, "#remove");
    await pick(page, card);
  },
  async "a wrong card is replaced"(page, { card, wrong, pile, depth }) {
    await pick(page, wrong);
    await spot(page, pile, depth);
    await pick(page, card);
  },
  async "a card is tapped twice"(page, { card }) {
    await pick(page, card);
    await pick(page, card);
  },
  async "a card is inserted"(page, { card, wrong, pile, depth }) {
    await pick(page, wrong);
    await spot(page, pile, depth);
    await tap(page, "#insert");
    await pick(page, card);
    await spot(page, pile, depth + 1);
    await tap(page, "#remove");
  },
  async "a card is taken from another column, which leaves a gap"(page, { card, pile, depth, first }) {
    if (pile === 0 || !first) return pick(page, card);
    await pick(page, first);
    await says(page, "#prompt", /gap/);
    await spot(page, pile, depth);
    await pick(page, card);
    await spot(page, 0, 0);
    await pick(page, first);
  },
};

async function copyByTaps(page, { columns, cells, foundations }, random) {
  const unused = [...columns.flat(), ...cells.filter(Boolean)];
  for (const [pile, cards] of columns.entries()) {
    if (pile > 0 && random(2)) await tap(page, "#next-pile");
    else await spot(page, pile, 0);
    for (const [depth, card] of cards.entries()) {
      unused.shift();
      const mistake = unused.length > 0 && Object.values(MISTAKES)[random(30)];
      if (mistake) await mistake(page, { card, wrong: unused[random(unused.length)], pile, depth, first: columns[0][0] });
      else await pick(page, card);
    }
  }
  for (const [cell, card] of cells.entries()) {
    if (card) await spot(page, columns.length + cell, 0);
    if (card) await pick(page, card);
  }
  const tops = Object.entries(foundations).flatMap(([suit, rank]) => (rank > 0 ? [RANKS[rank - 1] + suit] : []));
  if (tops.length === 0) return;
  await tap(page, "#solve-draft");
  assert.equal(await screenOf(page), "editor", "nothing is taken to be home unseen");
  if (random(2)) return tap(page, "#rest-home");
  await spot(page, columns.length + cells.length, 0);
  for (const card of tops) await pick(page, card);
}

for (const [index, [size, viewport]] of SIZES.entries()) {
  test(`positions from real play are copied by taps, with mistakes, on a ${size} screen`, async (t) => {
    const random = seeded(23 + index);
    for (const [round, game] of ["freecell", ["seahaven", "bakers-dozen", "freecell"][index]].entries()) {
      const board = playedBoard(1 + random(10), 12 + random(30), "--game", game);
      const page = await openPage(t, "", viewport);
      if (round === 0) await photograph(page, `start-${size}`);
      await tap(page, "#solve-mine");
      await page.select("#setup-rules [name=game]", game === "freecell" ? "" : game);
      if (round === 0) await photograph(page, `setup-${size}`);
      await tap(page, "#copy-cards");
      await copyByTaps(page, board, random);
      await says(page, "#count", /^0 left/);
      await photograph(page, `editor-${game}-${size}`);
      await tap(page, "#solve-draft");
      assert.deepEqual(await solvedBoard(page, "--game", game), board);
      await photograph(page, `solution-${game}-${size}`);
    }
  });
}

test("a board is typed in Spanish letters, and the draft outlasts Back and a reload", async (t) => {
  const page = await openEditor(t, DESKTOP, { language: "es-MX" });
  const board = playedBoard(24, 20);
  const typed = (cards) => cards.map(([rank, suit]) => rank.replace("T", "10") + { C: "t", S: "p", D: "d", H: "c" }[suit]).join(" ");
  for (const [pile, cards] of board.columns.entries()) {
    await page.keyboard.type(`${typed(cards)}\n`.toLowerCase());
    if (pile === 2) await page.reload();
    if (pile === 4) await page.goBack();
    if (pile === 4) await tap(page, "#go-on");
    await says(page, "#count", /Queda/);
  }
  for (const card of board.cells) await page.keyboard.type(card ? typed([card]).toLowerCase() : "\n");
  await tap(page, "#rest-home");
  await pressWithControl(page, "z");
  await tap(page, "#rest-home");
  await tap(page, "#solve-draft");
  assert.deepEqual(await solvedBoard(page), board);
});

test("a fifth card overwrites no cell, Remove keeps to its column, and the rules can be changed", async (t) => {
  const page = await openEditor(t, PHONE);
  await pick(page, "KS");
  await spot(page, 8, 0);
  for (const card of ["2C", "3C", "4C", "5C", "6C"]) await pick(page, card);
  await says(page, "#prompt", /last cell/);
  await spot(page, 1, 0);
  await page.keyboard.press("Backspace");
  await says(page, "#count", /^47 left/);
  await spot(page, 12, 0);
  await pick(page, "7C");
  await says(page, "#prompt", /cannot be home while 2♣/);
  await tap(page, "#open-draft-menu");
  await page.select("#draft-rules [name=cells]", "2");
  await photograph(page, "draft-rules");
  await page.goBack();
  await says(page, "#count", /^49 left/);
  await says(page, "#draft-subtitle", /FreeCell, 2 free cells/);
});

test("rules that contradict each other are taken back with the reason, and a draft that was kept with them opens", async (t) => {
  const page = await openPage(t, "", PHONE, { language: "es" });
  const chosen = () => onAll(page, "#setup-rules :is([name=game], [name=count])", (selects) => selects.map((select) => select.value));
  await tap(page, "#solve-mine");
  await page.select("#setup-rules [name=game]", "relaxed-freecell");
  await page.select("#setup-rules [name=count]", "cards");
  await says(page, "#setup-rules-fault", /no se puede contar carta a carta/);
  assert.deepEqual(await chosen(), ["relaxed-freecell", "moves"]);

  await tap(page, "#copy-cards");
  await page.evaluate(() => {
    const sheets = JSON.parse(localStorage["freecell.1.draft"]);
    for (const sheet of sheets) sheet.rules.count = "cards";
    localStorage["freecell.1.draft"] = JSON.stringify(sheets);
  });
  await page.reload();
  await says(page, "#draft-subtitle", /FreeCell relajado/);
});

test("an empty column that was skipped is shifted into place, and gaps are filled one after another", async (t) => {
  const page = await openEditor(t, PHONE);
  const columns = () => onAll(page, ".spot.end", (ends) => ends.slice(0, 4).map((end) => end.ariaLabel.split(": ")[1]));
  await page.keyboard.type("2c\n3c4c\n5c\n");
  for (let count = 0; count < 2; count++) await tap(page, "#shift-left");
  assert.deepEqual(await columns(), ["two of clubs", "empty", "three of clubs, four of clubs", "five of clubs"]);
  await page.keyboard.type("3c4c");
  await says(page, "#prompt", /4♣ was in use/);
  await spot(page, 2, 0);
  await page.keyboard.type("kh qs");
  assert.deepEqual((await columns()).slice(1, 3), ["three of clubs, four of clubs", "king of hearts, queen of spades"]);
});

test("the whole deck and every tool are in sight on a small screen", async (t) => {
  for (const viewport of [PHONE, SIDEWAYS, SMALL_SIDEWAYS]) {
    const page = await openEditor(t, viewport, { language: "es" });
    await assertInSight(page, "#deck button", "#editor .tools button:not([hidden])", "#editor header button", ".spot");
    await photograph(page, `editor-empty-${viewport.width}`);
  }
});

test("a solution is followed, copied, and keeps its place; any position of it opens in the editor", async (t) => {
  const page = await openPage(t, "", PHONE);
  await tap(page, "#solve-mine");
  await page.select("#setup-rules [name=for]", "windows");
  await page.type("#solve-deal", "617\n");
  await says(page, "#outcome", /can be won in/);
  await tap(page, "#copy-moves");
  const input = await page.evaluate(() => window.copied);
  assert.match(freecell("check", 617, "--for", "windows", "--solution", "-", { input }), /^Won/);
  const players = JSON.parse(freecell("solve", 617, "--for", "windows", "--calm", "--json")).moves.filter((move) => !move.auto);
  assert.equal((await page.$$("#moves li")).length, players.length);
  for (let count = 0; count < 12; count++) await tap(page, "#next");
  await assertInSight(page, "#moves [aria-current]");
  await photograph(page, "solution-followed");
  const [card, arrow] = [await boxOf(page, "#solution-table .card", indexOf(players[12].cards[0])), await page.$eval("#arrow-line", (line) => line.getAttribute("d"))];
  assert.ok(Math.abs((await boxOf(page, "#arrow")).x + parseFloat(arrow.slice(1)) - card.x - card.width / 2) < 1, "the arrow starts at the card that is to move");
  await page.reload();
  await says(page, "#counter", /^13 \//);
  await page.goBack();
  await says(page, "#setup", /Where do you play/);
  await page.type("#solve-deal", "617\n");
  await says(page, "#counter", /^13 \//);
  await tap(page, "#open-solution-menu");
  await tap(page, "#explain");
  await page.waitForSelector("#reader iframe");
  await page.goBack();
  await tap(page, "#open-solution-menu");
  await tap(page, "#edit-here");
  await says(page, "#count", /^0 left/);
  await tap(page, "#solve-draft");
  const opening = players.slice(0, 12).map(({ cards, to }) => `${cards[0]} to ${to}`).join("\n");
  assert.deepEqual(await solvedBoard(page), JSON.parse(freecell("show", 617, "--for", "windows", "--moves", opening, "--json")).board);
});

test("a pasted board opens in the editor, a lost one says so, and bad input gets a message", async (t) => {
  const page = await openPage(t, "", PHONE, { language: "es" });
  await tap(page, "#solve-mine");
  await page.type("#solve-deal", "<img src=x>\n");
  await says(page, "#number-fault", /'<img src=x>' no es un número/);
  const paste = async (text) => {
    await page.$eval("#pasted", (area, text) => (area.value = text), text);
    await tap(page, "#paste button");
  };
  await paste(freecell("show", 11982, "--plain").replace("KC\n", `${" ".repeat(60)}2S\n`));
  await says(page, "#paste-fault p", /2♠ aparece dos veces.*K♣/);
  assert.equal(await page.$eval("#paste-fault pre", (quote) => getComputedStyle(quote).whiteSpace), "pre");
  await photograph(page, "paste-fault");
  await paste(freecell("show", 11982));
  await tap(page, "#solve-draft");
  await says(page, "#outcome", /no se puede ganar.*Está demostrado/);
  assert.doesNotMatch(await textOf(page, "#outcome"), /Se gana/);
  await photograph(page, "solution-lost");
});
