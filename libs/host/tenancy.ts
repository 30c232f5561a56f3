import type { Lookout } from "../cluster/lookout.ts";
import type { Surroundings } from "../cluster/surroundings.ts";
import { sleep } from "../ports/clock.ts";
import type { Grant, Survey } from "../ports/store.ts";
import { REGISTRARS } from "../protocol/atlas.ts";
import { subjects } from "../protocol/messages.ts";
import { startMachine } from "../region/start.ts";
import { type Holdings, LEASE_MS, SLICE_MS } from "./holdings.ts";
import { Pacer } from "./pacer.ts";
import { NO_PLAN, type Plan, readPlan, writePlan } from "./plan.ts";
import { Planner } from "./planner.ts";
import type { Ticker } from "./ticker.ts";

/** Loading blocks the shard, so regions come and go in batches of about this many units. */
const ACQUIRE_UNITS = 25_000;
const RELEASE_UNITS = 4000;
/** What else there is to load, in units. */
const REGION_COST = 10;
const LEDGER_ROW_COST = 1 / 8;
/** After a gap this long between surveys, the other shards get as long again to announce themselves. */
const GRACE_MS = LEASE_MS / 2;

/** Keeps the plan up to date, and makes what a shard hosts follow it. */
export class Tenancy {
  isAcquiring = false;
  private readonly surroundings: Surroundings;
  private readonly lookout: Lookout;
  private readonly holdings: Holdings;
  private readonly ticker: Ticker;
  private readonly planner: Planner;
  private readonly pacer = new Pacer();
  private plan: Plan = NO_PLAN;
  private planText = "";
  private surveyedMs = Number.NEGATIVE_INFINITY;
  private graceEndMs: number | null = null;

  constructor(
    surroundings: Surroundings,
    lookout: Lookout,
    holdings: Holdings,
    ticker: Ticker,
    rebalances: boolean,
  ) {
    this.surroundings = surroundings;
    this.lookout = lookout;
    this.holdings = holdings;
    this.ticker = ticker;
    this.planner = new Planner(lookout.world.atlas, rebalances);
  }

  /** Whether it hosts all that the plan gives it. */
  get isSettled(): boolean {
    const { id } = this.surroundings;
    return (
      this.planText !== "" &&
      this.plan.owners.every((owner, region) => owner !== id || !this.holdings.mayAcquire(region))
    );
  }

  review(survey: Survey, isDraining: boolean): void {
    const { world } = survey;
    if (!world || world.frozen) return;
    if (world.plan !== this.planText) [this.plan, this.planText] = [readPlan(world.plan), world.plan];
    const revised = this.awaitsOthers(survey) ? null : this.planner.revise(this.plan, survey);
    if (revised) return void this.propose(revised, world.planVersion);
    this.release(survey);
    if (!isDraining) void this.acquire(survey);
  }

  /** When the store was away, every announcement has lapsed, and the first shard back must not take all. */
  private awaitsOthers({ nowMs, shards }: Survey): boolean {
    if (nowMs - this.surveyedMs > GRACE_MS) this.graceEndMs ??= nowMs + GRACE_MS;
    this.surveyedMs = nowMs;
    if (this.graceEndMs === null) return false;
    const present = new Set(shards.map(({ id }) => id));
    const isWaiting = nowMs < this.graceEndMs && this.plan.owners.some((id) => id && !present.has(id));
    if (!isWaiting) this.graceEndMs = null;
    return isWaiting;
  }

  private async propose(plan: Plan, version: number): Promise<void> {
    const { generation, courier } = this.holdings;
    const isStored = await this.surroundings.store
      .replan(generation, version, writePlan(plan))
      .catch(() => null);
    if (isStored) courier.publish(subjects.shards, { kind: "nudge" });
    if (isStored !== null) this.lookout.refresh();
  }

  private release(survey: Survey): void {
    const { id } = this.surroundings;
    const { byRegion } = this.holdings;
    this.pacer.note(this.plan, survey);
    const unwanted = [...byRegion.keys()]
      .filter((region) => this.plan.owners[region] !== id)
      .sort((a, b) => a - b);
    if (unwanted.length === 0 || unwanted.some((region) => byRegion.get(region)?.isLeaving)) return;
    if (!this.pacer.mayRelease(unwanted[0], this.plan, survey)) return;
    for (const region of batchOf(unwanted, survey.regions, RELEASE_UNITS)) {
      const holding = byRegion.get(region);
      if (holding) holding.isLeaving = true;
    }
  }

  private async acquire({ regions }: Survey): Promise<void> {
    const { holdings, lookout } = this;
    const { id, store, clock } = this.surroundings;
    const isFree = (region: number): boolean =>
      regions[region].owner === null || regions[region].owner === id;
    const wanted = this.plan.owners.flatMap((owner, region) =>
      owner === id && holdings.mayAcquire(region) && isFree(region) ? region : [],
    );
    if (wanted.length === 0 || this.isAcquiring) return;
    const batch = batchOf(wanted, regions, ACQUIRE_UNITS);
    const [askedMs, leaseMs] = [clock.nowMs(), holdings.leaseMs()];
    this.isAcquiring = true;
    const grants = await store.acquire(holdings.generation, id, leaseMs, batch).catch(() => []);
    let sliceEndMs = clock.nowMs() + SLICE_MS;
    for (const [index, grant] of grants.entries()) {
      if (clock.nowMs() > sliceEndMs) {
        await sleep(clock, 0);
        sliceEndMs = clock.nowMs() + SLICE_MS;
      }
      if (grant && !holdings.isClosed) this.load(batch[index], grant, askedMs + leaseMs);
    }
    this.isAcquiring = false;
    if (holdings.isClosed || !grants.some((grant) => grant !== null)) return;
    this.ticker.catchUp();
    // The shard that released them may now release more, and this one may have more to take.
    holdings.courier.publish(subjects.shards, { kind: "nudge" });
    lookout.refresh();
  }

  private load(region: number, grant: Grant, leasedUntilMs: number): void {
    const { world } = this.lookout;
    const { epoch, tick: storedTick } = grant;
    const zone = world.atlas.zoneOf(region)?.name ?? null;
    try {
      const machine = startMachine(world, region, grant, epoch);
      this.holdings.add({ machine, epoch, zone, isFresh: true, isLeaving: false, storedTick, leasedUntilMs });
    } catch (error) {
      this.holdings.fail(region, error);
    }
  }
}

/** The first regions that cost no more to load than so many units, and at least one. */
function batchOf(candidates: readonly number[], regions: Survey["regions"], maxUnits: number): number[] {
  if (candidates.length === 0) return [];
  const perRegistrar = regions.reduce((sum, { units }) => sum + units, 0) / REGISTRARS;
  let units = 0;
  return candidates.filter((region, index) => {
    units += REGION_COST + (region < REGISTRARS ? perRegistrar * LEDGER_ROW_COST : regions[region].units);
    return index === 0 || units <= maxUnits;
  });
}
