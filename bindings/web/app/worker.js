// Answers one question after another about a game. It follows the engine's own script, in a worker of its own.
/* global wasm_bindgen */

/** @typedef {{engine: WebAssembly.Module} | {setup: string, language: string, question: import("./engine.js").Question, details: unknown[]}} Message */

/** @param {MessageEvent<Message>} event */
onmessage = ({ data }) => {
  if ("engine" in data) {
    wasm_bindgen.initSync({ module: data.engine });
    return;
  }
  const game = new wasm_bindgen.Game(data.setup, data.language);
  /** @type {(positions: number) => void} */
  const tell = (positions) => postMessage({ positions });
  postMessage({ answer: game[data.question](tell, ...data.details) });
  game.free();
};
