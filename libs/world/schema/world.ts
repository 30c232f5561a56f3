import { z } from "zod";
import { MAX_SIGHT_TILES, MIN_REGION_TILES } from "../limits.ts";
import { mapRuleKeys } from "../maps/index.ts";
import { MAX_SIDE_TILES } from "../maps/limits.ts";
import { commandSchema } from "./command.ts";
import { takes } from "./issues.ts";
import { part } from "./read.ts";
import { crashCommand, eventExpectation, stepKeys, unitExpectation } from "./scenario.ts";
import { npcSpawn, npcType, playerSpawn } from "./spawn.ts";
import { area, duration, label, pair, path } from "./values.ts";

export const regionTiles = z.int().min(MIN_REGION_TILES).max(MAX_SIDE_TILES);
export const seed = z.int().min(0);

const factionNames = z
  .union([z.array(label), label], takes("a list of factions"))
  .transform((names) => [names].flat())
  .optional();

export const faction = z.strictObject({
  hostile: factionNames.describe("The factions that it attacks on sight."),
  neutral: factionNames.describe("The factions that it fights only when hit."),
  friendly: factionNames.describe("The factions that it cannot strike."),
});

export const portal = z.strictObject({
  at: pair.optional().describe("The tile that a player steps on."),
  area: area.optional().describe("The tiles that a player steps on: `[x, y, width, height]`."),
  zone: label.optional().describe("The zone that it leads to. Default: this one."),
  to: pair.describe("Say where the player arrives, as `[x, y]`."),
});

export const zone = z.strictObject({
  map: z
    .union([z.string().min(1), z.array(z.string())], takes("a map's path, or its rows"))
    .transform((map) => (Array.isArray(map) ? `${map.join("\n")}\n` : map))
    .optional()
    .describe("The path of a Tiled, LDtk, Moving AI or text map, or the rows of a text map."),
  ...mapRuleKeys,
  region: regionTiles.optional().describe("Tiles a side of each region. Default: 64 to 256, by the map."),
  sight: z
    .number()
    .min(1)
    .max(MAX_SIGHT_TILES)
    .optional()
    .describe("No unit senses or strikes anything farther away. Default: 32."),
  alwaysAwake: z.boolean().optional().describe("Keeps NPCs awake with no player near. Default: false."),
  pvp: z.boolean().optional().describe("Lets players strike each other. Default: false."),
  spawns: part(z.array(npcSpawn), "NPCs, beside those that the map holds."),
  players: part(z.array(playerSpawn), "Players that are there from the start."),
  portals: part(z.array(portal), "Places from which players jump elsewhere."),
});

/** A player at the top level of a world with `zones`. */
export const roamingPlayer = playerSpawn.extend({
  zone: label.optional().describe("The zone that it starts in. Default: the first."),
});

const step = z.union(
  [...commandSchema.options, crashCommand].map((command) =>
    z.strictObject({ ...stepKeys.shape, ...command.shape }).describe(command.description ?? ""),
  ),
);

export const worldFile = z.strictObject({
  $schema: z.string().optional().describe("For editors. It has no effect."),
  seed: seed.optional().describe("Where all random numbers come from. Default: 1."),
  factions: part(z.record(z.string(), faction.nullable()), "Each faction's stances towards the others."),
  npcs: part(z.record(z.string(), npcType.nullable()), "The types of NPC, by name."),
  brains: z.array(path).max(1024).optional().describe("Files of brains, beside those in `brains/`."),
  rules: path.optional().describe("A file that exports `resolveHit`. Default: `rules.ts` or `rules.js`."),
  zones: part(z.record(z.string(), zone), "The zones by name. A single zone's keys may stand at the top."),
  ...zone.shape,
  players: part(z.array(roamingPlayer), "Players that are there from the start."),
  script: part(z.array(step), "Commands, each at its `time`."),
  expect: part(z.array(z.union([unitExpectation, eventExpectation])), "What must hold, each at its `time`."),
  run: duration.optional().describe("How long a simulation runs. Default: to the last `time`, or `60s`."),
});

export type WorldEntry = Partial<z.output<typeof worldFile>>;
export type ZoneEntry = Partial<z.output<typeof zone>>;
