// A board that is being copied, card by card. No card ever lands anywhere but at the cursor, and a column keeps the
// cursor until the player moves it.

/**
 * @typedef {object} Cursor
 * @property {number} pile
 * @property {number} depth Where in a column. Past its last card, a card is added.
 * @property {boolean} [inserts] Whether the next card goes before the one that is there, and not in its place.
 */

/**
 * @typedef {object} Sheet The whole state of a draft.
 * @property {import("./engine.js").Rules} rules
 * @property {number} columns
 * @property {number[][]} piles As on a table.
 * @property {Cursor | null} cursor
 * @property {number} column The one that the cursor goes back to after a correction.
 */

/** Stands where a card was taken from, so that the cards below keep their places and the player sees what is missing. */
export const GAP = -1;
const DECK = Array.from({ length: 52 }, (_, card) => card);
const SUITS = 4;
const MOST_UNDOS = 100;

export class Draft {
  /** @param {Sheet[]} sheets The last is the present one, and the others are what undoing leads to. */
  constructor(sheets) {
    this.sheets = sheets;
  }

  /**
   * @param {import("./engine.js").Rules} rules
   * @param {number} columns
   * @param {number[][]} piles
   * @returns {Sheet}
   */
  static sheet(rules, columns, piles) {
    return { rules, columns, piles, cursor: { pile: 0, depth: piles[0].length }, column: 0 };
  }

  /** @returns {Sheet} */
  get now() {
    return this.sheets[this.sheets.length - 1];
  }

  /** @returns {number} */
  get firstHome() {
    return this.now.piles.length - SUITS;
  }

  /** @returns {number[]} The cards that are nowhere yet. */
  get left() {
    const placed = new Set(this.now.piles.flat());
    return DECK.filter((card) => !placed.has(card));
  }

  /** @returns {boolean} */
  get hasGaps() {
    return this.now.piles.flat().includes(GAP);
  }

  /** @returns {boolean} Whether the cards that are left could all be home. */
  get canRestBeHome() {
    const inPlay = this.now.piles.slice(0, this.firstHome).flat();
    const isAboveOneInPlay = (/** @type {number} */ card) => inPlay.some((other) => other < card && other % SUITS === card % SUITS);
    return inPlay.length > 0 && !this.hasGaps && this.left.length > 0 && !this.left.some(isAboveOneInPlay);
  }

  /** @returns {number | undefined} The card or the gap that the cursor is on. */
  get chosen() {
    const { cursor, piles, columns } = this.now;
    return cursor ? (cursor.pile < columns ? piles[cursor.pile][cursor.depth] : piles[cursor.pile].at(-1)) : undefined;
  }

  /** @param {Sheet} sheet */
  replace(sheet) {
    this.sheets = [...this.sheets.slice(-MOST_UNDOS), sheet];
  }

  undo() {
    if (this.sheets.length > 1) this.sheets.pop();
  }

  /**
   * Keeps the cards of the columns and cells that the new rules have.
   * @param {import("./engine.js").Rules} rules
   * @param {import("../../../src/report/page/table.js").Shape} shape
   */
  changeRules(rules, { columns, cells }) {
    const { piles, columns: oldColumns } = this.now;
    /** @type {(kept: number[][], length: number) => number[][]} */
    const padded = (kept, length) => Array.from({ length }, (_, index) => kept[index] ?? []);
    const oldCells = piles.slice(oldColumns, this.firstHome);
    const keptCells = oldCells.length > cells.length ? oldCells.filter((cell) => cell.length > 0) : oldCells;
    const all = [...padded(piles.slice(0, oldColumns), columns), ...padded(keptCells, cells.length), ...piles.slice(-SUITS)];
    this.replace(all.length === piles.length && columns === oldColumns ? { ...this.now, rules } : Draft.sheet(rules, columns, all));
  }

  /**
   * @param {number} pile
   * @param {number} depth
   */
  pointAt(pile, depth = Infinity) {
    const { now } = this;
    now.cursor = { pile, depth: Math.max(0, Math.min(depth, now.piles[pile].length)) };
    if (pile < now.columns && now.cursor.depth === now.piles[pile].length) now.column = pile;
  }

  /** The columns come first, then the cells, and then home. */
  pointAtNextPile() {
    const pile = this.now.cursor?.pile ?? this.firstHome - 1;
    this.pointAt(pile >= this.firstHome ? 0 : pile + 1);
  }

  toggleInserting() {
    const { cursor, columns } = this.now;
    if (cursor && cursor.pile < columns && this.chosen !== undefined) cursor.inserts = !cursor.inserts;
  }

  /**
   * Puts a card at the cursor, from the deck or from wherever it is.
   * @param {number} card
   * @returns {number | undefined} A card in play that keeps it from being home, if that is where it was to go.
   */
  put(card) {
    const { cursor, columns } = this.now;
    if (!cursor) return undefined;
    if (cursor.pile >= this.firstHome) return this.#putHome(card);
    const isAdding = cursor.pile < columns && this.chosen === undefined;
    // A card that is tapped twice is meant once.
    if (isAdding && this.now.piles[cursor.pile].at(-1) === card) return undefined;
    const piles = this.#change();
    piles.forEach((pile, index) => {
      const depth = pile.indexOf(card);
      if (depth >= 0 && index < columns) pile[depth] = GAP;
      else if (depth >= 0) pile.length = depth;
    });
    if (cursor.pile < columns) {
      piles[cursor.pile].splice(cursor.depth, cursor.inserts ? 0 : 1, card);
      const isAboveGap = piles[cursor.pile][cursor.depth + 1] === GAP;
      if (isAboveGap) this.pointAt(cursor.pile, cursor.depth + 1);
      else this.pointAt(this.now.column);
    } else {
      piles[cursor.pile] = [card];
      const nextCell = piles.findIndex((pile, index) => index > cursor.pile && index < this.firstHome && pile.length === 0);
      this.now.cursor = nextCell < 0 ? null : { pile: nextCell, depth: 0 };
    }
    return undefined;
  }

  /** @returns {boolean} */
  get canRemove() {
    const { cursor, piles } = this.now;
    return cursor !== null && piles[cursor.pile].length > 0;
  }

  /** Takes away the card at the cursor, or else the last one of the cursor's pile. */
  remove() {
    const { cursor, columns } = this.now;
    if (!cursor || !this.canRemove) return;
    const isColumn = cursor.pile < columns;
    this.#change()[cursor.pile].splice(isColumn && this.chosen !== undefined ? cursor.depth : -1, 1);
    if (isColumn) this.pointAt(this.now.column);
  }

  /** @returns {boolean} Whether the cursor is in an empty column that could trade places with another. */
  get canShift() {
    const { cursor, piles, columns } = this.now;
    return cursor !== null && cursor.pile < columns && piles[cursor.pile].length === 0 && piles.slice(0, columns).flat().length > 0;
  }

  /**
   * Lets the cursor's column trade places with its neighbour, which mends a copy that has skipped an empty column.
   * @param {-1 | 1} side
   */
  shift(side) {
    const from = this.now.cursor?.pile ?? 0;
    const to = from + side;
    if (!this.canShift || to < 0 || to >= this.now.columns) return;
    const piles = this.#change();
    [piles[from], piles[to]] = [piles[to], piles[from]];
    this.pointAt(to);
  }

  putRestHome() {
    const { left } = this;
    const piles = this.#change();
    for (const card of left) piles[this.firstHome + (card % SUITS)].push(card);
  }

  /**
   * @param {number} card It ends its foundation, with all the lower cards of its suit beneath it.
   * @returns {number | undefined}
   */
  #putHome(card) {
    const foundation = DECK.filter((other) => other <= card && other % SUITS === card % SUITS);
    const inPlay = this.now.piles.slice(0, this.firstHome).flat().find((other) => foundation.includes(other));
    if (inPlay !== undefined) return inPlay;
    const pile = this.firstHome + (card % SUITS);
    this.#change()[pile] = foundation;
    this.pointAt(pile);
    return undefined;
  }

  /** @returns {number[][]} The piles of a new sheet, to be changed. */
  #change() {
    this.replace(structuredClone(this.now));
    return this.now.piles;
  }
}
