// A link is whole, or it is refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, freecell, openPage, photograph, says, screenOf, tap, textOf } from "./browser.js";

/** Changes the address, and gives the screen that the page then shows. */
function follow(page, hash) {
  const arrive = (hash) => new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(document.querySelector("main:not([hidden])").id), { once: true });
    location.href = hash;
  });
  return page.evaluate(arrive, hash);
}

test("a copied link opens its game, and every cut of it is refused", async (t) => {
  const board = freecell("show", 617, "--cells", 3, "--moves", "83 8a", "--plain").trim().replaceAll("\n", "/");
  for (const typed of [{ deal: 11982, cells: 5, for: "windows", moves: "1a 2b" }, { board, cells: 3, moves: "83" }]) {
    let page = await openPage(t, `#${new URLSearchParams(typed)}`, DESKTOP);
    const subtitle = await textOf(page, "#subtitle");
    await tap(page, "#open-menu");
    await tap(page, "#copy-link");
    const { hash } = new URL(await page.evaluate(() => window.copied));
    assert.match(hash, /^#v=2&sum=[0-9a-f]{8}&/);
    for (let length = hash.length - 1; length > 0; length--) {
      // Browsers ignore a page that changes its address too often.
      if (length % 80 === 0) page = await openPage(t, "", DESKTOP);
      assert.equal(await follow(page, hash.slice(0, length)), "damaged", hash.slice(0, length));
    }
    assert.equal(await follow(page, hash.replaceAll("+", "%20")), "play");
    assert.equal(await textOf(page, "#subtitle"), subtitle);
  }
});

test("links of versions 1 and 2 open", async (t) => {
  for (const hash of ["#cells=3&deal=617&for=windows&lang=en&v=1&moves=83+8a+83", "#v=2&sum=5e0fe629&deal=617&cells=3&for=windows&moves=83+8a+83"]) {
    const page = await openPage(t, hash, DESKTOP);
    await says(page, "#title", /^Deal 617$/);
    await says(page, "#subtitle", /^Move 3 · FreeCell, 3 free cells$/);
  }
});

test("a damaged link says what is wrong, and shows no game", async (t) => {
  const page = await openPage(t, "#deal=1", PHONE);
  for (const [hash, cause] of [
    ["#deal=617&moves=83+12", /Move 2, from column 1 to column 2, is illegal/],
    ["#deal=617&game=<script>alert(1)</script>", /'<script>alert\(1\)<\/script>' is no value for 'game'/],
    ["#deal=617&v=3", /later version/],
    ["#deal=617&cell=3", /'cell' is no field/],
    ["#board=AS+2S/%E0%A4%A", /\w/],
    ["#deal=617&cells=99999999999999999999999", /is no value for 'cells'/],
    ["#deal=617&cells=11", /The number of cells must be from 0 to 10, not 11/],
    ["#deal=617&columns=3", /'3' is no value for 'columns'/],
    ["#deal=617&game=relaxed-freecell&count=cards", /Where runs move whole/],
  ]) {
    assert.equal(await follow(page, hash), "damaged");
    await says(page, "#damage", cause);
  }
  await photograph(page, "damaged");
  await tap(page, "#leave-damaged");
  assert.equal(await screenOf(page), "start");
});
