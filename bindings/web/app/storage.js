// What the browser keeps between visits. Where it keeps nothing, as in some private windows, the page works all the same.

/** Raised if the meaning of a value changes. */
const STORAGE_PREFIX = "freecell.1.";

/**
 * @typedef {object} Stored
 * @property {string} language
 * @property {import("./navigation.js").Screen} screen The one that was last shown.
 * @property {string} game The link of the game that is being played.
 * @property {import("./engine.js").Rules} rules Those of the next new game.
 * @property {boolean} hidesVerdict
 * @property {import("./draft.js").Sheet[]} draft The copy of a board, after each change that can be undone.
 * @property {{link: string, place: number}} solution How many moves of which position's solution have been followed.
 */

/**
 * @template {keyof Stored} Name
 * @param {Name} name
 * @returns {Stored[Name] | undefined}
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @template {keyof Stored} Name
 * @param {Name} name
 * @param {Stored[Name]} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(STORAGE_PREFIX + name, JSON.stringify(value));
  } catch {
    // The value lasts for this visit only.
  }
}
