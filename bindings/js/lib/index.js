// All that the package gives. `types.d.ts` describes it.
export { ready } from "./engine.js";
export { Game } from "./game.js";
export { board, check, deal, explain, hint, names, pick, rate, review, solve } from "./questions.js";
