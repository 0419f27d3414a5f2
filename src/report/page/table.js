// Lays cards out on a table. A pile is a number: the columns come first, then the cells, then the four foundations.
import { cardFace, suitSign } from "./cards.js";

/**
 * @typedef {object} Shape
 * @property {number} columns
 * @property {string[]} cells Their names.
 */

/**
 * @typedef {object} TableWords
 * @property {string[]} names The name of each card.
 * @property {string} column
 * @property {string} cell
 * @property {string} home
 * @property {string} empty
 * @property {string} cards
 */

/** @typedef {"moved" | "chosen" | "advised" | "losing" | "stuck"} Mark */

// These are in slots: the width of a card with its gap. `table.css` turns them into pixels.
const CARD_HEIGHT = 1.26;
const LABEL_HEIGHT = 0.28;
const TOP_ROW_HEIGHT = LABEL_HEIGHT + CARD_HEIGHT + 0.12;
const GAP_BEFORE_HOME = 0.35;
/** So much of a covered card shows its rank and its suit. */
const NARROWEST_FAN = 0.28;
/** A point that is further from every pile is at none. */
const REACH = 0.6;

const FOUNDATIONS = 4;
/** More columns lie in two rows, which makes their cards twice as large. */
const MOST_COLUMNS_A_ROW = 10;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export class Table {
  /** @type {number[][]} */
  piles = [];

  /**
   * @param {HTMLElement} element It is emptied.
   * @param {Shape} shape
   * @param {TableWords} words
   */
  constructor(element, shape, words) {
    this.element = element;
    this.shape = shape;
    this.words = words;
    this.firstHome = shape.columns + shape.cells.length;
    this.rows = shape.columns > MOST_COLUMNS_A_ROW ? 2 : 1;
    this.columnsARow = Math.ceil(shape.columns / this.rows);
    this.across = Math.max(this.columnsARow, shape.cells.length + FOUNDATIONS + GAP_BEFORE_HOME);
    element.replaceChildren();
    element.classList.add("table");
    this.#measure(element, { across: this.across, rows: this.rows, "top-row": TOP_ROW_HEIGHT, "bare-column": LABEL_HEIGHT + CARD_HEIGHT });
    this.places = Array.from({ length: this.firstHome + FOUNDATIONS }, (_, pile) => {
      if (pile < this.firstHome) this.put(this.#add("label", this.nameOf(pile)), pile, 0);
      return this.put(this.#add("place", pile < this.firstHome ? "" : suitSign(pile - this.firstHome)), pile, 0);
    });
    this.cards = words.names.map((_, card) => this.#add(card % 4 < 2 ? "card" : "card red", cardFace(card)));
  }

  /**
   * The name of a pile in move notation.
   * @param {number} pile
   * @returns {string}
   */
  nameOf(pile) {
    return pile < this.shape.columns ? String(pile + 1) : (this.shape.cells[pile - this.shape.columns] ?? "h");
  }

  /**
   * Makes the table deep enough for a column of so many cards.
   * @param {number} cards
   */
  makeRoom(cards) {
    const column = LABEL_HEIGHT + CARD_HEIGHT + (cards - 1) * NARROWEST_FAN;
    this.#measure(this.element, { down: TOP_ROW_HEIGHT + this.rows * column, covered: Math.max(1, cards - 1) });
  }

  /**
   * A card that is in no pile is not shown, and a number that is no card leaves a gap.
   * @param {number[][]} piles
   */
  show(piles) {
    const inPlay = new Set(piles.flat());
    this.cards.forEach((element, card) => (element.hidden = !inPlay.has(card)));
    piles.forEach((cards, pile) => {
      cards.forEach((card, depth) => {
        if (!this.cards[card]) return;
        this.put(this.cards[card], pile, depth);
        // Cards on their way pass over all others, whichever way the game is going.
        const isOnItsWay = this.piles.length > 0 && !this.piles[pile].includes(card);
        this.cards[card].style.zIndex = String(1 + depth + (isOnItsWay ? this.cards.length : 0));
      });
    });
    this.piles = piles.map((cards) => [...cards]);
  }

  /**
   * Replaces all marks. A pile is marked on its last card, or on its place if it is empty.
   * @param {Array<{mark: Mark, cards?: number[], pile?: number}>} marks
   */
  mark(marks) {
    for (const element of [...this.cards, ...this.places]) delete element.dataset.mark;
    for (const { mark, cards = [], pile } of marks) {
      for (const card of cards) this.cards[card].dataset.mark = mark;
      if (pile !== undefined) (this.cards[this.piles[pile].at(-1) ?? -1] ?? this.places[pile]).dataset.mark = mark;
    }
  }

  /**
   * Says in words, for a screen reader, what the table shows: a text for each column and cell, and one for home.
   * @returns {string[]}
   */
  describe() {
    const { names, column, cell, home, empty } = this.words;
    /** @type {(label: string, cards: number[]) => string} */
    const line = (label, cards) => `${label}: ${cards.map((card) => names[card]).join(", ") || empty}`;
    const inPlay = this.piles.slice(0, this.firstHome);
    return [
      ...inPlay.map((cards, pile) => line(`${pile < this.shape.columns ? column : cell} ${this.nameOf(pile)}`, cards)),
      line(home, this.piles.slice(this.firstHome).flatMap((cards) => cards.slice(-1))),
    ];
  }

  /**
   * The pile that a point of the window is on or near. A column reaches down to the next row, or to the table's edge.
   * @param {number} x
   * @param {number} y
   * @returns {number | undefined}
   */
  pileAt(x, y) {
    const edge = this.element.getBoundingClientRect();
    const boxes = this.places.map((place) => place.getBoundingClientRect());
    const label = boxes[0].width * LABEL_HEIGHT;
    const distances = boxes.map((box, pile) => {
      const isAboveRow = this.rows > 1 && pile < this.columnsARow;
      const bottom = pile >= this.shape.columns ? box.bottom : isAboveRow ? boxes[this.columnsARow].top - label : edge.bottom;
      return Math.hypot(Math.max(0, box.left - x, x - box.right), Math.max(0, box.top - label - y, y - bottom));
    });
    const least = Math.min(...distances);
    const isOnTable = x >= edge.left && x <= edge.right && y >= edge.top && y <= edge.bottom;
    return isOnTable && least <= REACH * boxes[0].width ? distances.indexOf(least) : undefined;
  }

  /**
   * @template {HTMLElement} T
   * @param {T} thing
   * @param {number} pile
   * @param {number} depth How many cards lie beneath it. Only a column fans them out.
   * @returns {T}
   */
  put(thing, pile, depth) {
    const { columns, cells } = this.shape;
    if (pile < columns) {
      const row = Math.floor(pile / this.columnsARow);
      const x = (pile % this.columnsARow) + (this.across - this.columnsARow) / 2;
      this.#measure(thing, { x, y: TOP_ROW_HEIGHT + LABEL_HEIGHT, row, depth });
    } else {
      const firstFoundation = (this.across - FOUNDATIONS) / (cells.length > 0 ? 1 : 2);
      const x = pile < this.firstHome ? pile - columns : firstFoundation + pile - this.firstHome;
      this.#measure(thing, { x, y: LABEL_HEIGHT, row: 0, depth: 0 });
    }
    return thing;
  }

  /**
   * @param {HTMLElement} thing
   * @param {Record<string, number>} measures
   */
  #measure(thing, measures) {
    for (const [name, value] of Object.entries(measures)) thing.style.setProperty(`--${name}`, String(value));
  }

  /**
   * @param {string} className
   * @param {string} drawing It never holds a user's text.
   * @returns {HTMLElement}
   */
  #add(className, drawing) {
    return this.element.appendChild(Object.assign(document.createElement("div"), { className, innerHTML: drawing, ariaHidden: "true" }));
  }
}
