// What `examples/build-engine.rs` writes into `built.js`.

/** The WebAssembly of `src`, in gzip and then in base64. */
export const PACKED_ENGINE: string;
/** The glue and `worker.js`. */
export const WORKER_SCRIPT: string;
/** Runs the script that wasm-bindgen wrote. */
export function newGlue(): Glue;

export interface Glue {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  answer(question: string, request: string, tell: (positions: number) => void): string;
  names(request: string): string;
  Game: new (request: string, link?: string) => Referee;
}

export interface Referee {
  free(): void;
  state(): string;
  legalMoves(): string;
  lift(card: string): string[];
  playCard(card: string, to: string): void;
  playText(moves: string): void;
  undo(): boolean;
  redo(): boolean;
  finish(): boolean;
}

declare global {
  /** In a worker. */
  const wasm_bindgen: Glue;
}
