import { expect, test } from "vitest";
import { contentOf } from "./support.ts";

const WORLD = `seed: 1
factions: { town: { hostile: [monsters] } }
npcs: { wolf: { health: 80, respawn: 60s }, deer: {} }
zones:
  cave: { map: "...." }
  wood:
    map: "....."
    sight: 32
    spawns:
      - { npc: wolf, at: [0, 0] }
      - { npc: deer, at: [1, 0], data: { a: 1, b: 2 } }
`;

async function differences(from, to) {
  expect(WORLD).toMatch(from);
  const [before, after] = await Promise.all([contentOf(WORLD), contentOf(WORLD.replace(from, to))]);
  return Object.keys(after.fingerprints).filter(
    (part) => before.fingerprints[part] !== after.fingerprints[part],
  );
}

test.each([
  ["seed: 1", "seed: 2", "seed"],
  ["hostile", "friendly", "factions"],
  ["80", "81", "npc wolf"],
  ['"....."', '"....~"', "map of wood"],
  ["[0, 0]", "[2, 0]", "spawns of wood"],
  ["b: 2", "b: 3", "spawns of wood"],
  ["sight: 32", "sight: 16", "settings of wood"],
  ["sight: 32", "region: 128", "settings of wood"],
])("changing %s to %s shows in %s alone", async (from, to, part) => {
  expect(await differences(from, to)).toEqual([part]);
});

test.each([
  ["health: 80, respawn: 60s", "respawn: 1m, health: 80"],
  ["a: 1, b: 2", "b: 2, a: 1"],
  ["sight: 32", "# The usual sight."],
  [/( +- .*\n)( +- .*\n)/, "$2$1"],
  [/$/, "expect: [{ time: 1s, unit: m, exists: false }]"],
])("rewriting %s as %s shows nowhere", async (from, to) => {
  expect(await differences(from, to)).toEqual([]);
});
