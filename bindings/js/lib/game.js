// A game in progress. `types.d.ts` says what each member does.
import { localEngine } from "./engine.js";
import { searchFor } from "./questions.js";
import { given, requestOf, textOfMoves } from "./request.js";
import { ready } from "./threads.js";

/** @typedef {import("./types.js").Game} Declared */

const MILLISECONDS_OF_GRACE = 20;

/**
 * What a game hands out is shared, so a change to it must fail.
 * @param {any} value
 * @returns {any}
 */
function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** @implements {Declared} */
export class Game {
  /** @type {import("./built.js").Referee | undefined} */
  #unfreed;
  /** The options that say how texts are written. */
  #speech;
  /** What the referee has said of the present position. @type {any} */
  #known;
  /** @type {Set<() => void>} */
  #watchers = new Set();
  /** @type {Set<() => void>} */
  #endings = new Set();

  /**
   * @param {import("./types.js").Position} position
   * @param {import("./types.js").GameOptions} [options]
   * @param {string} [link] The fields of a link, which take the place of the position.
   */
  constructor(position, options = {}, link) {
    const { language, symbols, labels } = options;
    this.#unfreed = new (localEngine().Game)(requestOf(position, options), link);
    this.#speech = { language, symbols, labels };
  }

  /** @type {typeof import("./types.js").Game.open} */
  static async open(position, options) {
    await ready();
    return new Game(position, options);
  }

  /** @type {typeof import("./types.js").Game.fromLink} */
  static fromLink(link, options) {
    if (typeof link !== "string") throw new TypeError("a link must be a string");
    return new Game("", options, JSON.stringify([...new URLSearchParams(link.slice(link.indexOf("#") + 1))]));
  }

  get #referee() {
    if (!this.#unfreed) throw new Error("the game has been freed");
    return this.#unfreed;
  }

  get #state() {
    return (this.#known ??= frozen(JSON.parse(this.#referee.state())));
  }

  get start() { return this.#state.start; }
  get rules() { return this.#state.now.rules; }
  get board() { return this.#state.now.board; }
  get options() { return this.#state.options; }
  get moves() { return this.#state.moves; }
  get lastMoves() { return this.#state.lastMoves; }
  get won() { return this.#state.won; }
  get canRedo() { return this.#state.canRedo; }
  get canFinish() { return this.#state.canFinish; }
  get words() { return this.#state.words; }
  get notes() { return this.#state.notes; }
  get link() { return String(new URLSearchParams(this.#state.link)); }

  /** @type {Declared["legalMoves"]} */
  legalMoves() {
    return JSON.parse(this.#referee.legalMoves());
  }

  /** @type {Declared["lift"]} */
  lift(card) {
    return /** @type {import("./types.js").Card[]} */ (this.#referee.lift(String(card)));
  }

  /** @type {Declared["play"]} */
  play(moves) {
    if (typeof moves !== "string" && (typeof moves !== "object" || moves === null)) throw new TypeError("a move must be text or an object");
    const isHome = (/** @type {string} */ card) => ![...this.board.columns.flat(), ...this.board.cells].includes(card);
    // The program has played such a move along with the one before it.
    if (typeof moves === "object" && "auto" in moves && moves.auto && isHome(moves.cards[0])) return;
    if (typeof moves === "object" && "card" in moves) this.#referee.playCard(String(moves.card), String(moves.to));
    else this.#referee.playText(textOfMoves(moves));
    this.#changedIf(true);
  }

  undo() { return this.#changedIf(this.#referee.undo()); }
  redo() { return this.#changedIf(this.#referee.redo()); }
  finish() { return this.#changedIf(this.#referee.finish()); }

  /** @type {Declared["verdict"]} */
  verdict(options) {
    return this.#search("verdict", options);
  }

  /** @type {Declared["hint"]} */
  hint(options) {
    return this.#search("hint", options);
  }

  /** @type {Declared["review"]} */
  review(options) {
    return this.#search("review", options);
  }

  /** @type {Declared["watch"]} */
  watch(listener, options = {}) {
    if (typeof listener !== "function") throw new TypeError("the listener must be a function");
    // A wrong option is refused here, where the caller can catch it.
    requestOf(this.start, options);
    /** Whether a search is under way, and whether the game has changed since it began. */
    let [isSearching, isStale] = [false, false];
    let search = new AbortController();
    const judge = async () => {
      isStale = true;
      // Most verdicts come sooner than a new worker starts, so a search gets a moment to end by itself.
      const stale = search;
      if (isSearching) return void setTimeout(() => stale.abort(), MILLISECONDS_OF_GRACE);
      isSearching = true;
      let verdict;
      try {
        while (isStale && this.#watchers.has(judge)) {
          [isStale, search] = [false, new AbortController()];
          verdict = await this.verdict({ ...options, signal: search.signal }).catch((fault) => {
            if (!search.signal.aborted) throw fault;
          });
        }
      } finally {
        isSearching = false;
      }
      if (verdict && this.#watchers.has(judge)) listener(verdict);
    };
    const end = () => {
      this.#watchers.delete(judge);
      this.#endings.delete(end);
      search.abort();
    };
    this.#watchers.add(judge);
    this.#endings.add(end);
    options.signal?.addEventListener("abort", end, { once: true });
    if (options.signal?.aborted) end();
    else judge();
    return end;
  }

  free() {
    this.#endings.forEach((end) => end());
    this.#unfreed?.free();
    this.#unfreed = undefined;
  }

  /**
   * @param {boolean} hasChanged
   * @returns {boolean} The same.
   */
  #changedIf(hasChanged) {
    if (hasChanged) {
      this.#known = undefined;
      this.#watchers.forEach((judge) => judge());
    }
    return hasChanged;
  }

  /**
   * @param {string} question
   * @param {object} [options]
   * @returns {Promise<any>}
   */
  #search(question, options = {}) {
    const { start, moves } = this.#state;
    /** @type {import("./types.js").SearchOptions} */
    const all = { ...this.#speech, ...given(options), moves };
    return searchFor(question, start, all);
  }
}
