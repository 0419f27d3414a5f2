// What the script that wasm-bindgen writes for `src/lib.rs` gives.

declare class EngineGame {
  constructor(setup: string, language: string);
  static ofLink(fields: string, language: string): EngineGame;
  free(): void;
  view(): string;
  lift(card: number): Uint32Array;
  play(card: number, pile: number): void;
  playTyped(notation: string): void;
  legalMoves(): string[];
  undo(): void;
  redo(): void;
  finish(): void;
  standing: Search;
  hint: Search;
  solution: Search;
  explanation: Search;
  review: Search;
  pick: Search;
}

type Search = (tell: (positions: number) => void, ...details: unknown[]) => string;

declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  ruleNames(language: string): string;
  tableWords(language: string): string;
  Game: typeof EngineGame;
};
