// The screen on which a board is copied: a table, a deck, and a line that says what the next tap will do.
import { RANKS, suitSign } from "../../../src/report/page/cards.js";
import { Table, byId } from "../../../src/report/page/table.js";
import { Draft, GAP } from "./draft.js";
import { dialog } from "./navigation.js";
import { cardsText, coloured, element, onClicks } from "./prose.js";
import { anyDealOf, asPlayed, showRules } from "./rules.js";
import { recall, remember } from "./storage.js";

/** The deck's rows alternate in colour. */
const SUITS_BY_ROW = [0, 2, 1, 3];
/** The keys for the ranks from the ace up. `1` is the ace until a `0` makes it the ten. */
const RANK_KEYS = "a23456789tjqk";
/** The columns have room for a deal and the place after it. */
const DEALT_HEIGHT = 8;
/** Of so few cards that are left, the button that sends them home names each. */
const MOST_NAMED = 4;

/**
 * The draft that the browser has kept, or an empty one.
 * @param {string} language
 * @returns {Draft}
 */
export function storedDraft(language) {
  return new Draft(recall("draft")?.map((sheet) => ({ ...sheet, rules: asPlayed(sheet.rules) })) ?? [emptySheet({}, language)]);
}

/**
 * @param {import("./engine.js").Rules} rules
 * @param {string} language
 * @returns {import("./draft.js").Sheet}
 */
export function emptySheet(rules, language) {
  const { shape, piles } = anyDealOf(rules, language);
  return Draft.sheet(rules, shape.columns, piles.map(() => []));
}

export class Editor {
  /** The rank that has been typed, and waits for its suit. @type {number | undefined} */
  #rank;
  /** The buttons that lie over the cards and places. @type {HTMLElement[]} */
  #spots = [];
  /** The rules that the table was laid for. */
  #laidFor = "";

  /**
   * @param {import("./app.js").App} app
   * @param {string} [notice] What to say first.
   */
  constructor(app, notice) {
    this.app = app;
    this.draft = app.draft;
    this.table = this.#lay();
    this.deck = app.words.names.map((ariaLabel, card) => {
      const innerHTML = RANKS[Math.floor(card / 4)] + suitSign(card % 4);
      return element("button", { type: "button", className: card % 4 < 2 ? "" : "red", innerHTML, ariaLabel, onclick: () => this.#put(card) });
    });
    byId("deck").replaceChildren(...SUITS_BY_ROW.flatMap((suit) => this.deck.filter((_, card) => card % 4 === suit)));
    this.#show(notice);
  }

  /** @param {import("./app.js").App} app */
  static listen(app) {
    /** @type {(action: (editor: Editor) => unknown) => () => unknown} */
    const inEditor = (action) => () => app.current instanceof Editor && action(app.current);
    /** @type {(change: (draft: Draft) => void) => () => unknown} */
    const changing = (change) => inEditor((editor) => editor.#change(change));
    onClicks({
      "undo-edit": changing((draft) => draft.undo()),
      remove: inEditor((editor) => editor.#remove()),
      "shift-left": changing((draft) => draft.shift(-1)),
      "shift-right": changing((draft) => draft.shift(1)),
      "solve-whole": inEditor((editor) => editor.#ifWhole((setup) => app.solve(setup))),
      insert: changing((draft) => draft.toggleInserting()),
      "next-pile": changing((draft) => draft.pointAtNextPile()),
      "rest-home": changing((draft) => draft.putRestHome()),
      clear: changing((draft) => {
        dialog("draft-menu").close();
        draft.replace(emptySheet(draft.now.rules, app.words.lang));
      }),
      "solve-draft": inEditor((editor) => editor.#ifWhole((setup) => app.solve(setup))),
      "play-draft": inEditor((editor) => editor.#ifWhole((setup) => app.play(setup))),
      "open-draft-menu": inEditor((editor) => editor.#openMenu()),
    });
    // A button that kept the focus after a tap would take Enter for itself.
    byId("editor").addEventListener("mousedown", (event) => event.preventDefault());
  }

  close() {}

  /**
   * @param {string} key
   * @returns {boolean} Whether it had a meaning.
   */
  onKey(key) {
    const suit = this.app.words.suitKeys.findIndex((keys) => keys.includes(key));
    const rank = key === "1" ? 0 : key === "0" ? 9 : key.length === 1 ? RANK_KEYS.indexOf(key) : -1;
    if (this.#rank !== undefined && suit >= 0) {
      this.#put(4 * this.#rank + suit);
    } else if (rank >= 0) {
      this.#show(this.app.words.whichSuit(RANKS[rank]));
      this.#rank = rank;
    } else {
      const change = this.#changeFor(key);
      if (change) this.#change(change);
      return change !== undefined;
    }
    return true;
  }

  /**
   * @param {string} key
   * @returns {((draft: Draft) => void) | undefined}
   */
  #changeFor(key) {
    const { cursor, piles } = this.draft.now;
    const { pile, depth } = cursor ?? { pile: 0, depth: 0 };
    /** @type {Record<string, ((draft: Draft) => void) | undefined>} */
    const changes = {
      enter: (draft) => draft.pointAtNextPile(),
      backspace: (draft) => this.#rank === undefined && draft.remove(),
      delete: (draft) => draft.remove(),
      insert: (draft) => draft.toggleInserting(),
      "+": (draft) => draft.toggleInserting(),
      "ctrl+z": (draft) => draft.undo(),
      escape: (draft) => draft.pointAt(draft.now.column),
      arrowleft: (draft) => draft.pointAt((pile + piles.length - 1) % piles.length),
      arrowright: (draft) => draft.pointAt((pile + 1) % piles.length),
      arrowup: (draft) => draft.pointAt(pile, depth - 1),
      arrowdown: (draft) => draft.pointAt(pile, depth + 1),
    };
    return changes[key];
  }

  /** @param {(draft: Draft) => void} change */
  #change(change) {
    change(this.draft);
    this.#show();
  }

  /** @param {number} card */
  #put(card) {
    const { words } = this.app;
    const { left, now } = this.draft;
    const pileBefore = now.piles.findIndex((cards) => cards.includes(card));
    const inTheWay = this.draft.put(card);
    if (inTheWay !== undefined) return this.#show(words.notHome(cardsText([inTheWay])));
    const leavesGap = pileBefore >= 0 && pileBefore < now.columns && this.draft.now !== now && this.draft.now.piles[pileBefore].includes(GAP);
    this.#show(leavesGap ? words.leftGap(cardsText([card])) : this.#returnedSince(left));
  }

  #remove() {
    const { left } = this.draft;
    this.draft.remove();
    this.#show(this.#returnedSince(left));
  }

  /**
   * @param {number[]} left The cards that were in the deck before a change.
   * @returns {string | undefined} What says that others have gone back to it, if any have.
   */
  #returnedSince(left) {
    const returned = this.draft.left.filter((card) => !left.includes(card));
    return returned.length > 0 ? this.app.words.backInDeck(cardsText(returned)) : undefined;
  }

  /** @param {(setup: import("./engine.js").Setup) => void} use */
  #ifWhole(use) {
    const { words } = this.app;
    const { left, hasGaps, canRestBeHome, now } = this.draft;
    if (!hasGaps && left.length === 0) return use({ rules: now.rules, start: { piles: now.piles } });
    dialog("draft-menu").close();
    const missing = words.missing(left.length > MOST_NAMED ? "" : cardsText(left), left.length);
    this.#show(hasGaps ? words.hasGaps : canRestBeHome ? `${missing} ${words.mayBeHome}` : `${missing} ${words.lookAgain}`);
  }

  #openMenu() {
    const { words } = this.app;
    showRules("draft-rules", words, { rules: this.draft.now.rules, isElsewhere: true }, (rules) => {
      this.#change((draft) => draft.changeRules(rules, anyDealOf(rules, words.lang).shape));
    });
    this.app.navigation.openDialog("draft-menu");
  }

  /** @returns {Table} */
  #lay() {
    const { words } = this.app;
    const { rules } = this.draft.now;
    const { shape, rulesText } = anyDealOf(rules, words.lang);
    this.#laidFor = JSON.stringify(rules);
    byId("draft-subtitle").textContent = rulesText;
    return new Table(byId("draft-table"), shape, words);
  }

  /** @param {string} [notice] It takes the place of the line about the cursor. */
  #show(notice) {
    const { draft } = this;
    const { words } = this.app;
    const { rules, piles, columns, cursor } = draft.now;
    const { left, chosen } = draft;
    this.#rank = undefined;
    remember("draft", draft.sheets);
    if (this.#laidFor !== JSON.stringify(rules)) this.table = this.#lay();
    this.table.makeRoom(Math.max(DEALT_HEIGHT / this.table.rows, ...piles.slice(0, columns).map((cards) => cards.length + 1)));
    this.table.show(piles);
    this.#laySpots();
    this.deck.forEach((button, card) => button.classList.toggle("used", !left.includes(card)));
    const isWhole = left.length === 0 && !draft.hasGaps;
    const home = piles.slice(draft.firstHome).flat().length;
    byId("count").textContent = words.countOfCards(left.length, home);
    byId("prompt").replaceChildren(...coloured(notice ?? (isWhole && (chosen === undefined || !cursor || cursor.pile >= draft.firstHome) ? words.whole : this.#prompt())));
    byId("prompt").classList.toggle("notice", notice !== undefined);
    byId("rest-home").hidden = !draft.canRestBeHome;
    byId("rest-home").replaceChildren(...coloured(words.restHome(left.length > MOST_NAMED ? "" : cardsText(left), left.length)));
    byId("solve-draft").classList.toggle("strong", isWhole);
    byId("undo-edit").ariaDisabled = String(draft.sheets.length === 1);
    byId("remove").ariaDisabled = String(!draft.canRemove);
    byId("insert").ariaDisabled = String(!cursor || cursor.pile >= columns || chosen === undefined);
    byId("insert").ariaPressed = String(Boolean(cursor?.inserts));
    for (const id of ["remove", "insert"]) byId(id).hidden = draft.canShift;
    for (const id of ["shift-left", "shift-right"]) byId(id).hidden = !draft.canShift;
    byId("solve-whole").hidden = !isWhole;
    byId("next-pile").hidden = isWhole;
    const pile = cursor?.pile ?? draft.firstHome - 1;
    const isNextAColumn = pile + 1 < columns || pile >= draft.firstHome;
    byId("next-pile").textContent = isNextAColumn ? words.nextColumn : pile + 1 < draft.firstHome ? words.nextCell : words.nextHome;
  }

  /** @returns {string} What a tap on the deck would do. */
  #prompt() {
    const { words } = this.app;
    const { chosen, firstHome, now } = this.draft;
    if (!now.cursor) return words.cellsAreFull;
    const { pile, inserts } = now.cursor;
    if (pile >= firstHome) return words.tapHome;
    if (chosen === GAP && !inserts) return words.tapGap;
    if (chosen !== undefined) return (inserts ? words.tapInsert : words.tapReplace)(chosen === GAP ? "?" : cardsText([chosen]));
    if (pile >= now.columns) return words.tapCell(this.table.nameOf(pile));
    return (now.piles[pile].length === 0 ? words.tapFirst : words.tapNext)(this.table.nameOf(pile));
  }

  /** Each card of a column gets a button, and so does the place after it, each cell and each foundation. */
  #laySpots() {
    const { words } = this.app;
    const { piles, columns, cursor } = this.draft.now;
    const labels = this.table.describe();
    const hadFocus = this.#spots.some((spot) => spot === document.activeElement);
    this.#spots.forEach((spot) => spot.remove());
    this.#spots = piles.flatMap((cards, pile) => {
      const depths = pile < columns ? [...cards.keys(), cards.length] : [cards.length];
      return depths.map((depth) => {
        const card = cards[depth];
        const isCursor = cursor?.pile === pile && (pile >= columns || cursor.depth === depth);
        const kind = card === GAP ? "gap" : pile < columns && card === undefined ? "end" : "";
        const spot = element("button", {
          type: "button",
          className: `spot ${kind} ${isCursor && cursor.inserts ? "inserting" : ""}`,
          ariaLabel: card === undefined ? labels[Math.min(pile, labels.length - 1)] : (words.names[card] ?? words.gap),
          ariaPressed: String(isCursor),
          tabIndex: card === undefined ? 0 : -1,
          onclick: () => this.#change((draft) => draft.pointAt(pile, depth)),
        });
        spot.style.zIndex = String(pile < columns ? depth + 1 : words.names.length);
        Object.assign(spot.dataset, { pile, depth });
        return this.table.element.appendChild(this.table.put(spot, pile, depth));
      });
    });
    if (hadFocus) this.#spots.find((spot) => spot.ariaPressed === "true")?.focus();
  }
}
