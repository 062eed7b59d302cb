import { Latest } from "./connection";
import { byId, complain, onSubmit, part, select } from "./dom";
import { Panels } from "./panels";
import type { Replay } from "./protocol";
import { Stepper } from "./stepper";
import type { Page, View } from "./view";

/** A knight's fork, which the search needs three plies to believe. */
const example = "r3k3/pp3p2/8/3N4/8/8/PP3P2/4K3 w - - 0 1";

/** Watch Gatemaster search. */
export class Watch implements View {
  private readonly stepper = new Stepper("watch", () => Number(select("pace").value), () => this.show());
  readonly keys = this.stepper.keys;
  private readonly field = byId("watch-fen", HTMLInputElement);
  private readonly work = new Latest();
  private shown: { replay: Replay; panels: Panels; depth: string; cores: string } | undefined;
  private addressing = 0;

  constructor(private readonly page: Page) {
    onSubmit("watch-position", () => void this.search(this.field.value, 0, true));
    select("watch-depth").onchange = select("watch-cores").onchange = () => void this.search(this.shown?.replay.fen ?? example, 0, true);
  }

  enter(query: URLSearchParams): void {
    const fen = query.get("fen");
    for (const name of ["depth", "cores"]) {
      const [menu, wanted] = [select(`watch-${name}`), query.get(name)];
      if ([...menu.options].some((option) => option.value === wanted)) menu.value = wanted ?? "";
    }
    this.field.value = fen ?? this.shown?.replay.fen ?? example;
    this.page.board.show(this.shown?.replay.fen ?? "8/8/8/8/8/8/8/8", "w");
    void this.search(this.field.value, fen === null ? this.stepper.index : Math.trunc(Number(query.get("step"))) - 1 || 0, false);
  }

  leave(): void {
    this.work.next();
    this.stepper.run(false);
    clearTimeout(this.addressing);
  }

  private async search(fen: string, index: number, isNew: boolean): Promise<void> {
    const [depth, cores] = [select("watch-depth").value, select("watch-cores").value];
    try {
      const replay = await this.page.server.ask("replay", { fen: fen.trim(), moves: [], depth: Number(depth), cores: Number(cores) }, this.work.next());
      if (isNew) history.pushState(null, "");
      this.shown = { replay, panels: new Panels(replay, Number(cores), (step) => this.stepper.go(step)), depth, cores };
      complain("watch-error");
      this.present(index);
    } catch (error) {
      if (this.shown) this.present(this.stepper.index);
      else if (fen !== example) await this.search(example, 0, false);
      complain("watch-error", `${error instanceof Error ? error.message : String(error)}. Not shown: ${fen}`);
    }
  }

  private present(index: number): void {
    if (!this.shown) return;
    const { replay, depth, cores } = this.shown;
    [this.field.value, select("watch-depth").value, select("watch-cores").value] = [replay.fen, depth, cores];
    part("outcome").textContent = replay.outcome;
    this.stepper.begin(replay.steps.length, index);
    this.address();
  }

  private show(): void {
    const step = this.shown?.replay.steps[this.stepper.index];
    const node = this.shown?.replay.nodes[step?.node ?? -1];
    if (!step || !node) return;
    this.page.board.showGame({ fen: node.fen }, node.move ? { uci: node.move, san: node.label } : undefined, "w", false);
    part("watch-sentence").textContent = (this.shown?.cores === "1" ? "" : `Core ${node.core + 1}: `) + step.sentence;
    part("watch-cycles").textContent = `Cycle ${step.cycle}`;
    this.shown?.panels.show(this.stepper.index);
    // Browsers refuse a page that rewrites its address many times a second.
    clearTimeout(this.addressing);
    this.addressing = setTimeout(() => this.address(), 150);
  }

  private address(): void {
    if (!this.shown) return;
    const { replay, depth, cores } = this.shown;
    history.replaceState(null, "", `#watch?${new URLSearchParams({ fen: replay.fen, depth, cores, step: String(this.stepper.index + 1) })}`);
  }
}
