import { Chessboard, type MoveInput } from "cm-chessboard/src/Chessboard.js";
import { byId, complain, onSubmit, part, svg } from "./dom";
import type { Game, Move, Side } from "./protocol";

export const squareName = (square: number): string => "abcdefgh".charAt(square & 7) + String((square >> 3) + 1);
const squareOf = (name: string): number => name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1);
export const squaresOf = (move: Move): [number, number] => [squareOf(move.uci), squareOf(move.uci.slice(2))];

/** The one board of the page. It takes moves by drag, by click and as typed text, and can be drawn on. */
export class Board {
  private readonly pieces = new Chessboard(part("pieces"), {
    assetsUrl: "",
    assetsCache: true, // so that the pieces outlast the server
    style: { cssClass: "gatechess", pieces: { file: "pieces.svg" }, animationDuration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 150 },
  });
  private readonly dialog = byId("promotion", HTMLDialogElement);
  private animations = Promise.resolve();
  private bottom: Side = "w";
  private fen = "";
  private holding = false; // a piece has been picked up
  private legal: Move[] = [];
  private onMove: (move: Move) => void = () => {};

  constructor() {
    this.pieces.enableMoveInput((event) => this.input(event));
    onSubmit("typed", () => this.typed(byId("typed-move", HTMLInputElement)));
  }

  /** Shows a position, with no marks and no moves allowed. */
  show(fen: string, bottom: Side): void {
    this.allow([], () => {});
    this.draw("marks", []);
    this.draw("arrows", []);
    const turns = bottom !== this.bottom;
    [this.fen, this.bottom] = [fen, bottom];
    if (turns) this.animate(() => this.pieces.setOrientation(bottom));
    this.animate(() => this.pieces.setPosition(this.fen, true));
    part("board").dataset.fen = fen;
  }

  /** One at a time: the library loses pieces if the board is resized with several waiting. */
  private animate(change: () => Promise<void>): void {
    const latest = this.animations.then(change, change).finally(() => {
      if (latest === this.animations) part("board").ariaBusy = "false";
    });
    this.animations = latest;
    part("board").ariaBusy = "true";
  }

  showGame(game: Game, bottom: Side): void {
    this.show(game.fen, bottom);
    const last = game.played.at(-1);
    const marks = (last ? squaresOf(last) : []).map((square) => this.square(square, "last"));
    this.draw("marks", game.check ? [...marks, this.square(squareOf(game.check), "check")] : marks);
  }

  allow(legal: Move[], onMove: (move: Move) => void): void {
    if (this.holding) this.pieces.cancelMoveInput();
    this.dialog.onclose = null;
    this.dialog.close();
    [this.legal, this.onMove] = [legal, onMove];
    part("board").dataset.moves = String(legal.length);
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
    const from = this.legal.filter((move) => move.uci.startsWith(event.squareFrom ?? "?"));
    const moves = from.filter((move) => move.uci.slice(2, 4) === event.squareTo);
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
  private choose(moves: Move[]): void {
    const play = (move?: Move): void => {
      if (!move || !this.legal.includes(move)) return this.animate(() => this.pieces.setPosition(this.fen, true));
      const onMove = this.onMove;
      this.allow([], () => {});
      onMove(move);
    };
    if (moves.length <= 1 || !moves.every((move) => this.legal.includes(move))) return play(moves[0]);
    const side = this.fen.split(" ")[1];
    for (const choice of this.dialog.querySelectorAll("button")) {
      choice.querySelector("use")?.setAttribute("href", `#${side}${choice.value}`);
      choice.onclick = () => this.dialog.close(choice.value);
    }
    this.dialog.returnValue = "";
    this.dialog.onclose = () => play(moves.find((move) => move.uci[4] === this.dialog.returnValue));
    this.dialog.showModal();
  }

  private typed(field: HTMLInputElement): void {
    const bare = (text: string): string => text.replace(/[\s+#=x!?-]/g, "").replaceAll("0", "O");
    const text = bare(field.value);
    // Case tells a bishop from the b-file, and matters nowhere else.
    const tests = [
      (move: Move) => bare(move.san) === text,
      (move: Move) => [bare(move.san).toLowerCase(), move.uci].includes(text.toLowerCase()),
      (move: Move) => move.uci.length === 5 && [bare(move.san).slice(0, -1), move.uci.slice(0, 4)].includes(text),
    ];
    const moves = tests.map((test) => this.legal.filter(test)).find((found) => found.length > 0);
    if (!moves) return complain("typed-error", this.legal.length > 0 ? `“${field.value}” is not a legal move here` : "no move can be made now");
    complain("typed-error");
    field.value = "";
    this.choose(moves);
  }
}
