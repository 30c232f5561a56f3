import { Complaints } from "../cluster/complaints.ts";
import type { Lookout } from "../cluster/lookout.ts";
import type { Surroundings } from "../cluster/surroundings.ts";
import { sleep } from "../ports/clock.ts";
import type { Verdict, Write } from "../ports/store.ts";
import { isStored } from "../protocol/events.ts";
import type { Output } from "../region/machine.ts";
import type { Holding, Holdings } from "./holdings.ts";

const RETRY_MS = 100;

/** A region's part in one commit. */
export interface Turn {
  readonly holding: Holding;
  /** Null if it did not step, and only renews its lease. */
  readonly output: Output | null;
  readonly releases: boolean;
}

/** Stores a shard's ticks, and does not give up while their generation lasts. */
export class Committer {
  private readonly surroundings: Surroundings;
  private readonly lookout: Lookout;
  private readonly holdings: Holdings;
  private readonly complaints: Complaints;

  constructor(surroundings: Surroundings, lookout: Lookout, holdings: Holdings) {
    this.surroundings = surroundings;
    this.lookout = lookout;
    this.holdings = holdings;
    this.complaints = new Complaints(surroundings, "the store refuses a tick, so the regions wait");
  }

  /** A call that fails may have been applied, so the same bytes go again until there is a verdict. */
  async commit(turns: readonly Turn[]): Promise<Verdict[]> {
    const { clock } = this.surroundings;
    const writes = turns.map(writeOf);
    while (writes.length > 0 && !this.holdings.isClosed) {
      const [sentMs, leaseMs] = [clock.nowMs(), this.holdings.leaseMs()];
      const verdicts = await this.attempt(writes, leaseMs);
      if (verdicts) {
        turns.forEach(({ holding }, index) => {
          holding.storedTick = writes[index].tick;
          holding.leasedUntilMs = sentMs + leaseMs;
        });
        return verdicts;
      }
      await sleep(clock, RETRY_MS);
    }
    return [];
  }

  private async attempt(writes: readonly Write[], leaseMs: number): Promise<Verdict[] | null> {
    const { generation } = this.holdings;
    try {
      const verdicts = await this.surroundings.store.commit(generation, leaseMs, writes);
      this.complaints.clear();
      if (!verdicts.includes("behind")) return verdicts;
      await this.lookout.rewind(generation);
    } catch (error) {
      this.complaints.note(error);
    }
    return null;
  }
}

function writeOf({ holding: { machine, epoch, zone, storedTick }, output, releases }: Turn): Write {
  const { region, tick, journal } = machine.state;
  const events = output?.events.filter(isStored).map((event) => JSON.stringify(event)) ?? [];
  return {
    region,
    epoch,
    commit: journal.commit,
    storedTick,
    tick,
    units: machine.unitCount,
    load: machine.load,
    entry: output?.entry ? { ...output.entry, events, zone: zone ?? "" } : undefined,
    release: releases,
  };
}
