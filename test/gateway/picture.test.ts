import { expect, test } from "vitest";
import { idOf, randomOf } from "../../libs/protocol/ids.ts";
import { quotedField } from "../support/worlds.ts";
import { live } from "./live.ts";

const RADIUS = 10;
/** The view is 2 tiles wider and its eye strays 2 more, and walkers are taken in early and let go late. */
const RIM = 4 + 6;

const worldOf = (seed, region) => `
seed: ${seed}
map: ${quotedField(72, 40)}
region: ${region}
alwaysAwake: true
npcs: { wolf: { aggroRange: 3, speed: 5, leashRange: 8, health: 10, damage: 1, respawn: 1s } }
spawns: [{ npc: wolf, area: [0, 0, 72, 40], count: 60, pace: 12 }]
`;

function placeOf({ from, to, startMs, durationMs }, ms) {
  const done = durationMs === 0 ? 1 : Math.min(Math.max((ms - startMs) / durationMs, 0), 1);
  return { x: from[0] + (to[0] - from[0]) * done, y: from[1] + (to[1] - from[1]) * done };
}

async function start(seed, region) {
  const world = await live(worldOf(seed, region));
  const gateway = await world.gateway();
  const peer = await gateway.enter({
    name: "eve",
    radius: RADIUS,
    join: { at: [30, 20], health: 1e6, speed: 6 },
  });
  let draws = 0;
  const random = () => randomOf(seed, 1, 0, draws++);

  async function play() {
    if (random() < 0.05)
      peer.command({ do: "move", to: [Math.floor(random() * 72), Math.floor(random() * 40)] });
    const attacker = peer.events.findLast(({ type, target }) => type === "hit" && target === "eve")?.source;
    if (attacker && random() < 0.2) peer.command({ do: "attack", target: attacker });
    await world.advance(50);
  }

  async function compare() {
    const units = await world.cluster.router.census();
    const ms = world.cluster.router.worldMs();
    const eve = units.find(({ name }) => name === "eve");
    const distance = ({ x, y }) => Math.hypot(x - eve.x, y - eve.y);
    for (const unit of units) {
      const known = peer.units.get(unit.id);
      // A unit that is jumping to its spawn is in the census, and in no view.
      if (!known && peer.story.includes(`jumped ${unit.id}`, -20)) continue;
      if (!known) expect(distance(unit), `${unit.id} at ${ms}`).toBeGreaterThan(RADIUS);
      if (!known) continue;
      expect(distance(unit)).toBeLessThan(RADIUS + RIM);
      expect({
        ...placeOf(known, ms),
        health: known.health,
        state: known.state,
        target: known.target,
      }).toEqual({
        ...{
          x: expect.closeTo(unit.x, 2),
          y: expect.closeTo(unit.y, 2),
          health: unit.health,
          state: unit.state,
        },
        target: unit.target && idOf(unit.target),
      });
    }
    expect([...peer.units.keys()].filter((id) => !units.some((unit) => unit.id === id))).toEqual([]);
    expect([peer.faults, peer.closed]).toEqual([[], null]);
  }

  return { ...world, ...gateway, peer, random, play, compare };
}

test.each([
  [1, 8],
  [2, 13],
  [3, 24],
])("the picture equals the world at every tick (seed %i, regions of %i)", async (seed, region) => {
  const { peer, play, compare } = await start(seed, region);
  for (let tick = 0; tick < 300; tick++) {
    await play();
    await compare();
  }
  expect(peer.snapshots).toBe(1);
  expect(new Set(peer.events.map(({ type }) => type))).toContain("handoff");
  expect(peer.story.filter((line) => line.startsWith("far")).length).toBeGreaterThan(10);
});

test("it equals the world again after a shard is killed, and after a spell of lost messages", async () => {
  const { peer, play, compare, cluster, link, random, advance } = await start(4, 16);
  const playFor = async (ticks) => {
    for (let tick = 0; tick < ticks; tick++) await play();
  };
  await playFor(40);
  cluster.killShard("shard-1");
  await playFor(160);
  await compare();
  expect([peer.snapshots, peer.story.includes("far eve")]).toEqual([1, false]);
  link.isLost = () => random() < 0.2;
  await playFor(200);
  link.isLost = () => false;
  await advance(8000);
  await compare();
});
