// Lays out the table and steps through the game.
/* global cardFace, suitSign */

/**
 * @typedef {object} Game
 * @property {number} columns
 * @property {string[]} cells Their names.
 * @property {number[][]} piles The cards of the columns, the cells and the foundations, at the start.
 * @property {[number, number, number][]} steps The pile that cards leave, the pile that they join, and how many.
 * @property {number | null} losing The step, from 1, that lost the game.
 * @property {string[]} names The name of each card.
 * @property {Record<string, string>} words
 */

const MILLISECONDS_A_STEP = 1100;
const SHORTEST_SWIPE = 30;
// These are in slots: the width of a card with its gap.
const CARD_HEIGHT = 1.26;
const COLUMNS_TOP = 1.68;
const GAP_BEFORE_HOME = 0.35;
const FAN = 0.33;
/** A column with more cards than this is squeezed. */
const LONGEST_FAN = 12;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Game} */
const game = JSON.parse(byId("game").textContent ?? "");
const table = byId("table");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const lines = [...byId("narration").querySelectorAll("li button")];
const firstHome = game.columns + game.cells.length;
const across = Math.max(game.columns, game.cells.length + 4 + GAP_BEFORE_HOME);
const last = game.steps.length;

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

/**
 * @param {HTMLElement} thing
 * @param {number} pile
 * @param {number} drop How far below the top of the pile's place.
 */
function put(thing, pile, drop) {
  const inColumns = pile < game.columns;
  const inTopRow = pile < firstHome ? pile - game.columns : across - 4 + pile - firstHome;
  thing.style.setProperty("--x", String(inColumns ? pile + (across - game.columns) / 2 : inTopRow));
  thing.style.setProperty("--y", String((inColumns ? COLUMNS_TOP : 0) + drop));
}

/**
 * @param {string} className
 * @param {string} drawing
 * @returns {HTMLElement}
 */
function addToTable(className, drawing) {
  return table.appendChild(Object.assign(document.createElement("div"), { className, innerHTML: drawing }));
}

/** @returns {HTMLElement[]} The cards. */
function layTable() {
  const tallest = positions.reduce((most, piles) => Math.max(most, ...piles.slice(0, game.columns).map((pile) => pile.length)), 7);
  table.style.setProperty("--across", String(across));
  table.style.setProperty("--down", String(COLUMNS_TOP + (Math.min(tallest, LONGEST_FAN) - 1) * FAN + CARD_HEIGHT));
  game.piles.forEach((_, pile) => {
    const sign = pile < firstHome ? (game.cells[pile - game.columns] ?? "") : suitSign(pile - firstHome);
    put(addToTable("place", sign), pile, 0);
    if (pile < game.columns) put(addToTable("label", String(pile + 1)), pile, -0.28);
  });
  return game.names.map((_, card) => addToTable(card % 4 < 2 ? "card" : "card red", cardFace(card)));
}

const cards = layTable();

function placeCards() {
  const [, to, count] = game.steps[current - 1] ?? [];
  positions[current].forEach((pile, index) => {
    const fan = index < game.columns ? FAN * Math.min(1, (LONGEST_FAN - 1) / Math.max(1, pile.length - 1)) : 0;
    pile.forEach((card, depth) => {
      const hasMoved = index === to && depth >= pile.length - count;
      put(cards[card], index, depth * fan);
      // Cards on their way pass over all others.
      cards[card].style.zIndex = String(1 + depth + (hasMoved ? cards.length : 0));
      cards[card].classList.toggle("moved", hasMoved);
      cards[card].classList.toggle("losing", current === game.losing);
    });
  });
}

/** Says in words, for a screen reader, what the table shows. */
function describeCards() {
  const piles = positions[current];
  /** @type {(label: string, pile: number[]) => HTMLElement} */
  const line = (label, pile) => {
    const textContent = `${label}: ${pile.map((card) => game.names[card]).join(", ") || game.words.empty}`;
    return Object.assign(document.createElement("li"), { textContent });
  };
  byId("position").replaceChildren(
    line(game.words.home, piles.slice(firstHome).flatMap((pile) => pile.slice(-1))),
    ...game.cells.map((name, cell) => line(`${game.words.cells}, ${name}`, piles[game.columns + cell])),
    ...piles.slice(0, game.columns).map((pile, column) => line(`${game.words.column} ${column + 1}`, pile)),
  );
}

function markNarration() {
  const [panel, line] = [byId("narration"), /** @type {HTMLElement | undefined} */ (lines[current - 1])];
  panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line?.setAttribute("aria-current", "step");
  const top = line ? line.offsetTop - Math.max(0, panel.clientHeight - line.offsetHeight) / 2 : 0;
  panel.scrollTo({ top, behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
  byId("spoken").textContent = line?.textContent ?? "";
}

/** @param {number} step */
function show(step) {
  current = Math.max(0, Math.min(step, last));
  placeCards();
  describeCards();
  markNarration();
  slider.value = String(current);
  slider.setAttribute("aria-valuetext", `${game.words.step} ${current} ${game.words.of} ${last}`);
  byId("counter").textContent = `${current} / ${last}`;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(current === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(current === last);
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
  if (current === last || current === game.losing) setPlaying(false);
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

/** What each button does, by its id. @type {Record<string, () => void>} */
const ACTIONS = {
  first: () => goTo(0),
  back: () => goTo(current - 1),
  play: playOrPause,
  forward: () => goTo(current + 1),
  last: () => goTo(last),
  "to-losing": () => goTo(game.losing ?? 0),
};
/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last" };

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
lines.forEach((line, index) => line.addEventListener("click", () => goTo(index + 1)));
slider.addEventListener("input", () => goTo(slider.valueAsNumber));

document.addEventListener("keydown", (event) => {
  const id = KEYS[event.key];
  // The space bar presses the button that has the focus, and keys with a modifier are the browser's.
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

slider.max = String(last);
byId("controls").style.display = byId("keys").style.display = last === 0 ? "none" : "";
byId("to-losing").hidden = game.losing === null;
show(0);
