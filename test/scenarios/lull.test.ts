import { expect, test } from "vitest";
import { guard } from "../../libs/brains/guard.ts";
import { runScenarioText } from "../../libs/testing/index.ts";
import { warlock } from "./random/warlock.ts";
import { randomWorld } from "./random/world.ts";

async function play(text: string, fightsLikeGuard: boolean) {
  const original = { ...guard };
  let thinks = 0;
  const think = (npc) => {
    thinks++;
    original.think(npc);
  };
  Object.assign(guard, { fightsLikeGuard, think });
  const run = runScenarioText(text, { brains: [warlock], region: 16, shards: 2 });
  const { hash } = await run.finally(() => Object.assign(guard, original));
  return { hash, thinks };
}

test.each([1, 2, 3, 4, 5, 6, 7, 8])("lulls change nothing in random world %i", async (seed) => {
  const { text } = randomWorld(seed);
  expect((await play(text, true)).hash).toBe((await play(text, false)).hash);
});

test("lulls leave out most thinks of a chase, and change nothing", async () => {
  const text = JSON.stringify({
    map: `${".".repeat(64)}\n`.repeat(12),
    npcs: { wolf: { leashRange: 40 } },
    spawns: [{ npc: "wolf", area: [0, 0, 40, 12], count: 30 }],
    players: [{ name: "p", at: [2, 2], health: 100_000 }],
    script: [{ time: "1s", do: "move", unit: "p", to: [60, 9] }],
    run: "20s",
  });
  const [lulled, eager] = [await play(text, true), await play(text, false)];
  expect(lulled.hash).toBe(eager.hash);
  expect(lulled.thinks).toBeLessThan(eager.thinks / 3);
});
