// Moves and scores as people read them.

import { html, reveal } from "./dom";
import type { Mark, Move, Score } from "./protocol";
import type { GameTree, Node } from "./tree";

export const markNames: Record<Mark, string> = { "?!": "inaccuracy", "?": "mistake", "??": "blunder" };

const glyphs: Record<number, string> = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: " □", 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+",
};

export function scoreText({ cp, mate }: Score): string {
  const tablebaseWin = 19_000;
  const sign = cp < 0 ? "−" : "+";
  if (mate === 0) return cp < 0 ? "0-1" : "1-0";
  if (mate !== undefined) return `${sign}#${mate}`;
  return sign + (Math.abs(cp) > tablebaseWin ? "TB" : (Math.abs(cp) / 100).toFixed(2));
}

/** The number before a move, if it needs one. */
function numberOf(ply: number, first: boolean): string {
  if (ply % 2 === 0) return `${ply / 2 + 1}. `;
  return first ? `${(ply + 1) / 2}… ` : "";
}

export const lineText = (moves: Move[], firstPly: number): string => moves.map((move, i) => numberOf(firstPly + i, i === 0) + move.san).join(" ");

/** Commands such as [%clk 0:05:00] are kept in the game, and not shown. */
function commentsOf(comments: string[] = []): HTMLElement[] {
  const text = comments.join(" ").replace(/\[%[^\]]*\]/g, "").trim();
  return text ? [html("i", {}, text)] : [];
}

/** Fills a score sheet with a game and its side lines. */
export function showSheet(sheet: HTMLElement, tree: GameTree, current: Node, onClick?: (node: Node) => void): void {
  const item = (node: Node, numbered: boolean): HTMLElement => {
    const { san = "", nags = [] } = node.move ?? {};
    // The file's own judgement of a move has the last word.
    const mark = nags.some((nag) => nag >= 1 && nag <= 6) ? "" : (node.review.mark ?? "");
    const element = html("span", {}, html("small", {}, numberOf(node.ply - 1, numbered)), san + mark + nags.map((nag) => glyphs[nag] ?? ` $${nag}`).join(""));
    if (node.review.mark) element.className = markNames[node.review.mark];
    if (node === current) element.ariaCurrent = "true";
    element.onclick = () => onClick?.(node);
    return element;
  };
  const items = (first?: Node): HTMLElement[] => {
    let numbered = true;
    return (first ? [first, ...first.line()] : []).flatMap((node) => {
      const before = commentsOf(node.move?.before);
      const move = item(node, numbered || before.length > 0);
      const after = [...commentsOf(node.move?.comments), ...node.alternatives().map((other) => html("div", { class: "variation" }, ...items(other)))];
      numbered = after.length > 0;
      return [...before, move, ...after];
    });
  };
  sheet.replaceChildren(...commentsOf(tree.comments), ...items(tree.root.children[0]));
  reveal(sheet, sheet.querySelector("[aria-current]"));
}
