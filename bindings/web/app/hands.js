// Turns taps and drags into moves, each of one card and the run on it. Whether a move is legal is for the engine to say.
import { element } from "./prose.js";

/** @typedef {import("../../../src/report/page/table.js").Table} Table */
/** @typedef {{pile: number, cards: number[]}} Grip */
/** @typedef {{pile?: number, card?: number, x: number, y: number, drag?: {grip: Grip | undefined}}} Press */

/**
 * @typedef {object} Referee
 * @property {() => void} onTouch Is told when the player starts to do something.
 * @property {(card: number) => Grip | undefined} lift Gives the cards that come up with one, or says why none do.
 * @property {(card: number, pile: number) => void} play Plays the move, or says why not.
 * @property {() => void} onGrip Is told when the grip changes.
 */

/** A pointer that travels fewer pixels has tapped. */
const SHORTEST_DRAG = 8;

export class Hands {
  /** The cards that wait for their destination. @type {Grip | undefined} */
  grip;
  /** @type {Press | undefined} */
  #press;

  /**
   * @param {Table} table
   * @param {Referee} referee
   */
  constructor(table, referee) {
    this.table = table;
    this.referee = referee;
    // These serve the keyboard and screen readers. One stands for all four foundations.
    this.buttons = Array.from({ length: table.firstHome + 1 }, (_, pile) => {
      const button = element("button", { className: "pile", type: "button", onclick: () => this.#onButton(pile) });
      return table.element.appendChild(table.put(button, pile, 0));
    });
    table.element.onpointerdown = (event) => this.#onDown(event);
    table.element.onpointermove = (event) => this.#onMove(event);
    table.element.onpointerup = (event) => this.#onUp(event);
    table.element.onpointercancel = () => this.letGo();
  }

  /** Drops whatever is chosen or dragged, and plays nothing. */
  letGo() {
    for (const card of this.#press?.drag?.grip?.cards ?? []) {
      this.table.cards[card].classList.remove("dragged");
      this.table.cards[card].style.transform = "";
    }
    this.#press = undefined;
    this.#hold(undefined);
  }

  /** @param {Grip | undefined} grip */
  #hold(grip) {
    this.grip = grip;
    this.referee.onGrip();
  }

  /**
   * The first tap takes cards up, and one on another pile puts them down. One on the same pile never plays: it takes
   * up the card that was tapped, or lets go of it.
   * @param {Press} tap
   */
  #onTap({ pile, card }) {
    const held = this.grip;
    if (pile === undefined) return this.#hold(undefined);
    if (held && !this.#isSamePile(held.pile, pile)) {
      this.#hold(undefined);
      return this.referee.play(held.cards[0], pile);
    }
    const wanted = held ? card : (card ?? this.table.piles[pile].at(-1));
    this.#hold(wanted === undefined || wanted === held?.cards[0] ? undefined : this.referee.lift(wanted));
  }

  /**
   * Each further press on the same column takes up one card more.
   * @param {number} pile
   */
  #onButton(pile) {
    this.referee.onTouch();
    const cards = pile < this.table.firstHome ? this.table.piles[pile] : [];
    const card = cards[cards.length - 1 - (this.grip?.pile === pile ? this.grip.cards.length : 0)];
    if (this.grip || card !== undefined) this.#onTap({ pile, card, x: 0, y: 0 });
  }

  /**
   * @param {number} one
   * @param {number} other
   * @returns {boolean}
   */
  #isSamePile(one, other) {
    return Math.min(one, this.table.firstHome) === Math.min(other, this.table.firstHome);
  }

  /** @param {PointerEvent} event */
  #onDown({ isPrimary, button, target, clientX: x, clientY: y, pointerId }) {
    if (!isPrimary || button !== 0) return;
    const { table } = this;
    const card = table.cards.findIndex((each) => each.contains(/** @type {Node} */ (target)));
    // The pile is the one that the player sees, before cards that are on their way have arrived.
    this.#press = card < 0 ? { pile: table.pileAt(x, y), x, y } : { pile: table.piles.findIndex((cards) => cards.includes(card)), card, x, y };
    this.referee.onTouch();
    table.element.setPointerCapture(pointerId);
  }

  /** @param {PointerEvent} event */
  #onMove({ clientX, clientY, isPrimary }) {
    const press = this.#press;
    if (!press || !isPrimary) return;
    const [right, down] = [clientX - press.x, clientY - press.y];
    if (!press.drag && Math.hypot(right, down) >= SHORTEST_DRAG) {
      press.drag = { grip: press.card === undefined ? undefined : this.referee.lift(press.card) };
      this.#hold(undefined);
    }
    press.drag?.grip?.cards.forEach((card, height) => {
      const { classList, style } = this.table.cards[card];
      classList.add("dragged");
      style.setProperty("--height", String(height));
      style.transform = `translate(${right}px, ${down}px)`;
    });
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    this.#onMove(event);
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    if (!press.drag) {
      this.#press = undefined;
      return this.#onTap(press);
    }
    const { grip } = press.drag;
    // The player looks at the card, and a finger may hold it by a corner.
    const box = grip && this.table.cards[grip.cards[0]].getBoundingClientRect();
    const to = box && this.table.pileAt(box.x + box.width / 2, box.y + box.height / 2);
    this.letGo();
    if (grip && to !== undefined && !this.#isSamePile(grip.pile, to)) this.referee.play(grip.cards[0], to);
  }
}
