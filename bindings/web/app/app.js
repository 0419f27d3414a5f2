// Starts the page, and leads from one screen to another.
import { cardFace } from "../../../src/report/page/cards.js";
import { byId } from "../../../src/report/page/table.js";
import { chooseGame, storedRules } from "./chooser.js";
import { Draft } from "./draft.js";
import { Editor, storedDraft } from "./editor.js";
import { Thinker, lookAt, ready } from "./engine.js";
import { Navigation, dialog } from "./navigation.js";
import { Play } from "./play.js";
import { element, onClicks, writeFault } from "./prose.js";
import { showPage } from "./reader.js";
import { anyDealOf } from "./rules.js";
import { searchDeal } from "./searching.js";
import { showSetup } from "./setup.js";
import { Solution } from "./solution.js";
import { recall, remember } from "./storage.js";
import { translatePage, wordsFor } from "./words.js";

/** @typedef {import("./engine.js").Setup} Setup */
/** @typedef {import("./navigation.js").Screen} Screen */

/** The king of spades down to the ten of hearts, on the first screen. */
const CARDS_ON_SHOW = [49, 46, 40, 39];

export class App {
  /** The screen that takes keys, if it is one that does. @type {Play | Editor | Solution | undefined} */
  current;

  thinker = new Thinker();

  constructor() {
    this.words = wordsFor([recall("language") ?? "", ...navigator.languages]);
    this.draft = storedDraft(this.words.lang);
    this.navigation = new Navigation((screen, link) => this.#arrive(screen, link));
    for (const screen of [Play, Editor, Solution]) screen.listen(this);
    onClicks({
      "solve-mine": () => this.#open("setup"),
      "just-play": () => this.#justPlay(),
      language: () => this.#switchLanguage(),
      "menu-language": () => this.#switchLanguage(),
      "leave-damaged": () => this.#open("start"),
      "leave-play": () => this.#open("start"),
      "leave-setup": () => this.navigation.back(() => this.#open("start")),
      "leave-editor": () => this.navigation.back(() => this.#open("setup")),
      "leave-solution": () => this.navigation.back(() => this.current instanceof Solution && this.play(this.current.view.setup)),
      "new-game": () => chooseGame(this),
      "menu-new-game": () => chooseGame(this),
      "own-board": () => this.#open("setup"),
      "open-menu": () => this.navigation.openDialog("menu"),
    });
    dialog("reader").addEventListener("close", () => this.current instanceof Solution && this.thinker.drop());
    document.addEventListener("keydown", (event) => this.#onKey(event));
    // A button that kept the focus after a click would take Enter and the space bar for itself. A key's click has no count.
    document.addEventListener("click", ({ detail }) => {
      if (detail > 0 && document.activeElement?.matches("main button")) /** @type {HTMLElement} */ (document.activeElement).blur();
    });
    byId("fan").replaceChildren(...CARDS_ON_SHOW.map((card) => element("div", { className: card % 4 < 2 ? "" : "red", innerHTML: cardFace(card) })));
    byId("victory-fan").innerHTML = byId("fan").innerHTML;
  }

  /**
   * Throws an error that says what is wrong with the setup, as `solve` does.
   * @param {Setup} setup
   */
  play(setup) {
    const view = lookAt(setup, this.words.lang);
    remember("game", view.link);
    this.#open("play", view);
  }

  /** @param {Setup} setup */
  solve(setup) {
    this.#open("solution", lookAt(setup, this.words.lang));
  }

  /**
   * Opens the editor on a position, or else on the draft. Undoing leads from the one back to the other.
   * @param {import("./engine.js").Rules} [rules]
   * @param {number[][]} [piles]
   * @param {string} [notice]
   */
  edit(rules, piles, notice) {
    const { left, now } = this.draft;
    const displaces = piles && left.length < this.words.names.length && JSON.stringify(piles) !== JSON.stringify(now.piles);
    if (rules && piles) this.draft.replace(Draft.sheet(rules, anyDealOf(rules, this.words.lang).shape.columns, structuredClone(piles)));
    this.navigation.go("editor");
    this.#fill("editor", undefined, notice ?? (displaces ? this.words.displaced : undefined));
  }

  /**
   * @param {"review" | "explanation"} question
   * @param {Setup} setup
   */
  read(question, setup) {
    showPage(this, question, setup);
  }

  /**
   * @param {Screen} screen
   * @param {import("./engine.js").View} [view] The game, for a screen that has one.
   */
  #open(screen, view) {
    this.navigation.go(screen, view?.link);
    this.#fill(screen, view);
  }

  /**
   * @param {Screen} screen It is in sight already.
   * @param {import("./engine.js").View} [view]
   * @param {string} [notice]
   */
  #fill(screen, view, notice) {
    this.thinker.drop();
    this.current?.close();
    this.current = undefined;
    document.title = "FreeCell";
    if (screen === "play" && view) this.current = new Play(this, view.setup);
    else if (screen === "solution" && view) this.current = new Solution(this, view);
    else if (screen === "editor") this.current = new Editor(this, notice);
    else if (screen === "setup") showSetup(this);
    else if (screen === "start") this.#describeStoredGame();
  }

  /**
   * @param {Screen | undefined} screen That of the history's entry, if it has been here before.
   * @param {string | undefined} link
   */
  #arrive(screen, link) {
    const language = new URLSearchParams(link).get("lang");
    if (language) this.#speak(language);
    translatePage(this.words);
    let view;
    try {
      view = link === undefined ? undefined : lookAt(link, this.words.lang);
    } catch (fault) {
      this.navigation.stay("damaged");
      this.#fill("damaged");
      return writeFault("damage", fault);
    }
    const last = recall("screen");
    const shown = view ? (screen === "solution" ? screen : "play") : screen === "setup" || screen === "editor" ? screen : "start";
    this.navigation.stay(shown, view?.link);
    this.#fill(shown, view);
    if (!screen && !view) this.#resume(last);
  }

  /** @param {Screen | undefined} screen The one that an earlier visit ended on. */
  #resume(screen) {
    const view = screen === "play" ? this.#storedGame(recall("game")) : screen === "solution" ? this.#storedGame(recall("solution")?.link) : undefined;
    if (screen && (screen === "editor" || (view && !view.isWon))) this.#open(screen, view);
  }

  /**
   * @param {string | undefined} link
   * @returns {import("./engine.js").View | undefined}
   */
  #storedGame(link) {
    try {
      return link === undefined ? undefined : lookAt(link, this.words.lang);
    } catch {
      return undefined;
    }
  }

  #describeStoredGame() {
    const view = this.#storedGame(recall("game"));
    byId("play-detail").textContent = view && !view.isWon ? this.words.playOn(view.name, view.setup.moves.length) : this.words.playDetail;
  }

  async #justPlay() {
    const view = this.#storedGame(recall("game"));
    if (view && !view.isWon) return this.#open("play", view);
    const rules = storedRules();
    const picked = await searchDeal(this, "starting", rules, "");
    if (picked?.deal) this.play({ rules, start: { deal: picked.deal } });
    else if (picked !== undefined) chooseGame(this);
  }

  /** @param {string} language */
  #speak(language) {
    this.words = wordsFor([language, this.words.lang]);
    remember("language", this.words.lang);
  }

  #switchLanguage() {
    this.#speak(this.words.lang === "es" ? "en" : "es");
    translatePage(this.words);
    dialog("menu").close();
    this.#fill(this.navigation.screen, this.current instanceof Play ? this.current.view : undefined);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = event.key.toLowerCase();
    const pressesButton = event.target instanceof HTMLButtonElement && (key === "enter" || key === " ");
    const isModifier = ["shift", "control", "meta", "alt", "altgraph", "capslock"].includes(key);
    if (event.altKey || pressesButton || isModifier || document.querySelector("dialog[open]")) return;
    const chord = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey && key === "z" ? "y" : key}` : key;
    if (this.current?.onKey(chord)) event.preventDefault();
  }
}

// `support.js` shows the notice if the browser lacks something.
if (byId("unsupported").style.display !== "block") {
  await ready();
  new App().navigation.arrive();
  byId("unsupported").remove();
  // A browser compiles each function of the engine when it is first used. A rehearsal spares the first move that wait.
  setTimeout(() => lookAt({ rules: {}, start: { deal: "1" }, moves: [{ cards: ["6S"], from: "1", to: "a" }] }, "en"));
}
