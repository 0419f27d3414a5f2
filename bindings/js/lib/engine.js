// The engine runs on the caller's thread as the referee, which answers at once, and in workers for every search.
import { PACKED_ENGINE, newGlue } from "./built.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;
/** @type {import("./built.js").Glue | undefined} */
let started;

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const bytes = atob(PACKED_ENGINE);
  // `Uint8Array.from` is slower, and the start waits for this.
  const packed = new Uint8Array(bytes.length);
  for (let index = 0; index < bytes.length; index++) packed[index] = bytes.charCodeAt(index);
  const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

/** @returns {Promise<WebAssembly.Module>} */
export function compiledEngine() {
  return (compiling ??= compile());
}

/** @returns {Promise<void>} */
export async function startEngine() {
  const glue = newGlue();
  await glue({ module_or_path: await compiledEngine() });
  started = glue;
}

/** @returns {import("./built.js").Glue} The engine on this thread. */
export function localEngine() {
  if (!started) throw new Error("the engine has not started: await ready() first, or use Game.open");
  return started;
}
