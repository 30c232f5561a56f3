import type { Clock } from "../ports/clock.ts";

/** A long simulation still lets signals and I/O through, once in so many instants. */
const INSTANTS_PER_TURN = 1024;

interface Instant {
  readonly atMs: number;
  /** In the order in which they were set. */
  readonly timers: Set<{ readonly callback: () => void }>;
}

/** Time that passes only when told to. */
export class VirtualClock implements Clock {
  #nowMs: number;
  /** The latest comes first, so that the next is cheap to take. */
  readonly #instants: Instant[] = [];
  #settled = 0;

  constructor(startMs = 0) {
    this.#nowMs = startMs;
  }

  nowMs(): number {
    return this.#nowMs;
  }

  after(delayMs: number, callback: () => void): () => void {
    const { timers } = this.#instantAt(this.#nowMs + Math.max(0, delayMs));
    const timer = { callback };
    timers.add(timer);
    return () => void timers.delete(timer);
  }

  advance(byMs: number): Promise<void> {
    return this.advanceTo(this.#nowMs + byMs);
  }

  /** Fires the timers that are due, by time and then by age. Promises settle after each instant. */
  async advanceTo(endMs: number): Promise<void> {
    await this.#settle();
    for (let next = this.#instants.at(-1); next && next.atMs <= endMs; next = this.#instants.at(-1)) {
      const isCancelled = next.timers.size === 0;
      this.#nowMs = next.atMs;
      for (const timer of next.timers) {
        next.timers.delete(timer);
        timer.callback();
      }
      this.#instants.pop();
      if (!isCancelled) await this.#settle();
    }
    this.#nowMs = Math.max(this.#nowMs, endMs);
  }

  #instantAt(atMs: number): Instant {
    let low = 0;
    let high = this.#instants.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#instants[middle].atMs > atMs) low = middle + 1;
      else high = middle;
    }
    if (this.#instants[low]?.atMs !== atMs) this.#instants.splice(low, 0, { atMs, timers: new Set() });
    return this.#instants[low];
  }

  /** A tick that is queued by a microtask runs once no microtask is left, and costs no system call. */
  async #settle(): Promise<void> {
    await undefined;
    const defer = ++this.#settled % INSTANTS_PER_TURN === 0 ? setImmediate : process.nextTick;
    await new Promise<void>((resolve) => defer(resolve));
  }
}
