import type { Clock } from "../ports/clock.ts";
import { LEASE_MS } from "./holdings.ts";

const MAX_LEASE_MS = 10_000;
const BEAT_MS = 200;
/** A longer gap between two beats nearly costs a lease. */
const STALL_MS = 900;
const RECENT_MS = 10_000;

/**
 * Notices when the process keeps stalling, as under a huge region or a tight CPU limit, and then asks for longer
 * leases. Otherwise overloaded shards would take each other for dead, and spend what time they have on loading.
 */
export class Pulse {
  private readonly clock: Clock;
  private stalls: { readonly endMs: number; readonly lengthMs: number }[] = [];
  private cancel = (): void => {};

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** By the second longest stall, since a single pause should not slow the next failover. */
  get leaseMs(): number {
    const [, stallMs = 0] = this.stalls.map(({ lengthMs }) => lengthMs).sort((a, b) => b - a);
    return Math.min(LEASE_MS + 2 * Math.ceil(stallMs), MAX_LEASE_MS);
  }

  start(): void {
    const startMs = this.clock.nowMs();
    this.cancel = this.clock.after(BEAT_MS, () => {
      const endMs = this.clock.nowMs();
      if (endMs - startMs > STALL_MS) this.stalls.push({ endMs, lengthMs: endMs - startMs });
      this.stalls = this.stalls.filter((stall) => stall.endMs > endMs - RECENT_MS);
      this.start();
    });
  }

  stop(): void {
    this.cancel();
  }
}
