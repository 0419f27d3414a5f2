// All that the package gives. `types.d.ts` describes it.
export { Game } from "./game.js";
export { board, check, deal, explain, hint, names, pick, rate, review, solve } from "./questions.js";
export { ready } from "./threads.js";
