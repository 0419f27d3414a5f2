// Plays in the page of bindings/web, in headless Chromium. WEB_PAGE names the built file.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, freecell, indexOf, openFile, photograph } from "./browser.js";

const file = process.env.WEB_PAGE ?? "bindings/web/target/freecell.html";
const SIZES = Object.entries({ desktop: DESKTOP, phone: PHONE });
/** No small limit is enough to decide it. */
const HARD_GAME = "#deal=647&cells=1&columns=6&build=any-suit";

const open = (t, hash, options) => openFile(t, file, hash, options);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const says = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
/** The page itself is asked, since `page.url()` learns of a change only some time later. */
const hashOf = (page) => page.evaluate(() => location.hash);
const movesOf = async (page) => new URLSearchParams((await hashOf(page)).slice(1)).get("moves");
const piles = (page) => page.locator("#table .pile").evaluateAll((buttons) => buttons.map((button) => button.ariaLabel));

/** A point on the part of a card that shows, or on the place of a pile. */
async function pointOf(page, target) {
  const pile = target === "home" ? 12 : "12345678abcd".indexOf(target);
  const [selector, index] = pile < 0 ? [".card", indexOf(target)] : [".place", pile];
  const box = await page.locator(`#table ${selector}`).nth(index).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 10];
}

async function tap(page, target) {
  await page.touchscreen.tap(...(await pointOf(page, target)));
}

async function drag(page, card, to) {
  await page.mouse.move(...(await pointOf(page, card)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, to)), { steps: 2 });
  await page.mouse.up();
}

test("the file is under 2.5 MB", () => assert.ok(statSync(file).size < 2_500_000));

for (const [size, options] of SIZES) {
  test(`a game is won by hand on a ${size}`, async (t) => {
    const page = await open(t, "#deal=617&for=freecell-pro", options);
    await says(page, "verdict", "can still be won");
    const { moves } = JSON.parse(freecell("solve", "617", "--for", "freecell-pro", "--calm", "--json"));
    for (const [number, { cards, to }] of moves.filter((move) => !move.auto).entries()) {
      if (options.hasTouch) for (const target of [cards[0], to]) await tap(page, target);
      else await drag(page, cards[0], to);
      await says(page, "played", new RegExp(` ${number + 1}$`));
      if (number === 14) {
        await button(page, "Hint").click();
        await says(page, "advice", "The plan is to");
        await photograph(page, `web-${size}`);
        await page.evaluate(() => scrollTo(0, 0));
      }
    }
    await says(page, "verdict", "The game is won");
    freecell("check", "617", "--for", "freecell-pro", "--moves", await movesOf(page));
  });

  test(`a game is lost with the keyboard, reviewed and rescued on a ${size}`, async (t) => {
    const page = await open(t, "#deal=1", { ...options, colorScheme: "dark" });
    await says(page, "verdict", "can still be won");
    await page.keyboard.type("12");
    await says(page, "fault", /6♠.? does not go on 9♣/);
    await page.keyboard.type("1a1b1c1duur");
    assert.equal(await movesOf(page), "1a 1b 1c");
    await page.keyboard.type("r");
    await says(page, "verdict", "cannot be won");
    assert.equal(await page.locator("#table .card").nth(indexOf("AC")).getAttribute("data-mark"), "stuck");
    await photograph(page, `web-lost-${size}`);
    await button(page, "Review").click();
    await page.frameLocator("iframe").getByText("Move 4 lost the game").waitFor();
    await photograph(page, `web-review-${size}`);
    await button(page, "Close").click();
    await button(page, "Back to the last winnable position").click();
    await says(page, "verdict", "can still be won");
    assert.equal(await movesOf(page), "1a 1b 1c");
    await button(page, "Hint").click();
    await button(page, "Play this move").click();
    await says(page, "played", "Move 4");
    await button(page, "Solution").click();
    await page.frameLocator("iframe").getByText("What this game teaches").waitFor();
    assert.ok(await page.evaluate((width) => document.documentElement.scrollWidth <= width, options.viewport.width));
  });

  test(`a board is entered by taps in Spanish on a ${size}, and its link opens again`, async (t) => {
    const page = await open(t, "", { ...options, locale: "es-MX" });
    await button(page, "Nueva partida").click();
    await photograph(page, `web-new-${size}`);
    await button(page, "Copiarlo tocando las cartas").click();
    const deck = page.locator("#deck button");
    const inDeck = ([rank, suit]) => deck.nth(13 * "CDSH".indexOf(suit) + "A23456789TJQK".indexOf(rank));
    await inDeck("AS").click();
    await button(page, "Quitar la última carta").click();
    for (const [count, card] of JSON.parse(freecell("show", "24", "--json")).board.columns.flat().entries()) {
      await inDeck(card).click();
      if (count === 29) {
        assert.equal(await page.locator("#deck [aria-disabled=true]").count(), 30);
        await photograph(page, `web-entry-${size}`);
        await page.locator("#play-entry").click();
        await says(page, "entry-fault", /faltan/i);
      }
    }
    await page.locator("#play-entry").click();
    await says(page, "title", "Posición");
    await page.keyboard.type("1a");
    const same = await open(t, "#deal=24&for=freecell-pro&lang=es&moves=1a", options);
    const again = await open(t, await hashOf(page), options);
    await page.reload();
    for (const each of [same, again, page]) await says(each, "verdict", "todavía se puede ganar");
    assert.deepEqual([await piles(page), await piles(again)], [await piles(same), await piles(same)]);
  });
}

test("a deal is chosen by number, by level or by pasting, and bad input gets a message", async (t) => {
  const page = await open(t, "#deal=1", DESKTOP);
  await button(page, "New game").click();
  for (const [text, answer] of [["<img src=x>", ["chooser-fault", "'<img src=x>' is not a deal number"]], ["11,982", ["verdict", "cannot be won"]]]) {
    await page.getByLabel("Deal number").fill(text);
    await page.keyboard.press("Enter");
    await says(page, ...answer);
  }
  await button(page, "New game").click();
  await page.getByLabel("Paste it here").fill("<b>AS</b> 2S 2S");
  await button(page, "Play the pasted board").click();
  await says(page, "chooser-fault", "twice");
  await page.getByLabel("Paste it here").fill(freecell("show", "5", "--game", "seahaven"));
  await button(page, "Play the pasted board").click();
  await says(page, "title", "seahaven");
  await button(page, "New game").click();
  await button(page, "Hardest").click();
  await says(page, "title", /^Deal \d+$/);
  assert.equal(JSON.parse(freecell("rate", (await page.locator("#title").innerText()).slice(5), "--json")).level, "hardest");
  await page.goBack();
  await says(page, "title", "seahaven");
});

test("a link of version 1 opens, and a damaged one says what is wrong", async (t) => {
  const page = await open(t, "#cells=3&deal=617&for=windows&lang=en&v=1&moves=83+8a+83", DESKTOP);
  await says(page, "title", "Deal 617 with 3 free cells");
  await says(page, "played", "Move 3");
  for (const [hash, cause] of [
    ["deal=617&moves=83+12", "Move 2, from column 1 to column 2, is illegal"],
    ["deal=617&game=<script>alert(1)</script>", "'<script>alert(1)</script>' is no value for 'game'"],
    ["deal=617&v=2", "later version"],
    ["board=AS+2S/%E0%A4%A", "cannot be opened"],
    ["deal=617&cells=99999999999999999999999", "is no value for 'cells'"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await says(page, "fault", cause);
    assert.equal(await page.locator("#table .card:visible").count(), 52);
  }
});

test("a long search shows its progress and can be stopped, while the cards still move", async (t) => {
  const page = await open(t, HARD_GAME, DESKTOP);
  await says(page, "progress", /\d positions/);
  await button(page, "Stop").click();
  await says(page, "fault", "stopped");
  await button(page, "Hint").click();
  await page.keyboard.type("1a");
  await says(page, "played", "Move 1");
  await page.evaluate(() => (location.hash = "deal=1"));
  await says(page, "verdict", "can still be won");
});

test("a second tap finds a place, piles answer to Enter, and the language can be changed", async (t) => {
  const page = await open(t, "#deal=617", PHONE);
  await says(page, "verdict", "can still be won");
  for (const card of ["QH", "QH", "2S", "2S"]) await tap(page, card);
  assert.match(await movesOf(page), /^8[23] 8a$/);
  for (const pile of [/^Column 4/, /^Cell b/]) await page.getByRole("button", { name: pile }).press("Enter");
  assert.match((await piles(page))[9], /^Cell b: four of hearts$/);
  await button(page, "Español").click();
  await says(page, "verdict", "todavía se puede ganar");
  await says(page, "played", "Movimiento 3");
});

test("the tenth column can be played, and the last cards go home with one button", async (t) => {
  const page = await open(t, "#deal=5&game=seahaven", DESKTOP);
  await says(page, "title", "seahaven");
  await page.keyboard.type("0a");
  assert.equal(await movesOf(page), "10-a");
  await page.reload();
  await says(page, "played", "Move 1");
  const ending = await open(t, `#${new URLSearchParams({ board: "Foundations: C-T S-K D-K H-K/Freecells: KC/QC JC/:/:/:/:/:/:/:" })}`, DESKTOP);
  await button(ending, "Send the rest home").click();
  await says(ending, "verdict", "The game is won");
});
