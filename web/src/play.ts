import { Clocks, clockText } from "./clocks";
import { Latest } from "./connection";
import { button, byId, complain, html, onSubmit, part, select, setOptions } from "./dom";
import type { Game, Move, Side, Tag } from "./protocol";
import { claimGame, loadGame, onGameClaimed, saveGame, type Saved } from "./saved";
import { chipLink, showMoves, type Page, type View } from "./view";

const other = (side: Side): Side => (side === "w" ? "b" : "w");
const unhurried = 1500; // milliseconds for a move, in a game with no clock

export class Play implements View {
  readonly keys = { f: () => this.flip(), u: () => this.takeBack() };
  private readonly work = new Latest();
  private saved!: Saved;
  private clocks!: Clocks;
  private game: Game | undefined; // unless the server is yet to confirm it
  private pgn = ""; // as last confirmed
  private stuck = false; // the machine has failed to move
  private elsewhere = true; // the stored game may be newer than this tab's
  private ticker = 0;

  constructor(
    private readonly page: Page,
    analyse: (pgn: string) => void,
  ) {
    this.adopt();
    onGameClaimed(() => this.yield());
    for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, () => this.elsewhere && this.ticker && this.resume());
    select("opponent").onchange = select("level").onchange = () => {
      this.showLevels(select("level").selectedIndex);
      Object.assign(this.saved, this.opponent());
      this.refresh();
    };
    onSubmit("new-game", () => void this.restart());
    button("take-back", () => this.takeBack());
    button("play-flip", () => this.flip());
    button("resign", () => this.end({ resigned: this.saved.human }));
    button("download", () => this.download());
    button("to-analysis", () => this.pgn && analyse(this.pgn));
    addEventListener("pagehide", () => this.ticker && this.save());
  }

  enter(): void {
    this.ticker = setInterval(() => this.tick(), 100);
    this.resume();
  }

  /** Takes up the stored game. */
  private adopt(): void {
    const stored = loadGame();
    const names = this.page.players.map((player) => player.name);
    setOptions(select("opponent"), names, names.indexOf(stored?.player ?? ""));
    this.showLevels(stored?.level ?? 1);
    this.saved = stored ?? this.fresh();
    this.clocks = new Clocks(this.saved.left);
    if (stored) select("time").value = `${stored.base / 60_000}+${stored.increment / 1000}`;
    select("side").value = this.saved.human;
  }

  /** Only one tab at a time plays the game, or stores it. */
  private resume(): void {
    if (this.elsewhere) this.adopt();
    this.elsewhere = false;
    claimGame();
    this.refresh();
  }

  private yield(): void {
    [this.elsewhere, this.game] = [true, undefined];
    this.work.next();
    this.clocks.run();
    if (!this.ticker) return;
    this.page.board.allow([], () => {});
    part("play-status").textContent = "The game is open in another tab. Click to go on here.";
  }

  leave(): void {
    clearInterval(this.ticker);
    this.ticker = 0;
    this.work.next();
    this.clocks.run();
    this.save();
  }

  private showLevels(level: number): void {
    const player = this.page.players[select("opponent").selectedIndex];
    setOptions(select("level"), player?.levels ?? [], level);
    complain("opponent-summary", player?.summary);
  }

  private opponent(): Pick<Saved, "player" | "level"> {
    return { player: select("opponent").selectedOptions[0]?.text ?? "", level: select("level").selectedIndex };
  }

  private fresh(fen = "", chess960 = false): Saved {
    const [minutes = 0, seconds = 0] = select("time").value.split("+").map(Number);
    const human = select("side").value === "b" ? "b" : "w";
    const [base, increment] = [minutes * 60_000, seconds * 1000];
    const date = new Date().toLocaleDateString("sv").replaceAll("-", ".");
    return { version: 1, fen, chess960, moves: [], human, bottom: human, ...this.opponent(), date, base, increment, left: { w: base, b: base } };
  }

  private async restart(): Promise<void> {
    try {
      const start = await this.page.server.ask("game", { fen: byId("start-fen", HTMLInputElement).value.trim(), moves: [] });
      this.saved = this.fresh(start.fen, start.chess960);
      this.clocks = new Clocks(this.saved.left);
      complain("start-error");
      this.refresh();
    } catch (error) {
      complain("start-error", error);
    }
  }

  private save(): void {
    if (this.elsewhere) return;
    this.saved.left = this.clocks.read();
    part("unsaved").hidden = saveGame(this.saved);
  }

  /** Has the server judge the game as it stands, and plays on from there. */
  private refresh(): void {
    [this.game, this.stuck] = [undefined, false];
    this.clocks.run();
    this.save();
    if (!this.ticker) return;
    complain("play-error");
    void this.page.server.ask("stop", {});
    this.playOn(this.work.next()).catch((error: unknown) => {
      this.stuck = true;
      part("play-status").textContent = "The game is held up. Choose an opponent, or reload, to try again.";
      complain("play-error", error);
    });
  }

  private async playOn(signal: AbortSignal): Promise<void> {
    const { board, server } = this.page;
    const { fen, moves, human, resigned, outOfTime, base, increment } = this.saved;
    const record = { fen, chess960: this.saved.chess960 ?? false, moves };
    const game = (this.game = await server.ask("game", { ...record, resigned, outOfTime, played: true, tags: this.tags() }, signal));
    this.pgn = game.pgn ?? "";
    this.show(game);
    if (game.result) return;
    if (game.turn === human) return board.allow(game.legal, (move) => this.play(move, human));

    const time = base > 0 ? { left: Math.ceil(this.clocks.read()[game.turn]) || 1, increment } : { time: unhurried };
    const search = await server.ask("search", { ...record, player: select("opponent").selectedIndex, level: select("level").selectedIndex, ...time }, signal);
    const move = search.lines[0]?.moves[0];
    const cycles = search.cycles ? ` · ${search.cycles.toLocaleString()} chip cycles` : "";
    part("effort").textContent = `Depth ${search.depth} · ${search.nodes.toLocaleString()} nodes${cycles}`;
    if (move) this.play(move, game.turn);
  }

  private play(move: Move, side: Side): void {
    this.clocks.run();
    this.clocks.add(side, this.saved.increment);
    this.saved.moves = [...this.saved.moves, move.uci];
    this.refresh();
  }

  private tags(): Tag[] {
    const { human, player, date, base, increment } = this.saved;
    const [white, black] = human === "w" ? ["Human", `gatechess ${player}`] : [`gatechess ${player}`, "Human"];
    return [["Event", "Casual game"], ["Date", date], ["White", white], ["Black", black], ["TimeControl", base ? `${base / 1000}+${increment / 1000}` : "-"]];
  }

  private show(game: Game): void {
    const { human, bottom } = this.saved;
    this.page.board.showGame(game, bottom);
    showMoves(part("play-moves"), game.played, game.firstPly, game.played.length);
    const last = game.played.at(-1);
    const winner = { "1-0": "White wins by", "0-1": "Black wins by" }[game.result ?? ""] ?? "Drawn by";
    let status = game.turn === human ? `${last ? `${last.san} was played. ` : ""}Your move.` : "Thinking…";
    if (game.result) status = `${game.result.replaceAll("1/2", "½")}: ${winner} ${game.reason}.`;
    part("play-status").textContent = status;
    byId("resign", HTMLButtonElement).disabled = game.result !== undefined;
    byId("take-back", HTMLButtonElement).disabled = this.pliesBack(game) === undefined;
    byId("play-to-chip", HTMLAnchorElement).href = chipLink(game.fen);
    this.tick();
  }

  /** The clocks start with the first move, and stand while the server is lost or busy. */
  private tick(): void {
    const { base, bottom, human, moves } = this.saved;
    const turn = this.game && !this.game.result ? this.game.turn : undefined;
    const running = base > 0 && moves.length > 0 && this.page.server.ready && !this.stuck ? turn : undefined;
    this.clocks.run(running);
    const left = this.clocks.read();
    for (const [id, side] of [["top", other(bottom)], ["bottom", bottom]] as const) {
      part(`${id}-seat`).dataset.side = side;
      part(`${id}-seat`).classList.toggle("to-move", side === turn);
      part(`${id}-name`).textContent = side === human ? "You" : this.opponent().player;
      part(`${id}-clock`).textContent = base > 0 ? clockText(left[side]) : "";
    }
    if (running && left[running] <= 0) this.end({ outOfTime: running });
  }

  private end(how: Pick<Saved, "resigned" | "outOfTime">): void {
    Object.assign(this.saved, how);
    this.refresh();
  }

  /** The plies to undo for it to be the human's move again, in a game that goes on. */
  private pliesBack(game: Game): number | undefined {
    if (this.saved.resigned) return 0;
    const plies = game.turn === this.saved.human ? 2 : 1;
    return plies <= game.played.length && !this.saved.outOfTime ? plies : undefined;
  }

  private takeBack(): void {
    const plies = this.game && this.pliesBack(this.game);
    if (plies === undefined) return;
    this.saved.moves = this.saved.moves.slice(0, this.saved.moves.length - plies);
    this.end({ resigned: undefined });
  }

  private flip(): void {
    const game = this.game;
    this.saved.bottom = other(this.saved.bottom);
    this.save();
    if (!game) return;
    this.show(game);
    if (game.turn === this.saved.human) this.page.board.allow(game.legal, (move) => this.play(move, game.turn));
  }

  private download(): void {
    if (!this.pgn) return;
    const href = URL.createObjectURL(new Blob([this.pgn], { type: "application/x-chess-pgn" }));
    html("a", { href, download: `gatechess-${this.saved.date}.pgn` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  }
}
