const AFTER_FAILURE_MS = 2000;

/**
 * Runs a task again and again, one run at a time, while the page is in sight. A failure is left to the next
 * run, since the connection's status already tells the user. Returns a function that ends the rest early.
 */
export function poll(restMs: number | (() => number), task: () => unknown): () => void {
  let wake = (): void => {};
  const loop = async (): Promise<never> => {
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      let leastMs = 0;
      try {
        if (!document.hidden) await task();
      } catch (error) {
        console.debug(error);
        leastMs = AFTER_FAILURE_MS;
      }
      const timer = setTimeout(wake, Math.max(leastMs, typeof restMs === "number" ? restMs : restMs()));
      await woken;
      clearTimeout(timer);
    }
  };
  queueMicrotask(loop);
  return () => wake();
}
