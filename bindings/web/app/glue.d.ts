// What the script that wasm-bindgen writes for `src/lib.rs` gives.

declare class EngineGame {
  constructor(setup: string);
  free(): void;
  view(): string;
  play(moves: string): void;
  undo(): void;
  redo(): void;
  finish(): void;
  standing: Search;
  hint: Search;
  solution: Search;
  review: Search;
  pick: Search;
}

type Search = (tell: (positions: number) => void, ...details: unknown[]) => string;

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  Game: typeof EngineGame;
};
