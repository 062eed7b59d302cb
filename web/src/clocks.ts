import type { Side } from "./protocol";

export type Times = Record<Side, number>;

/** Two clocks in milliseconds, of which at most one runs. */
export class Clocks {
  private running: Side | undefined;
  private since = 0;

  /** Each side has its own source of time. */
  constructor(
    private times: Times,
    private readonly now: (side: Side) => number,
  ) {}

  /** Charges the running clock, and returns both. One that has run out is negative. */
  read(): Times {
    this.run(this.running);
    return { ...this.times };
  }

  /** Runs a side's clock, or none. */
  run(side?: Side): void {
    if (this.running) this.times[this.running] -= this.now(this.running) - this.since;
    this.running = side;
    if (side) this.since = this.now(side);
  }

  add(side: Side, time: number): void {
    this.times[side] = Math.max(this.times[side], 0) + time;
  }
}

export function clockText(time: number): string {
  if (time < 10_000) return `0:0${(Math.floor(Math.max(time, 0) / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(time / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
