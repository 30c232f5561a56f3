import type { Lookout } from "../cluster/lookout.ts";
import type { Surroundings } from "../cluster/surroundings.ts";
import type { Survey } from "../ports/store.ts";
import { subjects } from "../protocol/messages.ts";
import { startMachine } from "../region/start.ts";
import { type Holdings, LEASE_MS } from "./holdings.ts";
import { type Plan, Planner, readPlan, writePlan } from "./planner.ts";

/** Loading blocks the shard, so regions come and go in batches of about this many units. */
const ACQUIRE_UNITS = 25_000;
const RELEASE_UNITS = 4000;
/** How long a batch that was released gets to be picked up before the next one follows. */
const PICK_UP_MS = 400;

/** Keeps the plan up to date, and makes what a shard hosts follow it. */
export class Tenancy {
  private readonly surroundings: Surroundings;
  private readonly lookout: Lookout;
  private readonly holdings: Holdings;
  private readonly planner: Planner;
  private plan: Plan = readPlan("");
  private planText = "";
  private isAcquiring = false;
  private released: { regions: number[]; untilMs: number } = { regions: [], untilMs: 0 };

  constructor(surroundings: Surroundings, lookout: Lookout, holdings: Holdings, rebalances: boolean) {
    this.surroundings = surroundings;
    this.lookout = lookout;
    this.holdings = holdings;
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
    const revised = this.planner.revise(this.plan, survey);
    if (revised) return void this.propose(revised, world.planVersion);
    this.release(survey);
    if (!isDraining) void this.acquire(survey);
  }

  private async propose(plan: Plan, version: number): Promise<void> {
    const { generation, courier } = this.holdings;
    const isStored = await this.surroundings.store
      .replan(generation, version, writePlan(plan))
      .catch(() => null);
    if (isStored) courier.publish(subjects.shards, { kind: "nudge" });
    if (isStored !== null) this.lookout.refresh();
  }

  private release({ regions, nowMs }: Survey): void {
    const { id } = this.surroundings;
    const isPending = (region: number): boolean =>
      this.plan.owners[region] !== null && [null, id].includes(regions[region].owner);
    if (nowMs < this.released.untilMs && this.released.regions.some(isPending)) return;
    const unwanted = [...this.holdings.byRegion.keys()].filter((region) => this.plan.owners[region] !== id);
    this.released = { regions: batchOf(unwanted, regions, RELEASE_UNITS), untilMs: nowMs + PICK_UP_MS };
    for (const region of this.released.regions) {
      const holding = this.holdings.byRegion.get(region);
      if (holding) holding.isLeaving = true;
    }
  }

  private async acquire({ regions }: Survey): Promise<void> {
    const { holdings, lookout } = this;
    const { id, store } = this.surroundings;
    const isFree = (region: number): boolean =>
      regions[region].owner === null || regions[region].owner === id;
    const wanted = this.plan.owners.flatMap((owner, region) =>
      owner === id && holdings.mayAcquire(region) && isFree(region) ? region : [],
    );
    if (wanted.length === 0 || this.isAcquiring) return;
    const batch = batchOf(wanted, regions, ACQUIRE_UNITS);
    this.isAcquiring = true;
    const grants = await store.acquire(holdings.generation, id, LEASE_MS, batch).catch(() => []);
    this.isAcquiring = false;
    if (holdings.isClosed) return;
    grants.forEach((grant, index) => {
      if (!grant) return;
      const region = batch[index];
      try {
        const machine = startMachine(lookout.world, region, grant, grant.epoch);
        const zone = lookout.world.atlas.zoneOf(region)?.name ?? null;
        holdings.add({ machine, epoch: grant.epoch, zone, isLeaving: false });
      } catch (error) {
        holdings.fail(region, error);
      }
    });
    if (!grants.some((grant) => grant !== null)) return;
    holdings.courier.askForFrames(holdings.machines);
    // The shard that released them may now release more, and this one may have more to take.
    holdings.courier.publish(subjects.shards, { kind: "nudge" });
    lookout.refresh();
  }
}

/** The first regions that hold no more than so many units between them, and at least one. */
function batchOf(candidates: readonly number[], regions: Survey["regions"], maxUnits: number): number[] {
  let units = 0;
  return candidates.filter((region, index) => {
    units += regions[region].units;
    return index === 0 || units <= maxUnits;
  });
}
