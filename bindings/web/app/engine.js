// The page's use of the JavaScript package. The table has a number for each card and pile, where the package has names.
import * as freecell from "../../js/lib/index.js";
import { wordsFor } from "./words.js";

/** @typedef {import("../../js/lib/types.js").Move} Move */
/** @typedef {import("../../js/lib/types.js").Rules} WholeRules */
/** @typedef {Record<string, string>} Rules By the names and values of the program's options. */
/** @typedef {{deal: string} | {piles: number[][]} | {text: {text: string, layout: string}}} Start */
/** @typedef {{rules: Rules, start: Start, moves?: Move[]}} Setup */
/** @typedef {{cards: number[], from: number, to: number, isAutomatic: boolean}} Step Some cards, and two piles. */

/**
 * @typedef {object} View
 * @property {string} name The deal, or a word for any other start.
 * @property {string} rulesText
 * @property {Required<Setup>} setup
 * @property {string} link What follows the # in an address that opens this game.
 * @property {import("../../../src/report/page/table.js").Shape} shape
 * @property {number[][]} piles
 * @property {Step[]} lastSteps The player's last move, and what the program played after it.
 * @property {string} said Those steps in words.
 * @property {string[]} notes What had to be assumed about the board.
 * @property {boolean} isWon
 * @property {boolean} canRedo
 * @property {boolean} canFinish
 */

/**
 * @typedef {object} Answers Each text has a paragraph on a line. `wins` is `null` if that is unknown.
 * @property {{wins: boolean | null, text: string, stuck: number[]}} standing
 * @property {{wins: boolean | null, text: string, next: Step | null, takeBack: number | null}} hint
 * @property {{wins: boolean | null, text: string, stuck: number[], steps: Step[], listing: string}} solution
 * @property {{page: string}} explanation
 * @property {{page: string}} review
 * @property {{deal: string | null, text: string | null}} pick
 */

/** @typedef {keyof Answers} Question */
/** @typedef {{setup: Setup, language: string, level?: string}} Subject What a question is about. */

const RANK_LETTERS = "A23456789TJQK";
const SUIT_LETTERS = /** @type {const} */ (["C", "S", "D", "H"]);
const CELL_LETTERS = "abcdefgijk";
/** By language. @type {Record<string, import("../../js/lib/types.js").Speech>} */
const SPEECHES = {};

/** @type {(name: string) => number} */
export const cardNumber = (name) => 4 * RANK_LETTERS.indexOf(name[0]) + SUIT_LETTERS.findIndex((suit) => suit === name[1]);
/** @type {(card: number) => string} */
export const cardName = (card) => RANK_LETTERS[Math.floor(card / 4)] + SUIT_LETTERS[card % 4];

/**
 * @param {WholeRules} rules
 * @returns {string[]} The name of each pile before the foundations.
 */
function placesOf({ columns, cells }) {
  return [...Array.from({ length: columns }, (_, column) => String(column + 1)), ...CELL_LETTERS.slice(0, cells)];
}

/**
 * Throws an error that says why the move is refused.
 * @param {import("../../js/lib/types.js").Game} game
 * @param {number} card
 * @param {number} pile
 */
export function playCard(game, card, pile) {
  game.play({ card: cardName(card), to: placesOf(game.rules)[pile] ?? "home" });
}

/**
 * @param {Move} move
 * @param {WholeRules} rules
 * @returns {Step}
 */
function stepOf(move, rules) {
  const [cards, places] = [move.cards.map(cardNumber), placesOf(rules)];
  const [from, to] = [move.from, move.to].map((place) => (place === "home" ? places.length + (cards[0] % 4) : places.indexOf(place)));
  return { cards, from, to, isAutomatic: move.auto === true };
}

/**
 * @param {import("../../js/lib/types.js").Board} board
 * @returns {number[][]}
 */
function pilesOf({ columns, cells, foundations }) {
  const home = SUIT_LETTERS.map((suit, index) => Array.from({ length: foundations[suit] }, (_, rank) => 4 * rank + index));
  return [...[...columns, ...cells.map((card) => (card ? [card] : []))].map((pile) => pile.map(cardNumber)), ...home];
}

/**
 * @param {string} language
 * @returns {import("../../js/lib/types.js").Speech}
 */
function speechIn(language) {
  return (SPEECHES[language] ??= newSpeech(language));
}

/**
 * @param {string} language
 * @returns {import("../../js/lib/types.js").Speech}
 */
function newSpeech(language) {
  const { lang, game, cells, columns, build, fill, rowsLayout, columnsLayout, programs } = wordsFor([language]);
  const labels = Object.entries({ game, cells, columns, build, fill, rowsLayout, columnsLayout, ...programs });
  return { language, symbols: true, labels: Object.fromEntries(labels.map(([name, label]) => [name, lang === "es" ? `«${label}»` : `“${label}”`])) };
}

/**
 * @param {Setup} setup
 * @param {string} language
 * @returns {[import("../../js/lib/types.js").Position, import("../../js/lib/types.js").GameOptions]}
 */
function argumentsOf({ rules, start, moves }, language) {
  const options = { rules, moves, ...speechIn(language) };
  if ("deal" in start) return [{ deal: start.deal }, options];
  if ("text" in start) return [{ text: start.text.text }, { ...options, layout: /** @type {"rows" | undefined} */ (start.text.layout || undefined) }];
  const { shape } = lookAt({ rules, start: { deal: "1" } }, language);
  const named = start.piles.map((pile) => pile.map(cardName));
  const home = start.piles.slice(-SUIT_LETTERS.length).map((pile, suit) => [SUIT_LETTERS[suit], pile.length && Math.floor(Math.max(...pile) / 4) + 1]);
  const cells = named.slice(shape.columns, -SUIT_LETTERS.length).map(([card]) => card ?? null);
  return [{ columns: named.slice(0, shape.columns), cells, foundations: Object.fromEntries(home) }, options];
}

/**
 * Throws an error that says what is wrong with the setup. The caller frees the game.
 * @param {Setup} setup
 * @param {string} language
 * @returns {import("../../js/lib/types.js").Game}
 */
export function openGame(setup, language) {
  return new freecell.Game(...argumentsOf(setup, language));
}

/**
 * @param {import("../../js/lib/types.js").Game} game
 * @returns {View}
 */
export function viewOf({ start, rules, options, board, moves, lastMoves, link, words, notes, won, canRedo, canFinish }) {
  return {
    name: words.name,
    rulesText: words.rules,
    setup: { rules: options, start: start.deal === null ? { piles: pilesOf(start.board) } : { deal: String(start.deal) }, moves },
    link,
    shape: { columns: rules.columns, cells: placesOf(rules).slice(rules.columns) },
    piles: pilesOf(board),
    lastSteps: lastMoves.map((move) => stepOf(move, rules)),
    said: words.lastMoves,
    notes,
    isWon: won,
    canRedo,
    canFinish,
  };
}

/**
 * Throws an error that says what is wrong with the setup or the link.
 * @param {Setup | string} source
 * @param {string} language
 * @returns {View}
 */
export function lookAt(source, language) {
  const game = typeof source === "string" ? freecell.Game.fromLink(`#${source}`, speechIn(language)) : openGame(source, language);
  const view = viewOf(game);
  game.free();
  return view;
}

export const { ready, names } = freecell;

/**
 * @param {number[][]} piles
 * @param {Pick<Step, "cards" | "from" | "to">} step
 * @returns {number[][]}
 */
export function pilesAfter(piles, { cards, from, to }) {
  return piles.map((pile, index) => (index === from ? pile.slice(0, -cards.length) : index === to ? [...pile, ...cards] : pile));
}

/** @type {(found: import("../../js/lib/types.js").Standing) => {wins: boolean | null, stuck: number[]}} */
const prospectOf = ({ verdict, obstacles }) => ({
  wins: verdict === "unknown" ? null : verdict === "solved",
  stuck: obstacles ? [...obstacles.immovable, ...obstacles.buried].map(cardNumber) : [],
});

/**
 * Each reads the game before it waits.
 * @type {{[Q in Question]: (game: import("../../js/lib/types.js").Game, options: import("../../js/lib/types.js").Limits, level?: string) => Promise<Answers[Q]>}}
 */
const SEARCHES = {
  standing: async (game, options) => {
    const found = await game.verdict({ ...options, text: true });
    return { ...prospectOf(found), text: found.text ?? "" };
  },
  hint: async (game, options) => {
    const found = await game.hint({ ...options, text: true });
    return { wins: prospectOf(found).wins, text: found.summary ?? "", next: found.move && stepOf(found.move, found.rules), takeBack: found.take_back };
  },
  solution: async (game, options) => {
    const found = await freecell.solve(positionOf(game), { ...options, aim: "calm", text: true });
    return { ...prospectOf(found), text: found.summary ?? "", steps: found.moves?.map((move) => stepOf(move, found.rules)) ?? [], listing: found.text ?? "" };
  },
  explanation: async (game, options) => ({ page: (await freecell.explain(positionOf(game), { ...options, html: true })).html ?? "" }),
  review: async (game, options) => ({ page: (await game.review({ ...options, html: true })).html ?? "" }),
  pick: ({ rules }, options, level) =>
    freecell.pick({ ...options, rules, level: /** @type {"easy" | undefined} */ (level || undefined) }).then(
      ([{ deal }]) => ({ deal: String(deal), text: null }),
      (fault) => (options.signal?.aborted ? Promise.reject(fault) : { deal: null, text: fault.message }),
    ),
};

/** @type {(game: import("../../js/lib/types.js").Game) => import("../../js/lib/types.js").Position} It is the deal as long as no card has moved. */
const positionOf = ({ start, lastMoves, rules, board }) => (lastMoves.length === 0 ? start : { rules, board });

/** Runs one search at a time. */
export class Thinker {
  #search = new AbortController();

  /**
   * The answer is `null` if the search is stopped or fails, and `undefined` if it is dropped, as by a later question.
   * @template {Question} Q
   * @param {Q} question
   * @param {Subject} subject
   * @param {(positions: number) => void} onProgress
   * @returns {Promise<Answers[Q] | null | undefined>}
   */
  ask(question, { setup, language, level }, onProgress) {
    this.drop();
    const { signal } = (this.#search = new AbortController());
    const game = openGame(setup, language);
    const answer = SEARCHES[question](game, { ...speechIn(language), signal, onProgress: ({ positions }) => onProgress(positions) }, level);
    game.free();
    return answer.catch(() => (signal.reason === "dropped" ? undefined : null));
  }

  stop() {
    this.#search.abort("stopped");
  }

  /** Ends a search whose answer nobody waits for. */
  drop() {
    this.#search.abort("dropped");
  }
}
