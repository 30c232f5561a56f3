import type { Clock } from "../ports/clock.ts";
import type { Grant, Installation, ShardNote, Store, Survey, Verdict, Write } from "../ports/store.ts";
import { DEFAULT_FEED_EVENTS } from "./feed.ts";
import { appendEvent, emptyFeed, type MemoryFeed, readFeed } from "./memory-feed.ts";
import {
  applyWrite,
  describeRegion,
  journalOf,
  judge,
  type MemoryRegion,
  ownerOf,
  statusOf,
} from "./memory-region.ts";

interface MemoryWorld {
  generation: string;
  frozenUntilMs: number;
  plan: string;
  planVersion: number;
  readonly originMs: number;
  readonly manifest: string;
  readonly bundle: Uint8Array;
  readonly regions: readonly MemoryRegion[];
}

/** Everything that a restart can keep or lose. */
interface MemoryState {
  world: MemoryWorld | null;
  readonly shards: Map<string, { readonly shard: ShardNote; readonly untilMs: number }>;
  readonly feeds: Map<string, MemoryFeed>;
}

interface MemoryStoreOptions {
  /** Names each new generation. By default they are counted. */
  readonly newGeneration?: () => string;
  /** How many events each zone's feed keeps. */
  readonly feedEvents?: number;
}

function emptyState(): MemoryState {
  return { world: null, shards: new Map(), feeds: new Map() };
}

/** The store of a world that runs in one process. Given the same calls at the same times, it answers alike. */
export class MemoryStore implements Store {
  readonly connected = true;
  readonly #clock: Clock;
  readonly #newGeneration: () => string;
  readonly #feedEvents: number;
  #state = emptyState();
  /** It outlives a restart, so that no event id is used twice. */
  #eventCount = 0;

  constructor(clock: Clock, options: MemoryStoreOptions = {}) {
    let generations = 0;
    this.#clock = clock;
    this.#newGeneration = options.newGeneration ?? (() => `g${++generations}`);
    this.#feedEvents = options.feedEvents ?? DEFAULT_FEED_EVENTS;
  }

  /** A copy of the state, to restart from later. */
  capture(): MemoryState {
    return structuredClone(this.#state);
  }

  /** Acts like a Redis that comes back with what was captured, or with nothing. */
  restart(captured?: MemoryState): void {
    this.#state = captured ? structuredClone(captured) : emptyState();
    if (this.#state.world) this.#startGeneration(this.#state.world, 0);
  }

  async survey(announce?: Parameters<Store["survey"]>[0]): Promise<Survey> {
    const nowMs = this.#clock.nowMs();
    const { world, shards } = this.#state;
    if (announce) shards.set(announce.shard.id, { shard: announce.shard, untilMs: nowMs + announce.forMs });
    for (const [id, { untilMs }] of shards) if (untilMs <= nowMs) shards.delete(id);
    return {
      nowMs,
      world: world && {
        generation: world.generation,
        originMs: world.originMs,
        manifest: world.manifest,
        frozen: this.#isFrozen(world),
        plan: world.plan,
        planVersion: world.planVersion,
      },
      regions: world?.regions.map((region) => describeRegion(region, nowMs)) ?? [],
      shards: [...shards.values()].map(({ shard }) => shard).sort((a, b) => (a.id < b.id ? -1 : 1)),
    };
  }

  async replan(generation: string, planVersion: number, plan: string): Promise<boolean> {
    const world = this.#worldIn(generation);
    if (world?.planVersion !== planVersion) return false;
    world.plan = plan;
    world.planVersion++;
    return true;
  }

  async acquire(
    generation: string,
    shard: string,
    leaseMs: number,
    regions: readonly number[],
  ): Promise<(Grant | null)[]> {
    const nowMs = this.#clock.nowMs();
    const world = this.#worldIn(generation);
    return regions.map((number) => {
      const region = world && !this.#isFrozen(world) ? world.regions[number] : undefined;
      if (!region || (ownerOf(region, nowMs) ?? shard) !== shard) return null;
      region.lease = { shard, untilMs: nowMs + leaseMs };
      return { ...journalOf(region), epoch: ++region.epoch };
    });
  }

  async commit(generation: string, leaseMs: number, writes: readonly Write[]): Promise<Verdict[]> {
    const leaseUntilMs = this.#clock.nowMs() + leaseMs;
    const world = this.#worldIn(generation);
    return writes.map((write) => {
      if (!world) return "fenced";
      const region = world.regions[write.region];
      const verdict = judge(region, write);
      const isNew = verdict === "stored" && applyWrite(region, write, leaseUntilMs);
      if (isNew && write.entry) this.#append(write.entry.zone, write.entry.events);
      return verdict;
    });
  }

  async read(): ReturnType<Store["read"]> {
    const { world } = this.#state;
    return world && { generation: world.generation, journals: world.regions.map(journalOf) };
  }

  async renew(generation: string, frozenMs: number): Promise<string | null> {
    const world = this.#worldIn(generation);
    return world && this.#startGeneration(world, frozenMs);
  }

  async install({ replaces, manifest, bundle, regions, events }: Installation): Promise<boolean> {
    const old = this.#state.world;
    if (replaces !== (old?.generation ?? null) || (old && !this.#isFrozen(old))) return false;
    // Regions may be numbered anew, so each goes on from the highest epoch of all.
    const epoch = old?.regions.reduce((highest, region) => Math.max(highest, region.epoch), 0) ?? 0;
    this.#state.world = {
      generation: this.#newGeneration(),
      frozenUntilMs: Number.NEGATIVE_INFINITY,
      plan: "",
      planVersion: 0,
      originMs: old?.originMs ?? this.#clock.nowMs(),
      manifest,
      bundle: new Uint8Array(bundle),
      regions: regions.map((region) => {
        const entries = [new Uint8Array(region.snapshot)];
        return { lease: null, epoch, commit: 0, status: statusOf(region), entries };
      }),
    };
    for (const [zone, zoneEvents] of Object.entries(events)) this.#append(zone, zoneEvents);
    return true;
  }

  async bundle(): Promise<Uint8Array | null> {
    return this.#state.world?.bundle ?? null;
  }

  async feed(zone: string, after: string | null, limit: number): ReturnType<Store["feed"]> {
    return readFeed(this.#state.feeds.get(zone) ?? emptyFeed(), after, limit);
  }

  /** Many hosts share one store, so it stays open for the others. */
  async close(): Promise<void> {}

  #worldIn(generation: string): MemoryWorld | null {
    return this.#state.world?.generation === generation ? this.#state.world : null;
  }

  #isFrozen(world: MemoryWorld): boolean {
    return world.frozenUntilMs > this.#clock.nowMs();
  }

  #startGeneration(world: MemoryWorld, frozenMs: number): string {
    for (const region of world.regions) region.lease = null;
    world.frozenUntilMs = this.#clock.nowMs() + frozenMs;
    world.generation = this.#newGeneration();
    return world.generation;
  }

  #append(zone: string, events: readonly string[]): void {
    const feed = this.#state.feeds.get(zone) ?? emptyFeed();
    this.#state.feeds.set(zone, feed);
    for (const json of events) appendEvent(feed, ++this.#eventCount, json, this.#feedEvents);
  }
}
