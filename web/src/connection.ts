import type { Offer, Operations } from "./protocol";

interface Reply {
  id: number;
  more?: boolean;
  result?: unknown;
  error?: string;
  busy?: boolean;
}

interface Pending {
  text: string;
  busy?: string; // why it was last put off
  onPart?: (part: unknown) => void;
  settle: (reply: Reply) => void;
}

const retryDelay = 1000;
const pingPeriod = 400;
/** The longest silence that counts as time in which the server was running. */
export const longestSilence = 1000;

/**
 * The server. A request that finds it lost or busy waits and is sent again, so its
 * callers need not know.
 */
export class Connection {
  /** What the server has. It may come back with another. */
  offer: Offer = { players: [], maxMessage: Infinity, threads: 1, hash: 1 };
  readonly offers = new EventTarget();
  private socket: WebSocket | undefined;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private pinged: number | undefined; // when, if the answer is still due
  private heard = 0;
  private runFor = 0; // up to then

  /** onTrouble gets "" when all is well again. */
  constructor(private readonly onTrouble: (text: string) => void) {
    this.open();
    setInterval(() => this.ping(), pingPeriod);
  }

  private ping(): void {
    this.tellWaiting();
    if (this.pinged !== undefined) return;
    this.pinged = performance.now();
    void this.ask("ping", {}).then(() => (this.pinged = undefined));
  }

  /** A clock in milliseconds that stands while the server is suspended. */
  uptime(): number {
    return this.runFor + Math.min(performance.now() - this.heard, longestSilence);
  }

  private open(): void {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.onopen = () => {
      this.socket = socket;
      this.pinged &&= performance.now();
      this.onTrouble("");
      for (const id of this.pending.keys()) this.send(id);
      void this.ask("players", {}).then((offer) => {
        const changed = JSON.stringify(offer) !== JSON.stringify(this.offer);
        this.offer = offer;
        if (changed) this.offers.dispatchEvent(new Event("change"));
      });
    };
    socket.onmessage = (event: MessageEvent<string>) => this.receive(JSON.parse(event.data) as Reply);
    socket.onclose = (event) => {
      this.socket = undefined;
      this.onTrouble(`${event.reason || "The connection to gatechess is lost"}. Trying again; your game is kept.`);
      setTimeout(() => this.open(), retryDelay);
    };
  }

  /** False while the server is lost or silent, or puts a request off. */
  get ready(): boolean {
    return this.socket !== undefined && this.waiting() === undefined;
  }

  private waiting(): string | undefined {
    if (performance.now() - (this.pinged ?? Infinity) > 2 * longestSilence) return "gatechess does not answer";
    return [...this.pending.values()].find((request) => request.busy)?.busy;
  }

  private tellWaiting(): void {
    if (this.socket) this.onTrouble(this.ready ? "" : `Waiting: ${this.waiting()}.`);
  }

  private send(id: number): void {
    const request = this.pending.get(id);
    if (request) this.socket?.send(request.text);
  }

  private receive(reply: Reply): void {
    [this.runFor, this.heard] = [this.uptime(), performance.now()];
    const request = this.pending.get(reply.id);
    if (!request) return;
    request.busy = reply.busy ? reply.error : undefined;
    this.tellWaiting();
    if (reply.busy) {
      const socket = this.socket;
      setTimeout(() => socket === this.socket && this.send(reply.id), retryDelay);
      return;
    }
    if (reply.more) {
      request.onPart?.(reply.result);
    } else {
      this.pending.delete(reply.id);
      request.settle(reply);
    }
  }

  /** Once the signal is aborted, nothing more is heard of the request. */
  ask<Op extends keyof Operations>(
    op: Op,
    fields: Operations[Op][0],
    signal?: AbortSignal,
    onPart?: (part: Operations[Op][2]) => void,
  ): Promise<Operations[Op][1]> {
    const id = ++this.lastId;
    const text = JSON.stringify({ id, op, ...fields });
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return;
      if (new Blob([text]).size > this.offer.maxMessage) {
        reject(new Error(`that is more than the ${Math.round(this.offer.maxMessage / 1024)} KB that the server takes at once`));
        return;
      }
      this.pending.set(id, {
        text,
        onPart: onPart as Pending["onPart"],
        settle: (reply) => (reply.error === undefined ? resolve(reply.result as Operations[Op][1]) : reject(new Error(reply.error))),
      });
      signal?.addEventListener("abort", () => this.pending.delete(id) && this.tellWaiting());
      this.send(id);
    });
  }
}

/** Work of which only the latest counts. */
export class Latest {
  private controller = new AbortController();

  /** Abandons the work before, and returns the signal for the next. */
  next(): AbortSignal {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}
