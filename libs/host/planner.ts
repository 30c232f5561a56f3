import type { ShardNote, Survey } from "../ports/store.ts";
import { type Atlas, REGISTRARS } from "../protocol/atlas.ts";
import { curveOf } from "./curve.ts";
import type { Plan } from "./plan.ts";

/** Between two changes that are only for balance. A shard with nothing to do waits for less. */
const COOLDOWN_MS = { balance: 15_000, newcomer: 500 };
/** A new cut must lighten the busiest shard by this share, so that steady load moves nothing. */
const LEAST_GAIN = 0.15;
/** Load below this is not worth moving a region for. */
const LEAST_LOAD = 200;
const REGISTRAR_CURVE = Array.from({ length: REGISTRARS }, (_, region) => region);

/** Regions that are shared out together, and the shards that may take them. */
interface Pool {
  readonly curve: readonly number[];
  readonly shards: readonly string[];
}

/** Every shard runs it on what it surveys, and the first to store its plan wins. So there is no leader to lose. */
export class Planner {
  private readonly curves: ReadonlyMap<string, readonly number[]>;
  private readonly rebalances: boolean;

  constructor(atlas: Atlas, rebalances: boolean) {
    this.curves = new Map(atlas.zones.map((zone) => [zone.name, curveOf(zone)]));
    this.rebalances = rebalances;
  }

  /** A better plan, or null if this one will do. */
  revise(plan: Plan, survey: Survey): Plan | null {
    const owners = survey.regions.map((_, region) => plan.owners[region] ?? null);
    const loads = survey.regions.map(({ load }) => load + 1);
    for (const pool of this.poolsOf(survey.shards)) {
      const hadOrphans = adoptOrphans(pool, owners, loads);
      if (!hadOrphans && this.rebalances) rebalance(pool, owners, loads, survey.nowMs - plan.madeMs);
    }
    const differs = owners.some((owner, region) => owner !== (plan.owners[region] ?? null));
    return differs ? { owners, madeMs: survey.nowMs } : null;
  }

  /** Zones that the same shards may host share a pool, or every small zone would go to the same shard. */
  private poolsOf(notes: readonly ShardNote[]): Pool[] {
    const willing = notes.filter(({ draining, zones }) => !draining && zones.length > 0);
    const pools = new Map<string, { curve: number[]; shards: string[] }>();
    for (const [zone, curve] of this.curves) {
      const shards = willing.filter(({ zones }) => zones.includes(zone)).map(({ id }) => id);
      const pool = pools.get(shards.join()) ?? { curve: [], shards };
      for (const region of curve) pool.curve.push(region);
      pools.set(shards.join(), pool);
    }
    return [...pools.values(), { curve: REGISTRAR_CURVE, shards: willing.map(({ id }) => id) }];
  }
}

type Owners = (string | null)[];

function loadsByShard(
  { curve, shards }: Pool,
  owners: Owners,
  loads: readonly number[],
): Map<string, number> {
  const totals = new Map(shards.map((shard) => [shard, 0]));
  for (const region of curve) {
    const total = totals.get(owners[region] ?? "");
    if (total !== undefined) totals.set(owners[region] ?? "", total + loads[region]);
  }
  return totals;
}

/** Gives runs of the regions whose shard is gone to the least loaded. No other region moves in a failover. */
function adoptOrphans(pool: Pool, owners: Owners, loads: readonly number[]): boolean {
  const totals = loadsByShard(pool, owners, loads);
  const orphans = pool.curve.filter((region) => !totals.has(owners[region] ?? ""));
  const share = pool.curve.reduce((sum, region) => sum + loads[region], 0) / pool.shards.length;
  let heir: string | undefined;
  for (const region of orphans) {
    if (heir === undefined || (totals.get(heir) ?? 0) + loads[region] / 2 > share) {
      [heir] = [...totals].sort(([, a], [, b]) => a - b)[0] ?? [];
    }
    owners[region] = heir ?? null;
    if (heir !== undefined) totals.set(heir, (totals.get(heir) ?? 0) + loads[region]);
  }
  return orphans.length > 0;
}

function rebalance(pool: Pool, owners: Owners, loads: readonly number[], sinceMs: number): void {
  const totals = [...loadsByShard(pool, owners, loads).values()];
  const hasNewcomer =
    totals.filter((total) => total > 0).length < Math.min(pool.shards.length, pool.curve.length);
  if (sinceMs < (hasNewcomer ? COOLDOWN_MS.newcomer : COOLDOWN_MS.balance)) return;
  const runs = cut(pool.curve, loads, pool.shards.length);
  const busiest = Math.max(...totals);
  const gain = busiest - Math.max(...runs.map((run) => run.reduce((sum, region) => sum + loads[region], 0)));
  if (hasNewcomer || gain > Math.max(busiest * LEAST_GAIN, LEAST_LOAD))
    assign(runs, pool.shards, owners, loads);
}

/** Cuts a curve into runs of about equal load, none of them empty. */
function cut(curve: readonly number[], loads: readonly number[], count: number): number[][] {
  const runs: number[][] = [];
  let left = curve.reduce((sum, region) => sum + loads[region], 0);
  for (let at = 0; at < curve.length; ) {
    const runsLeft = count - runs.length;
    const share = left / runsLeft;
    const run = [curve[at]];
    let load = loads[curve[at++]];
    const fits = (): boolean =>
      runsLeft === 1 || (curve.length - at >= runsLeft && load + loads[curve[at]] / 2 <= share);
    for (; at < curve.length && fits(); at++) {
      run.push(curve[at]);
      load += loads[curve[at]];
    }
    runs.push(run);
    left -= load;
  }
  return runs;
}

/** Gives each run to the shard that has the most of it already, so that few regions move. */
function assign(runs: number[][], shards: readonly string[], owners: Owners, loads: readonly number[]): void {
  const kept = (run: number[], shard: string): number =>
    run.reduce((sum, region) => sum + (owners[region] === shard ? loads[region] : 0), 0);
  const pairs = runs.flatMap((run) => shards.map((shard) => ({ run, shard, kept: kept(run, shard) })));
  const taken = new Set<unknown>();
  for (const { run, shard } of pairs.sort((a, b) => b.kept - a.kept)) {
    if (taken.has(run) || taken.has(shard)) continue;
    taken.add(run).add(shard);
    for (const region of run) owners[region] = shard;
  }
}
