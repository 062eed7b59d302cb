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

export interface Legal extends Move {
  /** The position after it. */
  fen: string;
  /** Of castling: the square onto which the king may also be put. */
  rook?: string;
}

export interface Annotated extends Move {
  nags?: number[];
  before?: string[];
  comments?: string[];
  variations?: Annotated[][];
}

export interface Tree {
  line: Annotated[];
  comments: string[];
  result: string;
}

export interface Start {
  fen: string;
  chess960: boolean;
  firstPly: number;
}

export interface Loaded extends Start {
  games: { title: string; fault?: string }[];
  index: number;
  tags: Tag[];
  tree: Tree;
}

export interface Game {
  fen: string;
  chess960: boolean;
  turn: Side;
  check?: string;
  firstPly: number;
  played: Move[];
  legal: Legal[];
  result?: string;
  reason?: string;
  pgn?: string;
}

export interface Player {
  name: string;
  summary: string;
  levels: string[];
  lines: number;
  hasThreads: boolean;
}

export interface Offer {
  players: Player[];
  maxMessage: number;
  /** The most for one search. */
  threads: number;
  hash: number;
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
  tbhits?: number;
  lines: { score: Score; moves: Move[] }[];
}

export type Mark = "?!" | "?" | "??";

/** On the position after so many plies, and the move that was played there. */
export interface Verdict {
  ply: number;
  score: Score;
  mark?: Mark;
  better?: Move[];
}

export type Accuracies = Partial<Record<Side, { accuracy: number; centipawnLoss: number }>>;

export interface Limits {
  level?: number;
  lines?: number;
  threads?: number;
  hash?: number;
  endless?: boolean;
  time?: number;
  left?: number;
  increment?: number;
}

/** Its squares are numbers: a1 is 0 and h8 is 63. */
export interface Signal {
  from: number;
  to: number;
  kind: "ray" | "knight" | "step" | "special";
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
  victim?: number;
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

/** One visit of a core to a position. Its score and end are empty if the core was stopped first. */
export interface SearchNode {
  core: number;
  parent: number;
  level: number;
  label: string;
  move?: string;
  fen: string;
  alpha: string;
  beta: string;
  eval: string;
  neurons: string;
  score: string;
  end: string;
}

export interface SearchStep {
  node: number;
  leaving: boolean;
  cycle: number;
  sentence: string;
  list: number;
  listOf: number;
  taken: number;
  spent: number[];
}

export interface Replay {
  fen: string;
  nodes: SearchNode[];
  lists: { move: string; class: string }[][];
  steps: SearchStep[];
  parts: string[];
  outcome: string;
}

/** Each operation's request, its result, and the parts that come before that. */
export interface Operations {
  players: [object, Offer, never];
  game: [GameRecord & { played?: boolean; resigned?: Side; outOfTime?: Side; tags?: Tag[] }, Game, never];
  typed: [GameRecord & { text: string }, string[], never];
  load: [{ text: string; index: number }, Loaded, never];
  pgn: [GameRecord & { tags: Tag[]; tree: Tree }, string, never];
  search: [GameRecord & Limits & { player: string }, Search, Search];
  review: [GameRecord, Accuracies, Verdict];
  trace: [GameRecord & { leastValuable: boolean; checksFirst: boolean }, Walkthrough, never];
  replay: [GameRecord & { depth: number; cores: number }, Replay, never];
  stop: [{ job?: "search" | "review" }, undefined, never];
  ping: [object, undefined, never];
}
