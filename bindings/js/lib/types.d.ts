// The interface of the package. Results are the objects that the program prints with `--json`, so they keep its names.

export type Suit = "C" | "D" | "H" | "S";
export type Rank = "A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "T" | "J" | "Q" | "K";
export type Card = `${Rank}${Suit}`;
/** A column such as "1", a cell such as "a", or "home". */
export type Place = string;
export type Verdict = "solved" | "unsolvable" | "unknown";
export type Reason = "time-limit" | "memory-limit" | "position-limit" | "interrupted" | "autoplay" | "defect";
export type Level = "easy" | "medium" | "hard" | "hardest";
export type Notation = "standard" | "fc-solve";
/** Any solution, one without needless moves, a near-shortest one, a proved shortest one, or one that keeps the cells free. */
export type Aim = "verdict" | "quick" | "short" | "shortest" | "calm";

export interface Rules {
  game:
    | "freecell" | "bakers-game" | "forecell" | "eight-off" | "seahaven" | "relaxed-freecell"
    | "beleaguered-castle" | "citadel" | "streets-and-alleys" | "bakers-dozen" | "good-measure";
  cells: number;
  columns: number;
  build: "alternate-colours" | "same-suit" | "any-suit";
  fill: "any-card" | "kings" | "nothing";
  runs: "limited" | "whole";
  /** The program whose autoplay and limit on runs apply. Under "any", no card moves by itself. */
  for: "any" | "windows" | "freecell-pro" | "kpat" | "pysol" | "aisleriot";
  /** Whether a run is one move, or one card moves at a time. */
  count: "moves" | "cards";
}

export interface Board {
  /** Each begins with its buried card. */
  columns: Card[][];
  cells: Array<Card | null>;
  /** The highest rank at home, from 0 for none to 13 for the king. */
  foundations: Record<Suit, number>;
}

export interface Move {
  /** A run is listed from its highest card down. */
  cards: Card[];
  from: Place;
  to: Place;
  /** The program of the rules plays it by itself. */
  auto?: true;
}

/** A move with the card that it uncovers, and the reason for it. */
export interface Step extends Move {
  reveals: Card | null;
  text: string;
}

type Columns = ReadonlyArray<readonly string[]>;
type Cards = { columns: Columns; cells?: ReadonlyArray<string | null>; foundations?: Partial<Record<Suit, number>> };

/**
 * A deal's number or its name, such as "kpat:5"; the text of a board; its columns; a board; or a result or a game that has one.
 * With `{deal}` or `{text}`, what a user has typed is taken only for a deal, or only for a board.
 */
export type Position = number | bigint | string | Columns | Cards | { board: Cards; rules?: Partial<Rules> } | { deal: number | string } | { text: string };

/** Text such as "3a 32" or "6S to cell, 2H home"; a move; a list of either; or a solution. */
export type Moves = string | Move | readonly Move[] | readonly string[] | Solution;

export interface Speech {
  /** "en" or "es", or a tag such as "es-MX". Any other language gets English. */
  language?: string;
  /** Whether English texts write 10♥ for TH, as Spanish ones always do. */
  symbols?: boolean;
  /** What your app calls its settings, for the messages that advise one. Without this they name the options here. */
  labels?: Partial<Record<"game" | "cells" | "columns" | "build" | "fill" | "rowsLayout" | "columnsLayout" | Rules["for"], string>>;
}

export interface RuleOptions extends Partial<Rules> {
  /** Single rules outrank these, and both outrank those that a position or its moves state. */
  rules?: Partial<Rules>;
}

export interface GameOptions extends RuleOptions, Speech {
  /** Whether each line of a board's text is a column or a row, if its shape does not show that. */
  layout?: "columns" | "rows";
  /** The game so far. An illegal move is an error. */
  moves?: Moves;
  /** The dialect of those moves. `solve` then also gives `notation`. */
  notation?: Notation;
}

export interface Options extends GameOptions {
  /** Whether to add `text` to the result. */
  text?: boolean;
}

/** A search that reaches a limit gives the verdict "unknown", or the best solution so far. */
export interface Limits {
  /** In milliseconds. */
  timeLimit?: number;
  /** Unlike a time, it gives the same result on every machine. */
  positionLimit?: number;
  /** In bytes: 1 GiB by default, and 3 GiB at most. */
  memoryLimit?: number;
  /** Ends the search at once, and the call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** It is called now and then during a long search. */
  onProgress?: (progress: { positions: number }) => void;
}

export interface SearchOptions extends Options, Limits {}

export interface HintOptions {
  /** Whether to judge every legal move too. */
  all?: boolean;
  /** A move of which to tell what it would cost or lose. */
  try?: string | Move;
}

export interface PageOptions {
  /** Whether to add `html`: a whole page that plays the game through. */
  html?: boolean;
}

export interface PickOptions extends RuleOptions, Speech, Limits {
  level?: Level;
  /** The fewest cells that are to win the deals. */
  needsCells?: number;
  /** The same number gives the same deals. */
  seed?: number;
  text?: boolean;
}

export interface Report {
  format: 1;
  /** `null` for a board, and once a card has moved. */
  deal: number | string | null;
  rules: Rules;
  board: Board;
  /** What the result rests on without proof. */
  assumes?: Array<"no-card-comes-back" | "guessed-rules">;
  other_games?: Array<{ name: string; options: string[] }>;
  /** What had to be assumed to read a board's text, if anything. */
  notes?: string[];
  /** With the option `text`: what the program prints. */
  text?: string;
}

export interface Prospect extends Report {
  /** "solved" has been replayed, and "unsolvable" is proved. */
  verdict: Verdict;
  /** What stopped the search, if the verdict is "unknown". */
  reason?: Reason;
}

export interface Standing extends Prospect {
  /** What keeps a lost position from being won. `buried` are the cards beneath the `immovable` ones. */
  obstacles?: { highest_home: Record<Suit, number>; immovable: Card[]; buried: Card[] };
}

export interface Solution extends Standing {
  positions: number;
  /** These three are there if it is solved. */
  moves?: Move[];
  length?: number;
  shortest?: boolean;
  lower_bound?: number;
  stopped?: Reason;
  notation?: string;
  /** With the option `text`: the words alone, with neither the board nor the steps. */
  summary?: string;
}

export interface JudgedMove extends Move {
  outcome: "winning" | "losing" | "unknown";
}

export interface Hint extends Prospect {
  /** `null` if the game is won, lost or unknown. */
  move: Step | null;
  plan: { text: string; moves: Move[] } | null;
  /** In a game that the moves have lost: the number of the losing move, and how many to take back. */
  lost_at: number | null;
  take_back: number | null;
  try?: JudgedMove & { mistake: string | null; cells_needed: number | null; extra_moves: number | null; text: string };
  all?: JudgedMove[];
  /** With the option `text`: the words without the board. */
  summary?: string;
}

/** Its board is the one where play stopped. */
export interface Check extends Report {
  /** No move is illegal. */
  valid: boolean;
  won: boolean;
  played: number;
  left_over?: number;
  /** The number of the illegal move, from 1, and why it is. */
  failed_at?: number;
  reason?: string;
  wins_with: Array<{ for: Rules["for"]; notation: Notation }>;
  legal_with?: Array<{ for: Rules["for"]; notation: Notation }>;
}

export interface Ace {
  card: Card;
  column: Place | null;
  place: Place;
  covered_by: number;
}

export interface Explanation extends Report, Partial<Omit<Solution, keyof Report | "moves" | "notation" | "summary">> {
  aces: Ace[];
  opening: string;
  steps: Step[];
  phases: Array<{ title: string; first: number; last: number; plan: string; text: string; closing: string }>;
  lesson: string | null;
  lost_at: number | null;
  html?: string;
}

export interface Review extends Report {
  outcome: "won" | "winnable" | "lost" | "never-winnable" | "unknown";
  text: string;
  lost_at: number | null;
  losing_move: Move | null;
  mistake: string | null;
  better: Step | null;
  wasted?: number[][];
  narrowest?: { at: number | null; losing: number; moves: number } | null;
  reason?: Reason;
  winnable_after?: number | null;
  lost_after?: number | null;
  html?: string;
}

export interface Rating extends Prospect {
  /** The share of the game's winnable deals that are easier. It is `null` unless the position can be won. */
  percentile: number | null;
  level: Level | null;
  effort: number | null;
  scale: number | null;
  length: number | null;
  min_cells: number | null;
  min_cells_bounds?: { at_least: number; at_most: number | null; reason?: Reason };
  aces: Ace[];
  ace_depth: number;
  first_moves: { winning: number; losing: number; unknown: number };
}

export interface PickedDeal extends Pick<Rating, "format" | "effort" | "scale" | "min_cells" | "min_cells_bounds" | "text"> {
  deal: number;
  verdict: "solved";
  percentile: number;
  level: Level;
  /** Those that `pick` was given, if any. */
  rules?: Partial<Rules>;
}

/** Lays out a numbered deal: Microsoft's from 1 to 8589934591, "kpat:N" or "pysol:N". */
export function deal(name: number | bigint | string | PickedDeal, options?: Options): Promise<Report>;
/** Reads a position, and plays the `moves`. */
export function board(position: Position, options?: Options): Promise<Report>;
/** Finds the moves that win, or proves that there are none. The default aim is "short". */
export function solve(position: Position, options?: SearchOptions & { aim?: Aim }): Promise<Solution>;
/** Says whether the game can still be won, and what to play. */
export function hint(position: Position, options?: SearchOptions & HintOptions): Promise<Hint>;
/** Says whether the moves win. An illegal move is a result, and no error. */
export function check(position: Position, moves: Moves, options?: Omit<Options, "moves">): Promise<Check>;
/** Tells a solution by its plans, or else the given `moves`. The default aim is "calm". */
export function explain(position: Position, options?: SearchOptions & PageOptions & { aim?: Aim }): Promise<Explanation>;
/** Finds the move that lost a game, and one that would have won. */
export function review(position: Position, moves: Moves, options?: Omit<SearchOptions, "moves"> & PageOptions): Promise<Review>;
/** Says how hard a position is. */
export function rate(position: Position, options?: SearchOptions): Promise<Rating>;
/** Chooses winnable deals among Microsoft's 32,000, one by default. It rejects if it finds too few. */
export function pick(deals?: number, options?: PickOptions): Promise<PickedDeal[]>;
export function pick(options: PickOptions): Promise<PickedDeal[]>;

/** Starts the engine on this thread. Only `new Game`, `Game.fromLink` and `names` need you to wait for that. */
export function ready(): Promise<void>;

/** What players call things, for menus and screen readers. */
export function names(language?: string): {
  rules: Record<"game" | "cells" | "columns" | "build" | "fill" | "runs", Array<[value: string, name: string]>>;
  /** `names` has the cards by rank, and each rank in the order clubs, spades, diamonds, hearts. */
  table: { names: string[]; column: string; cell: string; home: string; empty: string; cards: string };
};

type GameSearch = Limits & Speech & { text?: boolean };

/** A game in progress. Moves are judged at once, and only what returns a promise searches. */
export class Game {
  /** It needs `ready()`. */
  constructor(position: Position, options?: GameOptions);
  static open(position: Position, options?: GameOptions): Promise<Game>;
  /** Opens what `link` gave, or an address that ends in it. It needs `ready()`. */
  static fromLink(link: string, options?: Speech): Game;

  /** The position before the first move. */
  readonly start: Report;
  readonly rules: Rules;
  /** The rules that differ from FreeCell's, by the names and values of the program's options. */
  readonly options: Record<string, string>;
  readonly board: Board;
  /** The player's moves so far. */
  readonly moves: Move[];
  /** The last of them, and the automatic moves after it. */
  readonly lastMoves: Move[];
  readonly won: boolean;
  readonly canRedo: boolean;
  /** Whether moves home alone would win. */
  readonly canFinish: boolean;
  /** The name of the deal, the rules and the last moves, in the game's language. */
  readonly words: { name: string; rules: string; lastMoves: string };
  /** What had to be assumed to read the board. */
  readonly notes: string[];
  /** The whole game as a short text, to store or to put after the # of an address. */
  readonly link: string;

  /** Every legal move, to each empty cell and column. */
  legalMoves(): Array<Move & { notation: string }>;
  /** The cards that a player takes up with this one. It throws the reason if they cannot be lifted. */
  lift(card: string): Card[];
  /** Plays all the moves, or throws the reason and plays none. A `card` takes the run on it along. An `auto` move that has been made changes nothing. */
  play(moves: Moves | { card: string; to: Place }): void;
  /** Each of these three says whether it did anything. */
  undo(): boolean;
  redo(): boolean;
  finish(): boolean;

  /** Whether the game can still be won. */
  verdict(options?: GameSearch): Promise<Standing>;
  hint(options?: GameSearch & HintOptions): Promise<Hint>;
  review(options?: GameSearch & PageOptions): Promise<Review>;
  /** Gives `listener` the verdict now and after each change, but never that of an earlier position. It returns what ends this. */
  watch(listener: (standing: Standing) => void, options?: GameSearch): () => void;
  /** Ends the watching, and frees the game's memory without waiting for the collector. */
  free(): void;
}
