import { button, byId, part } from "./dom";

/** The buttons, the slider and the keys that move through numbered steps. Their ids begin with the view's name. */
export class Stepper {
  readonly keys = {
    ArrowLeft: () => this.go(this.index - 1),
    ArrowRight: () => this.go(this.index + 1),
    Home: () => this.go(0),
    End: () => this.go(Infinity),
    r: () => this.run(this.timer === 0),
  };
  index = 0;
  private count = 0;
  private timer = 0;
  private readonly slider: HTMLInputElement;

  /** The pace is the milliseconds of a step, when it runs. */
  constructor(private readonly view: string, private readonly pace: () => number, private readonly onStep: () => void) {
    this.slider = byId(`${view}-step`, HTMLInputElement);
    this.slider.oninput = () => this.go(this.slider.valueAsNumber);
    for (const [id, key] of [["first", "Home"], ["back", "ArrowLeft"], ["forward", "ArrowRight"], ["last", "End"], ["run", "r"]] as const) {
      button(`${view}-${id}`, this.keys[key]);
    }
  }

  begin(count: number, index: number): void {
    this.count = count;
    this.slider.max = String(count - 1);
    this.go(index);
  }

  go(index: number): void {
    this.run(false);
    this.show(index);
  }

  run(on: boolean): void {
    const atEnd = (): boolean => this.index + 1 >= this.count;
    const next = (): void => {
      this.timer = setTimeout(() => (atEnd() ? this.run(false) : (this.show(this.index + 1), next())), this.pace());
    };
    clearTimeout(this.timer);
    this.timer = 0;
    if (on && atEnd()) this.show(0);
    if (on) next();
    part(`${this.view}-run`).textContent = on ? "Pause" : "Run";
  }

  private show(index: number): void {
    if (this.count === 0) return;
    this.slider.valueAsNumber = this.index = Math.max(Math.min(index, this.count - 1), 0);
    part(`${this.view}-count`).textContent = `Step ${this.index + 1} of ${this.count}`;
    this.onStep();
  }
}
