import type { Board } from "./board";
import type { Connection } from "./connection";
import { html, reveal } from "./dom";
import type { Move, Player, Score } from "./protocol";

/** What the three views share. */
export interface Page {
  board: Board;
  server: Connection;
  players: Player[];
}

/** A view has the board from enter to leave. */
export interface View {
  enter(query: URLSearchParams): void;
  leave(): void;
  /** What the keys do, by KeyboardEvent.key. */
  keys: Record<string, () => void>;
}

export const chipLink = (fen: string): string => `#chip?${new URLSearchParams({ fen })}`;

export function scoreText(score: Score): string {
  const sign = score.cp < 0 ? "−" : "+";
  return score.mate === undefined ? sign + (Math.abs(score.cp) / 100).toFixed(2) : `${sign}#${score.mate}`;
}

/** The number before a move, if it needs one. */
function numberOf(ply: number, first: boolean): string {
  if (ply % 2 === 0) return `${ply / 2 + 1}. `;
  return first ? `${(ply + 1) / 2}… ` : "";
}

export const lineText = (moves: Move[], firstPly: number): string => moves.map((move, i) => numberOf(firstPly + i, i === 0) + move.san).join(" ");

/** Fills a score sheet, and marks the move that makes so many plies. */
export function showMoves(sheet: HTMLElement, moves: Move[], firstPly: number, plies: number, onClick?: (plies: number) => void): void {
  sheet.replaceChildren(
    ...moves.map((move, i) => {
      const item = html("span", i + 1 === plies ? { "aria-current": "true" } : {}, html("small", {}, numberOf(firstPly + i, i === 0)), move.san);
      item.onclick = () => onClick?.(i + 1);
      return item;
    }),
  );
  reveal(sheet, sheet.querySelector("[aria-current]"));
}
