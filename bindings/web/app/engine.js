// The engine runs twice: here as the referee, which answers at once, and in a worker for every search.
/* global wasm_bindgen */
import { byId } from "../../../src/report/page/table.js";

/** @typedef {Record<string, string>} Setup A game as named texts: see `src/setup.rs`. */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {Setup} setup
 * @property {import("../../../src/report/page/table.js").Shape} shape
 * @property {number[][]} piles
 * @property {number} played The number of the player's moves.
 * @property {number[]} moved The cards of the last one.
 * @property {string} said That move in words, and what the program played after it.
 * @property {string[]} notes What had to be assumed about the board.
 * @property {boolean} isWon
 * @property {boolean} canRedo
 * @property {boolean} canFinish
 */

/**
 * @typedef {object} Answers Each text has a paragraph on a line.
 * @property {{wins: boolean | null, text: string, stuck: number[]}} standing
 * @property {{text: string, next: {cards: number[], pile: number, written: string} | null, takeBack: number | null}} hint
 * @property {{page: string}} solution
 * @property {{page: string}} review
 * @property {{deal: string | null, text: string | null}} pick
 */

/** @typedef {keyof Answers} Question */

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
 * Throws an error that says what is wrong with the setup.
 * @param {Setup} setup
 * @returns {EngineGame}
 */
export function openGame(setup) {
  return new wasm_bindgen.Game(JSON.stringify(setup));
}

/**
 * @param {EngineGame} game
 * @returns {View}
 */
export function viewOf(game) {
  return JSON.parse(game.view());
}

/**
 * @param {unknown} error What the engine has thrown.
 * @returns {string} A sentence.
 */
export function causeOf(error) {
  const cause = error instanceof Error ? error.message : String(error);
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (cause.includes("\n") ? "" : ".");
}

/** Runs one search at a time. A worker cannot be interrupted, so a search is stopped by replacing its worker. */
export class Thinker {
  /** Ends the wait for the search that is running. @type {((answer: null) => void) | undefined} */
  #abandon;

  /** @param {WebAssembly.Module} engine */
  constructor(engine) {
    this.engine = engine;
    this.script = URL.createObjectURL(new Blob([`${byId("glue").textContent}\n${byId("worker").textContent}`]));
    this.worker = this.#hire();
  }

  /**
   * Stops any earlier search. The answer is `null` if this one is stopped in turn, or fails.
   * @template {Question} Q
   * @param {Q} question
   * @param {Setup} setup
   * @param {(positions: number) => void} onProgress
   * @param {unknown[]} details
   * @returns {Promise<Answers[Q] | null>}
   */
  ask(question, setup, onProgress, ...details) {
    this.stop();
    return new Promise((resolve) => {
      this.#abandon = resolve;
      this.worker.onerror = () => this.stop();
      this.worker.onmessage = ({ data }) => {
        if ("positions" in data) return onProgress(data.positions);
        this.#abandon = undefined;
        resolve(JSON.parse(data.answer));
      };
      this.worker.postMessage({ setup: JSON.stringify(setup), question, details });
    });
  }

  stop() {
    if (this.#abandon === undefined) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = this.#hire();
    this.#abandon(null);
    this.#abandon = undefined;
  }

  /** @returns {Worker} */
  #hire() {
    const worker = new Worker(this.script);
    worker.postMessage({ engine: this.engine });
    return worker;
  }
}
