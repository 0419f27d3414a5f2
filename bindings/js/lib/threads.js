// The workers that search. WebAssembly cannot be interrupted, so a search is ended by ending its worker.
import { WORKER_SCRIPT } from "./built.js";
import { compiledEngine, startEngine } from "./engine.js";

/** Each worker may take its whole memory limit, so there are few. Further searches wait their turn. */
const MOST_THREADS = 4;
/** The memory of WebAssembly never shrinks, so a worker that has grown beyond this is let go. */
const MOST_IDLE_BYTES = 2 ** 28;

/** @typedef {{positions: number} | {answer: string, bytes: number} | {refusal: string, bytes: number} | {failure: unknown}} Message */
/**
 * @typedef {object} Thread
 * @property {{postMessage(order: object): void, terminate(): unknown, ref?(): void, unref?(): void}} worker
 * @property {(message: Message) => void} listener
 * @property {Message} [early] What it has said before it was asked, which can only be that it failed to start.
 */

/** @type {Thread[]} */
const idleThreads = [];
/** What lets each waiting search go on. @type {Set<() => void>} */
const waitingSearches = new Set();
let runningSearches = 0;
/** @type {Promise<void> | undefined} */
let readiness;
/** @type {string | undefined} */
let workerAddress;

/**
 * @param {(message: Message) => void} hear
 * @returns {Promise<Thread["worker"]>}
 */
async function startWorker(hear) {
  if (typeof Worker === "function") {
    const worker = new Worker((workerAddress ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }))));
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      hear({ failure: event.message ?? "the worker did not start; a Content-Security-Policy must allow worker-src blob:" });
    };
    return worker;
  }
  // Bundlers for browsers must not look for this module.
  const name = ["node", "worker_threads"].join(":");
  const threads = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
  // The caller's flags, such as --input-type, are not meant for this script.
  const worker = new threads.Worker(`globalThis.parentPort = require("${name}").parentPort;\n${WORKER_SCRIPT}`, { eval: true, execArgv: [] });
  worker.on("message", hear).on("error", (/** @type {unknown} */ failure) => hear({ failure }));
  // Only a search keeps Node from ending.
  worker.unref();
  return worker;
}

/** @returns {Promise<Thread>} */
async function newThread() {
  const engine = await compiledEngine();
  /** @type {Thread} */
  const thread = { worker: await startWorker((message) => thread.listener(message)), listener: (message) => (thread.early = message) };
  thread.worker.postMessage({ engine });
  return thread;
}

/**
 * Runs `wait`, which is given the function that ends it. It rejects as soon as `signal` is aborted.
 * @template T
 * @param {AbortSignal | undefined} signal
 * @param {(resolve: (value: T) => void) => void} wait
 * @returns {Promise<T>}
 */
function abortable(signal, wait) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort, { once: true });
    wait((value) => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
  });
}

/** @type {typeof import("./types.js").ready} */
export function ready() {
  // A player should not wait for the first worker. If it cannot start, the first search says so.
  const prepare = () => newThread().then((thread) => void idleThreads.push(thread), () => {});
  return (readiness ??= Promise.all([startEngine(), typeof Worker === "function" && prepare()]).then(() => {}));
}

/** Lets the next waiting search go on, if there is room for it. */
function admitNext() {
  const [next] = waitingSearches;
  if (!next || runningSearches >= MOST_THREADS) return;
  waitingSearches.delete(next);
  runningSearches++;
  next();
}

/**
 * Has a worker answer a question.
 * @param {string} question
 * @param {string} request
 * @param {import("./types.js").Limits} options
 * @returns {Promise<string>}
 */
export async function askWorker(question, request, { signal, onProgress }) {
  signal?.throwIfAborted();
  let admit = () => {};
  try {
    // With a worker at hand nothing is awaited, so it searches while the caller goes on to draw.
    if (runningSearches < MOST_THREADS) runningSearches++;
    else await abortable(signal, (resolve) => waitingSearches.add((admit = () => resolve(undefined))));
    return await askThread(idleThreads.pop() ?? (await newThread()), { question, request }, { signal, onProgress });
  } finally {
    // A search that is not among the waiting ones has been running, and now gives up its place.
    if (!waitingSearches.delete(admit)) runningSearches--;
    admitNext();
  }
}

/**
 * @param {Thread} thread
 * @param {{question: string, request: string}} order
 * @param {import("./types.js").Limits} options
 * @returns {Promise<string>}
 */
async function askThread(thread, order, { signal, onProgress }) {
  let canGoOn = true;
  try {
    /** @type {Exclude<Message, {positions: number}>} */
    const last = await abortable(signal, (resolve) => {
      canGoOn = false;
      thread.listener = (message) => ("positions" in message ? onProgress?.(message) : resolve(message));
      if (thread.early) return thread.listener(thread.early);
      thread.worker.ref?.();
      thread.worker.postMessage(order);
    });
    if ("failure" in last) throw new Error(`the search failed: ${last.failure}`, { cause: last.failure });
    canGoOn = last.bytes <= MOST_IDLE_BYTES;
    if ("refusal" in last) throw new Error(last.refusal);
    return last.answer;
  } finally {
    thread.listener = () => {};
    thread.worker.unref?.();
    if (canGoOn) idleThreads.push(thread);
    else thread.worker.terminate();
  }
}
