// Turns taps, drags and keys into moves in notation. Whether a move is legal is for the engine to say.

/** @typedef {import("../../../src/report/page/table.js").Table} Table */
/** @typedef {{pile: number, count?: number}} Grip The last cards of a pile. With no count, as many as fit. */

/** A pointer that travels fewer pixels has tapped. */
const SHORTEST_DRAG = 8;

/**
 * Lays a button over each column, each cell and the foundations, for the keyboard and for screen readers.
 * @param {Table} table
 * @param {number} count How many piles get one.
 * @param {(pile: number) => void} onPress
 * @returns {HTMLButtonElement[]}
 */
export function addPileButtons(table, count, onPress) {
  return Array.from({ length: count }, (_, pile) => {
    const button = Object.assign(document.createElement("button"), { className: "pile", type: "button" });
    button.addEventListener("click", () => onPress(pile));
    table.element.append(table.put(button, pile, 0));
    return button;
  });
}

export class Hands {
  /** The cards that wait for their destination. @type {Grip | undefined} */
  grip;
  /** @type {{grip: Grip, cards: HTMLElement[], x: number, y: number, hasTravelled: boolean} | undefined} */
  #press;

  /**
   * @param {Table} table
   * @param {(choices: string[]) => void} play Plays the first of the moves that is legal.
   * @param {() => void} onGrip Is told when the grip changes.
   */
  constructor(table, play, onGrip) {
    this.table = table;
    this.play = play;
    this.onGrip = onGrip;
    this.buttons = addPileButtons(table, table.firstHome + 1, (pile) => this.choose({ pile }));
    table.element.onpointerdown = (event) => this.#onDown(event);
    table.element.onpointermove = (event) => this.#onMove(event);
    table.element.onpointerup = (event) => this.#onUp(event);
    table.element.onpointercancel = () => this.#letGo();
  }

  /** @returns {number[]} */
  grippedCards() {
    return this.grip ? this.table.piles[this.grip.pile].slice(-(this.grip.count ?? 1)) : [];
  }

  /**
   * A key names a pile as notation does. 0 stands for column 10.
   * @param {string} key
   * @returns {boolean} Whether it does.
   */
  type(key) {
    const pile = this.table.places.findIndex((_, pile) => this.table.nameOf(pile) === (key === "0" ? "10" : key));
    if (pile >= 0) this.choose({ pile });
    return pile >= 0;
  }

  /**
   * The first choice takes cards up, and the second puts them down.
   * @param {Grip | undefined} chosen
   */
  choose(chosen) {
    const held = this.grip;
    const canTakeUp = chosen && !held && chosen.pile < this.table.firstHome && this.table.piles[chosen.pile].length > 0;
    this.grip = canTakeUp ? chosen : undefined;
    this.onGrip();
    if (held && chosen) {
      const destinations = chosen.pile === held.pile ? this.#likelyDestinations(held) : [chosen.pile];
      this.play(destinations.map((pile) => this.#written(held, pile)));
    }
  }

  /**
   * Home, a parent, and then a place that costs room: a cell for one card, and a column for a run.
   * @param {Grip} grip
   * @returns {number[]}
   */
  #likelyDestinations({ pile: from, count = 1 }) {
    const { piles, firstHome, shape } = this.table;
    const others = [...piles.keys()].filter((pile) => pile !== from && pile < firstHome);
    const columns = others.filter((pile) => pile < shape.columns);
    const freeCells = others.filter((pile) => pile >= shape.columns && from < shape.columns && piles[pile].length === 0);
    const [parents, emptyColumns] = [true, false].map((isFilled) => columns.filter((pile) => piles[pile].length > 0 === isFilled));
    return count > 1 ? [...parents, ...emptyColumns] : [firstHome, ...parents, ...freeCells, ...emptyColumns];
  }

  /**
   * Onto a card, the ranks show how many cards move. Only an empty column needs to be told.
   * @param {Grip} grip
   * @param {number} to
   * @returns {string}
   */
  #written({ pile, count }, to) {
    const { table } = this;
    const fillsColumn = pile < table.shape.columns && to < table.shape.columns && table.piles[to].length === 0;
    return `${table.nameOf(pile)}-${table.nameOf(to)}${fillsColumn && count ? `v${count}` : ""}`;
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const { table } = this;
    const card = table.cards.findIndex((element) => element.contains(/** @type {Node} */ (event.target)));
    const pile = card < 0 ? table.pileAt(event.clientX, event.clientY) : table.piles.findIndex((cards) => cards.includes(card));
    const taken = card < 0 || pile >= table.firstHome ? [] : table.piles[pile].slice(table.piles[pile].indexOf(card));
    const grip = { pile, count: taken.length || undefined };
    this.#press = { grip, cards: taken.map((card) => table.cards[card]), x: event.clientX, y: event.clientY, hasTravelled: false };
    table.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #onMove({ clientX, clientY, isPrimary }) {
    const press = this.#press;
    if (!press || !isPrimary) return;
    press.hasTravelled ||= Math.hypot(clientX - press.x, clientY - press.y) >= SHORTEST_DRAG;
    if (!press.hasTravelled) return;
    press.cards.forEach((card, depth) => {
      card.classList.add("dragged");
      card.style.setProperty("--depth", String(depth));
      card.style.transform = `translate(${clientX - press.x}px, ${clientY - press.y}px)`;
    });
  }

  /** @param {PointerEvent} event */
  #onUp({ clientX, clientY, isPrimary }) {
    const press = this.#press;
    if (!press || !isPrimary) return;
    const to = this.table.pileAt(clientX, clientY);
    if (!press.hasTravelled) {
      this.choose(press.grip);
    } else if (press.cards.length > 0 && to !== press.grip.pile) {
      this.grip = press.grip;
      this.choose({ pile: to });
    }
    this.#letGo();
  }

  #letGo() {
    for (const card of this.#press?.cards ?? []) {
      card.classList.remove("dragged");
      card.style.transform = "";
    }
    this.#press = undefined;
  }
}
