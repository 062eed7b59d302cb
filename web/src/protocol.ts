// What the page and internal/app/web say to each other.

export type Side = "w" | "b";
export type Tag = [name: string, value: string];

/** A game as the page keeps it. An empty FEN is the start position. */
export interface GameRecord {
  fen: string;
  /** Left out, the FEN's castling rights tell. */
  chess960?: boolean;
  moves: string[];
}

export interface Move {
  uci: string;
  san: string;
}

export interface Game {
  fen: string;
  chess960: boolean;
  turn: Side;
  check?: string;
  firstPly: number;
  played: Move[];
  legal: Move[];
  result?: string;
  reason?: string;
  pgn?: string;
}

export interface Player {
  name: string;
  summary: string;
  levels: string[];
  lines: number;
}

/** For White. With a mate, cp is only its sign. */
export interface Score {
  cp: number;
  mate?: number;
}

export interface Search {
  depth: number;
  nodes: number;
  cycles?: number;
  lines: { score: Score; moves: Move[] }[];
}

/** Its squares are numbers: a1 is 0 and h8 is 63. */
export interface Signal {
  from: number;
  to: number;
  kind: "ray" | "knight" | "step";
}

export interface Step {
  operation: "find-pivot" | "find-discoverer" | "find-victim" | "find-aggressor" | "make";
  sentence: string;
  cycles: number;
  word: number;
  signals?: Signal[];
  answers?: Signal[];
  masked?: number[];
  priorities?: number[];
  tree?: number[][];
  winner?: number;
  move?: Signal;
  legal: boolean;
}

export interface Field {
  name: string;
  low: number;
  width: number;
  doc: string;
}

export interface Walkthrough {
  fen: string;
  steps: Step[];
  moves: { san: string; step: number }[];
  fields: Field[];
}

/** Each operation's request, its result, and the parts that come before that. */
export interface Operations {
  players: [object, { players: Player[]; maxMessage: number }, never];
  game: [GameRecord & { played?: boolean; resigned?: Side; outOfTime?: Side; tags?: Tag[] }, Game, never];
  load: [{ text: string; index: number }, GameRecord & { tags: Tag[]; games: number; fault?: string }, never];
  search: [GameRecord & { player: number; level?: number; lines?: number; time?: number; left?: number; increment?: number }, Search, Search];
  graph: [GameRecord, undefined, { ply: number; score: Score }];
  trace: [GameRecord & { leastValuable: boolean; checksFirst: boolean }, Walkthrough, never];
  stop: [object, undefined, never];
}
