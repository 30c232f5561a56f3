import { computed, signal } from "@preact/signals";
import { ApiError, type CensusReport, type RegionReport, type ShardReport, type ZoneReport } from "../sdk.ts";
import { poll } from "./poll.ts";
import type { Session } from "./session.ts";
import type { Time } from "./time.ts";

const SURVEY_MS = 500;
const SAMPLES_KEPT = 60;
/** Handoffs come in bursts, so their rate is taken over several samples. */
const RATE_SAMPLES = 4;
/** A census reads every unit, so a large world is counted less often, and whenever its shards change. */
const CENSUS = { leastMs: 1000, msPerUnit: 0.5 };

export interface Sample {
  readonly atMs: number;
  readonly tickMs: number;
  readonly handoffs: number;
  readonly handoffsPerSecond: number;
}

export interface Shard extends ShardReport {
  /** Picks its colour, which it keeps for as long as it lives. */
  readonly slot: number;
  readonly samples: readonly Sample[];
}

/** The shards, what each holds, and the census. */
export class Cluster {
  /** Null until the gateway has answered. */
  readonly shards = signal<readonly Shard[] | null>(null);
  readonly census = signal<(CensusReport & { readonly steadySinceMs: number }) | null>(null);
  /** Why the gateway cannot survey the cluster. */
  readonly trouble = signal("");
  /** Those of the zone on show. */
  readonly regions = computed(() => this.regionsOf(this.#session.zone.value.name));
  readonly #zones = signal<readonly ZoneReport[]>([]);
  readonly #session: Session;
  readonly #time: Time;
  readonly #recount: () => void;

  constructor(session: Session, time: Time) {
    this.#session = session;
    this.#time = time;
    poll(SURVEY_MS, () => this.#survey());
    this.#recount = poll(
      () => Math.max(CENSUS.leastMs, (this.census.value?.npcs ?? 0) * CENSUS.msPerUnit),
      () => this.#count(),
    );
  }

  regionsOf(zone: string): readonly RegionReport[] {
    return this.#zones.value.find(({ name }) => name === zone)?.regions ?? [];
  }

  /** A killed shard is listed until its leases run out, as the others know no better. */
  ownerOf(zone: string, region: number): Shard | undefined {
    const owner = this.regionsOf(zone)[region]?.owner;
    return this.shards.value?.find(({ id }) => id === owner);
  }

  async kill(id: string): Promise<void> {
    if (await this.#session.control(`shards/${encodeURIComponent(id)}/kill`))
      this.#session.say(`Killed ${id}. The others take its regions when its leases run out.`);
  }

  async add(): Promise<void> {
    const shard = await this.#session.control<{ id: string }>("shards");
    if (shard) this.#session.say(`Started ${shard.id}.`);
  }

  async #survey(): Promise<void> {
    const { api } = this.#session;
    try {
      const [zones, reports] = await Promise.all([api.zones(), api.shards()]);
      const before = this.shards.value;
      if (before && before.length !== reports.length) this.#recount();
      this.shards.value = this.#follow(reports, before ?? []);
      this.#zones.value = zones;
      this.trouble.value = "";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble.value = error.message;
    }
  }

  #follow(reports: readonly ShardReport[], before: readonly Shard[]): Shard[] {
    const known = new Map(before.map((shard) => [shard.id, shard]));
    const taken = new Set(before.map(({ slot }) => slot));
    const freeSlot = (slot = 0): number => (taken.has(slot) ? freeSlot(slot + 1) : slot);
    return reports
      .toSorted((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
      .map((report) => {
        const { slot = freeSlot(), samples = [] } = known.get(report.id) ?? {};
        const stands = this.#time.isPaused.value && samples.length > 0;
        taken.add(slot);
        return {
          ...report,
          slot,
          samples: stands ? samples : withSample(samples, report, this.#time.nowMs()),
        };
      });
  }

  async #count(): Promise<void> {
    const census = await this.#session.api.census();
    const before = this.census.value;
    const isSteady = before?.npcs === census.npcs && before.ms <= census.ms;
    this.census.value = { ...census, steadySinceMs: isSteady ? before.steadySinceMs : census.ms };
  }
}

function withSample(samples: readonly Sample[], { stats }: ShardReport, atMs: number): Sample[] {
  const { tickMs = 0, handoffs = 0 } = stats;
  const base = samples.at(-RATE_SAMPLES) ?? samples.at(0);
  const handoffsPerSecond =
    base && atMs > base.atMs ? (1000 * Math.max(0, handoffs - base.handoffs)) / (atMs - base.atMs) : 0;
  return [...samples.slice(1 - SAMPLES_KEPT), { atMs, tickMs, handoffs, handoffsPerSecond }];
}
