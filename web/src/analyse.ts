import { squaresOf } from "./board";
import { Latest } from "./connection";
import { button, byId, complain, download, part, select, setOptions } from "./dom";
import { drawGraph, share } from "./graph";
import { showLines } from "./lines";
import type { Accuracies, Game, Move, Score, Search, Side, Verdict } from "./protocol";
import { lineText, markNames, scoreText, showSheet } from "./sheet";
import { Source } from "./source";
import { GameTree, type Node } from "./tree";
import { chipLink, watchLink, type Page, type View } from "./view";

/** The powers of a factor from the least, and last the most itself. */
function steps(least: number, factor: number, most: number): number[] {
  return least < most ? [least, ...steps(least * factor, factor, most)] : [most];
}

export class Analyse implements View {
  readonly keys = {
    ArrowLeft: () => this.go(this.node.parent),
    ArrowRight: () => this.go(this.cameFrom.get(this.node) ?? this.node.children[0]),
    ArrowUp: () => this.goAside(-1),
    ArrowDown: () => this.goAside(1),
    Home: () => this.go(this.tree.root),
    End: () => this.go(this.node.end()),
    f: () => {
      this.bottom = this.bottom === "w" ? "b" : "w";
      this.refresh();
    },
    l: () => this.pause(!this.paused),
  };
  private readonly searching = new Latest();
  private readonly reviewing = new Latest();
  private readonly source: Source;
  /** The child last visited, so that Back and Forward stay in a side line. */
  private readonly cameFrom = new WeakMap<Node, Node>();
  private tree = new GameTree({ fen: "", chess960: false, firstPly: 0 }, []);
  private node = this.tree.root;
  private reviewed: Node | undefined; // the end of the main line that has been
  private bottom: Side = "w";
  private active = false;
  private paused = false;

  constructor(private readonly page: Page) {
    this.showOffer();
    page.server.offers.addEventListener("change", () => (this.showOffer(), this.refresh()));
    for (const id of ["analyst", "line-count", "threads", "hash"]) select(id).onchange = () => this.refresh();
    const buttons = [["first", "Home"], ["back", "ArrowLeft"], ["forward", "ArrowRight"], ["last", "End"], ["flip", "f"], ["pause", "l"]] as const;
    for (const [id, key] of buttons) button(`analyse-${id}`, this.keys[key]);
    button("promote", () => (this.node.promote(), this.change(this.node)));
    button("remove", () => this.remove());
    button("save", () => void this.save());
    button("better", () => this.node.parent && this.playLine(this.node.parent, this.node.review.better ?? []));
    this.source = new Source(page.server, (tree, node) => {
      this.tree = tree;
      this.go(node);
      this.review();
    });
  }

  enter(): void {
    this.active = true;
    this.refresh();
    this.review();
  }

  leave(): void {
    this.active = false;
    this.searching.next();
    this.reviewing.next();
  }

  /** Comes to this view with a FEN or a PGN. */
  open(text: string): void {
    this.source.open(text);
  }

  private showOffer(): void {
    const { players, threads, hash } = this.page.server.offer;
    const names = players.map(({ name }) => name);
    setOptions(select("analyst"), names, names.indexOf(select("analyst").selectedOptions[0]?.text ?? ""));
    setOptions(select("threads"), steps(1, 2, threads).map((n) => `${n} thread${n > 1 ? "s" : ""}`), select("threads").selectedIndex);
    setOptions(select("hash"), steps(16, 4, hash).map((n) => `${n} MB`), select("hash").selectedIndex);
  }

  private go(node?: Node, changed = false): void {
    if (!node) return;
    this.node = node;
    for (const step of node.path()) this.cameFrom.set(step.parent ?? step, step);
    if (this.source.loaded) this.source.keep(this.tree, node, changed);
    this.refresh();
  }

  /** To another move from the same position. */
  private goAside(by: number): void {
    const moves = this.node.parent?.children ?? [];
    this.go(moves[moves.indexOf(this.node) + by]);
  }

  private change(node: Node): void {
    this.go(node, true);
    this.review();
  }

  /** Adds a line, and goes to its first move. */
  private playLine(from: Node, [first, ...rest]: Move[]): void {
    if (!first) return;
    const node = from.play(first);
    rest.reduce((at, move) => at.play(move), node);
    this.change(node);
  }

  private remove(): void {
    const parent = this.node.parent;
    if (!parent) return;
    this.node.remove();
    this.cameFrom.delete(parent);
    this.change(parent);
  }

  private pause(on: boolean): void {
    this.paused = on;
    part("analyse-pause").textContent = on ? "Go" : "Stop";
    if (on) void this.page.server.ask("stop", { job: "search" });
    else this.refresh();
  }

  private async save(): Promise<void> {
    const { tags = [], tree } = this.source.loaded ?? {};
    try {
      const whole = { line: this.tree.line(), comments: this.tree.comments, result: tree?.result ?? "*" };
      download("analysis.pgn", await this.page.server.ask("pgn", { ...this.tree.record(this.tree.root), tags, tree: whole }));
    } catch (error) {
      complain("analysis-error", error);
    }
  }

  private review(): void {
    const nodes = [this.tree.root, ...this.tree.root.line()];
    const end = this.tree.root.end();
    const signal = this.reviewing.next();
    if (!this.active || end === this.reviewed) return;
    this.reviewed = undefined;
    this.showAccuracies({});
    if (nodes.length === 1) return;
    const note = ({ ply, score, mark, better }: Verdict): void => {
      const [node, next] = [nodes[ply], nodes[ply + 1]];
      const marked = mark !== next?.review.mark;
      if (node) node.review.score = score;
      if (next) Object.assign(next.review, { mark, better });
      this.showGame(marked);
    };
    this.page.server.ask("review", this.tree.record(end), signal, note).then(
      (accuracies) => ((this.reviewed = end), this.showAccuracies(accuracies)),
      (error: unknown) => complain("analysis-error", error),
    );
  }

  private showAccuracies(accuracies: Accuracies): void {
    for (const [side, name] of [["w", "White"], ["b", "Black"]] as const) {
      const found = accuracies[side];
      part(`accuracy-${side}`).textContent = found ? `${name}: accuracy ${found.accuracy.toFixed(0)}%, average loss ${found.centipawnLoss.toFixed(0)} cp` : "";
    }
  }

  private showGame(withSheet: boolean): void {
    const { node, tree } = this;
    drawGraph([tree.root, ...tree.root.line()], node, (to) => this.go(to));
    if (!withSheet) return;
    showSheet(part("analyse-moves"), tree, node, (to) => this.go(to));
    const { mark, better = [] } = node.review;
    part("better").textContent = mark ? `${node.move?.san} is ${mark === "?!" ? "an" : "a"} ${markNames[mark]}. Better: ${lineText(better, node.ply - 1)}` : "";
    part("better").className = mark ? markNames[mark] : "";
    byId("promote", HTMLButtonElement).disabled = node.isMainLine();
    byId("remove", HTMLButtonElement).disabled = !node.parent;
  }

  private refresh(): void {
    if (!this.active) return;
    complain("analysis-error");
    showLines([], 0, () => {}); // they are of another position
    part("depth").textContent = this.paused ? "Stopped" : "Waiting for a search";
    this.page.board.allow();
    this.showGame(true);
    this.search(this.searching.next()).catch((error: unknown) => {
      this.showScore();
      part("depth").textContent = "No search";
      complain("analysis-error", error);
    });
  }

  private async search(signal: AbortSignal): Promise<void> {
    const { board, server } = this.page;
    const [node, record] = [this.node, this.tree.record(this.node)];
    const game = await server.ask("game", record, signal);
    board.showGame(game, node.move, this.bottom);
    board.allow({ record, legal: game.legal, onMove: (move) => this.playLine(node, [move]) });
    part("bar").dataset.bottom = this.bottom;
    byId("analyse-to-chip", HTMLAnchorElement).href = chipLink(game.fen);
    byId("analyse-to-watch", HTMLAnchorElement).href = watchLink(game.fen);
    this.drawArrows([]);
    if (game.result || this.paused) return this.showNoSearch(game);

    const player = server.offer.players[select("analyst").selectedIndex];
    select("line-count").disabled = (player?.lines ?? 1) === 1;
    select("threads").disabled = !player?.hasThreads;
    const chosen = (id: string): number => (select(id).disabled ? 1 : parseInt(select(id).selectedOptions[0]?.text ?? "1"));
    const limits = { endless: true, hash: chosen("hash"), lines: chosen("line-count"), threads: chosen("threads") };
    const show = (search: Search): void => this.showSearch(node, search);
    show(await server.ask("search", { ...record, player: player?.name ?? "", ...limits }, signal, show));
  }

  private showNoSearch({ result, reason }: Game): void {
    void this.page.server.ask("stop", { job: "search" });
    if (!result) return this.showScore(this.node.review.score);
    this.showScore(result === "1/2-1/2" ? { cp: 0 } : { cp: result === "1-0" ? 1 : -1, mate: 0 });
    part("depth").textContent = `${result}: ${reason}`;
  }

  private showScore(score?: Score): void {
    part("bar-white").style.height = `${100 * share(score ?? { cp: 0 })}%`;
    part("bar").title = score ? scoreText(score) : "";
    part("bar").classList.toggle("unknown", !score);
  }

  private drawArrows(best: Move[]): void {
    const { board } = this.page;
    const arrows = best.map((move, i) => board.arrow(...squaresOf(move), i === 0 ? "best" : "other")).reverse();
    const better = this.node.review.better?.[0];
    board.draw("arrows", better ? [...arrows, board.arrow(...squaresOf(better), "better")] : arrows);
  }

  private showSearch(node: Node, { depth, nodes, tbhits, lines }: Search): void {
    this.showScore(lines[0]?.score);
    part("depth").textContent = `Depth ${depth} · ${nodes.toLocaleString()} nodes${tbhits ? ` · ${tbhits.toLocaleString()} in tablebases` : ""}`;
    this.drawArrows(lines.flatMap(({ moves }) => moves.slice(0, 1)));
    showLines(lines, node.ply, (move) => this.playLine(node, [move]));
  }
}
