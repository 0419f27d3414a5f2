// The form in which rules are chosen.
import { byId } from "../../../src/report/page/table.js";
import { lookAt, names } from "./engine.js";
import { element, writeFault } from "./prose.js";

/** @typedef {import("./engine.js").Rules} Rules */

/** The rules that a game sets, and that go back to its own when another game is chosen. */
const RULES_OF_A_GAME = ["cells", "columns", "build", "fill", "runs"];

/**
 * Throws an error that says why, if there are no such rules.
 * @param {Rules} rules
 * @param {string} language
 * @returns {import("./engine.js").View} Some deal, for the shape of the table and the name of the rules.
 */
export function anyDealOf(rules, language) {
  return lookAt({ rules, start: { deal: "1" } }, language);
}

/**
 * A browser may have kept rules that count cards where runs move whole. They were played with moves counted.
 * @param {Rules} rules
 * @returns {Rules}
 */
export function asPlayed(rules) {
  try {
    if ("count" in rules) anyDealOf(rules, "en");
    return rules;
  } catch {
    return Object.fromEntries(Object.entries(rules).filter(([name]) => name !== "count"));
  }
}

/**
 * Fills an element with the form. A choice that the engine refuses is taken back, with the reason.
 * @param {string} id
 * @param {import("./words.js").Words} words
 * @param {{rules: Rules, isElsewhere: boolean}} subject `isElsewhere` if the game is played outside this page.
 * @param {(rules: Rules) => void} onChange
 */
export function showRules(id, words, { rules, isElsewhere }, onChange) {
  const { rules: offered } = names(words.lang);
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
    orAsUsual("columns", words.columns, offered.columns),
    orAsUsual("build", words.build, offered.build),
    orAsUsual("fill", words.fill, offered.fill),
    orAsUsual("runs", words.runs, offered.runs),
    field("count", words.count, Object.entries(words.counts)),
  ];
  const hasRare = ["columns", "build", "fill", "runs", "count"].some((name) => name in rules);
  byId(id).replaceChildren(
    field("for", isElsewhere ? words.wherePlayed : words.autoplay, Object.entries(isElsewhere ? words.programs : words.autoplays)),
    element("p", { className: "help", hidden: !isElsewhere }, words.whereHelp),
    // FreeCell is left unsaid, so that a pasted board may state its own game.
    element("div", { className: "row" },
      field("game", words.game, offered.game.map(([value, name]) => [value === "freecell" ? "" : value, name])),
      orAsUsual("cells", words.cells, offered.cells)),
    element("details", { open: hasRare }, element("summary", {}, words.moreRules), element("div", { className: "row" }, ...rare)),
    element("div", { id: `${id}-fault`, className: "fault", role: "alert" }),
  );
  byId(id).onchange = ({ target }) => {
    if (target === selects.game) for (const name of RULES_OF_A_GAME) selects[name].value = "";
    const chosen = Object.entries(selects).map(([name, { value }]) => [name, value]);
    const wanted = Object.fromEntries(chosen.filter(([, value]) => !["", "any", "moves"].includes(value)));
    try {
      anyDealOf(wanted, words.lang);
    } catch (fault) {
      showRules(id, words, { rules, isElsewhere }, onChange);
      return writeFault(`${id}-fault`, fault);
    }
    byId(`${id}-fault`).replaceChildren();
    onChange((rules = wanted));
  };
}
