import { Lists, NONE } from "./lists.ts";

/** A power of two, since `%` is slow on what may not be a small integer. */
const SPOKES = 256;

/**
 * One timer for each slot. A timer more than a turn away fires early, which saves storing its tick:
 * whoever takes a slot must see for itself what is due.
 */
export class Wheel {
  private readonly spokes = new Lists(SPOKES);
  /** The first tick that may still have timers. */
  private hand: number;

  constructor(tick: number) {
    this.hand = tick;
  }

  reserve(slots: number): void {
    this.spokes.reserve(slots);
  }

  /** A timer in the past fires at the next chance. */
  set(slot: number, tick: number): void {
    this.spokes.add(Math.min(Math.max(tick, this.hand), this.hand + SPOKES - 1) & (SPOKES - 1), slot);
  }

  cancel(slot: number): void {
    this.spokes.remove(slot);
  }

  /** Takes the slots that are due up to a tick, including those of skipped ticks. */
  take(tick: number): number[] {
    const due: number[] = [];
    for (let turn = Math.max(this.hand, tick - SPOKES + 1); turn <= tick; turn++) {
      const spoke = turn & (SPOKES - 1);
      for (let slot = this.spokes.pop(spoke); slot !== NONE; slot = this.spokes.pop(spoke)) due.push(slot);
    }
    this.hand = Math.max(this.hand, tick + 1);
    return due;
  }
}
