import type { Clock } from "../../../libs/ports/clock.ts";
import type { Dice } from "../../support/dice.ts";

/** Delays are multiples of this, since each instant of virtual time has a cost. */
export const GRAIN_MS = 5;
const MAX_DRIFT = 0.002;

/** One direction of one of a process's two connections. */
export type Link = "to-bus" | "from-bus" | "to-store" | "from-store";

/** A process that can crash, be paused, and be cut off. All that happens in it goes through `run`. */
export class VirtualProcess {
  readonly id: string;
  /** Far from the truth, and a little fast or slow. */
  readonly clock: Clock;
  readonly cut = new Set<Link>();
  isDead = false;
  private backlog: (() => void)[] | null = null;
  private fuse: { callsLeft: number; blow: () => void } | null = null;

  constructor(id: string, time: Clock, dice: Dice) {
    const offsetMs = dice.between(-1e7, 1e7);
    const rate = 1 + (dice.fraction() * 2 - 1) * MAX_DRIFT;
    this.id = id;
    this.clock = {
      nowMs: () => offsetMs + time.nowMs() * rate,
      after: (delayMs, callback) => {
        let isCancelled = false;
        const wake = (): void => void (isCancelled || callback());
        const cancel = time.after(Math.ceil(delayMs / rate / GRAIN_MS) * GRAIN_MS, () => this.run(wake));
        return () => {
          isCancelled = true;
          cancel();
        };
      },
    };
  }

  get isPaused(): boolean {
    return this.backlog !== null;
  }

  run(task: () => void): void {
    if (this.isDead) return;
    if (this.backlog) this.backlog.push(task);
    else task();
  }

  /** Like `run`, for a call to the bus or the store. A fault can strike between any two of those. */
  call(task: () => void): void {
    const { fuse } = this;
    if (fuse && fuse.callsLeft-- === 0) {
      this.fuse = null;
      fuse.blow();
    }
    this.run(task);
  }

  strikeAfter(calls: number, blow: () => void): void {
    this.fuse = { callsLeft: calls, blow };
  }

  pause(): void {
    this.backlog ??= [];
  }

  resume(): void {
    const tasks = this.backlog ?? [];
    this.backlog = null;
    for (const task of tasks) this.run(task);
  }

  heal(): void {
    this.fuse = null;
    this.cut.clear();
    this.resume();
  }
}
