// Playing on the page: by taps, drags and keys.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, SIDEWAYS, SIZES, SMALL_SIDEWAYS, assertInSight, boxOf, freecell, indexOf, linkOf, onAll, openFile, openPage, photograph, pressWithControl, says, screenOf, seeded, tap, tapAt, textOf, webPage } from "./browser.js";

/** No small limit is enough to decide it. */
const HARD_GAME = "#deal=647&cells=1&columns=6&build=any-suit";
const NAMES = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"].flatMap((rank) =>
  ["clubs", "spades", "diamonds", "hearts"].map((suit) => `${rank} of ${suit}`));

const movesOf = async (page) => (await linkOf(page)).get("moves");
const tapCard = (page, card) => tap(page, "#table .card", card);
const placeOf = (name) => (name === "home" ? 12 : "12345678abcd".indexOf(name));

/** The cards of each column and cell, and last those that end the foundations, as a screen reader gets them. */
async function pilesOf(page) {
  const labels = await onAll(page, "#table .pile", (buttons) => buttons.map((button) => button.ariaLabel));
  return labels.map((label) => label.split(": ")[1].split(", ").map((name) => NAMES.indexOf(name)).filter((card) => card >= 0));
}

async function tapPlace(page, pile) {
  const { x, y, width } = await boxOf(page, "#table .place", pile);
  await tapAt(page, x + width / 2, y + width * 0.14);
}

/** Holds a card by a point of its top edge, from 0 to 1, and brings its corner to `to`. */
async function drag(page, card, to, hold = 0.5) {
  const { x, y, width } = await boxOf(page, "#table .card", card);
  const point = (corner) => [corner.x + hold * width, corner.y + width * 0.14].map((value) => Math.max(0, Math.round(value)));
  await page.mouse.move(...point({ x, y }));
  await page.mouse.down();
  await page.mouse.move(...point({ x: x + 12, y: y + 12 }));
  await page.mouse.move(...point(to));
  await page.mouse.up();
}

test("the file is under 2.5 MB", () => assert.ok(statSync(webPage).size < 2_500_000));

for (const [size, viewport] of SIZES) {
  test(`a game is won by hand on a ${size} screen, and the next deal is offered`, async (t) => {
    const page = await openPage(t, "#deal=617&for=freecell-pro", viewport);
    await says(page, "#verdict", /can still be won/);
    const { moves } = JSON.parse(freecell("solve", 617, "--for", "freecell-pro", "--calm", "--json"));
    for (const [number, { cards, to }] of moves.filter((move) => !move.auto).entries()) {
      // A key ends the showing of the automatic moves.
      await page.keyboard.press("Escape");
      if (viewport.hasTouch) await tapCard(page, indexOf(cards[0]));
      if (viewport.hasTouch) await tapPlace(page, placeOf(to));
      else await drag(page, indexOf(cards[0]), await boxOf(page, "#table .place", placeOf(to)));
      await says(page, "#subtitle", new RegExp(`^Move ${number + 1} `));
      if (number !== 14) continue;
      await tap(page, "#hint");
      await says(page, "#advice", /Next: Move/);
      await photograph(page, `play-${size}`);
    }
    await says(page, "#victory", /You won/);
    await photograph(page, `won-${size}`);
    freecell("check", 617, "--for", "freecell-pro", "--moves", await movesOf(page));
    await tap(page, "#next-deal");
    await says(page, "#title", /^Deal 618$/);
  });
}

for (const [seed, hash, viewport] of [[1, "#deal=1&cells=6", PHONE], [2, "#deal=5&columns=10&for=windows", SIDEWAYS], [3, "#deal=7&game=bakers-dozen&cells=3&fill=any-card&for=pysol", DESKTOP]]) {
  test(`random taps, drags and keys play only the cards that were picked: ${hash}`, async (t) => {
    const random = seeded(seed);
    const page = await openPage(t, hash, viewport);
    const names = await onAll(page, "#table .label", (labels) => [...labels.map((label) => label.textContent), "h"]);
    const home = names.length - 1;
    const counts = { played: 0, refused: 0 };
    for (let round = 0; round < 120; round++) {
      await page.keyboard.press("Escape");
      const before = await pilesOf(page);
      const from = random(home);
      const likely = before.findIndex((cards, pile) => pile !== from && (cards.length === 0 || (cards.at(-1) >> 2) - 1 === before[from].at(-1) >> 2) && random(2));
      const to = likely >= 0 && random(3) ? likely : random(home + 1);
      const depth = Math.max(0, before[from].length - 1 - (random(2) ? 0 : random(4)));
      const card = before[from][depth];
      const way = card === undefined ? "keys" : ["taps", "second thoughts", "drag", "drag off", "keys"][random(5)];
      if (way === "keys") {
        const count = card === undefined ? "" : `v${before[from].length - depth}`;
        await page.keyboard.type(`${names[from]}${(names[from] + names[to]).length > 2 ? "-" : ""}${names[to]}${count} `);
      } else if (way.startsWith("drag")) {
        const place = await boxOf(page, "#table .place", to);
        // The pointer ends over the next pile, and the card mostly over this one.
        await drag(page, card, way === "drag" ? { x: place.x + 0.3 * place.width, y: place.y } : { x: viewport.width - 120, y: viewport.height - 20 }, 0.9);
      } else {
        if (way === "second thoughts" && depth + 1 < before[from].length) await tapCard(page, before[from].at(-1));
        await tapCard(page, card);
        const isHeld = await onAll(page, "#table .card", (cards, card) => cards[card].dataset.mark === "chosen", card);
        if (isHeld && to !== from) await tapPlace(page, to);
      }
      const after = await pilesOf(page);
      const isPlayed = JSON.stringify(after) !== JSON.stringify(before);
      counts[isPlayed ? "played" : "refused"]++;
      if (!isPlayed) continue;
      assert.ok(way !== "drag off" && to !== from, `${way} played a move`);
      const expected = before.slice(0, home).map((cards, pile) => (pile === from ? cards.slice(0, depth) : pile === to ? [...cards, ...before[from].slice(depth)] : cards));
      const hasFlown = (card) => hash.includes("windows") && after[home].some((top) => top % 4 === card % 4 && top >= card);
      assert.deepEqual(after.slice(0, home), expected.map((cards) => cards.filter((card) => !hasFlown(card))), `${way} from ${names[from]} to ${names[to]}`);
      if (random(4) === 0) await page.keyboard.type("uu");
    }
    assert.ok(counts.played >= 15 && counts.refused >= 15, JSON.stringify(counts));
  });
}

test("a buried card is refused by its name, and a second tap widens or cancels", async (t) => {
  const page = await openPage(t, "#deal=1&for=windows&moves=1a+1b+1c", DESKTOP);
  await drag(page, indexOf("KD"), await boxOf(page, "#table .place", 11));
  await says(page, "#fault", /^K♦ lies under another card/);
  await page.evaluate(() => (location.hash = "deal=617&moves=83"));
  await says(page, "#title", /617/);
  const chosen = () => onAll(page, "#table .card[data-mark=chosen]", (cards) => cards.length);
  for (const [card, count] of [["QH", 1], ["KC", 2], ["KC", 0], ["QH", 1], ["QH", 0]]) {
    await tapCard(page, indexOf(card));
    assert.equal(await chosen(), count);
  }
  for (const pile of [3, 9]) {
    await (await page.$$("#table .pile"))[pile].focus();
    await page.keyboard.press("Enter");
  }
  assert.equal(await movesOf(page), "83 4b");
});

test("what a hint prints can be typed, fast or slowly, and an empty source shifts no keys", async (t) => {
  const board = (columns) => `#${new URLSearchParams({ board: `Foundations: C-9 S-9 D-9 H-9/${columns.join("/")}`, columns: columns.length })}`;
  const narrow = board([": KS QH JS", ": KH QS JH", ":", ": KC QD JC", ": KD QC JD", ": TS TH", ": TC TD", ":"]);
  const wide = board([": KS QH JS", ": KH", ":", ": KC QD JC", ": KD QC", ": TS TH", ": TD", ":", ": JD", ": TC", ": JH", ": QS"]);
  const page = await openPage(t, narrow, DESKTOP);
  for (const [hash, keys, pause, moves] of [[narrow, "13v1"], [narrow, "13v2", 2], [narrow, "13"], [narrow, "347h", undefined, "7h"], [wide, "10-h"], [wide, "12-8"], [wide, "12-8", 2], [wide, "10-11"], [wide, "12-2"]]) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await says(page, "#subtitle", /^FreeCell/);
    await page.keyboard.type(keys.slice(0, pause));
    if (pause) await says(page, "#caption", /^$/);
    if (pause) await page.keyboard.type(keys.slice(pause));
    await says(page, "#subtitle", /^Move 1 /);
    assert.equal(await movesOf(page), moves ?? keys);
  }
});

test("an address that cannot be changed costs no move, and catches up", async (t) => {
  const page = await openPage(t, "#deal=1", PHONE);
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new DOMException("Attempt to use history.replaceState() more than 100 times", "SecurityError");
    };
  });
  await tapCard(page, indexOf("6S"));
  await tapPlace(page, 8);
  assert.deepEqual([(await pilesOf(page)).slice(8, 12), await textOf(page, "#fault")], [[[indexOf("6S")], [], [], []], ""]);
  await page.evaluate(() => delete history.replaceState);
  await page.waitForFunction(() => location.hash.endsWith("moves=1a"));
});

test("the player's move lands first, and then the automatic ones go one by one", async (t) => {
  const page = await openPage(t, "#deal=1&for=windows&moves=6a", DESKTOP);
  await says(page, "#autoplay", /as in Windows/);
  await page.evaluate(() => {
    const caption = document.getElementById("caption");
    window.captions = [];
    new MutationObserver(() => window.captions.push(caption.textContent.replaceAll("\ufe0e", ""))).observe(caption, { childList: true });
  });
  await page.keyboard.type("6b");
  await says(page, "#caption", /A♣ 2♣ A♠ went home|A♣ A♠ 2♣ went home/);
  const shown = (await page.evaluate(() => window.captions)).filter((caption) => caption.endsWith("goes home"));
  assert.equal(new Set(shown).size, 3);
});

test("a game is lost with the keyboard, reviewed, rescued, and played on by hints", async (t) => {
  const page = await openPage(t, "#deal=1", PHONE, { dark: true });
  await page.keyboard.type("12");
  await says(page, "#fault", /6♠ does not go on 9♣/);
  await page.keyboard.type("1a1b1c1du");
  await pressWithControl(page, "z");
  await pressWithControl(page, "y");
  assert.equal(await movesOf(page), "1a 1b 1c");
  await page.keyboard.type("r");
  await says(page, "#verdict", /cannot be won/);
  assert.equal(await onAll(page, "#table .card", (cards, ace) => cards[ace].dataset.mark, indexOf("AC")), "stuck");
  await photograph(page, "lost");
  await tap(page, "#open-menu");
  await photograph(page, "menu");
  await tap(page, "#review");
  await page.waitForFunction(() => document.querySelector("iframe")?.contentDocument?.body?.textContent.includes("Move 4 lost the game"));
  await photograph(page, "review");
  await tap(page, "#reader form button");
  await tap(page, "#act");
  await says(page, "#verdict", /can still be won/);
  assert.equal(await movesOf(page), "1a 1b 1c");
  await page.keyboard.type("n");
  await says(page, "#subtitle", /^Move 4 /);
  await tap(page, "#open-menu");
  await tap(page, "#restart");
  await page.waitForFunction(() => !history.state.isDialog && !location.hash.includes("moves"));
});

test("the button that plays a hint stays in its place and in sight, under a title of one line", async (t) => {
  for (const viewport of [PHONE, SIDEWAYS, SMALL_SIDEWAYS]) {
    const page = await openPage(t, "#deal=3&game=bakers-dozen&cells=2&fill=kings&runs=whole&lang=es", viewport);
    const places = new Set();
    for (let move = 0; move < 4; move++) {
      await tap(page, "#hint");
      await says(page, "#act", /Hacer esta jugada/);
      await assertInSight(page, "#act", "#play .tools button", "#play .icon", "#table .card");
      places.add(JSON.stringify(await boxOf(page, "#act")));
      if (move === 3) await photograph(page, `dozen-${viewport.width}`);
      await tap(page, "#act");
    }
    assert.ok(places.size === 1 && (await boxOf(page, "#play h1")).height < 50);
  }
});

test("a long search can be stopped, a later verdict stands alone, and a slow answer opens over nothing", async (t) => {
  const page = await openPage(t, HARD_GAME, DESKTOP);
  await says(page, "#thinking", /\d positions/);
  await tap(page, "#thinking button");
  await says(page, "#advice", /stopped/);
  await tap(page, "#solve");
  await says(page, "#solving", /\d positions/);
  await page.goBack();
  await page.keyboard.type("1a");
  await says(page, "#subtitle", /^Move 1 /);
  await page.evaluate(() => (location.hash = "deal=1"));
  await says(page, "#verdict", /can still be won/);
  assert.deepEqual([await textOf(page, "#advice"), await screenOf(page)], ["", "play"]);
});

test("a game, its language and a hidden verdict are there again on opening", async (t) => {
  const page = await openPage(t, "", PHONE);
  const bare = page.url();
  await tap(page, "#just-play");
  await says(page, "#verdict", /can still be won/);
  await tap(page, "#new-game");
  await page.select("#chooser-rules [name=game]", "bakers-dozen");
  await photograph(page, "chooser");
  const name = await page.$eval("#chooser-rules [name=game]", (select) => select.selectedOptions[0].text);
  await page.select("#chooser-rules [name=cells]", "1");
  await page.type("#deal", "5\n");
  await says(page, "#subtitle", new RegExp(`^${name}, 1 free cell$`));
  await page.keyboard.type("0a");
  await tap(page, "#open-menu");
  await tap(page, "#warn");
  await tap(page, "#menu-language");
  await page.waitForFunction(() => !history.state.isDialog);
  await page.goto("about:blank");
  await page.goto(bare);
  await says(page, "#subtitle", /^Movimiento 1 · Docena del fraile/);
  assert.deepEqual([await movesOf(page), await page.$eval("#warn", (box) => box.checked), await textOf(page, "#verdict")], ["10-a", false, ""]);
});

test("a deal is chosen by its level, and Back leads to the game before it", async (t) => {
  const page = await openPage(t, "#deal=11982", DESKTOP);
  await tap(page, "#new-game");
  await tap(page, "#levels [value=hardest]");
  await says(page, "#verdict", /can still be won/);
  assert.equal(JSON.parse(freecell("rate", (await linkOf(page)).get("deal"), "--json")).level, "hardest");
  await page.goBack();
  await says(page, "#title", /^Deal 11982$/);
});

test("a card comes back from home where the program allows it, and the last cards go home with one button", async (t) => {
  const board = "Foundations: C-T S-K D-K H-K/Freecells: KC/QC JC/:/:/:/:/:/:/:";
  const page = await openPage(t, `#${new URLSearchParams({ board, for: "pysol" })}`, PHONE);
  await tapCard(page, indexOf("KH"));
  await tapPlace(page, 2);
  assert.equal(await movesOf(page), "KH to column 3");
  await page.reload();
  await says(page, "#act", /Send the rest home/);
  await tap(page, "#act");
  await says(page, "#victory", /You won/);
});

test("a browser that lacks something is told so", async (t) => {
  const page = await openFile(t, webPage, "", PHONE, { prepare: () => delete window.DecompressionStream });
  await says(page, "#unsupported", /This browser lacks something/);
});
