// Puts texts on the page. They may hold what a user has typed, so they never become markup.
import { RANKS } from "../../../src/report/page/cards.js";
import { byId } from "../../../src/report/page/table.js";

const MILLISECONDS_A_TOAST = 2500;
/** The engine quotes the lines of a board with a bar before each, and marks their faults on the line below. */
const QUOTED_LINE = /^\s*\d*\s*\||^\.\.\./;

/** @type {number | undefined} */
let toastTimer;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Array<Node | string>} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {number[]} cards
 * @returns {string} Such as "10♥ 9♣".
 */
export function cardsText(cards) {
  return cards.map((card) => RANKS[Math.floor(card / 4)] + "♣♠♦♥"[card % 4]).join(" ");
}

/**
 * @param {string} text
 * @returns {Array<Node | string>} Its pieces, with the red cards in red.
 */
export function coloured(text) {
  // The selector asks for the plain sign, where a phone would draw an emoji. Every second piece is a red card.
  const pieces = text.replace(/[♣♠♦♥]/g, "$&\ufe0e").split(/(\w+[♦♥]\ufe0e)/);
  return pieces.map((piece, index) => (index % 2 ? element("span", { className: "red" }, piece) : piece));
}

/**
 * @param {string} id
 * @param {string[]} paragraphs
 */
export function write(id, paragraphs) {
  byId(id).replaceChildren(...paragraphs.filter(Boolean).map((text) => element("p", {}, ...coloured(text))));
}

/**
 * @param {unknown} error What the engine has thrown, or a note of its.
 * @returns {string} A sentence.
 */
export function causeOf(error) {
  const cause = error instanceof Error ? error.message : String(error);
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/\n|\?$/.test(cause) ? "" : ".");
}

/**
 * Quoted lines scroll and never wrap, so that their marks stay under them.
 * @param {string} id
 * @param {unknown} error
 */
export function writeFault(id, error) {
  const lines = causeOf(error).split("\n");
  write(id, lines.filter((line) => !QUOTED_LINE.test(line)));
  const quoted = lines.filter((line) => QUOTED_LINE.test(line));
  if (quoted.length > 0) byId(id).append(element("pre", {}, quoted.join("\n")));
  byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * Where the browser keeps its clipboard to itself, the text is shown to be copied by hand.
 * @param {string} text
 * @param {import("./words.js").Words} words
 */
export async function copy(text, words) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return void prompt(words.copyByHand, text);
  }
  byId("toast").textContent = words.copied;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), MILLISECONDS_A_TOAST);
}

/**
 * @param {Record<string, () => unknown>} actions What each button does, by its id.
 */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
}
