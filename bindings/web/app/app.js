// The game on the table, and the coach beside it.
import { Table, byId } from "../../../src/report/page/table.js";
import { keepInAddress, setupInAddress } from "./address.js";
import { chooseGame, dialog } from "./chooser.js";
import { Thinker, causeOf, loadEngine, openGame, viewOf } from "./engine.js";
import { Hands } from "./hands.js";
import { translatePage, wordsFor } from "./words.js";

/** @typedef {import("./engine.js").Answers} Answers */

/** A search that ends sooner shows no progress. */
const MILLISECONDS_UNSEEN = 250;
/** The table has room for a column of so many cards, and grows for a longer one. */
const USUAL_HEIGHT = 12;
/** A first visit gets one of Microsoft's deals, with safe cards that go home by themselves. */
const CLASSIC_DEALS = 32000;
const FIRST_PROGRAM = "freecell-pro";

const thinker = new Thinker(await loadEngine());
const warning = /** @type {HTMLInputElement} */ (byId("warn"));
let words = wordsFor(navigator.languages);
/** @type {EngineGame} */
let game;
/** @type {import("./engine.js").View} */
let view;
/** @type {Table} */
let table;
/** @type {Hands} */
let hands;
/** What the coach has found about the present position. @type {{standing?: Answers["standing"], hint?: Answers["hint"]}} */
let found = {};
/** Counts the questions, so that one which a later one has stopped can be told from one which the player has. */
let questions = 0;

/**
 * @param {string} id
 * @param {string[]} paragraphs
 */
function write(id, paragraphs) {
  byId(id).replaceChildren(...paragraphs.filter(Boolean).map((text) => {
    const paragraph = document.createElement("p");
    // Every second piece is a red card. The selector asks for the plain sign, where a phone would draw an emoji.
    const pieces = text.replace(/[♣♠♦♥]/g, "$&\ufe0e").split(/(\w+[♦♥]\ufe0e)/);
    paragraph.append(...pieces.map((textContent, index) => Object.assign(document.createElement("span"), { textContent, className: index % 2 ? "red" : "" })));
    return paragraph;
  }));
}

function markCards() {
  const next = found.hint?.next;
  table.mark([
    { mark: "moved", cards: view.isWon ? [] : view.moved },
    { mark: "stuck", cards: found.standing?.stuck },
    { mark: "advised", cards: next?.cards, pile: next?.pile },
    { mark: "chosen", cards: hands.grippedCards() },
  ]);
  hands.buttons.forEach((button, pile) => (button.ariaPressed = String(pile === hands.grip?.pile)));
}

function showFindings() {
  const { standing, hint } = found;
  const [verdict = "", ...obstacles] = standing?.text.split("\n") ?? [];
  byId("verdict").textContent = verdict;
  byId("verdict").dataset.wins = String(standing?.wins);
  write("advice", hint ? hint.text.split("\n").slice(standing ? 1 : 0) : [...obstacles, standing?.stuck.length ? words.stuck : ""]);
  byId("play-hint").hidden = !hint?.next;
  byId("rescue").hidden = view.played === 0 || (hint ? hint.takeBack === null : standing?.wins !== false);
  markCards();
}

/**
 * Asks about the present position, and shows the progress if that takes long.
 * @template {import("./engine.js").Question} Q
 * @param {Q} question
 * @returns {Promise<Answers[Q] | null>}
 */
async function ask(question) {
  const number = ++questions;
  byId("progress").textContent = words.thinking;
  const timer = setTimeout(() => (byId("thinking").hidden = false), MILLISECONDS_UNSEEN);
  const answer = await thinker.ask(question, view.setup, (positions) => {
    byId("progress").textContent = `${words.thinking} ${positions.toLocaleString(words.lang)} ${words.positions}`;
  });
  clearTimeout(timer);
  if (number !== questions) return null;
  byId("thinking").hidden = true;
  if (answer === null) write("fault", [words.stopped]);
  return answer;
}

async function judge() {
  if (found.standing || !(warning.checked || view.isWon)) return;
  const standing = await ask("standing");
  if (standing === null) return;
  found.standing = standing;
  showFindings();
}

/** Shows the game after a change. */
function refresh() {
  thinker.stop();
  questions++;
  view = viewOf(game);
  found = {};
  // The worker searches while the table is drawn.
  judge();
  hands.grip = undefined;
  table.makeRoom(Math.max(USUAL_HEIGHT, ...view.piles.slice(0, view.shape.columns).map((cards) => cards.length)));
  table.show(view.piles);
  table.describe().forEach((label, pile) => (hands.buttons[pile].ariaLabel = label));
  document.title = `${view.title} · FreeCell`;
  byId("title").textContent = view.title;
  byId("played").textContent = view.played > 0 ? `${words.move} ${view.played}` : "";
  byId("spoken").textContent = view.said;
  byId("undo").ariaDisabled = String(view.played === 0);
  byId("redo").ariaDisabled = String(!view.canRedo);
  byId("finish").hidden = !view.canFinish;
  byId("thinking").hidden = true;
  write("fault", []);
  showFindings();
}

/** @param {() => void} change */
function act(change) {
  change();
  refresh();
  keepInAddress(view.setup, { isNewGame: false });
}

/** @param {string[]} choices Moves, of which the first that is legal is played. */
function play(choices) {
  for (const choice of choices) {
    try {
      return act(() => game.play(choice));
    } catch (error) {
      write("fault", [choices.length === 1 ? causeOf(error) : words.noPlace]);
    }
  }
}

/** @param {EngineGame} opened */
function lay(opened) {
  game?.free();
  game = opened;
  const { shape, notes } = viewOf(game);
  translatePage(words);
  table = new Table(byId("table"), shape, words);
  hands = new Hands(table, play, markCards);
  refresh();
  write("notes", notes.map(causeOf));
}

/** A damaged link stays in the address until the first move, and gives as much of its game as can be read. */
function layFromAddress() {
  const asked = setupInAddress();
  words = wordsFor([asked.lang ?? "", ...navigator.languages]);
  const fresh = { deal: String(1 + Math.floor(Math.random() * CLASSIC_DEALS)), for: FIRST_PROGRAM };
  const hasGame = Object.keys(asked).some((name) => name !== "lang");
  const faults = [];
  for (const setup of hasGame ? [asked, { ...asked, moves: "" }, fresh] : [fresh]) {
    try {
      lay(openGame({ ...setup, lang: words.lang }));
      break;
    } catch (error) {
      faults.push(causeOf(error));
    }
  }
  if (faults.length > 0) write("fault", [words.damagedLink, faults[0]]);
  else keepInAddress(view.setup, { isNewGame: false });
}

/** @returns {Promise<Answers["hint"] | undefined>} */
async function showHint() {
  const hint = found.hint ?? (await ask("hint"));
  if (hint === null) return undefined;
  found.hint = hint;
  write("fault", []);
  showFindings();
  judge();
  return hint;
}

async function rescue() {
  const takeBack = (await showHint())?.takeBack;
  if (takeBack) act(() => Array.from({ length: takeBack }, () => game.undo()));
}

/** @param {"solution" | "review"} question */
async function showPage(question) {
  const answer = await ask(question);
  if (answer === null) return;
  byId("reader-title").textContent = words[question];
  // A new frame leaves no trace in the browser's history.
  const frame = Object.assign(document.createElement("iframe"), { title: words[question], srcdoc: answer.page });
  frame.addEventListener("load", () => {
    frame.contentWindow?.addEventListener("keydown", ({ key }) => key === "Escape" && dialog("reader").close());
    frame.focus();
  });
  byId("reader-page").replaceChildren(frame);
  dialog("reader").showModal();
}

/** @param {EngineGame} opened */
function begin(opened) {
  lay(opened);
  keepInAddress(view.setup, { isNewGame: true });
}

function switchLanguage() {
  words = wordsFor([words.lang === "es" ? "en" : "es"]);
  lay(openGame({ ...view.setup, lang: words.lang }));
  keepInAddress(view.setup, { isNewGame: false });
}

/** What each button does, by its id. @type {Record<string, () => unknown>} */
const BUTTONS = {
  "new-game": () => chooseGame(words, thinker, begin),
  language: switchLanguage,
  undo: () => act(() => game.undo()),
  redo: () => act(() => game.redo()),
  finish: () => act(() => game.finish()),
  hint: showHint,
  "play-hint": () => play([found.hint?.next?.written ?? ""]),
  rescue,
  solution: () => showPage("solution"),
  review: () => showPage("review"),
  stop: () => thinker.stop(),
  warn: refresh,
};
/** @type {Record<string, (() => unknown) | undefined>} */
const SHORTCUTS = { u: BUTTONS.undo, r: BUTTONS.redo, "?": showHint, escape: () => hands.choose(undefined) };

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
// What a dialog has asked may have taken the place of the verdict's search.
for (const id of ["chooser", "reader"]) dialog(id).addEventListener("close", judge);
window.addEventListener("hashchange", layFromAddress);
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (!hands.type(key)) SHORTCUTS[key]?.();
});

layFromAddress();
byId("app").hidden = false;
// A browser compiles each function of the engine when it is first used. A rehearsal spares the first move that wait.
setTimeout(() => {
  const rehearsal = openGame({ deal: "1", moves: "1a" });
  viewOf(rehearsal);
  rehearsal.free();
});
