// The dialog that starts a new game.
import { byId } from "../../../src/report/page/table.js";
import { dialog } from "./navigation.js";
import { write, writeFault } from "./prose.js";
import { asPlayed, showRules } from "./rules.js";
import { searchDeal } from "./searching.js";
import { recall, remember } from "./storage.js";

/** A first game sends the safe cards home by itself. */
const FIRST_RULES = { for: "freecell-pro" };

/** @returns {import("./engine.js").Rules} Those of the next new game. */
export function storedRules() {
  return asPlayed(recall("rules") ?? FIRST_RULES);
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {import("./app.js").App} app */
export function chooseGame(app) {
  let rules = storedRules();
  showRules("chooser-rules", app.words, { rules, isElsewhere: false }, (chosen) => remember("rules", (rules = chosen)));
  /** @type {(deal: string) => void} */
  const begin = (deal) => {
    try {
      app.play({ rules, start: { deal } });
    } catch (fault) {
      writeFault("chooser-fault", fault);
    }
  };
  for (const button of byId("levels").querySelectorAll("button")) {
    button.onclick = async () => {
      write("chooser-fault", []);
      const picked = await searchDeal(app, "picking", rules, button.value);
      if (picked === undefined || !dialog("chooser").open) return;
      if (picked?.deal) begin(picked.deal);
      else write("chooser-fault", [picked?.text ?? app.words.stopped]);
    };
  }
  byId("by-number").onsubmit = (event) => {
    event.preventDefault();
    begin(field("deal").value);
  };
  write("chooser-fault", []);
  app.navigation.openDialog("chooser");
}
