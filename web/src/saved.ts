// What the browser stores.

import type { Times } from "./clocks";
import type { Side } from "./protocol";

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
  resigned?: Side;
  outOfTime?: Side;
}

function isSaved(value: unknown): value is Saved {
  const game = value as Partial<Saved> | null;
  return (
    game?.version === 1 &&
    Array.isArray(game.moves) &&
    [game.fen, game.player, game.date, ...game.moves].every((text) => typeof text === "string") &&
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

/** The text that was last loaded for analysis. */
export function loadAnalysis(): string | undefined {
  const stored = recall("analysis");
  return typeof stored === "string" ? stored : undefined;
}

export const saveAnalysis = (text: string): boolean => remember("analysis", text);
