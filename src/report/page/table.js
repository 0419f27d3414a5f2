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
 */

/** @typedef {"moved" | "chosen" | "advised" | "losing" | "stuck"} Mark */

// These are in slots: the width of a card with its gap.
const CARD_HEIGHT = 1.26;
const LABEL_HEIGHT = 0.28;
const COLUMNS_TOP = LABEL_HEIGHT + CARD_HEIGHT + 0.12 + LABEL_HEIGHT;
const GAP_BEFORE_HOME = 0.35;
const FAN = 0.33;
const FOUNDATIONS = 4;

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
    this.across = Math.max(shape.columns, shape.cells.length + FOUNDATIONS + GAP_BEFORE_HOME);
    element.replaceChildren();
    element.classList.add("table");
    element.style.setProperty("--across", String(this.across));
    this.places = Array.from({ length: this.firstHome + FOUNDATIONS }, (_, pile) => {
      if (pile < this.firstHome) this.put(this.#add("label", this.nameOf(pile)), pile, -LABEL_HEIGHT);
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
    this.element.style.setProperty("--down", String(COLUMNS_TOP + (cards - 1) * FAN + CARD_HEIGHT));
  }

  /**
   * A card that is in no pile is not shown.
   * @param {number[][]} piles
   */
  show(piles) {
    const inPlay = new Set(piles.flat());
    this.cards.forEach((element, card) => (element.hidden = !inPlay.has(card)));
    piles.forEach((cards, pile) => {
      cards.forEach((card, depth) => {
        this.put(this.cards[card], pile, pile < this.shape.columns ? depth * FAN : 0);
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
   * The pile that is nearest to a point of the window.
   * @param {number} x
   * @param {number} y
   * @returns {number}
   */
  pileAt(x, y) {
    const boxes = this.places.map((place) => place.getBoundingClientRect());
    const inColumns = y > (boxes[this.firstHome].bottom + boxes[0].top) / 2;
    const distances = boxes.map((box, pile) => (pile < this.shape.columns === inColumns ? Math.abs(box.x + box.width / 2 - x) : Infinity));
    return distances.indexOf(Math.min(...distances));
  }

  /**
   * @param {HTMLElement} thing
   * @param {number} pile
   * @param {number} drop How far below the top of the pile's place.
   * @returns {HTMLElement}
   */
  put(thing, pile, drop) {
    const { columns } = this.shape;
    const inTopRow = pile < this.firstHome ? pile - columns : this.across - FOUNDATIONS + pile - this.firstHome;
    thing.style.setProperty("--x", String(pile < columns ? pile + (this.across - columns) / 2 : inTopRow));
    thing.style.setProperty("--y", String((pile < columns ? COLUMNS_TOP : LABEL_HEIGHT) + drop));
    return thing;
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
