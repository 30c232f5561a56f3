import { expect, test } from "vitest";
import { guard } from "../../libs/brains/guard.ts";
import { withLulls } from "../../libs/sim/brain.ts";
import { runScenarioText } from "../../libs/testing/index.ts";
import { field } from "../support/worlds.ts";

const CHASE = JSON.stringify({
  map: field(64, 12),
  npcs: { wolf: { brain: "counted", leashRange: 40 } },
  spawns: [{ npc: "wolf", area: [0, 0, 40, 12], count: 30 }],
  players: [{ name: "p", at: [2, 2], health: 100_000 }],
  script: [{ time: "1s", do: "move", unit: "p", to: [60, 9] }],
  run: "20s",
});

/** Its owner walks out of sight, at one of four ticks in a row, while it trades blows with a post. */
const desertion = (ms: number) =>
  JSON.stringify({
    map: field(24, 1),
    sight: 8,
    npcs: { golem: { brain: "counted" }, post: { brain: "still" } },
    spawns: [{ npc: "post", at: [2, 0] }],
    players: [{ name: "p", at: [9, 0] }],
    script: [
      { time: "0s", do: "summon", npc: "golem", by: "p", at: [3, 0] },
      { time: `${ms}ms`, do: "move", unit: "p", to: [20, 0] },
    ],
    run: "3s",
  });

async function play(lulls: boolean, text = CHASE) {
  let thinks = 0;
  const think = (npc) => {
    thinks++;
    guard.think(npc);
  };
  const { hash } = await runScenarioText(text, {
    brains: [{ name: "counted", think: lulls ? withLulls(think) : think }],
  });
  return { hash, thinks };
}

test("lulls leave out most thinks of a chase, and change nothing", async () => {
  const [lulled, eager] = [await play(true), await play(false)];
  expect(lulled.hash).toBe(eager.hash);
  expect(lulled.thinks).toBeLessThan(eager.thinks / 3);
});

test.each([500, 550, 600, 650])("a lull does not put off a summon's recall, from %i ms", async (ms) => {
  expect((await play(true, desertion(ms))).hash).toBe((await play(false, desertion(ms))).hash);
});
