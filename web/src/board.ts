import { Chessboard, type MoveInput } from "cm-chessboard/src/Chessboard.js";
import { Latest, type Connection } from "./connection";
import { ask, byId, complain, html, onSubmit, part, svg } from "./dom";
import type { Game, GameRecord, Legal, Move, Side } from "./protocol";

export const squareName = (square: number): string => "abcdefgh".charAt(square & 7) + String((square >> 3) + 1);
const squareOf = (name: string): number => name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1);
export const squaresOf = (move: Move): [number, number] => [squareOf(move.uci), squareOf(move.uci.slice(2))];

/** The moves that the board takes, the game that they are of, and who is told. */
export interface Turn {
  record: GameRecord;
  legal: Legal[];
  onMove: (move: Legal) => void;
}

/** The one board of the page. It takes moves by drag, by click and as typed text, and can be drawn on. */
export class Board {
  private readonly pieces = new Chessboard(part("pieces"), {
    assetsUrl: "",
    assetsCache: true, // so that the pieces outlast the server
    style: { cssClass: "gatechess", showCoordinates: false, pieces: { file: "pieces.svg" }, animationDuration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 150 },
  });
  private readonly dialog = byId("promotion", HTMLDialogElement);
  private animations = Promise.resolve();
  private bottom: Side = "w";
  private fen = "";
  private holding = false; // a piece has been picked up
  private turn: Turn | undefined;
  private readonly typing = new Latest();

  constructor(private readonly server: Connection) {
    this.label();
    this.pieces.enableMoveInput((event) => this.input(event));
    onSubmit("typed", () => void this.typed(byId("typed-move", HTMLInputElement)));
  }

  /** Shows a position, with no marks and no moves allowed. */
  show(fen: string, bottom: Side, slides = true): void {
    this.allow();
    this.draw("marks", []);
    this.draw("arrows", []);
    const turns = bottom !== this.bottom;
    [this.fen, this.bottom] = [fen, bottom];
    this.label();
    if (turns) this.animate(() => this.pieces.setOrientation(bottom));
    this.animate(() => this.pieces.setPosition(this.fen, slides));
    part("board").dataset.fen = fen;
  }

  /** The coordinates stand outside the squares, where no piece hides them. */
  private label(): void {
    for (const [id, names] of [["files", "abcdefgh"], ["ranks", "87654321"]] as const) {
      const labels = [...names].map((name) => html("span", {}, name));
      part(id).replaceChildren(...(this.bottom === "w" ? labels : labels.reverse()));
    }
  }

  /** One at a time: the library loses pieces if the board is resized with several waiting. */
  private animate(change: () => Promise<void>): void {
    const latest = this.animations.then(change, change).finally(() => {
      if (latest === this.animations) part("board").ariaBusy = "false";
    });
    this.animations = latest;
    part("board").ariaBusy = "true";
  }

  showGame(game: Pick<Game, "fen" | "check">, last: Move | undefined, bottom: Side, slides = true): void {
    this.show(game.fen, bottom, slides);
    const marks = (last && last.uci !== "0000" ? squaresOf(last) : []).map((square) => this.square(square, "last"));
    this.draw("marks", game.check ? [...marks, this.square(squareOf(game.check), "check")] : marks);
  }

  /** With no turn, it takes no moves. */
  allow(turn?: Turn): void {
    if (this.holding) this.pieces.cancelMoveInput();
    this.dialog.onclose = null;
    this.dialog.close();
    this.typing.next();
    complain("typed-error");
    this.turn = turn;
    part("board").dataset.moves = String(turn?.legal.length ?? 0);
  }

  draw(layer: "marks" | "arrows" | "hints", shapes: SVGElement[]): void {
    byId(layer, SVGElement).replaceChildren(...shapes);
  }

  /** In units of a square. */
  centre(square: number): [x: number, y: number] {
    const seen = this.bottom === "w" ? square : 63 - square;
    return [(seen & 7) + 0.5, 7.5 - (seen >> 3)];
  }

  square(square: number, style: string): SVGElement {
    const [x, y] = this.centre(square);
    return svg("rect", { class: style, "data-at": squareName(square), x: x - 0.5, y: y - 0.5, width: 1, height: 1 });
  }

  arrow(from: number, to: number, style: string): SVGElement {
    const [[x1, y1], [x2, y2]] = [this.centre(from), this.centre(to)];
    const tip = Math.hypot(x2 - x1, y2 - y1) - 0.08;
    const neck = tip - 0.38;
    return svg("path", {
      class: `arrow ${style}`,
      d: `M.2-.07H${neck}V-.22L${tip} 0L${neck} .22V.07H.2z`,
      transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
    });
  }

  private input(event: MoveInput): boolean {
    const from = (this.turn?.legal ?? []).filter((move) => move.uci.startsWith(event.squareFrom ?? "?"));
    const moves = from.filter((move) => [move.uci.slice(2, 4), move.rook ?? ""].includes(event.squareTo ?? "?"));
    switch (event.type) {
      case "moveInputStarted":
        this.draw("hints", from.flatMap((move) => {
          const [source, target] = squaresOf(move);
          const [cx, cy] = this.centre(target);
          return [this.square(source, "chosen"), svg("circle", { class: "hint", cx, cy, r: 0.14 })];
        }));
        return (this.holding = from.length > 0);
      case "validateMoveInput":
        this.letGo();
        // The library plays the move out first. An empty change waits its turn behind that.
        if (moves.length > 0) setTimeout(() => void this.pieces.setPosition(this.pieces.getPosition(), false).then(() => this.choose(moves)));
        return moves.length > 0;
      case "moveInputCanceled":
        this.letGo();
    }
    return true;
  }

  private letGo(): void {
    this.holding = false;
    this.draw("hints", []);
  }

  /** Plays the one move, or asks which promotion. */
  private choose(moves: Legal[]): void {
    const play = (move?: Legal): void => {
      const turn = this.turn;
      if (!move || !turn?.legal.includes(move)) return this.animate(() => this.pieces.setPosition(this.fen, true));
      this.allow();
      turn.onMove(move);
    };
    if (moves.length <= 1 || !moves.every((move) => this.turn?.legal.includes(move))) return play(moves[0]);
    const side = this.fen.split(" ")[1];
    for (const choice of this.dialog.querySelectorAll("button")) choice.querySelector("use")?.setAttribute("href", `#${side}${choice.value}`);
    ask(this.dialog, (piece) => play(moves.find((move) => move.uci[4] === piece)));
  }

  private async typed(field: HTMLInputElement): Promise<void> {
    const turn = this.turn;
    if (!turn?.legal.length) return complain("typed-error", "no move can be made now");
    try {
      const meant = await this.server.ask("typed", { ...turn.record, text: field.value }, this.typing.next());
      complain("typed-error");
      field.value = "";
      this.choose(turn.legal.filter((move) => meant.includes(move.uci)));
    } catch (error) {
      complain("typed-error", error);
    }
  }
}
