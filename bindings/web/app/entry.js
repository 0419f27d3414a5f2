// Copies a board from another screen, by taps on a deck.
import { RANKS, suitSign } from "../../../src/report/page/cards.js";
import { Table, byId } from "../../../src/report/page/table.js";
import { addPileButtons } from "./hands.js";

export class Entry {
  /** The pile that the next card goes to. */
  #current = 0;

  /**
   * @param {import("./engine.js").View} dealt Any deal of the game, for the shape of its table and its columns.
   * @param {import("./words.js").Words} words
   */
  constructor(dealt, words) {
    this.dealtHeights = dealt.piles.map((cards) => cards.length);
    /** @type {number[][]} */
    this.piles = dealt.piles.map(() => []);
    this.table = new Table(byId("entry-table"), dealt.shape, words);
    this.table.element.onpointerup = ({ clientX, clientY }) => this.#goTo(this.table.pileAt(clientX, clientY));
    this.buttons = addPileButtons(this.table, this.table.firstHome, (pile) => this.#goTo(pile));
    this.deck = words.names.map((ariaLabel, card) => {
      const innerHTML = RANKS[Math.floor(card / 4)] + suitSign(card % 4);
      const button = Object.assign(document.createElement("button"), { type: "button", className: card % 4 < 2 ? "" : "red", innerHTML, ariaLabel });
      button.addEventListener("click", () => this.#add(card));
      return button;
    });
    const bySuit = [0, 2, 1, 3].map((suit) => this.deck.filter((_, card) => card % 4 === suit));
    byId("deck").replaceChildren(...bySuit.flat());
    byId("erase").onclick = () => this.#erase();
    this.#show();
  }

  /** @returns {string} The board as the engine reads it. */
  text() {
    const { columns } = this.table.shape;
    /** @type {(cards: number[]) => string} */
    const listed = (cards) => cards.map((card) => RANKS[Math.floor(card / 4)] + "CSDH"[card % 4]).join(" ");
    const cells = this.piles.slice(columns, this.table.firstHome).map((cards) => listed(cards) || "-");
    const lines = this.piles.slice(0, columns).map((cards) => `: ${listed(cards)}`);
    return [...(cells.length > 0 ? [`Freecells: ${cells.join(" ")}`] : []), ...lines].join("\n");
  }

  /** @param {number} pile */
  #goTo(pile) {
    if (pile < this.table.firstHome) this.#current = pile;
    this.#show();
  }

  /**
   * A pile that is as high as it is dealt passes the turn on, which suits a game that has not begun.
   * @param {number} card
   */
  #add(card) {
    if (this.piles.flat().includes(card)) return;
    const pile = this.piles[this.#current];
    const isCell = this.#current >= this.table.shape.columns;
    pile.splice(isCell ? 0 : pile.length, 1, card);
    const next = this.piles.findIndex((cards, other) => other > this.#current && cards.length < this.dealtHeights[other]);
    if (isCell) this.#goTo(this.#current + 1);
    else this.#goTo(pile.length === this.dealtHeights[this.#current] && next >= 0 ? next : this.#current);
  }

  #erase() {
    while (this.#current > 0 && this.piles[this.#current].length === 0) this.#current--;
    this.piles[this.#current].pop();
    this.#show();
  }

  #show() {
    const used = this.piles.flat();
    this.table.makeRoom(Math.max(...this.dealtHeights, ...this.piles.map((cards) => cards.length)));
    this.table.show(this.piles);
    this.table.mark([{ mark: "chosen", pile: this.#current }]);
    const labels = this.table.describe();
    this.buttons.forEach((button, pile) => Object.assign(button, { ariaLabel: labels[pile], ariaPressed: String(pile === this.#current) }));
    this.deck.forEach((button, card) => (button.ariaDisabled = String(used.includes(card))));
    byId("entry-spoken").textContent = labels[this.#current];
    byId("entry-fault").textContent = "";
  }
}
