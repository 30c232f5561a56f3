import type { Clock } from "../ports/clock.ts";

const SAMPLES = 20;

/** The store's clock, as a process reckons it from the store's replies. */
export class StoreTime {
  private readonly clock: Clock;
  private readonly offsetsMs: number[] = [];
  private offsetMs = 0;
  private heardMs = 0;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  get silenceMs(): number {
    return this.clock.nowMs() - this.heardMs;
  }

  nowMs(): number {
    return this.clock.nowMs() + this.offsetMs;
  }

  /** A reply can only be late, so the sample that makes the store's clock the latest is the truest. */
  hear(storeMs: number): void {
    this.heardMs = this.clock.nowMs();
    if (this.offsetsMs.push(storeMs - this.heardMs) > SAMPLES) this.offsetsMs.shift();
    this.offsetMs = Math.max(...this.offsetsMs);
  }

  /** Another server may have another clock. */
  forget(): void {
    this.offsetsMs.length = 0;
  }
}
