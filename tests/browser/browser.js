// Headless Chromium and the program, for the tests of both pages.
// FREECELL names the program, CHROMIUM the browser, and SCREENSHOTS a directory for pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const program = process.env.FREECELL ?? "target/release/freecell";
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export const freecell = (...words) => execFileSync(program, words, { encoding: "utf8", env: { LANGUAGE: "en" }, stdio: "pipe" });
export const photograph = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });

/** The place of a card such as "TH" among the `.card` elements. */
export const indexOf = ([rank, suit]) => 4 * "A23456789TJQK".indexOf(rank) + "CSDH".indexOf(suit);

/** Opens a file, offline. Any error or request fails the test. */
export async function openFile(t, file, hash, options, prepare) {
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", locale: "en", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("blob:") || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await prepare?.(page);
  await page.goto(pathToFileURL(file).href + hash);
  return page;
}
