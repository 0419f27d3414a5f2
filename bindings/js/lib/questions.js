// The calls that are named as the program's commands.
import { localEngine } from "./engine.js";
import { answersIn, given, requestOf, rulesAmong } from "./request.js";
import { askWorker, ready } from "./threads.js";

/** `pick` chooses among Microsoft's first deals. */
const CLASSIC_DEALS = 32000;

/**
 * For the questions that need no search.
 * @param {string} question
 * @param {import("./types.js").Position} position
 * @param {object} options
 * @returns {Promise<any>}
 */
async function askHere(question, position, options) {
  const request = requestOf(position, options);
  await ready();
  return answersIn(localEngine().answer(question, request, () => {}))[0];
}

/**
 * @param {string} question
 * @param {import("./types.js").Position} position
 * @param {import("./types.js").SearchOptions} options
 * @returns {Promise<any>}
 */
export async function searchFor(question, position, options) {
  return answersIn(await askWorker(question, requestOf(position, options), options))[0];
}

/**
 * @param {import("./types.js").SearchOptions} options
 * @param {import("./types.js").Moves | undefined} moves
 * @returns {import("./types.js").SearchOptions}
 */
function withMoves(options, moves) {
  if (moves === undefined || moves === null) throw new TypeError("the moves are missing; a result has none unless it is solved");
  if (options.moves) throw new TypeError('all the moves go in the second argument, and none in the option "moves"');
  return { ...options, moves };
}

/** @type {typeof import("./types.js").deal} */
export const deal = (name, options = {}) => askHere("board", typeof name === "object" ? name : { deal: String(name) }, options);

/** @type {typeof import("./types.js").board} */
export const board = (position, options = {}) => askHere("board", position, options);

/** @type {typeof import("./types.js").check} */
export const check = async (position, moves, options = {}) => askHere("check", position, withMoves(options, moves));

/** @type {typeof import("./types.js").solve} */
export const solve = (position, options = {}) => searchFor("solve", position, options);

/** @type {typeof import("./types.js").hint} */
export const hint = (position, options = {}) => searchFor("hint", position, options);

/** @type {typeof import("./types.js").explain} */
export const explain = (position, options = {}) => searchFor("explain", position, options);

/** @type {typeof import("./types.js").rate} */
export const rate = (position, options = {}) => searchFor("rate", position, options);

/** @type {typeof import("./types.js").review} */
export const review = async (position, moves, options = {}) => searchFor("review", position, withMoves(options, moves));

/** @type {typeof import("./types.js").pick} */
export const pick = async (/** @type {number | import("./types.js").PickOptions} */ deals = 1, /** @type {import("./types.js").PickOptions} */ options = {}) => {
  if (typeof deals === "object") return pick(1, deals);
  if (!Number.isInteger(deals) || deals < 1 || deals > CLASSIC_DEALS) throw new RangeError(`the number of deals must be from 1 to ${CLASSIC_DEALS}`);
  const seed = options.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  const picks = answersIn(await askWorker("pick", requestOf(undefined, options, { deals, seed }), options));
  // The program's lines have no rules. With them, a pick is a position under the rules that it was won by.
  const rules = given({ ...options.rules, ...rulesAmong(given(options)) });
  return Object.keys(rules).length > 0 ? picks.map((chosen) => ({ ...chosen, rules })) : picks;
};

/** @type {typeof import("./types.js").names} */
export const names = (language = "en") => JSON.parse(localEngine().names(requestOf(undefined, { language }, {})));
