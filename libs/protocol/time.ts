/** World time counts from the moment the world was founded. Tick `t` is at `t * TICK_MS`. */
export const TICK_MS = 50;

/** Whole ticks that cover a duration, so that a wait never ends early. */
export function ticksOf(ms: number): number {
  return Math.ceil(ms / TICK_MS);
}
