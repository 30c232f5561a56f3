/** A reading this far off means that the world was replaced, not that a message was slow. */
const JUMP_MS = 500;
/** The same reading after this long means that the world stands still, as it can in `dev`. */
const STILL_MS = 200;
/** The share of the error that one reading corrects. A late one says little, as most are just delayed. */
const CATCH_UP = 0.2;
const FALL_BACK = 0.01;

/** Estimates world time from the gateway's readings, without the jitter of their journey. */
export class WorldClock {
  #offsetMs: number | null = null;
  #lastMs = 0;
  #reading = { worldMs: Number.NaN, atMs: 0 };

  observe(worldMs: number): void {
    const atMs = performance.now();
    if (worldMs === this.#reading.worldMs) {
      if (atMs - this.#reading.atMs >= STILL_MS) [this.#offsetMs, this.#lastMs] = [null, worldMs];
      return;
    }
    this.#reading = { worldMs, atMs };
    const offsetMs = worldMs - atMs;
    const errorMs = offsetMs - (this.#offsetMs ?? Number.NEGATIVE_INFINITY);
    if (this.#offsetMs === null || Math.abs(errorMs) > JUMP_MS) {
      this.#offsetMs = offsetMs;
      this.#lastMs = 0;
    } else {
      this.#offsetMs += errorMs * (errorMs > 0 ? CATCH_UP : FALL_BACK);
    }
  }

  /** Small corrections never make it run backwards. */
  nowMs(): number {
    if (this.#offsetMs !== null) this.#lastMs = Math.max(this.#lastMs, performance.now() + this.#offsetMs);
    return this.#lastMs;
  }
}
