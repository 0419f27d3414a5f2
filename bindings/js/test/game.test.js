import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";
import { Game, board, solve } from "freecell-prover";
import { HARD, json } from "./program.js";

test("a game is played by notation, by card and by move, and taken back", async () => {
  const game = await Game.open(1);
  game.play("1a");
  game.play({ card: "6D", to: "b" });
  game.play(game.legalMoves().find(({ notation }) => notation === "1c"));
  assert.deepEqual(game.board, json("show", 1, "--moves", "1a 1b 1c").board);
  assert.throws(() => game.play("2d 2d"), /already holds/);
  assert.throws(() => game.lift("KD"), /under another card/);
  assert.deepEqual([game.moves.length, game.undo(), game.canRedo, game.redo(), game.redo()], [3, true, true, true, false]);
  assert.deepEqual(Game.fromLink(`https://example.com/#${game.link}`).moves, game.moves);
  assert.deepEqual((await board(game)).board, game.board);
  assert.throws(() => game.board.columns[0].pop(), TypeError);
  assert.throws(() => game.watch(() => {}, { timelimit: 5 }), /no option "timelimit"/);
  game.free();
  assert.throws(() => game.undo(), /freed/);
});

test("following a solution or the hints wins, under any program", async () => {
  for (const program of ["any", "windows", "kpat"]) {
    const game = await Game.open(617, { for: program });
    for (let move = 0; move < 3; move++) game.play((await game.hint()).move);
    for (const move of (await solve(game, { aim: "quick" })).moves) game.play(move);
    assert.equal(game.won, true, program);
    assert.equal((await game.review()).outcome, "won");
  }
});

test("a watcher gets the verdict of the present position only", async () => {
  const [game, heard] = [await Game.open(1), new EventEmitter()];
  const end = game.watch((standing) => heard.emit("verdict", standing));
  for (const move of ["1a", "1b", "1c", "1d"]) game.play(move);
  const [lost] = await once(heard, "verdict");
  assert.deepEqual([lost.verdict, lost.board], ["unsolvable", game.board]);
  assert.equal((await game.hint()).take_back, 1);
  game.undo();
  assert.equal((await once(heard, "verdict"))[0].verdict, "solved");
  heard.on("verdict", () => assert.fail("the watching has ended"));
  game.redo();
  end();
  assert.equal((await game.verdict()).verdict, "unsolvable");
});

test("a move ends the search for the verdict before it, and so does freeing the game", async () => {
  const [game, heard] = [await Game.open(...HARD), new EventEmitter()];
  game.watch(() => {}, { onProgress: ({ positions }) => heard.emit("progress", positions) });
  let before = 0;
  while (before < 300_000) [before] = await once(heard, "progress");
  game.play("1a");
  game.undo();
  while ((await once(heard, "progress"))[0] >= before);
  game.free();
});
