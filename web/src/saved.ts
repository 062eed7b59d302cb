// What the browser stores.

import type { Times } from "./clocks";
import type { Annotated, Side } from "./protocol";

/** Storage can be switched off, full or spoilt, and the page works without it. */
function recall(key: string): unknown {
  let text: string | null = null;
  try {
    text = localStorage.getItem(`gatechess.${key}`);
    return JSON.parse(text ?? "null");
  } catch {
    return text; // so that a spoilt game is kept
  }
}

function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`gatechess.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The game in play, as the browser stores it. Later releases must go on reading version 1. */
export interface Saved {
  version: 1;
  fen: string;
  /** A game without it is standard chess, whatever castling rights its FEN has. */
  chess960?: boolean;
  moves: string[];
  human: Side;
  bottom: Side;
  player: string;
  level: number;
  date: string;
  /** In milliseconds. A game with no clock has a base of 0. */
  base: number;
  increment: number;
  left: Times;
  /** The clocks after so many moves, for taking back. A game may lack some or all. */
  earlier?: (Times | null)[];
  resigned?: Side;
  outOfTime?: Side;
}

function isSaved(value: unknown): value is Saved {
  const game = value as Partial<Saved> | null;
  return (
    game?.version === 1 &&
    Array.isArray(game.moves) &&
    [game.fen, game.player, game.date, ...game.moves].every((text) => typeof text === "string") &&
    Array.isArray(game.earlier ?? []) &&
    typeof (game.chess960 ?? false) === "boolean" &&
    [game.human, game.bottom].every((side) => side === "w" || side === "b") &&
    [game.level, game.base, game.increment, game.left?.w, game.left?.b].every(Number.isFinite)
  );
}

export function loadGame(): Saved | undefined {
  const stored = recall("game");
  if (isSaved(stored)) return stored;
  if (stored !== null) remember("unreadable-game", stored); // a later release's, perhaps
  return undefined;
}

/** Tells the other tabs that the game is now played in this one. */
export const claimGame = (): boolean => remember("tab", Math.random());

export function onGameClaimed(act: () => void): void {
  addEventListener("storage", (event) => event.key === "gatechess.tab" && act());
}

export const saveGame = (game: Saved): boolean => remember("game", game);

/** The game that the last new one replaced. */
export function loadPreviousGame(): Saved | undefined {
  const stored = recall("previous-game");
  return isSaved(stored) ? stored : undefined;
}

export const savePreviousGame = (game: Saved): boolean => remember("previous-game", game);

/** Where the user stands in the text under analysis, and the games of it that they have changed. */
export interface Place {
  version: 1;
  index: number;
  address: number[];
  changed: Record<number, Annotated[]>;
}

export const startingPlace = (): Place => ({ version: 1, index: 0, address: [], changed: {} });

export function loadAnalysis(): [text: string, place: Place] {
  const [text, place] = [recall("analysis"), recall("analysis-place") as Partial<Place> | null];
  const sound = place?.version === 1 && Number.isInteger(place.index) && Array.isArray(place.address) && Object.values(place.changed ?? [0]).every(Array.isArray);
  return [typeof text === "string" ? text : "", sound ? (place as Place) : startingPlace()];
}

export const savePlace = (place: Place): boolean => remember("analysis-place", place);

/** If the text cannot be stored, neither is its place, which would not fit the text before. */
export const saveAnalysis = (text: string, place: Place): boolean => remember("analysis", text) && savePlace(place);
