/** What the process still holds after a full collection. It needs `--expose-gc`. */
export function liveBytes() {
  // The second collection sweeps the buffers that the first one found dead.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
