// Shows how far a search has come, and lets the player stop it.
import { byId } from "../../../src/report/page/table.js";
import { element } from "./prose.js";

/** A search that ends sooner shows no progress. */
const MILLISECONDS_UNSEEN = 250;

/**
 * Answers as `Thinker.ask` does.
 * @template {import("./engine.js").Question} Q
 * @param {import("./app.js").App} app
 * @param {string} id The element that shows the progress.
 * @param {Q} question
 * @param {import("./engine.js").Setup} setup
 * @param {string} [level] That of a deal to pick.
 * @returns {Promise<import("./engine.js").Answers[Q] | null | undefined>}
 */
export async function search({ thinker, words }, id, question, setup, level) {
  const count = element("span", {}, words.thinking);
  const stop = element("button", { onclick: () => thinker.stop() }, words.stop);
  const bar = element("div", { className: "searching" }, element("progress", { ariaLabel: words.thinking }), count, stop);
  const timer = setTimeout(() => byId(id).append(bar), MILLISECONDS_UNSEEN);
  const answer = await thinker.ask(question, { setup, language: words.lang, level }, (positions) => {
    count.textContent = words.positions(positions.toLocaleString(words.lang));
  });
  clearTimeout(timer);
  bar.remove();
  return answer;
}

/**
 * Looks for a deal that can be won.
 * @param {import("./app.js").App} app
 * @param {string} id
 * @param {import("./engine.js").Rules} rules
 * @param {string} level Empty for any.
 * @returns {Promise<import("./engine.js").Answers["pick"] | null | undefined>}
 */
export function searchDeal(app, id, rules, level) {
  return search(app, id, "pick", { rules, start: { deal: "1" } }, level);
}
