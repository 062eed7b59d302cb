import { squaresOf } from "./board";
import { Latest } from "./connection";
import { button, byId, complain, html, onSubmit, part, select, setOptions } from "./dom";
import { drawGraph, share } from "./graph";
import type { Game, GameRecord, Move, Score, Search, Side, Tag } from "./protocol";
import { loadAnalysis, saveAnalysis } from "./saved";
import { chipLink, lineText, scoreText, showMoves, type Page, type View } from "./view";

/** Chess files are often Windows-1252. */
function decode(bytes: ArrayBuffer): string {
  const mark = new Uint8Array(bytes, 0, Math.min(bytes.byteLength, 1))[0];
  try {
    return new TextDecoder(mark === 0xff ? "utf-16le" : mark === 0xfe ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export class Analyse implements View {
  readonly keys = {
    ArrowLeft: () => this.back(),
    ArrowRight: () => this.go(this.ply + 1),
    Home: () => this.go(0),
    End: () => this.go(Infinity),
    f: () => {
      this.bottom = this.bottom === "w" ? "b" : "w";
      this.refresh();
    },
  };
  private readonly text = byId("source", HTMLTextAreaElement);
  private readonly searching = new Latest();
  private readonly graphing = new Latest();
  private readonly loading = new Latest();
  private record: GameRecord = { fen: "", moves: [] };
  private whole: Game | undefined;
  private scores: Score[] = [];
  private ply = 0;
  private tried: string[] = []; // the user's own moves from there
  private bottom: Side = "w";
  private active = false;

  constructor(private readonly page: Page) {
    setOptions(select("analyst"), page.players.map((player) => player.name), 0);
    select("analyst").onchange = select("line-count").onchange = () => this.refresh();
    select("game-number").onchange = () => void this.load(select("game-number").selectedIndex);
    onSubmit("load", () => void this.load(0));
    this.text.onpaste = () => setTimeout(() => void this.load(0));
    const picker = byId("file", HTMLInputElement);
    picker.onchange = () => void this.read(picker.files?.[0]).then(() => (picker.value = ""));
    button("open-file", () => picker.click());
    for (const [id, key] of [["first", "Home"], ["back", "ArrowLeft"], ["forward", "ArrowRight"], ["last", "End"], ["flip", "f"]] as const) {
      button(`analyse-${id}`, this.keys[key]);
    }
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text/plain")];
      if (!file && event.target instanceof HTMLInputElement) return; // it takes the text itself
      event.preventDefault();
      if (file) void this.read(file);
      else if (text) this.open(text);
    });
    this.text.value = loadAnalysis() ?? this.text.value;
    if (this.text.value) void this.load(0);
  }

  enter(): void {
    this.active = true;
    this.refresh();
    this.graph();
  }

  leave(): void {
    this.active = false;
    this.searching.next();
    this.graphing.next();
  }

  /** Comes to this view with a FEN or a PGN. */
  open(text: string): void {
    this.text.value = text;
    location.hash = "#analyse";
    void this.load(0);
  }

  private async read(file?: File): Promise<void> {
    if (!file) return;
    location.hash = "#analyse";
    if (file.size > this.page.server.maxMessage) return complain("load-error", `${file.name} is larger than the server takes: cut out the game that you want`);
    await file.arrayBuffer().then(
      (bytes) => this.open(decode(bytes)),
      (error: unknown) => complain("load-error", error),
    );
  }

  private async load(index: number): Promise<void> {
    const signal = this.loading.next();
    try {
      const { tags, games, fault, ...record } = await this.page.server.ask("load", { text: this.text.value, index }, signal);
      setOptions(select("game-number"), Array.from({ length: games }, (_, i) => `Game ${i + 1} of ${games}`), index);
      select("game-number").hidden = games < 2;
      if (fault) return complain("load-error", fault);
      this.whole = await this.page.server.ask("game", record, signal);
      [this.record, this.scores] = [record, []];
      complain("load-error");
      saveAnalysis(this.text.value);
      this.showTags(tags);
      this.go(0);
      this.graph();
    } catch (error) {
      complain("load-error", error);
    }
  }

  private showTags(tags: Tag[]): void {
    const known = tags.filter(([name, value]) => /[^?.*-]/.test(value) && !["FEN", "SetUp"].includes(name));
    part("tags").replaceChildren(...known.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
  }

  private go(ply: number): void {
    [this.ply, this.tried] = [Math.max(Math.min(ply, this.record.moves.length), 0), []];
    this.refresh();
  }

  private back(): void {
    if (this.tried.pop() === undefined) this.go(this.ply - 1);
    else this.refresh();
  }

  private play(move: Move): void {
    if (this.tried.length === 0 && move.uci === this.record.moves[this.ply]) return this.go(this.ply + 1);
    this.tried.push(move.uci);
    this.refresh();
  }

  private drawGraph(): void {
    drawGraph(this.scores, this.record.moves.length, this.ply, (ply) => this.go(ply));
  }

  private graph(): void {
    const signal = this.graphing.next();
    if (!this.active || this.record.moves.length === 0 || this.scores.length > this.record.moves.length) return;
    this.page.server
      .ask("graph", this.record, signal, ({ ply, score }) => {
        this.scores[ply] = score;
        this.drawGraph();
      })
      .catch((error: unknown) => complain("analysis-error", error));
  }

  private refresh(): void {
    if (!this.active) return;
    complain("analysis-error");
    part("lines").replaceChildren(); // they are of another position
    part("depth").textContent = "Waiting for a search";
    showMoves(part("analyse-moves"), this.whole?.played ?? [], this.whole?.firstPly ?? 0, this.ply, (ply) => this.go(ply));
    this.drawGraph();
    this.search(this.searching.next()).catch((error: unknown) => complain("analysis-error", error));
  }

  private async search(signal: AbortSignal): Promise<void> {
    const { board, server, players } = this.page;
    const record = { ...this.record, moves: [...this.record.moves.slice(0, this.ply), ...this.tried] };
    const game = await server.ask("game", record, signal);
    board.showGame(game, this.bottom);
    board.allow(game.legal, (move) => this.play(move));
    part("bar").dataset.bottom = this.bottom;
    part("tried").textContent = this.tried.length > 0 ? `Trying ${lineText(game.played.slice(this.ply), game.firstPly + this.ply)}` : "";
    byId("analyse-to-chip", HTMLAnchorElement).href = chipLink(game.fen);

    const player = select("analyst").selectedIndex;
    const most = players[player]?.lines ?? 1;
    select("line-count").disabled = most === 1;
    const show = (search: Search): void => this.showSearch(game, search);
    show(await server.ask("search", { ...record, player, lines: Math.min(Number(select("line-count").value), most) }, signal, show));
  }

  private showSearch(game: Game, search: Search): void {
    const best = game.result === "1/2-1/2" ? { cp: 0 } : (search.lines[0]?.score ?? { cp: 0 });
    part("bar-white").style.height = `${100 * share(best)}%`;
    part("bar").title = scoreText(best);
    part("depth").textContent = game.result ? `${game.result}: ${game.reason}` : `Depth ${search.depth} · ${search.nodes.toLocaleString()} nodes`;
    const arrows: SVGElement[] = [];
    const items: HTMLElement[] = [];
    for (const { score, moves } of game.result ? [] : search.lines) {
      const first = moves[0];
      if (!first) continue;
      arrows.unshift(this.page.board.arrow(...squaresOf(first), arrows.length === 0 ? "best" : "other"));
      const item = html("li", {}, html("b", {}, scoreText(score)), lineText(moves, game.firstPly + game.played.length));
      item.onpointerdown = () => this.play(first); // a click would be lost when the list is redrawn
      items.push(item);
    }
    this.page.board.draw("arrows", arrows);
    part("lines").replaceChildren(...items);
  }
}
