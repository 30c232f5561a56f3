import { VirtualClock } from "../backend/virtual-clock.ts";
import { LocalCluster } from "../local/local-cluster.ts";
import type { Log } from "../ports/log.ts";
import type { Answer, Command } from "../protocol/commands.ts";
import { subjectOf, type WorldEvent } from "../protocol/events.ts";
import { idOf, type Ref } from "../protocol/ids.ts";
import type { UnitSummary } from "../protocol/reports.ts";
import { TICK_MS } from "../protocol/time.ts";
import { type Counted, censusOf, summariesOf } from "../region/census.ts";
import { RegionState } from "../region/state.ts";
import type { WorldContent } from "../sim/content.ts";
import { World } from "../sim/world.ts";

/** A world on real hosts, in virtual time, one tick at a time. */
export class Simulation {
  readonly world: World;
  tick = 0;
  private readonly clock = new VirtualClock();
  private readonly cluster: LocalCluster;
  private events: WorldEvent[] = [];
  private counted: Counted[] = [];
  private sent = 0;

  constructor(content: WorldContent, shards: number, log: Log) {
    this.world = new World(content);
    const observer = {
      stored: (_: unknown, { events }: { events: readonly WorldEvent[] }) => this.keep(events),
    };
    // A planned move pauses a region, so it would make the result depend on the partition.
    const options = {
      clock: this.clock,
      log,
      content,
      bundle: () => new Uint8Array(),
      rebalances: false,
      observer,
    };
    this.cluster = new LocalCluster(options, shards);
  }

  get ms(): number {
    return this.tick * TICK_MS;
  }

  /** Every unit that has been born, in no order. */
  get units(): readonly Counted[] {
    return this.counted;
  }

  async start(): Promise<void> {
    await this.clock.advance(0);
    this.cluster.router.refresh();
    await this.clock.advance(0);
    await this.count();
  }

  stop(): void {
    this.cluster.stop();
  }

  /** Its registrar takes it in the next tick. Null if the run ends first. */
  command(command: Command): Promise<Answer | null> {
    return this.cluster.router.command(command, String(++this.sent)).catch(() => null);
  }

  /** Kills the shard that has a unit, and starts another, as an orchestrator would. False if there is no such unit. */
  crash(ref: Ref): boolean {
    const found = this.find(ref);
    const owner = [...this.cluster.hosts.values()].find(({ machines }) =>
      machines.some(({ state }) => state.region === found?.region),
    );
    if (owner) this.cluster.killShard(owner.id);
    if (owner) this.cluster.addShard();
    return found !== undefined;
  }

  /** Gives the tick's events, in an order that does not depend on the partition. */
  async step(): Promise<WorldEvent[]> {
    await this.clock.advanceTo(++this.tick * TICK_MS);
    await this.count();
    const keyed = this.events.splice(0).map((event) => ({ event, subject: String(subjectOf(event)) }));
    return keyed
      .sort((a, b) => (a.subject < b.subject ? -1 : +(a.subject > b.subject)))
      .map(({ event }) => event);
  }

  find(ref: Ref): Counted | undefined {
    const id = idOf(ref);
    return this.counted.find(({ unit }) => unit.id === id);
  }

  summaries(): UnitSummary[] {
    return summariesOf(this.world, this.counted, this.ms);
  }

  private keep(events: readonly WorldEvent[]): void {
    for (const event of events) this.events.push(event);
  }

  /** A region that no shard has is read from the store. */
  private async count(): Promise<void> {
    const states: RegionState[] = [];
    let hosted = 0;
    for (const host of this.cluster.hosts.values()) {
      for (const { state } of host.machines) {
        states[state.region] = state;
        hosted++;
      }
    }
    if (hosted < this.world.atlas.regionCount) {
      (await this.cluster.store.read())?.journals.forEach((journal, region) => {
        states[region] ??= RegionState.load(this.world, region, journal);
      });
    }
    this.counted = censusOf(states).filter(({ unit }) => unit.transit?.kind !== "birth");
  }
}
