import { byId, svg } from "./dom";
import type { Score } from "./protocol";
import { markNames } from "./sheet";
import type { Node } from "./tree";

/** White's share of a bar: the winning chances that `analyze` goes by. */
export function share(score: Score): number {
  return score.mate === undefined ? 1 / (1 + 10 ** (-score.cp / 600)) : Number(score.cp > 0);
}

/** Draws the scores so far of a game's main line, its mistakes, and where the board stands or has left the line. */
export function drawGraph(nodes: Node[], current: Node, onClick: (node: Node) => void): void {
  const graph = byId("graph", SVGSVGElement);
  const plies = nodes.length - 1;
  const x = (at: number): number => (100 * at) / Math.max(plies, 1);
  const points = nodes.flatMap(({ review: { score, mark } }, at) => (score ? [{ place: `${x(at)} ${100 - 100 * share(score)}`, at, mark }] : []));
  const now = current.path().filter((node, i) => node === nodes[i + 1]).length;
  graph.replaceChildren(
    svg("rect", { class: "black", width: x(points.at(-1)?.at ?? 0), height: 100 }),
    svg("path", { class: "white", d: `M0 100${points.map(({ place }) => `L${place}`).join("")}V100z`, "data-scores": points.length }),
    svg("path", { class: "level", d: "M0 50H100" }),
    svg("path", { class: "now", d: `M${x(now)} 0V100` }),
    ...points.flatMap(({ place, mark }) => (mark ? [svg("path", { class: `dot ${markNames[mark]}`, d: `M${place}v0` })] : [])),
  );
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    const at = (plies * (event.clientX - box.left)) / box.width;
    const reach = (8 * plies) / box.width; // a mark draws a click from so many pixels
    const near = points.filter((point) => point.mark && Math.abs(point.at - at) <= reach).sort((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at));
    onClick(nodes[near[0]?.at ?? Math.round(at)] ?? current);
  };
}
