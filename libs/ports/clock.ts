/** A process's own time. It never runs backwards, but it may differ from any other process's. */
export interface Clock {
  nowMs(): number;
  /** Calls back once after a delay. Returns a function that cancels it. */
  after(delayMs: number, callback: () => void): () => void;
}

export function sleep(clock: Clock, delayMs: number): Promise<void> {
  return new Promise((resolve) => clock.after(delayMs, resolve));
}
