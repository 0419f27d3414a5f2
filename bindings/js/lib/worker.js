// Answers one question after another, in a worker. It follows the engine's glue in one script, which is no module.
/* global wasm_bindgen */

/** @typedef {{engine: WebAssembly.Module} | {question: string, request: string}} Order */

// In Node, `threads.js` puts the port's name before this script.
/** @type {MessagePort} */
const port = Reflect.get(globalThis, "parentPort") ?? globalThis;
/** @type {WebAssembly.Memory} */
let memory;

/** @param {MessageEvent<Order>} event */
port.onmessage = ({ data }) => {
  if ("engine" in data) return void ({ memory } = wasm_bindgen.initSync({ module: data.engine }));
  try {
    const answer = wasm_bindgen.answer(data.question, data.request, (positions) => port.postMessage({ positions }));
    port.postMessage({ answer, bytes: memory.buffer.byteLength });
  } catch (fault) {
    // The engine refuses with a plain error. After any other it is not to be trusted, and the worker fails.
    if (!(fault instanceof Error) || fault.name !== "Error") throw fault;
    port.postMessage({ refusal: fault.message, bytes: memory.buffer.byteLength });
  }
};
