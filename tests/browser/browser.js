// A headless browser and the program, for the tests of both pages.
// BROWSER is `chromium` or `firefox`, and BROWSER_PATH its file if that is not on the PATH. FREECELL names the program,
// WEB_PAGE the built page, and SCREENSHOTS a directory for pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const program = process.env.FREECELL ?? "target/release/freecell";
const browserName = process.env.BROWSER ?? "chromium";
export const isFirefox = browserName === "firefox";
export const webPage = process.env.WEB_PAGE ?? "target/freecell.html";

const onPath = (names) => execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();
const browser = await puppeteer.launch({
  browser: isFirefox ? "firefox" : "chrome",
  executablePath: process.env.BROWSER_PATH ?? onPath(isFirefox ? ["firefox", "firefox-esr"] : ["chromium"]),
  protocolTimeout: 30_000,
  // Chromium does not start as root with its sandbox.
  args: isFirefox ? [] : ["--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
});
after(() => browser.close());

export const DESKTOP = { width: 1280, height: 760 };
export const PHONE = { width: 360, height: 640, hasTouch: true, deviceScaleFactor: process.env.SCREENSHOTS ? 2 : 1 };
export const SIDEWAYS = { ...PHONE, width: 667, height: 375 };
export const SMALL_SIDEWAYS = { ...PHONE, width: 568, height: 320 };
export const SIZES = Object.entries({ desktop: DESKTOP, phone: PHONE, sideways: SIDEWAYS });

/** Runs the program with these words, and with `input` on its standard input if the last is an object that has one. */
export function freecell(...words) {
  const options = typeof words.at(-1) === "object" ? words.pop() : {};
  return execFileSync(program, words.map(String), { encoding: "utf8", env: { LANGUAGE: "en" }, stdio: "pipe", ...options });
}

export const photograph = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${browserName}-${name}.png`) });

/** The number of a card such as "TH", which is also its place among the `.card` elements. */
export const indexOf = ([rank, suit]) => 4 * "A23456789TJQK".indexOf(rank) + "CSDH".indexOf(suit);

/** Gives whole numbers below a bound, the same ones for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/**
 * Opens a file with nothing stored. Any error or request fails the test.
 * `prepare` runs in the page before its own scripts. Only Chromium can be told to be `dark`.
 */
export async function openFile(t, file, hash, viewport, { language = "en", dark = false, prepare = () => {} } = {}) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => /^(file|blob|data|about):/.test(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(20_000);
  await page.setViewport(viewport);
  if (dark && !isFirefox) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await page.evaluateOnNewDocument((language) => {
    Object.defineProperty(navigator, "languages", { value: [language] });
    Object.defineProperty(navigator, "clipboard", { value: { writeText: async (text) => (window.copied = text) } });
    // Cards that glide would have to be waited for before each tap.
    addEventListener("DOMContentLoaded", () => document.head.insertAdjacentHTML("beforeend", "<style>* { transition: none !important; animation: none !important }</style>"));
  }, language);
  await page.evaluateOnNewDocument(prepare);
  await page.goto(pathToFileURL(file).href + hash);
  return page;
}

/** Opens the page to play on, and waits until it shows a screen. */
export async function openPage(t, hash, viewport, options) {
  const page = await openFile(t, webPage, hash, viewport, options);
  await page.waitForSelector("main:not([hidden])");
  return page;
}

/** Runs `action` in the page on the elements that match. `page.$$eval` makes a handle for each, which takes far longer. */
export const onAll = (page, selector, action, ...values) =>
  page.evaluate(`(${action})([...document.querySelectorAll(${JSON.stringify(selector)})], ...${JSON.stringify(values)})`);
export const textOf = (page, selector) => onAll(page, selector, ([element]) => element.textContent.replaceAll("\ufe0e", ""));
export const boxOf = (page, selector, index = 0) => onAll(page, selector, (all, index) => all[index].getBoundingClientRect().toJSON(), index);
export const screenOf = (page) => page.$eval("main:not([hidden])", (main) => main.id);
export const linkOf = async (page) => new URLSearchParams((await page.evaluate(() => location.hash)).slice(1));

/** Waits until an element is in sight and its text matches. */
export async function says(page, selector, pattern) {
  const matches = (selector, source) => {
    const element = document.querySelector(selector);
    return element?.checkVisibility() && new RegExp(source, "s").test(element.textContent.replaceAll("\ufe0e", ""));
  };
  await page.waitForFunction(matches, { polling: 20 }, selector, pattern.source).catch(async () => {
    assert.fail(`${selector} does not show ${pattern}, but: ${await textOf(page, selector)}`);
  });
}

export const tapAt = (page, x, y) => (page.viewport().hasTouch ? page.touchscreen.tap(Math.round(x), Math.round(y)) : page.mouse.click(Math.round(x), Math.round(y)));

/** Taps an element, which must be in sight with nothing over it. Only what is in a list or a dialog is scrolled to. */
export async function tap(page, selector, index = 0) {
  const point = await onAll(page, selector, (all, index) => {
    const element = all[index];
    if (element.closest(".scroller, .sheet, dialog")) element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    // Of a card in a column only the top shows.
    const point = [x + width / 2, y + (element.closest(".table") ? width * 0.14 : height / 2)];
    return element.contains(document.elementFromPoint(...point)) ? point : null;
  }, index);
  assert.ok(point, `${selector} (${index}) is out of sight`);
  await tapAt(page, ...point);
}

/** Fails unless each element lies wholly within the window. */
export async function assertInSight(page, ...selectors) {
  const outside = await onAll(page, selectors.join(), (all) => {
    const isInside = ({ left, top, right, bottom, width }) => width > 0 && left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
    return all.length === 0 ? ["nothing"] : all.filter((element) => !isInside(element.getBoundingClientRect())).map((element) => element.id || element.outerHTML.slice(0, 80));
  });
  assert.deepEqual(outside, []);
}

export async function pressWithControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/** A position from real play: the first so many moves of the program's solution. */
export function playedBoard(deal, moves, ...rules) {
  const opening = freecell("solve", deal, "--quick", "--notation", "standard", ...rules).split(/\s+/).slice(0, moves).join(" ");
  return JSON.parse(freecell("show", deal, "--moves", opening, "--json", ...rules)).board;
}
