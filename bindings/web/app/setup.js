// The first step of "solve my game": where the game is played, and how it gets here.
import { byId } from "../../../src/report/page/table.js";
import { field } from "./chooser.js";
import { emptySheet } from "./editor.js";
import { lookAt } from "./engine.js";
import { causeOf, write, writeFault } from "./prose.js";
import { anyDealOf, showRules } from "./rules.js";
import { remember } from "./storage.js";

/** @param {import("./app.js").App} app */
export function showSetup(app) {
  const { draft, words } = app;
  showRules("setup-rules", words, { rules: draft.now.rules, isElsewhere: true }, (rules) => {
    draft.changeRules(rules, anyDealOf(rules, words.lang).shape);
    remember("draft", draft.sheets);
  });
  const placed = words.names.length - draft.left.length;
  byId("go-on").hidden = placed === 0;
  byId("go-on").textContent = words.goOn(placed);
  byId("go-on").onclick = () => app.edit();
  byId("copy-cards").classList.toggle("strong", placed === 0);
  byId("copy-cards").textContent = placed === 0 ? words.copyCards : words.copyOther;
  byId("copy-cards").onclick = () => {
    if (placed > 0) draft.replace(emptySheet(draft.now.rules, words.lang));
    app.edit();
  };

  /** @type {(formId: string, faultId: string, open: () => void) => void} */
  const onSubmit = (formId, faultId, open) => {
    write(faultId, []);
    byId(formId).onsubmit = (event) => {
      event.preventDefault();
      try {
        open();
      } catch (fault) {
        writeFault(faultId, fault);
      }
    };
  };
  onSubmit("solve-number", "number-fault", () => app.solve({ rules: draft.now.rules, start: { deal: field("solve-deal").value } }));
  // A pasted board opens in the editor, where the player sees how it was read.
  onSubmit("paste", "paste-fault", () => {
    const text = { text: field("pasted").value, layout: field("layout").value };
    const { setup, piles, notes } = lookAt({ rules: draft.now.rules, start: { text } }, words.lang);
    app.edit(setup.rules, "piles" in setup.start ? setup.start.piles : piles, notes.map(causeOf).join(" ") || undefined);
  });
}
