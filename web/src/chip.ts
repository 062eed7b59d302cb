import { arbiterTree, drawArray, showMoveWord } from "./circuit";
import { Latest } from "./connection";
import { byId, complain, html, onSubmit, part, reveal, select } from "./dom";
import type { Walkthrough } from "./protocol";
import { Stepper } from "./stepper";
import type { Page, View } from "./view";

/** It has captures, checks and a choice of aggressors, and is bare enough to follow. */
const example = "4r1k1/pp3p1p/2n5/3q4/4P3/2N5/PP3PPP/3Q2K1 w - - 0 1";
const pace = 1100; // milliseconds a step, when it runs

export class Chip implements View {
  private readonly stepper = new Stepper("chip", () => pace, () => this.show());
  readonly keys = this.stepper.keys;
  private readonly field = byId("chip-fen", HTMLInputElement);
  private readonly checksFirst = byId("checks-first", HTMLInputElement);
  private readonly work = new Latest();
  private walk: Walkthrough | undefined;
  private shown = { order: "mva", checks: "0" }; // what the walk was made with

  constructor(private readonly page: Page) {
    onSubmit("chip-position", () => void this.trace(this.field.value, 0, true));
    select("order").onchange = this.checksFirst.onchange = () => void this.trace(this.walk?.fen ?? example, 0, true);
  }

  enter(query: URLSearchParams): void {
    const fen = query.get("fen");
    if (fen !== null) {
      select("order").value = query.get("order") === "lva" ? "lva" : "mva";
      this.checksFirst.checked = query.get("checks") === "1";
    }
    this.field.value = fen ?? this.walk?.fen ?? example;
    this.page.board.show(this.walk?.fen ?? "8/8/8/8/8/8/8/8", "w");
    void this.trace(this.field.value, fen === null ? this.stepper.index : Math.trunc(Number(query.get("step"))) - 1 || 0, false);
  }

  leave(): void {
    this.work.next();
    this.stepper.run(false);
  }

  /** A walk that the user has asked for here gets a place in the history, so that Back returns to the one before. */
  private async trace(fen: string, index: number, isNew: boolean): Promise<void> {
    const wanted = { order: select("order").value, checks: String(Number(this.checksFirst.checked)) };
    try {
      const options = { leastValuable: wanted.order === "lva", checksFirst: wanted.checks === "1" };
      const walk = await this.page.server.ask("trace", { fen: fen.trim(), moves: [], ...options }, this.work.next());
      if (isNew) history.pushState(null, "");
      [this.walk, this.shown] = [walk, wanted];
      complain("chip-error");
      this.present(walk, index);
    } catch (error) {
      // All else goes on showing the last good position, and the message keeps what was refused.
      if (this.walk) this.present(this.walk, this.stepper.index);
      else if (fen !== example) await this.trace(example, 0, false);
      complain("chip-error", `${error instanceof Error ? error.message : String(error)}. Not shown: ${fen}`);
    }
  }

  private present(walk: Walkthrough, index: number): void {
    [this.field.value, select("order").value, this.checksFirst.checked] = [walk.fen, this.shown.order, this.shown.checks === "1"];
    this.page.board.show(walk.fen, "w");
    part("chip-moves").replaceChildren(
      ...walk.moves.map((move) => {
        const item = html("span", {}, move.san);
        item.onclick = () => this.stepper.go(move.step);
        return item;
      }),
    );
    this.stepper.begin(walk.steps.length, index);
  }

  private show(): void {
    const [walk, index] = [this.walk, this.stepper.index];
    const step = walk?.steps[index];
    if (!walk || !step) return;
    drawArray(this.page.board, step);
    part("sentence").textContent = step.sentence;
    part("cycles").textContent = `Cycle ${step.cycles}`;
    for (const phase of part("phases").querySelectorAll("li")) phase.ariaCurrent = phase.dataset.operations?.includes(step.operation) ? "step" : null;

    // A make uses no arbiter, so the find that led to it stays, faded.
    const find = walk.steps.slice(0, index + 1).filter((earlier) => earlier.tree).at(-1) ?? step;
    byId("tree", SVGElement).replaceChildren(...arbiterTree(find));
    byId("tree", SVGElement).classList.toggle("idle", find !== step);
    showMoveWord(walk.fields, step.word, walk.steps[index - 1]?.word ?? step.word);

    const list = part("chip-moves");
    walk.moves.forEach((move, i) => {
      list.children[i]?.classList.toggle("later", move.step > index);
      list.children[i]?.toggleAttribute("aria-current", move.step === index);
    });
    reveal(list, list.querySelector("[aria-current]"));
    const query = { fen: walk.fen, ...this.shown, step: String(index + 1) };
    history.replaceState(null, "", `#chip?${new URLSearchParams(query)}`);
  }
}
