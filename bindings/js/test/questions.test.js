import assert from "node:assert/strict";
import { test } from "node:test";
import { board, check, deal, explain, hint, pick, rate, review, solve } from "freecell-prover";
import { HARD, json, lines, text } from "./program.js";

test("results are the objects of --json", async () => {
  const lost = "1a 1b 1c 1d";
  assert.deepEqual(await deal("kpat:5", { game: "seahaven" }), json("show", "kpat:5", "--game", "seahaven"));
  assert.deepEqual(await solve(617), json("solve", 617));
  assert.deepEqual(await solve(11982n), json("solve", 11982));
  assert.deepEqual(await solve(1, { aim: "quick", for: "windows", notation: "standard" }), json("solve", 1, "--quick", "--for", "windows", "--notation", "standard"));
  assert.deepEqual(await solve(11982, { positionLimit: 1000 }), json("solve", 11982, "--position-limit", 1000));
  assert.deepEqual(await hint(1, { moves: "1a 1b 1c", try: "1d", all: true }), json("hint", 1, "--moves", "1a 1b 1c", "--try", "1d", "--all"));
  assert.deepEqual(await check(1, ["1a", "1a"]), json("check", 1, "--moves", "1a 1a"));
  assert.deepEqual(await review(1, lost, { language: "es" }), json("review", 1, "--moves", lost, "--lang", "es"));
  assert.deepEqual(await explain(2), json("explain", 2));
  assert.deepEqual(await rate(3), json("rate", 3));
  assert.deepEqual(await pick(2, { level: "hard", seed: 7 }), lines("pick", 2, "--level", "hard", "--seed", 7));
  assert.equal((await solve(617, { text: true })).text, text("solve", 617));
});

test("a position may be given in each of its forms", async () => {
  const dealt = await deal(617, { cells: 5, for: "kpat" });
  const played = await board(dealt, { moves: "83 8a" });
  assert.deepEqual(await board(dealt), dealt);
  assert.deepEqual(await board(played), played);
  for (const form of [dealt.board, dealt.board.columns, text("show", 617, "--plain")]) {
    assert.deepEqual(await board(form, { rules: dealt.rules }), { ...dealt, deal: null });
  }
  assert.deepEqual((await board(await check(dealt, "83 8a"))).board, played.board);
  assert.equal((await check(played, (await solve(played)).moves)).won, true);
});

test("a position keeps its rules, wherever they stand and after it is stored", async () => {
  const { rules, board: { columns } } = await deal(10, { game: "bakers-game" });
  const game = "Baker's Game";
  for (const form of [{ deal: 10, game }, { deal: 10, rules: game }, { columns, game }, { columns, rules: game }, { board: { columns }, game }, { board: { columns, rules } }, { board: columns, game }]) {
    assert.deepEqual((await board(form)).rules, rules);
  }
  const [chosen] = JSON.parse(JSON.stringify(await pick({ cells: 2 })));
  assert.deepEqual([chosen.rules, (await deal(chosen)).rules.cells], [{ cells: 2 }, 2]);
  assert.equal((await check(1, await solve(1))).won, true);
  await assert.rejects(board({ deal: 1, variant: "seahaven" }), /no rule "variant"/);
  await assert.rejects(hint({ deal: 1, moves: "1a" }), /option "moves"/);
  await assert.rejects(review(1, "1b", { moves: "1a" }), /second argument/);
});

test("bad input is named, and the next call works", async () => {
  await assert.rejects(solve(0), /'0' is not a deal number/);
  await assert.rejects(solve(1, { moves: "1a 1a" }), /Move 2.*already holds 6S/);
  await assert.rejects(solve(1, { cell: 2 }), { name: "TypeError", message: /no option "cell"/ });
  await assert.rejects(solve(1, { timeLimit: "5s" }), { name: "TypeError", message: /"timeLimit" must be a number/ });
  await assert.rejects(solve(1, { aim: "best" }), /'best'.*shortest/);
  await assert.rejects(solve([["AS", "AS"]]), /AS/);
  await assert.rejects(check(11982, (await solve(11982)).moves), /moves are missing/);
  await assert.rejects(hint(deal(1)), /await it/);
  await assert.rejects(pick(1000, { positionLimit: 1000 }), /of 1000/);
  await assert.rejects(solve(1, { rules: { cels: 1 } }), /no rule "cels"/);
  assert.equal((await solve({ columns: (await deal(1)).board.columns, cells: [null] })).verdict, "unsolvable");
});

test("a search leaves this thread free, tells its progress, and ends when it is aborted", async () => {
  const stop = new AbortController();
  const told = new Promise((onProgress) => {
    const searches = Array.from({ length: 6 }, () => solve(HARD[0], { ...HARD[1], signal: stop.signal, onProgress }));
    stop.searches = Promise.allSettled(searches);
  });
  assert.ok((await told).positions > 0);
  const waiting = solve(1, { aim: "quick" });
  stop.abort();
  assert.deepEqual((await stop.searches).map(({ reason }) => reason.name), Array(6).fill("AbortError"));
  assert.equal((await waiting).verdict, "solved");
  await assert.rejects(solve(1, { signal: stop.signal }), { name: "AbortError" });
});

test("a limit gives unknown", async () => {
  assert.equal((await solve(HARD[0], { ...HARD[1], timeLimit: 20 })).reason, "time-limit");
  assert.equal((await solve(11982, { memoryLimit: 1000 })).reason, "memory-limit");
});

test("many calls at once each get their own answer", async () => {
  const deals = Array.from({ length: 200 }, (_, index) => 11900 + index);
  const answers = await Promise.all(deals.map((number) => solve(number, { aim: "verdict" })));
  assert.deepEqual(answers.map((answer) => [answer.deal, answer.verdict]), deals.map((number) => [number, number === 11982 ? "unsolvable" : "solved"]));
});
