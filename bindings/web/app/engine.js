// The engine runs twice: here as the referee, which answers at once, and in a worker for every search.
/* global wasm_bindgen */
import { byId } from "../../../src/report/page/table.js";

/** @typedef {Record<string, string>} Rules By the names and values of the program's options. */
/** @typedef {{deal: string} | {piles: number[][]} | {text: {text: string, layout: string}}} Start */
/** @typedef {{rules: Rules, start: Start, moves?: Array<[card: number, pile: number]>}} Setup See `src/setup.rs`. */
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
/** @typedef {{setup: Setup, language: string, details?: unknown[]}} Subject What a question is about. */

/** @returns {Promise<WebAssembly.Module>} */
export async function loadEngine() {
  const bytes = atob(byId("engine").textContent ?? "");
  // `Uint8Array.from` is slower, and the start waits for this.
  const packed = new Uint8Array(bytes.length);
  for (let index = 0; index < bytes.length; index++) packed[index] = bytes.charCodeAt(index);
  const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
  const engine = await WebAssembly.compile(await unpacked.arrayBuffer());
  await wasm_bindgen({ module_or_path: engine });
  return engine;
}

/**
 * Throws an error that says what is wrong with the setup. The caller frees the game.
 * @param {Setup} setup
 * @param {string} language
 * @returns {EngineGame}
 */
export function openGame(setup, language) {
  return new wasm_bindgen.Game(JSON.stringify(setup), language);
}

/**
 * @param {EngineGame} game
 * @returns {View}
 */
export function viewOf(game) {
  const view = JSON.parse(game.view());
  return { ...view, link: String(new URLSearchParams(view.link)) };
}

/**
 * Throws an error that says what is wrong with the setup or the link.
 * @param {Setup | string} source
 * @param {string} language
 * @returns {View}
 */
export function lookAt(source, language) {
  const isLink = typeof source === "string";
  const game = isLink ? wasm_bindgen.Game.ofLink(JSON.stringify([...new URLSearchParams(source)]), language) : openGame(source, language);
  const view = viewOf(game);
  game.free();
  return view;
}

/**
 * @param {string} language
 * @returns {Record<"game" | "cells" | "columns" | "build" | "fill" | "runs", Array<[value: string, name: string]>>}
 */
export function ruleNames(language) {
  return JSON.parse(wasm_bindgen.ruleNames(language));
}

/**
 * @param {string} language
 * @returns {import("../../../src/report/page/table.js").TableWords}
 */
export function tableWords(language) {
  return JSON.parse(wasm_bindgen.tableWords(language));
}

/**
 * @param {number[][]} piles
 * @param {Pick<Step, "cards" | "from" | "to">} step
 * @returns {number[][]}
 */
export function pilesAfter(piles, { cards, from, to }) {
  return piles.map((pile, index) => (index === from ? pile.slice(0, -cards.length) : index === to ? [...pile, ...cards] : pile));
}

/** Runs one search at a time. A worker cannot be interrupted, so a search is ended by replacing its worker. */
export class Thinker {
  /** Ends the wait for the search that is running. @type {((answer: null | undefined) => void) | undefined} */
  #abandon;

  /** @param {WebAssembly.Module} engine */
  constructor(engine) {
    this.engine = engine;
    this.script = URL.createObjectURL(new Blob([`${byId("glue").textContent}\n${byId("worker").textContent}`]));
    this.worker = this.#hire();
  }

  /**
   * The answer is `null` if the search is stopped or fails, and `undefined` if it is dropped, as by a later question.
   * @template {Question} Q
   * @param {Q} question
   * @param {Subject} subject
   * @param {(positions: number) => void} onProgress
   * @returns {Promise<Answers[Q] | null | undefined>}
   */
  ask(question, { setup, language, details = [] }, onProgress) {
    this.drop();
    return new Promise((resolve) => {
      this.#abandon = resolve;
      this.worker.onerror = () => this.stop();
      this.worker.onmessage = ({ data }) => {
        if ("positions" in data) return onProgress(data.positions);
        this.#abandon = undefined;
        resolve(JSON.parse(data.answer));
      };
      this.worker.postMessage({ setup: JSON.stringify(setup), language, question, details });
    });
  }

  stop() {
    this.#end(null);
  }

  /** Ends a search whose answer nobody waits for. */
  drop() {
    this.#end(undefined);
  }

  /** @param {null | undefined} answer */
  #end(answer) {
    if (this.#abandon === undefined) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = this.#hire();
    this.#abandon(answer);
    this.#abandon = undefined;
  }

  /** @returns {Worker} */
  #hire() {
    const worker = new Worker(this.script);
    worker.postMessage({ engine: this.engine });
    return worker;
  }
}
