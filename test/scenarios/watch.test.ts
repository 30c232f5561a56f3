import { expect, test } from "vitest";
import { field } from "../support/worlds.ts";
import { trace } from "./trace.ts";

/** Decoys across a wall tip the search to start from the watchers, or from their enemies. */
test.each([
  ["watchers", { spawns: [{ npc: "wolf", at: [2, 4], count: 9 }], players: [] }],
  ["enemies", { spawns: [], players: [{ at: [2, 4], count: 9 }] }],
])("with more %s about, a guard notices a player in the same tick", async (_, decoys) => {
  const { events } = await trace({
    map: [field(24, 2).trim(), "#".repeat(24), field(24, 2).trim()].join("\n"),
    npcs: { wolf: {} },
    spawns: [{ name: "wolf", npc: "wolf", at: [2, 0] }, ...decoys.spawns],
    players: [{ name: "p", at: [12, 0] }, ...decoys.players],
    script: [{ time: "1s", do: "move", unit: "p", to: [4, 0] }],
    run: "3s",
  });
  expect(events.filter(({ reason }) => reason === "sighted")).toMatchObject([{ unit: "wolf", ms: 2050 }]);
});
