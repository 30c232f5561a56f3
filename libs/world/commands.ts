import type { z } from "zod";
import type { Command } from "../protocol/commands.ts";
import type { WorldContent } from "../sim/content.ts";
import type { Catalogue } from "./fields.ts";
import { Findings, Place } from "./place.ts";
import { quote, suggest } from "./problems.ts";
import { commandSchema } from "./schema/command.ts";
import { expected } from "./schema/issues.ts";
import { isKnown, isObject, readKeys } from "./schema/read.ts";
import { type Site, spawnOf, typeOf, withoutGaps } from "./spawn.ts";

export { commandSchema } from "./schema/command.ts";

/** What commands may refer to. */
export type Stage = Catalogue & Pick<WorldContent, "factions"> & { readonly zones: readonly Site[] };

type Written = z.output<typeof commandSchema>;
/** A command whose bad keys have been reported and dropped. */
type Entry<Each = Written> = Each extends Written ? Partial<Each> & Pick<Each, "do"> : never;

const SCHEMAS = new Map<unknown, { readonly shape: z.ZodRawShape }>(
  commandSchema.options.map((schema) => [schema.shape.do.value, schema]),
);
const VERBS = commandSchema.options.map((schema) => schema.shape.do.value);

/**
 * Validates a command from a script, the HTTP API or the WebSocket, or throws an `InputError`.
 * `zone` is where `spawn` and `join` take place unless they say otherwise.
 */
export function parseCommand(raw: unknown, world: WorldContent, zone: string): Command {
  const findings = new Findings();
  const command = readCommand(raw, world, zone, new Place(findings));
  findings.throwErrors();
  return command as Command;
}

/** The result is whole only if nothing was reported. */
export function readCommand(raw: unknown, world: Stage, zone: string, place: Place): Command | undefined {
  if (!isObject(raw))
    return place.error(expected("a command", raw), 'Write it like { "do": "stop", "unit": "wolf" }.');
  const schema = SCHEMAS.get(raw.do);
  if (!schema) {
    if (typeof raw.do !== "string")
      return place.at("do").error(expected("a command's name", raw.do), suggest("", VERBS));
    return place.at("do").error(`there is no command ${quote(raw.do)}`, suggest(raw.do, VERBS));
  }
  // Many JSON libraries write an absent value as null.
  const stated = Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null));
  return commandOf(readKeys(schema, stated, place) as Entry, world, zone, place);
}

function commandOf(entry: Entry, world: Stage, zone: string, place: Place): Command | undefined {
  if ("faction" in entry && entry.faction !== undefined) {
    isKnown("faction", entry.faction, world.factions.names, place.at("faction"));
  }
  switch (entry.do) {
    case "spawn":
    case "join": {
      const site = zoneOf(entry.zone ?? zone, world, place.at("zone"));
      return site && { do: entry.do, zone: site.name, spawn: spawnOf(entry, world, site, place) };
    }
    case "root":
      return { do: entry.do, unit: entry.unit, forMs: entry.for } as Command;
    case "teleport":
      if (entry.zone !== undefined) zoneOf(entry.zone, world, place.at("zone"));
      break;
    case "summon":
      if (entry.npc !== undefined) typeOf(entry.npc, world, place.at("npc"));
      break;
    case "set":
      needsOneOf(["health", "speed", "faction", "data"], entry, place);
      break;
    case "order":
      needsOneOf(["order", "stance"], entry, place);
      if (entry.order === "attack") needsOneOf(["target"], entry, place);
      break;
  }
  return withoutGaps(entry) as Command;
}

export function zoneOf(name: string, { zones }: Stage, place: Place): Site | undefined {
  const zone = zones.find((site) => site.name === name);
  if (!zone)
    isKnown(
      "zone",
      name,
      zones.map((site) => site.name),
      place,
    );
  return zone;
}

function needsOneOf(keys: readonly string[], entry: Entry, place: Place): void {
  if (keys.some((key) => key in entry)) return;
  place.error(`this "${entry.do}" is incomplete`, `Add ${keys.map(quote).join(" or ")}.`);
}
