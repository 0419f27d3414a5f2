// The dialogs that start a new game.
import { byId } from "../../../src/report/page/table.js";
import { causeOf, openGame, viewOf } from "./engine.js";
import { Entry } from "./entry.js";

/** @typedef {import("./engine.js").Setup} Setup */

/** The largest seed that the engine takes. */
const SEEDS = 2 ** 32;

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Opens the dialog.
 * @param {import("./words.js").Words} words
 * @param {import("./engine.js").Thinker} thinker
 * @param {(game: EngineGame) => void} begin
 */
export function chooseGame(words, thinker, begin) {
  /** A rule that is left as usual may be stated by a pasted board. @type {() => Setup} */
  const rules = () => {
    const chosen = ["game", "cells", "for"].map((name) => [name, field(`rule-${name}`).value]);
    return { lang: words.lang, ...Object.fromEntries(chosen.filter(([, value]) => value !== "")) };
  };
  /** @type {(start: Setup, faultId: string) => void} */
  const tryToBegin = (start, faultId) => {
    try {
      const game = openGame({ ...rules(), ...start });
      for (const id of ["entry", "chooser"]) dialog(id).close();
      begin(game);
    } catch (error) {
      byId(faultId).textContent = causeOf(error);
      byId(faultId).scrollIntoView({ block: "nearest" });
    }
  };
  /** @type {(level: string) => Promise<void>} */
  const pickDeal = async (level) => {
    byId("chooser-fault").textContent = "";
    byId("picking").textContent = words.thinking;
    const picked = await thinker.ask("pick", { ...rules(), deal: "1" }, () => {}, level, Math.floor(Math.random() * SEEDS));
    byId("picking").textContent = "";
    if (picked?.deal && dialog("chooser").open) tryToBegin({ deal: picked.deal }, "chooser-fault");
    else byId("chooser-fault").textContent = picked ? picked.text : words.stopped;
  };

  for (const button of byId("levels").querySelectorAll("button")) button.onclick = () => pickDeal(button.value);
  byId("by-number").onsubmit = (event) => {
    event.preventDefault();
    tryToBegin({ deal: field("deal").value }, "chooser-fault");
  };
  byId("play-pasted").onclick = () => tryToBegin({ pasted: field("pasted").value }, "chooser-fault");
  byId("copy").onclick = () => {
    const dealt = openGame({ ...rules(), deal: "1", for: "any" });
    const entry = new Entry(viewOf(dealt), words);
    dealt.free();
    byId("play-entry").onclick = () => tryToBegin({ pasted: entry.text() }, "entry-fault");
    dialog("entry").showModal();
  };
  byId("chooser-fault").textContent = "";
  dialog("chooser").showModal();
}
