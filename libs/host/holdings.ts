import type { Surroundings } from "../cluster/surroundings.ts";
import type { Machine } from "../region/machine.ts";
import { Courier } from "./courier.ts";
import type { Observer } from "./observer.ts";

/** A lease runs this long after each commit, and a shard's announcement after each survey. */
export const LEASE_MS = 1200;
/** Longer work is done in slices, and between them the shard renews its leases and answers its probes. */
export const SLICE_MS = 100;
/** How long a region that could not be loaded or stepped is left alone. */
const FAILED_MS = 10_000;

export interface Holding {
  readonly machine: Machine;
  readonly epoch: number;
  /** Null for a registrar. */
  readonly zone: string | null;
  /** It has not stepped here yet. */
  isFresh: boolean;
  /** Its next commit is its last here. */
  isLeaving: boolean;
  /** The last tick that the store acknowledged. */
  storedTick: number;
  /** By the shard's own clock, nobody else can have acquired it before this. */
  leasedUntilMs: number;
}

/** The regions that a shard hosts in one generation. */
export class Holdings {
  readonly generation: string;
  readonly courier: Courier;
  /** How long a lease to ask for now. */
  readonly leaseMs: () => number;
  readonly byRegion = new Map<number, Holding>();
  /** Set once the generation is over, or the host has stopped. */
  isClosed = false;
  /** Set from a step until its commit has a verdict. */
  isUnstored = false;
  private readonly surroundings: Surroundings;
  private readonly observer: Observer;
  private readonly retryMs = new Map<number, number>();

  constructor(surroundings: Surroundings, observer: Observer, generation: string, leaseMs: () => number) {
    this.leaseMs = leaseMs;
    this.surroundings = surroundings;
    this.observer = observer;
    this.generation = generation;
    this.courier = new Courier(surroundings, generation, () => this.isCurrent);
  }

  get machines(): Machine[] {
    return [...this.byRegion.values()].map(({ machine }) => machine);
  }

  /** Whether what its regions hold is stored, and still the latest: after a pause it may not be. */
  private get isCurrent(): boolean {
    const nowMs = this.surroundings.clock.nowMs();
    return (
      !this.isUnstored && [...this.byRegion.values()].every(({ leasedUntilMs }) => leasedUntilMs > nowMs)
    );
  }

  add(holding: Holding): void {
    this.byRegion.set(holding.machine.state.region, holding);
    this.courier.add(holding.machine);
    this.observer.acquired?.(holding.machine, holding.epoch);
  }

  drop({ machine }: Holding, why: "released" | "fenced" | "failed"): void {
    this.byRegion.delete(machine.state.region);
    this.courier.remove(machine);
    this.observer.dropped?.(machine, why);
  }

  /** Reports a region that cannot run. Nothing is written to it, so what is stored stays as it was. */
  fail(region: number, error: unknown): void {
    const { log, clock } = this.surroundings;
    const holding = this.byRegion.get(region);
    if (holding) this.drop(holding, "failed");
    this.retryMs.set(region, clock.nowMs() + FAILED_MS);
    log.error(
      { region, err: error },
      'a region cannot run, and is left as it is stored. Restore Redis from a backup, or wipe its zone with "droveway reset --zones NAME"',
    );
  }

  mayAcquire(region: number): boolean {
    const retryMs = this.retryMs.get(region) ?? Number.NEGATIVE_INFINITY;
    return !this.byRegion.has(region) && retryMs <= this.surroundings.clock.nowMs();
  }

  close(): void {
    this.isClosed = true;
    this.courier.close();
    this.byRegion.clear();
  }
}
