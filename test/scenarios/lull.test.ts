import { expect, test } from "vitest";
import { guard } from "../../libs/brains/guard.ts";
import { runScenarioText } from "../../libs/testing/index.ts";

const CHASE = JSON.stringify({
  map: `${".".repeat(64)}\n`.repeat(12),
  npcs: { wolf: { brain: "counted", leashRange: 40 } },
  spawns: [{ npc: "wolf", area: [0, 0, 40, 12], count: 30 }],
  players: [{ name: "p", at: [2, 2], health: 100_000 }],
  script: [{ time: "1s", do: "move", unit: "p", to: [60, 9] }],
  run: "20s",
});

async function play(fightsLikeGuard: boolean) {
  let thinks = 0;
  const think = (npc) => {
    thinks++;
    guard.think(npc);
  };
  const { hash } = await runScenarioText(CHASE, { brains: [{ name: "counted", fightsLikeGuard, think }] });
  return { hash, thinks };
}

test("lulls leave out most thinks of a chase, and change nothing", async () => {
  const [lulled, eager] = [await play(true), await play(false)];
  expect(lulled.hash).toBe(eager.hash);
  expect(lulled.thinks).toBeLessThan(eager.thinks / 3);
});
