import { expect, test } from "vitest";
import { brains, defineBrain } from "../../libs/index.ts";
import { Dice } from "../support/dice.ts";
import { field } from "../support/worlds.ts";
import { randomGround } from "./random/ground.ts";
import { distance, tileOf, trace } from "./trace.ts";

const ORDERS = [
  "N NE NW E W",
  "E NE SE N S",
  "S SW SE W E",
  "W SW NW S N",
  "NE N E NW SE",
  "SE E S SW NE",
  "SW S W SE NW",
  "NW W N NE SW",
];

/** The tile that lies so many steps from (8, 8). */
function towards(heading: string, steps: number) {
  const sign = (plus, minus) => Number(heading.includes(plus)) - Number(heading.includes(minus));
  return [8 + steps * sign("E", "W"), 8 + steps * sign("S", "N")];
}

test.each(ORDERS)("a step tries %s in that order, towards a unit and away from one", async (order) => {
  const headings = order.split(" ");
  for (const [brain, playerSteps] of [
    ["chaser", 3],
    ["timid", -3],
  ] as const) {
    for (let refused = 0; refused <= headings.length; refused++) {
      const posts = headings.slice(0, refused).map((heading) => ({ npc: "post", at: towards(heading, 1) }));
      const { track } = await trace(
        {
          map: field(16, 16),
          npcs: { walker: { brain }, post: { brain: "still" } },
          spawns: [{ name: "walker", npc: "walker", at: [8, 8] }, ...posts],
          players: [{ at: towards(headings[0], playerSteps) }],
        },
        { runMs: 350 },
      );
      expect(tileOf(track("walker")[6])).toBe(towards(headings[refused] ?? "", 1).join());
    }
  }
});

test.each(["wanderer", "timid"])(
  "a %s steps one time in three, every 500 ms, on any heading",
  async (brain) => {
    const { track } = await trace(
      {
        map: field(64, 64),
        alwaysAwake: true,
        npcs: { slime: { brain } },
        spawns: [{ name: "slime", npc: "slime", at: [32, 32] }],
      },
      { runMs: 150_000, region: 64 },
    );
    const thinks = track("slime").filter((_, tick) => tick % 10 === 0);
    expect(thinks.filter(({ x, y }) => !Number.isInteger(x) || !Number.isInteger(y))).toEqual([]);
    const steps = thinks
      .slice(1)
      .map(({ x, y }, index) => `${x - thinks[index].x},${y - thinks[index].y}`)
      .filter((step) => step !== "0,0");
    expect(new Set(steps).size).toBe(8);
    expect(steps.length / thinks.length).toBeCloseTo(1 / 3, 1);
  },
);

test.each(["summonMelee", "summonRanged"])("%s with no owner thinks once in 5000 ms", async (name) => {
  const counted = defineBrain({
    name: "counted",
    think(npc) {
      npc.emit("think");
      brains[name].think(npc);
    },
  });
  const spawns = [{ npc: "stray", at: [1, 0] }];
  const world = { map: field(4, 1), alwaysAwake: true, npcs: { stray: { brain: "counted" } }, spawns };
  const { events } = await trace(world, { brains: [counted], runMs: 11_000 });
  expect(events.map(({ ms }) => ms)).toEqual([50, 5050, 10_050]);
});

test("a crowd of chasers from one tile ends up on a tile each", async () => {
  const { units } = await trace({
    map: field(20, 11),
    npcs: { ghoul: { brain: "chaser", aggroRange: 20 } },
    spawns: [{ npc: "ghoul", at: [3, 5], count: 12 }],
    players: [{ at: [12, 5], health: 10_000 }],
    run: "8s",
  });
  expect(new Set(units.map(tileOf)).size).toBe(13);
});

test("with pathfinding, a summon reaches its owner over any ground", async () => {
  for (let seed = 1; seed <= Number(process.env.N ?? 25); seed++) {
    const { map, place, terrain } = randomGround(new Dice(seed), "main");
    const [at, from] = [place(), place()];
    if (!terrain.connects(...at, ...from)) continue;
    const { track } = await trace(
      {
        map,
        sight: 64,
        npcs: { dog: { brain: "summon-melee", pathfinding: true, speed: 20 } },
        players: [{ name: "p", at }],
        script: [{ time: "0s", do: "summon", npc: "dog", by: "p", name: "dog", at: from }],
      },
      { runMs: 12_000, region: 64 },
    );
    expect(distance(track("dog").at(-1), track("p")[0]), `seed ${seed}`).toBeLessThan(1.5);
  }
});

test.each([3, 6, 8, 15])("a straight run of steps is within a tenth of a speed of %d", async (speed) => {
  const runner = defineBrain({ name: "runner", think: (npc) => void npc.step("E") });
  const spawns = [{ name: "runner", npc: "runner", at: [0, 0], speed }];
  const world = { map: field(64, 1), alwaysAwake: true, npcs: { runner: { brain: "runner" } }, spawns };
  const { track } = await trace(world, { brains: [runner], runMs: 4050 });
  const { x } = track("runner").at(-1);
  expect(x).toBeGreaterThan(0.9 * 4 * speed);
  expect(x).toBeLessThanOrEqual(4 * speed);
});

test("a turn between steps is seen on its tile's centre", async () => {
  const zigzag = defineBrain({ name: "zigzag", think: (npc) => void npc.step(npc.x > npc.y ? "S" : "E") });
  const spawns = [{ name: "z", npc: "z", at: [0, 0], speed: 8 }];
  const world = { map: field(16, 16), alwaysAwake: true, npcs: { z: { brain: "zigzag" } }, spawns };
  const { track } = await trace(world, { brains: [zigzag], runMs: 650 });
  const centres = track("z").filter(({ x, y }) => Number.isInteger(x) && Number.isInteger(y));
  expect(centres.map(tileOf)).toEqual(["0,0", "1,0", "1,1", "2,1", "2,2"]);
});
