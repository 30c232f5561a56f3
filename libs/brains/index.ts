import type { Brain } from "../sim/brain.ts";

const named = (name: string, weaponRange = 1.5): Brain => ({ name, fields: { weaponRange }, think() {} });

export const builtInBrains: readonly Brain[] = [
  ...["guard", "still", "wanderer", "chaser", "timid", "summon-melee"].map((name) => named(name)),
  ...["skirmisher", "healer", "summon-ranged"].map((name) => named(name, 12)),
];

/** The numbers by which the vbGORE engine knows the tile brains. */
export const brainAliases: readonly string[] = [
  "still",
  "still",
  "wanderer",
  "chaser",
  "skirmisher",
  "healer",
  "still",
  "summon-melee",
  "summon-ranged",
];
