import { expect, test, vi } from "vitest";
import { loadWorldText } from "../../libs/load/index.ts";
import { play } from "../../libs/testing/run.ts";
import { Dice } from "../support/dice.ts";
import { field } from "../support/worlds.ts";
import { randomGround } from "./random/ground.ts";
import { distance, tileOf, trace } from "./trace.ts";

const SEEDS = Array.from({ length: Number(process.env.N ?? 20) }, (_, index) => index + 1);
/** Places are rounded to 1/256 of a tile when a unit turns. */
const ROUNDING_TILES = 0.01;

const stridesOf = (track) => track.slice(1).map((unit, tick) => distance(unit, track[tick]));

test.each(["guard", "wanderer"])("a %s wanders all over its range, and never out of it", async (brain) => {
  const { track } = await trace(
    {
      map: field(16, 16),
      alwaysAwake: true,
      npcs: { deer: { brain, speed: 6 } },
      spawns: [{ name: "deer", npc: "deer", at: [8, 8], wander: 3 }],
    },
    { runMs: 90_000, region: 16 },
  );
  const farthest = Math.max(...track("deer").map((deer) => distance(deer, { x: 8, y: 8 })));
  expect(farthest).toBeGreaterThan(2.5);
  expect(farthest).toBeLessThanOrEqual(3);
  expect(new Set(track("deer").map(tileOf)).size).toBeGreaterThan(14);
});

test("over any ground a guard chases, flees and gets home, within its speed and outside the walls", async () => {
  for (const seed of SEEDS) {
    const { map, place, terrain } = randomGround(new Dice(seed), "main");
    const [home, at] = [place(), place()];
    if (!terrain.connects(...home, ...at)) continue;
    const damage = { do: "damage", unit: "wolf", amount: 30, by: "p" };
    const { track, events } = await trace(
      {
        map,
        sight: 80,
        npcs: { wolf: { speed: 12, leashRange: 200, fleeBelow: 50 } },
        spawns: [{ name: "wolf", npc: "wolf", at: home }],
        players: [{ name: "p", at }],
        script: [
          { time: "0s", ...damage },
          { time: "8s", ...damage },
          { time: "10s", do: "remove", unit: "p" },
        ],
      },
      { runMs: 20_000, region: 64 },
    );
    const wolf = track("wolf");
    const found = {
      states: events.flatMap((event) => (event.type === "state" ? event.to : [])),
      hasStruck: track("p")[159].health < 100,
      end: [wolf.at(-1)?.x, wolf.at(-1)?.y],
      inWalls: wolf.filter(({ x, y }) => !terrain.isOpen(x, y)),
      tooFast: stridesOf(wolf).filter((tiles) => tiles > 12 / 20 + ROUNDING_TILES),
    };
    const states = ["attacking", "fleeing", "returning", "idle"];
    expect(found, `seed ${seed}`).toEqual({ states, hasStruck: true, end: home, inWalls: [], tooFast: [] });
  }
});

test("a guard flees at full speed in every tick, though it is chased and meets a wall", async () => {
  const { track } = await trace({
    map: field(40, 8),
    npcs: { wolf: { fleeBelow: 50, leashRange: 100 } },
    spawns: [{ name: "wolf", npc: "wolf", at: [5, 3] }],
    players: [{ name: "p", at: [3, 2], speed: 1.5 }],
    script: [
      { time: "0s", do: "damage", unit: "wolf", amount: 50, by: "p" },
      { time: "0s", do: "move", unit: "p", to: [30, 6] },
    ],
    run: "9s",
  });
  const strides = stridesOf(track("wolf").slice(4));
  expect(Math.min(...strides)).toBeGreaterThan(0.1);
  expect(strides.reduce((sum, tiles) => sum + tiles) / strides.length).toBeCloseTo(3 / 20, 2);
});

test("attackers from anywhere end up a tile apart, all in reach, while there is room", async () => {
  for (const seed of SEEDS) {
    const count = 2 + (seed % 7);
    const { ticks, units } = await trace(
      {
        seed,
        map: field(20, 20),
        npcs: { wolf: { aggroRange: 30, speed: 6 } },
        spawns: [{ npc: "wolf", area: seed % 2 ? [0, 0, 4, 4] : [0, 0, 20, 20], count }],
        players: [{ name: "p", at: [9, 8], health: 10_000 }],
      },
      { runMs: 5000, region: 32 },
    );
    const wolves = units.filter(({ npc }) => npc !== null);
    const gaps = wolves.flatMap((a, index) => wolves.slice(0, index).map((b) => distance(a, b)));
    expect(new Set(wolves.map(tileOf)).size, `seed ${seed}`).toBe(count);
    expect(Math.min(...gaps), `seed ${seed}`).toBeGreaterThan(0.89);
    expect(Math.max(...wolves.map((wolf) => distance(wolf, { x: 9, y: 8 })))).toBeLessThanOrEqual(1.5);
    expect(ticks.at(-10), "at rest").toEqual(expect.arrayContaining(wolves));
  }
});

test("a guard looks for a route to an island twice a second, and not at all once it has given up", async () => {
  const { content, scenario } = await loadWorldText(`
map: |
  ....~~~
  ....~.~
  ....~~~
npcs: { wolf: {} }
spawns: [{ npc: wolf, at: [1, 1] }]
players: [{ at: [5, 1] }]
run: 30s`);
  const searches = vi.spyOn(content.zones[0].terrain, "approach");
  await play(content, scenario);
  expect(searches).toHaveBeenCalledTimes(11);
});

test("a guard that paces in a cramped spot still walks", async () => {
  const spawns = Array.from({ length: 20 }, (_, at) => ({ name: `g${at}`, npc: "g", at: [1, 1], pace: 10 }));
  const { track } = await trace({
    map: "####\n#..#\n####",
    alwaysAwake: true,
    npcs: { g: {} },
    spawns,
    run: "2s",
  });
  expect(spawns.filter(({ name }) => track(name).every(({ x }) => x === 1))).toEqual([]);
});

test.each([
  [20, ["hit", "unreachable", "home"]],
  [200, ["hit"]],
])("with a leash of %d, a way round of 200 tiles ends in %j", async (leashRange, reasons) => {
  const map = [".".repeat(101), `${"~".repeat(100)}.`, `${"~".repeat(100)}.`, ".".repeat(101)].join("\n");
  const { events } = await trace({
    map,
    sight: 128,
    npcs: { wolf: { aggroRange: 0, leashRange } },
    spawns: [{ name: "wolf", npc: "wolf", at: [0, 0] }],
    players: [{ name: "p", at: [0, 3] }],
    script: [{ time: "0s", do: "damage", unit: "wolf", amount: 1, by: "p" }],
    run: "6s",
  });
  expect(events.filter(({ type }) => type === "state").map(({ reason }) => reason)).toEqual(reasons);
});
