import { Clocks, clockText } from "./clocks";
import { Latest, longestSilence } from "./connection";
import { ask, button, byId, complain, download, onSubmit, part, select, setOptions } from "./dom";
import type { Game, Legal, Move, Side, Tag } from "./protocol";
import { claimGame, loadGame, loadPreviousGame, onGameClaimed, saveGame, savePreviousGame, type Saved } from "./saved";
import { showSheet } from "./sheet";
import { GameTree } from "./tree";
import { chipLink, type Page, type View } from "./view";

const other = (side: Side): Side => (side === "w" ? "b" : "w");
const unhurried = 1500; // milliseconds for a move, in a game with no clock

export class Play implements View {
  readonly keys = { f: () => this.flip(), u: () => this.takeBack() };
  private readonly work = new Latest();
  private saved!: Saved;
  private clocks!: Clocks;
  private tree: GameTree | undefined;
  private game: Game | undefined; // unless the server is yet to confirm it
  private stuck = false; // the machine has failed to move
  private elsewhere = true; // the stored game may be newer than this tab's
  private ticker = 0;

  constructor(
    private readonly page: Page,
    analyse: (pgn: string) => void,
  ) {
    this.adopt(loadGame());
    onGameClaimed(() => this.yield());
    for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, () => this.elsewhere && this.ticker && this.resume());
    page.server.offers.addEventListener("change", () => this.showOpponents(this.opponent()));
    select("opponent").onchange = select("level").onchange = () => this.chooseOpponent();
    onSubmit("new-game", () => void this.restart());
    button("previous-game", () => this.replace(loadPreviousGame()));
    button("take-back", () => this.takeBack());
    button("play-flip", () => this.flip());
    button("resign", () => this.end({ resigned: this.saved.human }));
    button("download", () => this.game?.pgn && download(`gatechess-${this.saved.date}.pgn`, this.game.pgn));
    button("to-analysis", () => this.game?.pgn && analyse(this.game.pgn));
    addEventListener("pagehide", () => this.ticker && this.save());
  }

  enter(): void {
    this.ticker = setInterval(() => this.tick(), 100);
    this.resume();
  }

  leave(): void {
    clearInterval(this.ticker);
    this.ticker = 0;
    this.work.next();
    this.clocks.run();
    this.save();
  }

  private adopt(stored?: Saved): void {
    this.showOpponents(stored ?? { player: "", level: 1 });
    this.saved = stored ?? this.fresh();
    this.setClocks(this.saved.left);
    if (stored) select("time").value = `${stored.base / 60_000}+${stored.increment / 1000}`;
    select("side").value = this.saved.human;
    part("previous-game").hidden = !loadPreviousGame();
  }

  /** The machine is not charged for time in which the server did not run. */
  private setClocks(times: Saved["left"]): void {
    this.clocks = new Clocks({ ...times }, (side) => (side === this.saved.human ? performance.now() : this.page.server.uptime()));
  }

  /** Only one tab at a time plays the game, or stores it. */
  private resume(): void {
    if (this.elsewhere) this.adopt(loadGame());
    this.elsewhere = false;
    claimGame();
    this.refresh();
  }

  private yield(): void {
    [this.elsewhere, this.game] = [true, undefined];
    this.work.next();
    this.clocks.run();
    if (!this.ticker) return;
    this.page.board.allow();
    part("play-status").textContent = "The game is open in another tab. Click to go on here.";
  }

  private showOpponents({ player, level }: Pick<Saved, "player" | "level">): void {
    const players = this.page.server.offer.players;
    const names = players.map(({ name }) => name);
    setOptions(select("opponent"), names, names.indexOf(player));
    const chosen = players[select("opponent").selectedIndex];
    setOptions(select("level"), chosen?.levels ?? [], level);
    complain("opponent-summary", chosen?.summary);
  }

  private opponent(): Pick<Saved, "player" | "level"> {
    return { player: select("opponent").selectedOptions[0]?.text ?? "", level: select("level").selectedIndex };
  }

  /** A game keeps the machine that has moved in it, unless that cannot go on. The choice is then for the next game. */
  private chooseOpponent(): void {
    const chosen = this.opponent();
    this.showOpponents(chosen);
    const mayChange = this.saved.moves.length === 0 || this.stuck || chosen.player === this.saved.player;
    if (!mayChange || this.game?.result || (!this.game && !this.stuck && this.saved.moves.length > 0)) return;
    Object.assign(this.saved, chosen);
    this.refresh();
  }

  private fresh(fen = "", chess960 = false): Saved {
    const [minutes = 0, seconds = 0] = select("time").value.split("+").map(Number);
    const human = select("side").value === "b" ? "b" : "w";
    const [base, increment] = [minutes * 60_000, seconds * 1000];
    const date = new Date().toLocaleDateString("sv").replaceAll("-", ".");
    const left = { w: base, b: base };
    return { version: 1, fen, chess960, moves: [], human, bottom: human, ...this.opponent(), date, base, increment, left, earlier: [left] };
  }

  private async restart(): Promise<void> {
    try {
      const start = await this.page.server.ask("game", { fen: byId("start-fen", HTMLInputElement).value.trim(), moves: [] });
      complain("start-error");
      const begin = (): void => this.replace(this.fresh(start.fen, start.chess960));
      if (this.saved.moves.length === 0 || this.game?.result) begin();
      else ask(byId("give-up", HTMLDialogElement), (answer) => answer && begin());
    } catch (error) {
      complain("start-error", error);
    }
  }

  /** The game that is replaced can be had back. */
  private replace(game?: Saved): void {
    if (!game) return;
    this.save();
    if (this.saved.moves.length > 0) savePreviousGame(this.saved);
    this.adopt(game);
    this.refresh();
  }

  private save(): void {
    if (this.elsewhere) return;
    this.saved.left = this.clocks.read();
    part("unsaved").hidden = saveGame(this.saved);
  }

  /** Has the server judge the game as it stands, and plays on from there. */
  private refresh(meanwhile = ""): void {
    [this.game, this.stuck] = [undefined, false];
    this.clocks.run();
    this.save();
    if (!this.ticker) return;
    complain("play-error");
    this.page.board.allow();
    part("play-status").textContent = `${meanwhile}Waiting for the server…`;
    this.enableButtons();
    void this.page.server.ask("stop", {});
    this.playOn(this.work.next()).catch((error: unknown) => {
      this.stuck = true;
      part("play-status").textContent = "The game is held up. Choose an opponent, or reload, to try again.";
      complain("play-error", error);
      select("opponent").selectedIndex = this.opponent().player === this.saved.player ? select("opponent").selectedIndex : -1;
    });
  }

  private record(): { fen: string; chess960: boolean; moves: string[] } {
    return { fen: this.saved.fen, chess960: this.saved.chess960 ?? false, moves: this.saved.moves };
  }

  private async playOn(signal: AbortSignal): Promise<void> {
    const { server } = this.page;
    const { human, player, level, resigned, outOfTime, base, increment } = this.saved;
    const game = (this.game = await server.ask("game", { ...this.record(), resigned, outOfTime, played: true, tags: this.tags() }, signal));
    this.tree = new GameTree({ ...this.record(), firstPly: game.firstPly }, game.played);
    this.show(game);
    if (game.result || game.turn === human) return;

    const time = base > 0 ? { left: Math.max(Math.ceil(this.clocks.read()[game.turn]), 1), increment } : { time: unhurried };
    const search = await server.ask("search", { ...this.record(), player, level, ...time }, signal);
    const cycles = search.cycles ? ` · ${search.cycles.toLocaleString()} chip cycles` : "";
    part("effort").textContent = `Depth ${search.depth} · ${search.nodes.toLocaleString()} nodes${cycles}`;
    const move = game.legal.find(({ uci }) => uci === search.lines[0]?.moves[0]?.uci);
    if (!move) throw new Error(`${player} has not moved`);
    this.play(move, game.turn);
  }

  /** The board and the list show the move at once, so that they agree even if the server is gone. */
  private play(move: Legal, side: Side): void {
    this.clocks.run();
    this.clocks.add(side, this.saved.increment);
    this.saved.moves = [...this.saved.moves, move.uci];
    (this.saved.earlier ??= [])[this.saved.moves.length] = this.clocks.read();
    this.tree?.root.end().play(move);
    this.showPosition(move, move);
    this.refresh(`${move.san} was played. `);
  }

  private tags(): Tag[] {
    const { human, player, date, base, increment } = this.saved;
    const [white, black] = human === "w" ? ["Human", `gatechess ${player}`] : [`gatechess ${player}`, "Human"];
    return [["Event", "Casual game"], ["Date", date], ["White", white], ["Black", black], ["TimeControl", base ? `${base / 1000}+${increment / 1000}` : "-"]];
  }

  private showPosition(position: Pick<Game, "fen" | "check">, last?: Move): void {
    this.page.board.showGame(position, last, this.saved.bottom);
    if (this.tree) showSheet(part("play-moves"), this.tree, this.tree.root.end());
    byId("play-to-chip", HTMLAnchorElement).href = chipLink(position.fen);
  }

  private show(game: Game): void {
    const { human } = this.saved;
    const last = game.played.at(-1);
    this.showPosition(game, last);
    if (game.turn === human) this.page.board.allow({ record: this.record(), legal: game.legal, onMove: (move) => this.play(move, human) });
    const winner = { "1-0": "White wins by", "0-1": "Black wins by" }[game.result ?? ""] ?? "Drawn by";
    let status = game.turn === human ? `${last ? `${last.san} was played. ` : ""}Your move.` : "Thinking…";
    if (game.result) status = `${game.result.replaceAll("1/2", "½")}: ${winner} ${game.reason}.`;
    part("play-status").textContent = status;
    this.enableButtons();
    this.tick();
  }

  /** Each needs the game as the server has confirmed it. */
  private enableButtons(): void {
    const game = this.game;
    const enabled = { resign: game && !game.result, "take-back": game && this.pliesBack(game) !== undefined, download: game, "to-analysis": game, "play-flip": game };
    for (const [id, on] of Object.entries(enabled)) byId(id, HTMLButtonElement).disabled = !on;
  }

  /** The clocks start with the first move, and stand while the server is lost or busy. */
  private tick(): void {
    const { base, bottom, human, moves, player } = this.saved;
    const turn = this.game && !this.game.result ? this.game.turn : undefined;
    const running = base > 0 && moves.length > 0 && this.page.server.ready && !this.stuck ? turn : undefined;
    this.clocks.run(running);
    const left = this.clocks.read();
    for (const [id, side] of [["top", other(bottom)], ["bottom", bottom]] as const) {
      part(`${id}-seat`).dataset.side = side;
      part(`${id}-seat`).classList.toggle("to-move", side === turn);
      part(`${id}-name`).textContent = side === human ? "You" : player;
      part(`${id}-clock`).textContent = base > 0 ? clockText(left[side]) : "";
    }
    // The start of a suspension is charged to the machine, so its flag is held up by as much.
    if (running && left[running] <= (running === human ? 0 : -1.5 * longestSilence)) this.end({ outOfTime: running });
  }

  private end(how: Pick<Saved, "resigned" | "outOfTime">): void {
    Object.assign(this.saved, how);
    this.refresh(how.resigned ? "You have resigned. " : "");
  }

  /** The plies to undo for it to be the human's move again, in a game that goes on. */
  private pliesBack(game: Game): number | undefined {
    if (this.saved.resigned) return 0;
    const plies = game.turn === this.saved.human ? 2 : 1;
    return plies <= game.played.length && !this.saved.outOfTime ? plies : undefined;
  }

  private takeBack(): void {
    const plies = this.game && this.pliesBack(this.game);
    if (plies === undefined || !this.page.server.ready) return;
    const { saved } = this;
    saved.moves = saved.moves.slice(0, saved.moves.length - plies);
    const then = saved.earlier?.[saved.moves.length];
    if (plies > 0 && then) this.setClocks(then);
    else for (const side of [saved.human, other(saved.human)].slice(0, plies)) this.clocks.add(side, -Math.min(saved.increment, this.clocks.read()[side] / 2));
    this.end({ resigned: undefined });
  }

  private flip(): void {
    if (!this.game) return;
    this.saved.bottom = other(this.saved.bottom);
    this.save();
    this.show(this.game);
  }
}
