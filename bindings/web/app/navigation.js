// Screens and dialogs as entries of the browser's history, so that Back leaves them and a reload comes back to them.
// The address holds a game after its #, which a browser sends to no server.
import { byId } from "../../../src/report/page/table.js";
import { remember } from "./storage.js";

/** @typedef {"start" | "setup" | "editor" | "play" | "solution" | "damaged"} Screen */

/**
 * @typedef {object} Entry
 * @property {Screen} screen
 * @property {number} visit The same for a screen and the dialog above it.
 * @property {boolean} hasParent Whether the entry before it is one of this page's.
 * @property {boolean} [isDialog]
 */

/** Safari refuses changes to the history for some seconds after it has seen 100. */
const MILLISECONDS_TO_RETRY = 3000;

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

export class Navigation {
  /** @type {Entry} */
  #entry = { screen: "start", visit: 0, hasParent: false };
  /** What the address has after its #. */
  #link = "";
  /** @type {number | undefined} */
  #retry;

  /** @param {(screen: Screen | undefined, link: string | undefined) => void} onArrival Shows what an address asks for. */
  constructor(onArrival) {
    this.onArrival = onArrival;
    window.addEventListener("popstate", () => {
      if (history.state?.visit !== this.#entry.visit) return this.arrive();
      // Forward leads to the entry of a dialog that has been closed.
      if (history.state.isDialog) return history.back();
      this.#entry = history.state;
      this.#closeDialogs();
      this.#write();
    });
    for (const each of document.querySelectorAll("dialog")) {
      each.addEventListener("close", () => this.#entry.isDialog && !document.querySelector("dialog[open]") && history.back());
    }
  }

  /** @returns {Screen} */
  get screen() {
    return this.#entry.screen;
  }

  /** Shows what the address and the history's entry ask for. */
  arrive() {
    clearTimeout(this.#retry);
    /** @type {Entry | null} */
    const known = history.state;
    this.#entry = { screen: "start", visit: Math.random(), hasParent: false, ...known, isDialog: false };
    this.#closeDialogs();
    // An address that ends with its # is a link that was cut there.
    this.onArrival(known?.screen, location.href.includes("#") ? location.hash.slice(1) : undefined);
  }

  /**
   * Shows a screen under a new entry, or in place of a dialog's.
   * @param {Screen} screen
   * @param {string} [link]
   */
  go(screen, link) {
    const { isDialog } = this.#entry;
    this.#entry = { screen, visit: Math.random(), hasParent: true };
    this.#closeDialogs();
    this.#link = link ?? "";
    if (!isDialog) this.#entry.hasParent = this.#tryToChange("pushState");
    this.stay(screen, link);
  }

  /**
   * Shows a screen under the present entry.
   * @param {Screen} screen
   * @param {string} [link]
   */
  stay(screen, link = "") {
    this.#entry.screen = screen;
    this.#link = link;
    for (const each of document.querySelectorAll("main")) each.hidden = each.id !== screen;
    // A damaged link stays as it came, and is not resumed.
    if (screen === "damaged") return;
    remember("screen", screen);
    this.#write();
  }

  /** @param {() => void} showParent What to do if the screen was not come to from another. */
  back(showParent) {
    if (this.#entry.hasParent) history.back();
    else showParent();
  }

  /** @param {string} id */
  openDialog(id) {
    if (!this.#entry.isDialog) {
      this.#entry.isDialog = true;
      this.#entry.isDialog = this.#tryToChange("pushState");
    }
    this.#closeDialogs();
    dialog(id).showModal();
  }

  /** @returns {string} The address that opens the game, whatever the browser's own bar shows. */
  address() {
    return location.href.split("#")[0] + (this.#link && `#${this.#link}`);
  }

  #write() {
    clearTimeout(this.#retry);
    if (!this.#tryToChange("replaceState")) this.#retry = setTimeout(() => this.#write(), MILLISECONDS_TO_RETRY);
  }

  /**
   * @param {"pushState" | "replaceState"} change
   * @returns {boolean}
   */
  #tryToChange(change) {
    try {
      history[change](this.#entry, "", this.address());
      return true;
    } catch {
      return false;
    }
  }

  #closeDialogs() {
    for (const each of document.querySelectorAll("dialog")) each.close();
  }
}
