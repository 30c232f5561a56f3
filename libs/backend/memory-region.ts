import type { Journal, RegionStatus, StoredRegion, Verdict, Write } from "../ports/store.ts";

/** What the memory store keeps of one region. */
export interface MemoryRegion {
  /** Null once the lease is given up. A lease that merely ran out can be renewed. */
  lease: { readonly shard: string; untilMs: number } | null;
  epoch: number;
  commit: number;
  status: RegionStatus;
  entries: Uint8Array[];
}

export function statusOf({ tick, units, load }: RegionStatus): RegionStatus {
  return { tick, units, load };
}

export function ownerOf({ lease }: MemoryRegion, nowMs: number): string | null {
  return lease && lease.untilMs > nowMs ? lease.shard : null;
}

export function describeRegion(region: MemoryRegion, nowMs: number): StoredRegion {
  const { tick, units, load } = region.status;
  return { tick, units, load, owner: ownerOf(region, nowMs), epoch: region.epoch };
}

export function journalOf(region: MemoryRegion): Journal {
  return { commit: region.commit, tick: region.status.tick, entries: [...region.entries] };
}

export function judge(region: MemoryRegion | undefined, write: Write): Verdict {
  if (!region || write.epoch > region.epoch) return "behind";
  if (write.epoch < region.epoch) return "fenced";
  if ((write.storedTick ?? 0) > region.status.tick) return "behind";
  return write.commit > region.commit + (write.entry ? 1 : 0) ? "behind" : "stored";
}

/** Applies a write that was judged `stored`. Tells whether its entry is new. */
export function applyWrite(region: MemoryRegion, write: Write, leaseUntilMs: number): boolean {
  if (write.commit < region.commit) return false;
  const entry = write.commit > region.commit ? write.entry : undefined;
  if (entry?.isSnapshot) region.entries = [];
  if (entry) region.entries.push(new Uint8Array(entry.bytes));
  // A repeat that arrives late must not turn the status back.
  if (entry || write.tick >= region.status.tick) region.status = statusOf(write);
  region.commit = write.commit;
  if (write.release) region.lease = null;
  if (region.lease) region.lease.untilMs = leaseUntilMs;
  return entry !== undefined;
}
