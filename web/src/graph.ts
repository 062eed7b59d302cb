import { byId, svg } from "./dom";
import type { Score } from "./protocol";

/** White's share of a bar: the winning chances that `analyze` goes by. */
export function share(score: Score): number {
  return score.mate === undefined ? 1 / (1 + 10 ** (-score.cp / 600)) : Number(score.cp > 0);
}

/** Draws the scores so far of a game of so many plies, and where the board stands. */
export function drawGraph(scores: Score[], plies: number, ply: number, onClick: (ply: number) => void): void {
  const graph = byId("graph", SVGSVGElement);
  const x = (at: number): number => (100 * at) / Math.max(plies, 1);
  const outline = scores.map((score, at) => `L${x(at)} ${100 - 100 * share(score)}`).join("");
  graph.toggleAttribute("hidden", plies === 0);
  graph.replaceChildren(
    svg("rect", { class: "black", width: x(Math.max(scores.length - 1, 0)), height: 100 }),
    svg("path", { class: "white", d: `M0 100${outline}V100z`, "data-scores": scores.length }),
    svg("path", { class: "level", d: "M0 50H100" }),
    svg("path", { class: "now", d: `M${x(ply)} 0V100` }),
  );
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    onClick(Math.round((plies * (event.clientX - box.left)) / box.width));
  };
}
