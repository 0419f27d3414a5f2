// Makes one call of the JavaScript package for each of some deals. `paths.py` runs this and takes its time.
// Its arguments are the name of the call, the first deal and the number of deals.
import { Game, explain, hint, ready, solve } from "../bindings/js/lib/index.js";

const CALLS = {
  open: (deal) => new Game(deal).board,
  verdict: (deal) => new Game(deal).verdict(),
  quick: (deal) => solve(deal, { aim: "quick" }),
  short: solve,
  hint,
  explain,
};

const [call, first, count] = process.argv.slice(2);
await Promise.all([ready(), solve(1, { aim: "verdict" })]);
for (let deal = Number(first); deal < Number(first) + Number(count); deal++) await CALLS[call](deal);
