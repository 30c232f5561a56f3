import { type Clock, sleep } from "../ports/clock.ts";

interface Timer {
  readonly dueMs: number;
  readonly callback: () => void;
  disarm(): void;
}

/**
 * Follows another clock, and can be stopped and stepped. Timers that are already due still fire while it
 * stands, so a paused world answers questions. A step takes real time, so what is timed in it stays true.
 */
export class PausableClock implements Clock {
  readonly #base: Clock;
  readonly #timers = new Set<Timer>();
  #behindMs = 0;
  #limitMs = Number.POSITIVE_INFINITY;

  constructor(base: Clock) {
    this.#base = base;
  }

  get isPaused(): boolean {
    return this.#limitMs !== Number.POSITIVE_INFINITY;
  }

  nowMs(): number {
    return Math.min(this.#base.nowMs() - this.#behindMs, this.#limitMs);
  }

  after(delayMs: number, callback: () => void): () => void {
    const timer = { dueMs: this.nowMs() + Math.max(0, delayMs), callback, disarm() {} };
    this.#timers.add(timer);
    this.#arm(timer);
    return () => {
      timer.disarm();
      this.#timers.delete(timer);
    };
  }

  pause(): void {
    if (!this.isPaused) this.#runUntil(this.nowMs());
  }

  resume(): void {
    this.#runUntil(Number.POSITIVE_INFINITY);
  }

  /** Runs for so long, and then stands. */
  async step(byMs: number): Promise<void> {
    this.pause();
    const endMs = this.#limitMs + byMs;
    this.#runUntil(endMs);
    await sleep(this.#base, endMs - this.nowMs());
    // On a busy machine several timers are overdue at once, and they fire in any order.
    while ([...this.#timers].some(({ dueMs }) => dueMs <= endMs)) await sleep(this.#base, 0);
  }

  #runUntil(limitMs: number): void {
    const nowMs = this.nowMs();
    this.#behindMs = this.#base.nowMs() - nowMs;
    this.#limitMs = limitMs;
    for (const timer of this.#timers) this.#arm(timer);
  }

  #arm(timer: Timer): void {
    timer.disarm();
    if (timer.dueMs > this.#limitMs) return;
    timer.disarm = this.#base.after(timer.dueMs - this.nowMs(), () => {
      this.#timers.delete(timer);
      timer.callback();
    });
  }
}
