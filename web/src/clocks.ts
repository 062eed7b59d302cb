import type { Side } from "./protocol";

export type Times = Record<Side, number>;

/** Two clocks in milliseconds, of which at most one runs. */
export class Clocks {
  private running: Side | undefined;
  private since = 0;

  constructor(private times: Times) {}

  /** Charges the running clock, and returns both. */
  read(): Times {
    const now = performance.now();
    if (this.running) this.times[this.running] = Math.max(this.times[this.running] - (now - this.since), 0);
    this.since = now;
    return { ...this.times };
  }

  /** Runs a side's clock, or none. */
  run(side?: Side): void {
    this.read();
    this.running = side;
  }

  add(side: Side, time: number): void {
    this.times[side] += time;
  }
}

export function clockText(time: number): string {
  if (time < 10_000) return `0:0${(Math.floor(time / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(time / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
