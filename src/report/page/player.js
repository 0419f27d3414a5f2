// Steps through a game beside its narration.
import { Table, byId } from "./table.js";

/** @typedef {[from: number, to: number, count: number]} Transfer */
/** @typedef { {step: number, better: Transfer} } Loss The step, from 1, that lost the game, and a move that wins. */

/**
 * @typedef {object} Game
 * @property {import("./table.js").Shape} shape
 * @property {number[][]} piles The cards of the columns, the cells and the foundations, at the start.
 * @property {Transfer[]} steps
 * @property {number[]} numbers For each step, the number of the player's move that it is, or that set it off.
 * @property {Loss | null} loss
 * @property {number[]} stuck The cards that can never move from the start.
 * @property {import("./table.js").TableWords} tableWords
 * @property {Record<"step" | "of" | "play" | "pause", string>} words
 */

const MILLISECONDS_A_STEP = 1100;
const SHORTEST_SWIPE = 30;

/** @type {Game} */
const game = JSON.parse(byId("game").textContent ?? "");
const table = new Table(byId("table"), game.shape, game.tableWords);
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const lines = [...byId("narration").querySelectorAll("li button")];
const last = game.steps.length;
/** A review opens where the better move can be played. */
const opening = game.loss ? game.loss.step - 1 : 0;

/** The piles after each number of steps. */
const positions = [game.piles];
for (const [from, to, count] of game.steps) {
  const piles = positions[positions.length - 1].map((pile) => [...pile]);
  piles[to].push(...piles[from].splice(-count));
  positions.push(piles);
}

let current = 0;
/** @type {number | undefined} */
let timer;

function markCards() {
  const piles = positions[current];
  if (game.loss && current === opening) {
    const [from, to, count] = game.loss.better;
    table.mark([{ mark: "advised", cards: piles[from].slice(-count), pile: to }]);
  } else if (current === 0) {
    table.mark([{ mark: "stuck", cards: game.stuck }]);
  } else {
    const [, to, count] = game.steps[current - 1];
    table.mark([{ mark: current === game.loss?.step ? "losing" : "moved", cards: piles[to].slice(-count) }]);
  }
}

function markNarration() {
  const panel = byId("narration");
  const line = /** @type {HTMLElement | undefined} */ (lines[current - 1]);
  panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line?.setAttribute("aria-current", "step");
  const top = line && current !== opening ? line.offsetTop - Math.max(0, panel.clientHeight - line.offsetHeight) / 2 : 0;
  panel.scrollTo({ top, behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
  byId("spoken").textContent = line?.textContent ?? "";
}

/** The counter goes by the player's moves, as the narration does. */
function markControls() {
  const [played, all] = [current, last].map((steps) => game.numbers[steps - 1] ?? 0);
  slider.value = String(current);
  slider.setAttribute("aria-valuetext", `${game.words.step} ${played} ${game.words.of} ${all}`);
  byId("counter").textContent = `${played} / ${all}`;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(current === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(current === last);
}

function keepStepInAddress() {
  try {
    history.replaceState(null, "", `#${current}`);
  } catch {
    // Safari refuses after 100 changes in a short time. A later step will be kept again.
  }
}

/** @param {number} step */
function show(step) {
  current = Math.max(0, Math.min(step, last));
  table.show(positions[current]);
  byId("position").replaceChildren(...table.describe().map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  markCards();
  markNarration();
  markControls();
  // A page inside another has no address of its own.
  if (window === top) keepStepInAddress();
}

/** @param {boolean} plays */
function setPlaying(plays) {
  clearInterval(timer);
  timer = plays ? setInterval(advance, MILLISECONDS_A_STEP) : undefined;
  byId("play").classList.toggle("playing", plays);
  byId("play").ariaLabel = plays ? game.words.pause : game.words.play;
}

/** Playing pauses at the end, and at the losing move. */
function advance() {
  show(current + 1);
  if (current === last || current === game.loss?.step) setPlaying(false);
}

function playOrPause() {
  setPlaying(timer === undefined);
  if (timer !== undefined && current === last) show(0);
  else if (timer !== undefined) advance();
}

/** @param {number} step */
function goTo(step) {
  setPlaying(false);
  show(step);
}

function goToAddress() {
  goTo(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : opening);
}

/** What each button does, by its id. @type {Record<string, () => void>} */
const ACTIONS = {
  first: () => goTo(0),
  back: () => goTo(current - 1),
  play: playOrPause,
  forward: () => goTo(current + 1),
  last: () => goTo(last),
  "to-losing": () => goTo(game.loss?.step ?? 0),
};
/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last" };

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
lines.forEach((line, index) => line.addEventListener("click", () => goTo(index + 1)));
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
window.addEventListener("hashchange", goToAddress);

// A button that keeps the focus after a click would take the space bar for itself. A key's click has no count.
document.addEventListener("click", (event) => {
  if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
});

document.addEventListener("keydown", (event) => {
  const id = KEYS[event.key];
  // The space bar presses a button that was reached with the keyboard, and keys with a modifier are the browser's.
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || (id === "play" && event.target instanceof HTMLButtonElement);
  if (id === undefined || isTaken) return;
  event.preventDefault();
  ACTIONS[id]();
});

let swipeStart = 0;
byId("felt").addEventListener("pointerdown", (event) => (swipeStart = event.clientX));
byId("felt").addEventListener("pointerup", (event) => {
  const distance = event.clientX - swipeStart;
  if (Math.abs(distance) >= SHORTEST_SWIPE) goTo(current - Math.sign(distance));
});

table.makeRoom(positions.reduce((most, piles) => Math.max(most, ...piles.slice(0, game.shape.columns).map((pile) => pile.length)), 7));
slider.max = String(last);
byId("controls").hidden = byId("keys").hidden = last === 0;
byId("to-losing").hidden = game.loss === null;
goToAddress();
