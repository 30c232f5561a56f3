import { z } from "zod";
import { MAX_SPEED } from "../../protocol/segment.ts";
import { MAX_PATROL_STOPS, MAX_POINTS, MAX_UNITS } from "../limits.ts";
import { takes } from "./issues.ts";
import { area, duration, durationOrNever, jsonObject, label, name, pair, points, tiles } from "./values.ts";

export const speed = z.number().min(0).max(MAX_SPEED);
export const health = z.number().positive().max(MAX_POINTS);

const damage = z
  .union([points, z.tuple([points, points], takes("[min, max]"))], takes("a number or [min, max]"))
  .transform((value): [number, number] => (typeof value === "number" ? [value, value] : value))
  .refine(([min, max]) => min <= max, "the minimum is above the maximum\nSwap them.");

const pointsOrShare = takes("points, or a share from 0% to 100%");
const share = z.string().regex(/^(100|\d?\d(\.\d+)?) ?%$/, pointsOrShare);
const fleeBelow = z
  .union([points, share], pointsOrShare)
  .transform((value) => (typeof value === "number" ? value : { percent: Number.parseFloat(value) }));

const playerFields = {
  faction: label.optional().describe("Default: `monsters`, and `players` for a player."),
  health: health.optional().describe("Full health. Default: 100."),
  regen: points.optional().describe("Health regained a second. Default: 0."),
  speed: speed.optional().describe("Tiles a second. Default: 3, and 4 for a player."),
  damage: damage.optional().describe("What a strike does: a number, or `[min, max]`. Default: 5."),
  weaponRange: tiles.optional().describe("How far it strikes. Default: 1.5, and 12 for ranged brains."),
  attackDelay: duration.optional().describe("The time between strikes. Default: `1s`."),
  respawn: durationOrNever.optional().describe("From death to respawn, or `never`. Default: `30s`."),
  attackable: z.boolean().optional().describe("Whether it can be struck. Default: true."),
  maxSummons: z.int().min(0).max(64).optional().describe("How many summons it may own. Default: 3."),
  data: jsonObject.optional().describe("The game's own values, such as level or armour."),
};

export const npcType = z.strictObject({
  brain: z
    .union([name, z.int()], takes("a brain's name or number"))
    .optional()
    .describe("A built-in brain, its number, or one of the world's own. Default: `guard`."),
  settings: jsonObject.optional().describe("Values for the settings that the brain declares."),
  ...playerFields,
  walkSpeed: speed.optional().describe("Its speed on patrol. Default: half of `speed`."),
  aggroRange: tiles.optional().describe("How far it notices enemies. Default: 6."),
  leashRange: tiles.optional().describe("How far from its anchor it gives up a fight. Default: 20."),
  leashTimer: duration.optional().describe("How long a hit keeps it past its leash. Default: `0s`."),
  fleeBelow: fleeBelow.optional().describe("It flees at this health: points, or `20%`. Default: 0, never."),
  assistRange: tiles.optional().describe("How far it calls for help. Default: 0."),
  respawnGrace: duration.optional().describe("How long it starts no fight after a respawn. Default: `2s`."),
  lifetime: durationOrNever.optional().describe("How long a summon lasts, or `never`. Default: `300s`."),
  healing: points.optional().describe("What a healer's heal restores. Default: 10."),
  pathfinding: z.boolean().optional().describe("Whether a tile brain uses real routes. Default: false."),
});

const placement = {
  name: name.optional().describe("Unique in the world. A `count` above 1 gives `name-1`, `name-2`, …"),
  at: pair.optional().describe("Where it appears: `[x, y]`."),
  area: area.optional().describe("It appears on an open tile of `[x, y, width, height]`."),
  count: z.int().min(0).max(MAX_UNITS).optional().describe("How many. Default: 1."),
};

const patrolStop = z
  .union(
    [pair, z.strictObject({ at: pair, wait: duration.optional() })],
    takes("[x, y] or { at: [x, y], wait: 2s }"),
  )
  .transform((stop) =>
    "length" in stop ? { at: stop, waitMs: 0 } : { at: stop.at, waitMs: stop.wait ?? 0 },
  );

export const npcSpawn = z.strictObject({
  npc: label.describe("Name one of the types under `npcs`."),
  ...placement,
  patrol: z
    .array(patrolStop)
    .max(MAX_PATROL_STOPS)
    .optional()
    .describe("Points to walk in a loop, each `[x, y]` or `{ at, wait }`."),
  pace: tiles.optional().describe("Patrol between two spots about this far apart, through the spawn."),
  wander: tiles.optional().describe("Stroll within this distance of the spawn."),
  follows: name.optional().describe("The name of its pack's leader, in the same zone."),
  ...npcType.shape,
});

export const playerSpawn = z.strictObject({ ...placement, ...playerFields });

export type SpawnEntry = Partial<z.output<typeof npcSpawn>>;
