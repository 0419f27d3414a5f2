// The form in which rules are chosen.
import { byId } from "../../../src/report/page/table.js";
import { ruleNames } from "./engine.js";
import { element } from "./prose.js";

/** @typedef {import("./engine.js").Rules} Rules */

/** The rules that a game sets, and that go back to its own when another game is chosen. */
const RULES_OF_A_GAME = ["cells", "columns", "build", "fill", "runs"];

/**
 * Fills an element with the form.
 * @param {string} id
 * @param {import("./words.js").Words} words
 * @param {{rules: Rules, isElsewhere: boolean}} subject `isElsewhere` if the game is played outside this page.
 * @param {(rules: Rules) => void} onChange
 */
export function showRules(id, words, { rules, isElsewhere }, onChange) {
  const names = ruleNames(words.lang);
  /** @type {Record<string, HTMLSelectElement>} */
  const selects = {};
  /** @type {(name: string, label: string, choices: Array<[string, string]>) => HTMLElement} */
  const field = (name, label, choices) => {
    selects[name] = element("select", { name }, ...choices.map(([value, text]) => new Option(text, value, false, value === rules[name])));
    return element("label", {}, label, selects[name]);
  };
  /** @type {(name: string, label: string, choices: Array<[string, string]>) => HTMLElement} */
  const orAsUsual = (name, label, choices) => field(name, label, [["", words.usual], ...choices]);

  const rare = [
    orAsUsual("columns", words.columns, names.columns),
    orAsUsual("build", words.build, names.build),
    orAsUsual("fill", words.fill, names.fill),
    orAsUsual("runs", words.runs, names.runs),
    field("count", words.count, Object.entries(words.counts)),
  ];
  const hasRare = ["columns", "build", "fill", "runs", "count"].some((name) => name in rules);
  byId(id).replaceChildren(
    field("for", isElsewhere ? words.wherePlayed : words.autoplay, Object.entries(isElsewhere ? words.programs : words.autoplays)),
    element("p", { className: "help", hidden: !isElsewhere }, words.whereHelp),
    // FreeCell is left unsaid, so that a pasted board may state its own game.
    element("div", { className: "row" },
      field("game", words.game, names.game.map(([value, name]) => [value === "freecell" ? "" : value, name])),
      orAsUsual("cells", words.cells, names.cells)),
    element("details", { open: hasRare }, element("summary", {}, words.moreRules), element("div", { className: "row" }, ...rare)),
  );
  byId(id).onchange = ({ target }) => {
    if (target === selects.game) for (const name of RULES_OF_A_GAME) selects[name].value = "";
    const chosen = Object.entries(selects).map(([name, { value }]) => [name, value]);
    onChange(Object.fromEntries(chosen.filter(([, value]) => !["", "any", "moves"].includes(value))));
  };
}
