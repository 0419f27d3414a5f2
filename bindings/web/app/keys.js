// Gathers keys into moves in notation, such as `3a`, `73v1` and `12-8`.
//
// One move can be the start of another: `73` of `73v1`, and `12` of `12-8`. So a move that may go on waits for a moment.
// If it goes on after that all the same, it is taken back, since `v` and `-` start no move.

/**
 * @typedef {object} Scorer
 * @property {() => string[]} legalMoves As hints write them.
 * @property {(notation: string) => boolean} play Plays the move, or says why not.
 * @property {() => void} undo
 * @property {(typed: string, needsEnter: boolean) => void} onTyping
 */

const MILLISECONDS_TO_GO_ON = 700;

export class Typist {
  /** The keys of the move that is being typed. */
  #typed = "";
  /** The move before it, as long as nothing else has happened since. @type {{keys: string, wasPlayed: boolean} | undefined} */
  #last;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {number} columns
   * @param {Scorer} scorer
   */
  constructor(columns, scorer) {
    this.scorer = scorer;
    this.isWide = columns >= 10;
    const place = this.isWide ? "1[0-3]|[1-9a-k]" : "[1-9a-k]";
    // Without a hyphen each place is one key, and 0 stands for column 10.
    this.wholeMove = new RegExp(`^(?:([0-9a-k])([0-9a-k])|(${place})-(${place}))(v\\d{1,2})?$`);
  }

  /**
   * @param {string} key In lower case.
   * @returns {boolean} Whether it was part of a move.
   */
  type(key) {
    clearTimeout(this.#timer);
    if (this.#typed && (key === "enter" || key === " ")) {
      this.#end();
    } else if (this.#typed && key === "backspace") {
      this.#show(this.#typed.slice(0, -1), true);
    } else if (this.#startsMove(this.#typed + key)) {
      this.#goOn(this.#typed + key);
    } else if (this.#typed && this.wholeMove.test(this.#typed)) {
      this.#end();
      return this.type(key);
    } else if (!this.#typed && this.#last && "v-".includes(key) && this.#startsMove(this.#last.keys + key)) {
      const { keys, wasPlayed } = this.#last;
      if (wasPlayed) this.scorer.undo();
      this.#goOn(keys + key);
    } else {
      this.forget();
      return false;
    }
    return true;
  }

  forget() {
    clearTimeout(this.#timer);
    this.#last = undefined;
    if (this.#typed) this.#show("", false);
  }

  /**
   * @param {string} keys
   * @returns {boolean}
   */
  #startsMove(keys) {
    return this.wholeMove.test(keys) || this.wholeMove.test(`${keys}1`);
  }

  /** @param {string} keys */
  #goOn(keys) {
    if (!this.wholeMove.test(keys)) return this.#show(keys, false);
    const nextKeys = this.scorer.legalMoves().flatMap((legal) => (legal.startsWith(keys) && legal[keys.length]) || []);
    // A digit might as well start the next move, so `10-1` cannot be mended into `10-12` once it is played.
    const needsEnter = nextKeys.some((key) => /\d/.test(key));
    this.#show(keys, needsEnter);
    if (needsEnter) return;
    if (nextKeys.length > 0 || (this.isWide && /^1[0-3]$|-1$/.test(keys))) this.#timer = setTimeout(() => this.#end(), MILLISECONDS_TO_GO_ON);
    else this.#end();
  }

  /** Plays what has been typed, if it is a whole move. */
  #end() {
    const keys = this.#typed;
    const parts = this.wholeMove.exec(keys);
    if (!parts) return;
    const [from, to] = [parts[1] ?? parts[3], parts[2] ?? parts[4]].map((name) => (name === "0" ? "10" : name));
    this.#show("", false);
    const wasPlayed = this.scorer.play(`${from}-${to}${parts[5] ?? ""}`);
    this.#last = { keys, wasPlayed };
  }

  /**
   * @param {string} typed
   * @param {boolean} needsEnter
   */
  #show(typed, needsEnter) {
    this.#typed = typed;
    this.scorer.onTyping(typed, needsEnter && this.wholeMove.test(typed));
  }
}
