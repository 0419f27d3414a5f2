// Turns the arguments of a call into the JSON of `src/request.rs`, and names those that are of no use.

/** @typedef {"string" | "boolean" | "amount" | "whole number" | "function" | "object" | "moves"} Kind */

const RULE_NAMES = ["game", "cells", "columns", "build", "fill", "runs", "for", "count"];
/** The options besides the rules. @type {Record<string, Kind>} */
const KINDS = {
  rules: "object", layout: "string", moves: "moves", notation: "string",
  language: "string", symbols: "boolean", labels: "object", text: "boolean", html: "boolean",
  timeLimit: "amount", positionLimit: "amount", memoryLimit: "amount", signal: "object", onProgress: "function",
  aim: "string", all: "boolean", try: "moves", level: "string", needsCells: "whole number", seed: "whole number",
};

/**
 * @param {unknown} value
 * @param {Kind} kind
 * @returns {boolean}
 */
function isOfKind(value, kind) {
  if (kind === "amount") return typeof value === "number" && value > 0;
  if (kind === "whole number") return Number.isSafeInteger(value) && Number(value) >= 0;
  return kind === "moves" ? ["string", "object"].includes(typeof value) : typeof value === kind;
}

/**
 * @param {object} values
 * @returns {Record<string, any>} Those that are neither `undefined` nor `null`.
 */
export function given(values) {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined && value !== null));
}

/**
 * @param {Record<string, unknown>} values
 * @returns {Record<string, unknown>}
 */
export function rulesAmong(values) {
  return Object.fromEntries(RULE_NAMES.filter((name) => name in values).map((name) => [name, values[name]]));
}

/**
 * @param {Record<string, unknown>} rules
 * @returns {Record<string, string>}
 */
function asOptions(rules) {
  return Object.fromEntries(Object.entries(rules).map(([name, value]) => [name, String(value)]));
}

/**
 * @param {import("./types.js").Moves} moves
 * @returns {string}
 */
export function textOfMoves(moves) {
  return typeof moves === "string" ? moves : JSON.stringify(Array.isArray(moves) || "moves" in moves ? moves : [moves]);
}

/**
 * @param {any} position
 * @returns {{start: object, rules?: object}}
 */
function startOf(position) {
  if (typeof position === "number" || typeof position === "bigint") return { start: { deal: String(position) } };
  if (typeof position === "string") return { start: { words: position } };
  if (typeof position !== "object" || position === null) throw new TypeError(`a position must be a deal or a board, not ${position}`);
  if (position instanceof Promise) throw new TypeError("the position is a promise: await it first");
  if (Array.isArray(position)) return { start: { cards: { board: { columns: position } } } };
  const { board, columns, text } = position;
  // A result has its solution there, and a game the moves that have led to its board.
  if (position.moves && !board && !position.verdict) throw new TypeError('the game so far goes in the option "moves", and not in the position');
  const deal = position.deal?.toString();
  const stated = position.rules ?? board?.rules;
  const rules = typeof stated === "string" ? { game: stated } : stated;
  // The library finds the rules that stand beside cards.
  if (board || typeof columns === "object" || typeof columns === "string" || (deal === undefined && typeof text !== "string")) {
    const cards = board && !("format" in position) ? { ...position, deal: undefined, board } : (board ?? position);
    return { start: { cards: { board: { ...cards, rules: undefined }, deal } }, rules };
  }
  // A result has other fields, and says so by its format.
  const beside = "format" in position ? {} : given({ ...position, deal: undefined, text: undefined, rules: undefined });
  return { start: deal === undefined ? { text } : { deal }, rules: { ...beside, ...rules } };
}

/**
 * @param {import("./types.js").Position | undefined} position
 * @param {object} options
 * @param {object} [more] Further fields of the request.
 * @returns {string}
 */
export function requestOf(position, options, more) {
  if (typeof options !== "object" || options === null || Array.isArray(options)) throw new TypeError("the options must be an object");
  const all = given(options);
  for (const [name, value] of Object.entries(all)) {
    if (RULE_NAMES.includes(name)) continue;
    if (!Object.hasOwn(KINDS, name)) throw new TypeError(`there is no option "${name}"; there are ${[...RULE_NAMES, ...Object.keys(KINDS)].join(", ")}`);
    const wanted = { amount: "a number above zero", moves: "text or moves", object: "an object" }[String(KINDS[name])] ?? `a ${KINDS[name]}`;
    if (!isOfKind(value, KINDS[name])) throw new TypeError(`the option "${name}" must be ${wanted}`);
  }
  if ("signal" in all && typeof all.signal.throwIfAborted !== "function") throw new TypeError('the option "signal" must be an AbortSignal');
  const { start, rules } = more && position === undefined ? { start: undefined, rules: undefined } : startOf(position);
  const whole = given(all.rules ?? rules ?? {});
  const unknown = Object.keys(whole).find((name) => !RULE_NAMES.includes(name));
  if (unknown) throw new TypeError(`there is no rule "${unknown}"; there are ${RULE_NAMES.join(", ")}`);
  const { language, symbols, labels } = all;
  return JSON.stringify({
    ...all,
    ...more,
    signal: undefined,
    start,
    moves: "moves" in all ? textOfMoves(all.moves) : undefined,
    try: "try" in all ? textOfMoves(all.try) : undefined,
    options: asOptions(rulesAmong(all)),
    rules: asOptions(whole),
    speech: { language, symbols, labels },
  });
}

/**
 * @param {string} json What the engine has answered.
 * @returns {any[]}
 */
export function answersIn(json) {
  return JSON.parse(json).map((/** @type {{report: object, extras: object}} */ { report, extras }) => Object.assign(report, extras));
}
