import { expect, test } from "vitest";
import { Pacer } from "../../libs/host/pacer.ts";
import { REGISTRARS } from "../../libs/protocol/atlas.ts";
import { shares, stage, zone } from "./stage.ts";

/** A row of regions that are each too full to share a batch. */
function crowded(columns: number) {
  const spawns = Array.from({ length: columns }, (_, column) => {
    return { npc: "rock", area: [16 * column + 7, 7, 2, 2], count: 2100 };
  });
  return { main: { ...zone(columns, 1, spawns), sight: 1 } };
}

/** Notes when each region, but no registrar, comes to a shard. */
function arrivalsIn(timesMs: number[], router) {
  return { acquired: ({ state }) => state.region >= REGISTRARS && timesMs.push(router.worldMs()) };
}

const gapsOf = (timesMs: number[]) => timesMs.slice(1).map((ms, index) => ms - timesMs[index]);

test("planned moves go one at a time with a rest between, even to different shards", async () => {
  const { router, addShard, pass, regions } = await stage(crowded(6));
  const timesMs: number[] = [];
  const observer = arrivalsIn(timesMs, router);
  addShard();
  await pass(2000);
  addShard({ observer });
  addShard({ observer });
  await pass(5000);
  expect(shares(await regions())).toEqual([2, 2, 2]);
  expect(Math.min(...gapsOf(timesMs))).toBeGreaterThanOrEqual(200);
});

test("a plan that has taken five seconds hurries, with one move for each new owner", () => {
  const plan = { owners: ["b", "b", "c"], madeMs: 0 };
  const regions = plan.owners.map(() => ({ owner: "a" }));
  const releasable = (sinceMs: number, nowMs: number) => {
    const pacer = new Pacer();
    pacer.note(plan, { regions, nowMs: sinceMs });
    return [0, 1, 2].filter((region) => pacer.mayRelease(region, plan, { regions, nowMs }));
  };
  expect(releasable(4000, 4199)).toEqual([]);
  expect(releasable(4000, 4200)).toEqual([0]);
  expect(releasable(5000, 5000)).toEqual([0, 2]);
  // The first move is stuck.
  expect(releasable(1000, 2000)).toEqual([0, 1, 2]);
});

test("a region that has just come is stored and sent ahead of those that were there", async () => {
  const wolves = { npc: "wolf", area: [0, 0, 32, 16], count: 400, pace: 9, walkSpeed: 7 };
  const { cluster, addShard, pass } = await stage({ main: zone(2, 1, [wolves]) });
  const sent: { region: number; tick: number }[] = [];
  const { host } = addShard();
  addShard({ observer: { stored: (_, { frame }) => frame && sent.push(frame) } });
  await pass(3000);
  const [{ region: moved }] = host.machines.map(({ state }) => state).filter(({ ledger }) => !ledger);
  sent.length = 0;
  await cluster.complete(host.drain());
  await pass(200);
  const first = sent.find(({ region }) => region === moved);
  const inThatTick = sent.filter(({ tick }) => tick === first.tick);
  expect(inThatTick).toHaveLength(2);
  expect(inThatTick[0]).toBe(first);
});
