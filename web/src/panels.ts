import { byId, html, part, reveal, svg } from "./dom";
import type { Replay, SearchNode, SearchStep } from "./protocol";

const neuronsOfASide = 128;
const brightest = 32;

/** The kind of a node's end, which gives it its colour. */
const kindOf = ({ end }: SearchNode): string => (end === "" ? "stopped" : end === "searched" ? "searched" : end === "cut-off" ? "cut" : "pruned");

/** Draws the inside of Gatemaster at a step of a replay. */
export class Panels {
  private readonly entered: number[] = []; // the step of each node
  private readonly left: number[] = [];
  private readonly children: number[][];
  private readonly cycles: number;
  private readonly future = svg("rect", { class: "future", y: 0, height: "100%", width: "100%" });
  private bars: SVGElement[] = [];

  constructor(private readonly replay: Replay, private readonly cores: number, private readonly go: (step: number) => void) {
    replay.steps.forEach((step, i) => ((step.leaving ? this.left : this.entered)[step.node] = i));
    this.children = replay.nodes.map(() => []);
    replay.nodes.forEach((node, i) => this.children[node.parent]?.push(i));
    this.cycles = (replay.steps.at(-1)?.cycle ?? 0) + 1;
    this.drawTimeline();
  }

  show(index: number): void {
    const step = this.replay.steps[index];
    const node = this.replay.nodes[step?.node ?? -1];
    if (!step || !node) return;
    this.future.setAttribute("x", String(step.cycle + 1));
    this.bars.forEach((bar, i) => bar.classList.toggle("current", i === step.node));
    const latest = Array.from({ length: this.cores }, (_, core) => this.latestOf(core, index));
    this.showCores(latest, node.core);
    this.showTree(step, index);
    this.showQueue(step);
    this.showNeurons(node);
    this.showCycles(latest);
  }

  private latestOf(core: number, index: number): SearchStep | undefined {
    for (; index >= 0; index--) {
      const step = this.replay.steps[index];
      if (step && this.replay.nodes[step.node]?.core === core) return step;
    }
    return undefined;
  }

  private pathTo(id: number): number[] {
    return id < 0 ? [] : [...this.pathTo(this.replay.nodes[id]?.parent ?? -1), id];
  }

  private lineTo(id: number): string {
    return this.pathTo(id).map((on) => this.replay.nodes[on]?.label).join(" › ");
  }

  /** The step at which a node is left, or else the last one below it. */
  private endOf(id: number): number {
    const last = this.children[id]?.at(-1);
    return this.left[id] ?? (last === undefined ? this.entered[id] ?? 0 : this.endOf(last));
  }

  private drawTimeline(): void {
    const { nodes, steps } = this.replay;
    const lane = Math.max(...nodes.map((node) => node.level)) + 2;
    const cycleOf = (step: number | undefined): number => steps[step ?? 0]?.cycle ?? 0;
    this.bars = nodes.map((node, i) => {
      const x = cycleOf(this.entered[i]);
      return svg("rect", { class: kindOf(node), x, y: node.core * lane + node.level, width: cycleOf(this.endOf(i)) - x + 6, height: 0.88 });
    });
    const picture = byId("timeline", SVGElement);
    picture.setAttribute("viewBox", `0 0 ${this.cycles} ${this.cores * lane - 1}`);
    picture.replaceChildren(...this.bars, this.future);
    picture.onclick = (event) => {
      const box = picture.getBoundingClientRect();
      const cycle = ((event.clientX - box.left) / box.width) * this.cycles;
      const later = steps.findIndex((step) => step.cycle >= cycle);
      this.go(this.entered[this.bars.indexOf(event.target as SVGElement)] ?? (later < 0 ? Infinity : later));
    };
  }

  private showCores(latest: (SearchStep | undefined)[], current: number): void {
    part("cores").replaceChildren(
      ...latest.map((step, core) => {
        const open = step?.leaving ? this.replay.nodes[step.node]?.parent ?? -1 : step?.node ?? -1;
        return html("li", core === current ? { "aria-current": "true" } : {}, html("b", {}, `Core ${core + 1}`), open < 0 ? "between searches" : this.lineTo(open));
      }),
    );
  }

  /** The path to the node, with the children that each node on it has had so far. */
  private showTree(step: SearchStep, index: number): void {
    const path = this.pathTo(step.node);
    const rows = (id: number): HTMLElement[] => {
      const node = this.replay.nodes[id];
      if (!node || (this.entered[id] ?? 0) > index) return [];
      const isOver = (this.left[id] ?? Infinity) <= index;
      const name = html("span", {}, node.label);
      name.style.paddingLeft = `${0.6 * node.level}em`;
      const row = html("li", { class: isOver ? kindOf(node) : "open" }, name, ...[node.alpha, node.beta, isOver ? node.score : "", isOver ? node.end : ""].map((text) => html("span", {}, text)));
      row.toggleAttribute("aria-current", id === step.node);
      row.onclick = () => this.go(this.entered[id] ?? 0);
      return [row, ...(path.includes(id) ? this.children[id] ?? [] : []).flatMap(rows)];
    };
    const list = part("search-tree");
    list.replaceChildren(...rows(path[0] ?? 0));
    reveal(list, list.querySelector("[aria-current]"));
  }

  private showQueue(step: SearchStep): void {
    const entries = this.replay.lists[step.list] ?? [];
    const isLeft = step.leaving && step.listOf === step.node;
    part("queue-of").textContent = entries.length > 0 ? `at ${this.lineTo(step.listOf)}` : "has no move here";
    const list = part("queue");
    list.replaceChildren(
      ...entries.map((entry, i) => {
        const item = html("span", { class: i < step.taken ? "taken" : isLeft ? "untried" : "waiting" }, html("b", {}, entry.move), " ", html("small", {}, entry.class));
        item.toggleAttribute("aria-current", i === step.taken - 1);
        return item;
      }),
    );
    reveal(list, list.querySelector("[aria-current]"));
  }

  private showNeurons(node: SearchNode): void {
    const before = this.replay.nodes[node.parent]?.neurons ?? node.neurons;
    byId("neurons", SVGElement).replaceChildren(
      ...[...node.neurons].flatMap((digit, i) => {
        const [value, was] = [parseInt(digit, 36), parseInt(before.charAt(i), 36)];
        const [x, floor] = [i % neuronsOfASide, (brightest + 3) * (Math.trunc(i / neuronsOfASide) + 1) - 3];
        const bar = (style: string, from: number, to: number): SVGElement[] => (to > from ? [svg("rect", { class: style, x, y: floor - to, width: 0.8, height: to - from })] : []);
        return [...bar("same", 0, Math.min(value, was)), ...bar("risen", was, value), ...bar("fallen", value, was)];
      }),
    );
    part("network-score").textContent = `${node.eval} for ${node.fen.split(" ")[1] === "w" ? "White" : "Black"}`;
  }

  private showCycles(latest: (SearchStep | undefined)[]): void {
    const spent = this.replay.parts.map((_, i) => latest.reduce((sum, step) => sum + (step?.spent[i] ?? 0), 0));
    const max = Math.max(...spent, 1);
    part("spent").replaceChildren(
      ...this.replay.parts.map((name, i) => html("li", {}, html("span", {}, name), html("meter", { max, value: spent[i] ?? 0, "aria-label": name }), html("b", {}, String(spent[i])))),
    );
  }
}
