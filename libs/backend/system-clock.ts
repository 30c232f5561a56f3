import type { Clock } from "../ports/clock.ts";

/** Node fires a longer timeout at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** Real time. It starts at the wall clock's reading, and ignores later changes to it. */
export const systemClock: Clock = {
  nowMs: (): number => performance.timeOrigin + performance.now(),

  after(delayMs: number, callback: () => void): () => void {
    const dueMs = performance.now() + delayMs;
    const arm = (waitMs: number): NodeJS.Timeout =>
      setTimeout(wake, Math.min(Math.max(0, Math.ceil(waitMs)), MAX_TIMEOUT_MS));
    // Node's timers count whole milliseconds, and may fire a fraction early.
    const wake = (): void => {
      const leftMs = dueMs - performance.now();
      if (leftMs > 0) timer = arm(leftMs);
      else callback();
    };
    let timer = arm(delayMs);
    return () => clearTimeout(timer);
  },
};
