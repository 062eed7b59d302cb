import type { Board } from "./board";
import type { Connection } from "./connection";

/** What the views share. */
export interface Page {
  board: Board;
  server: Connection;
}

/** A view has the board from enter to leave. */
export interface View {
  enter(query: URLSearchParams): void;
  leave(): void;
  /** What the keys do, by KeyboardEvent.key. */
  keys: Record<string, () => void>;
}

export const chipLink = (fen: string): string => `#chip?${new URLSearchParams({ fen })}`;
export const watchLink = (fen: string): string => `#watch?${new URLSearchParams({ fen })}`;
