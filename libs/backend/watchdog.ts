const CHECK_MS = 500;
const SILENT_CHECKS = 8;

export const SILENCE_MS = CHECK_MS * SILENT_CHECKS;
export const SILENT = `no answer for ${SILENCE_MS / 1000} s`;
export const RETRY_MS = 250;
export const CLOSE_MS = 1000;

/**
 * Calls `onSilence` when a server gives no sign of life for `SILENCE_MS`. It counts checks and not time,
 * so a pause of this process is not blamed on the server. Returns a function that ends it.
 */
export function watch(isAlive: () => boolean, onSilence: () => void): () => void {
  let silentChecks = 0;
  const timer = setInterval(() => {
    silentChecks = isAlive() ? 0 : silentChecks + 1;
    if (silentChecks === SILENT_CHECKS) onSilence();
  }, CHECK_MS);
  return () => clearInterval(timer);
}

/** Waits for `work` to settle either way, but no longer than `limitMs`. */
export function atMost(limitMs: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(done, limitMs);
    work.then(done, done);
  });
}
