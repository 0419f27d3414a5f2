// The `freecell` program, with which the package must agree.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

/** What it prints for these words. */
export function text(...words) {
  const { status, stdout, stderr } = spawnSync(process.env.FREECELL ?? "freecell", words.map(String), { encoding: "utf8", env: { ...process.env, LANGUAGE: "en" } });
  assert.ok([0, 1, 3].includes(status), stderr);
  return stdout;
}

export const lines = (...words) => text(...words, "--json").trimEnd().split("\n").map((line) => JSON.parse(line));
export const json = (...words) => lines(...words)[0];

/** A deal and rules that take minutes. */
export const HARD = [647, { cells: 1, columns: 6, build: "any-suit" }];
