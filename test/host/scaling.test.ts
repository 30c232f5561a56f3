import { expect, test } from "vitest";
import { encodeMessage, subjects } from "../../libs/protocol/messages.ts";
import { shares, stage, zone } from "./stage.ts";

const PACK = { npc: "wolf", area: [0, 0, 64, 32], count: 80, pace: 10 };

test("a new shard takes its share, and then nothing moves", async () => {
  const { addShard, pass, regions, census } = await stage({
    main: zone(4, 2, [{ ...PACK, npc: "rock", pace: undefined }]),
  });
  addShard();
  await pass(2000);
  const { host } = addShard();
  await pass(2000);
  const settled = await regions();
  expect(shares(settled)[0]).toBeLessThanOrEqual(5);
  expect(host.isReady).toBe(true);
  await pass(40_000);
  expect((await regions()).map(({ epoch }) => epoch)).toEqual(settled.map(({ epoch }) => epoch));
  expect(await census()).toHaveLength(80);
});

test("a drain hands every region over, and none misses more than two ticks", async () => {
  const { cluster, router, addShard, pass, regions, census } = await stage({ main: zone(4, 2, [PACK]) });
  const gaps: number[] = [];
  const stepped = ({ state }) => gaps.push(Math.floor(router.worldMs() / 50) - state.tick);
  let isDrained = false;
  const leaver = addShard({ onDrained: () => (isDrained = true) });
  addShard({ observer: { acquired: stepped } });
  await pass(3000);
  gaps.length = 0;
  const held = leaver.host.machines.length;
  cluster.network.bus.publish(subjects.shards, encodeMessage("", { kind: "drain", shard: leaver.host.id }));
  await pass(1000);
  expect(isDrained).toBe(true);
  expect(gaps).toHaveLength(held);
  expect(Math.max(...gaps)).toBeLessThanOrEqual(2);
  expect(shares(await regions())).toEqual([8]);
  expect((await cluster.store.survey()).shards).toHaveLength(1);
  expect(await census()).toHaveLength(80);
});

test("the last shard to drain leaves the world stored and unowned, for the next", async () => {
  const { cluster, addShard, pass, regions, census, command } = await stage({
    main: zone(1, 1, [{ name: "m", npc: "rock", at: [2, 2] }]),
  });
  const { host } = addShard();
  await command({ do: "damage", unit: "m", amount: 7 });
  await cluster.complete(host.drain());
  expect(await regions()).toMatchObject([{ owner: null }]);
  const next = addShard();
  await pass(200);
  expect(await regions()).toMatchObject([{ owner: next.host.id }]);
  expect(await census()).toMatchObject([{ health: 93 }]);
});

test("an NPC that walks into a region with no owner is neither lost nor doubled", async () => {
  const { cluster, addShard, pass, regions, census, command, events } = await stage({
    main: zone(2, 1, [
      { name: "m", npc: "rock", at: [14, 8], speed: 10 },
      { name: "n", npc: "rock", at: [30, 2] },
    ]),
  });
  const shards = [addShard(), addShard()];
  await pass(2000);
  const [, east] = await regions();
  await command({ do: "move", unit: "m", to: [28, 8] });
  cluster.kill(shards.find(({ host }) => host.id === east.owner).process);
  const waiting = new Set<number>();
  for (let tick = 0; tick < 60; tick++) {
    const copies = (await census()).filter(({ name }) => name === "m");
    expect(copies).toHaveLength(1);
    if ((await regions())[1].epoch === east.epoch) waiting.add(copies[0].region);
  }
  expect(waiting).toEqual(new Set([0, 1]));
  expect((await census()).find(({ name }) => name === "m")).toMatchObject({ x: 28, y: 8, region: 1 });
  expect(events.filter(({ type }) => type === "handoff")).toHaveLength(1);
});

test("an NPC that patrols along a border is not handed back and forth", async () => {
  const patrol = [
    [14, 1],
    [17, 5],
    [14, 9],
    [17, 14],
  ];
  const { addShard, pass, events, census } = await stage({
    main: zone(2, 1, [{ npc: "wolf", patrol, walkSpeed: 3 }]),
  });
  addShard();
  addShard();
  const sides = new Set<boolean>();
  for (let second = 0; second < 30; second++) {
    await pass(1000);
    sides.add((await census())[0].x > 15.5);
  }
  expect(sides.size).toBe(2);
  expect(events.filter(({ type }) => type === "handoff")).toEqual([]);
});
