import { Complaints } from "../cluster/complaints.ts";
import { Lookout } from "../cluster/lookout.ts";
import { listen, type Surroundings } from "../cluster/surroundings.ts";
import { sleep } from "../ports/clock.ts";
import type { ShardNote, Survey } from "../ports/store.ts";
import { type Envelope, subjects } from "../protocol/messages.ts";
import { TICK_MS } from "../protocol/time.ts";
import { foundWorld } from "../region/founding.ts";
import type { Machine } from "../region/machine.ts";
import { Holdings } from "./holdings.ts";
import type { Observer } from "./observer.ts";
import { Pulse } from "./pulse.ts";
import { Stats } from "./stats.ts";
import { Tenancy } from "./tenancy.ts";
import { Ticker } from "./ticker.ts";

/** A drain that cannot reach the store gives up after this long. The leases then run out by themselves. */
const MAX_DRAIN_MS = 20_000;
/** Without the bus for this long, it gives up its regions: nobody sees them, and their mail only piles up. */
const CUT_OFF_MS = 10_000;

export interface HostOptions extends Surroundings {
  /** The world's files, which are stored with it if this host founds it. */
  readonly bundle: () => Uint8Array;
  /** The zones that it may host. By default, all. */
  readonly zones?: readonly string[];
  /** With false, a region moves only when its shard is gone. */
  readonly rebalances?: boolean;
  readonly observer?: Observer;
  /** It was told over the bus to drain, and has. */
  readonly onDrained?: () => void;
}

/** A shard, without its process: it founds the world if there is none, and hosts its share of the regions. */
export class Host {
  readonly id: string;
  readonly lookout: Lookout;
  private readonly options: HostOptions;
  private readonly stats: Stats;
  private readonly complaints: Complaints;
  private readonly pulse: Pulse;
  private onBusMs: number;
  private term: { holdings: Holdings; tenancy: Tenancy; ticker: Ticker } | null = null;
  private draining: Promise<void> | null = null;
  private isFounding = false;
  private unsubscribe = (): void => {};

  constructor(options: HostOptions) {
    this.id = options.id;
    this.options = options;
    this.stats = new Stats(options.observer ?? {});
    this.complaints = new Complaints(options, "cannot found the world");
    this.pulse = new Pulse(options.clock);
    this.onBusMs = options.clock.nowMs();
    this.lookout = new Lookout(options, {
      announcement: () => ({ shard: this.note(), forMs: this.pulse.leaseMs }),
      onChange: () => this.beginTerm(),
      onSurvey: (survey) => this.review(survey),
    });
  }

  get machines(): Machine[] {
    return this.term?.holdings.machines ?? [];
  }

  /** Whether it is in touch with the cluster, and hosts all that it should. */
  get isReady(): boolean {
    return this.lookout.isReady && this.draining === null && this.term?.tenancy.isSettled === true;
  }

  start(): void {
    this.unsubscribe = listen(this.options, subjects.shards, (envelope) => this.hear(envelope));
    this.pulse.start();
    this.lookout.refresh();
  }

  /** Stops at once, as a crash would. */
  stop(): void {
    this.unsubscribe();
    this.pulse.stop();
    this.lookout.stop();
    this.endTerm();
  }

  /** Hands over all of its regions, and stops. */
  drain(): Promise<void> {
    this.draining ??= this.handOver();
    return this.draining;
  }

  private async handOver(): Promise<void> {
    const { clock, store, log } = this.options;
    const endMs = clock.nowMs() + MAX_DRAIN_MS;
    do {
      await sleep(clock, TICK_MS / 2);
      this.lookout.refresh();
    } while ((this.machines.length > 0 || this.term?.tenancy.isAcquiring) && clock.nowMs() < endMs);
    const regions = this.machines.length;
    if (regions === 0) log.info({}, "handed over all regions");
    else log.warn({ regions }, "could not hand over its regions in time, so their leases will run out");
    this.stop();
    await store.survey({ shard: this.note(), forMs: 0 }).catch(() => null);
  }

  private note(): ShardNote {
    const { generation, world, survey } = this.lookout;
    const { bus, clock } = this.options;
    if (bus.connected) this.onBusMs = clock.nowMs();
    const hasOtherContent = generation === null && survey?.world != null;
    const isUnfit = hasOtherContent || clock.nowMs() - this.onBusMs > CUT_OFF_MS;
    const zones = isUnfit ? [] : (this.options.zones ?? [...world.zones.keys()]);
    return { id: this.id, zones, draining: this.draining !== null, stats: this.stats.figures(this.machines) };
  }

  private beginTerm(): void {
    this.endTerm();
    const { options, lookout } = this;
    if (lookout.generation === null) return;
    const holdings = new Holdings(options, this.stats, lookout.generation, () => this.pulse.leaseMs);
    const ticker = new Ticker(options, lookout, holdings, this.stats);
    const tenancy = new Tenancy(options, lookout, holdings, ticker, options.rebalances ?? true);
    this.term = { holdings, tenancy, ticker };
    ticker.start();
  }

  private endTerm(): void {
    this.term?.ticker.stop();
    this.term?.holdings.close();
    this.term = null;
  }

  private review(survey: Survey): void {
    if (survey.world === null && this.draining === null) void this.found();
    this.term?.tenancy.review(survey, this.draining !== null);
  }

  /** Every shard that finds the store empty tries, and the store takes the first. */
  private async found(): Promise<void> {
    if (this.isFounding) return;
    this.isFounding = true;
    const { store, log } = this.options;
    const { world, manifest, bundle = this.options.bundle() } = this.lookout;
    const installation = { replaces: null, manifest, bundle, regions: foundWorld(world), events: {} };
    const isFounder = await store.install(installation).catch((error) => this.complaints.note(error));
    this.isFounding = false;
    if (isFounder) log.info({ zones: [...world.zones.keys()] }, "founded the world");
    if (isFounder !== undefined) this.lookout.refresh();
  }

  private hear({ generation, message }: Envelope): void {
    if (message.kind === "nudge") this.lookout.refresh();
    if (message.kind === "drain" && message.shard === this.id) void this.drain().then(this.options.onDrained);
    if (message.kind === "inquiry" && generation === this.lookout.generation)
      this.term?.holdings.courier.inquire(message);
  }
}
