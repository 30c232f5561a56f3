import { z } from "zod";
import { brainAliases } from "../brains/index.ts";
import type { Fields, Json, JsonObject } from "../protocol/spawns.ts";
import type { Brain } from "../sim/brain.ts";
import type { WorldContent } from "../sim/content.ts";
import { DEFAULT_BRAIN } from "../sim/fields.ts";
import type { Setting } from "../sim/settings.ts";
import type { Place } from "./place.ts";
import { quote, suggest } from "./problems.ts";
import { isKnown, readValue } from "./schema/read.ts";
import { npcType, type SpawnEntry } from "./schema/spawn.ts";
import { duration, label, tiles } from "./schema/values.ts";

/** What a type or a spawn may refer to. */
export type Catalogue = Pick<WorldContent, "npcs" | "brains">;

const DURATIONS = new Set(["attackDelay", "lifetime", "leashTimer", "respawn", "respawnGrace"]);
const SENSES = ["aggroRange", "weaponRange", "assistRange"] as const;

/** The fields that a type or a spawn states, in the engine's terms. `type` is a spawn's type. */
export function fieldsOf(
  entry: SpawnEntry,
  type: Partial<Fields>,
  world: Catalogue,
  place: Place,
): Partial<Fields> {
  const { brain: written, settings, ...plain } = entry;
  const fields: Partial<Fields> = Object.fromEntries(
    Object.entries(plain)
      .filter(([key, value]) => key in npcType.shape && value !== undefined)
      .map(([key, value]) => [DURATIONS.has(key) ? `${key}Ms` : key, value]),
  );
  if (written !== undefined) {
    fields.brain = (/^\d+$/.test(`${written}`) && brainAliases[Number(written)]) || `${written}`;
    isKnown("brain", fields.brain, world.brains.keys(), place.at("brain"));
  }
  const brain = brainOf(fields, type, world);
  if (brain && settings) fields.settings = settingsOf(settings, brain, world, place.at("settings"));
  return fields;
}

export function brainOf(own: Partial<Fields>, type: Partial<Fields>, world: Catalogue): Brain | undefined {
  return world.brains.get(own.brain ?? type.brain ?? DEFAULT_BRAIN);
}

function declaredBy(brain: Brain | undefined): Map<string, Setting> {
  return new Map(Object.entries<Setting>(brain?.settings ?? {}));
}

function settingsOf(written: JsonObject, brain: Brain, world: Catalogue, place: Place): JsonObject {
  const declared = declaredBy(brain);
  const settings = new Map<string, Json>();
  for (const [key, raw] of Object.entries(written)) {
    const setting = declared.get(key);
    const value = setting
      ? readValue(schemaOf(setting), raw, place.at(key))
      : place
          .at(key)
          .error(
            `the brain ${quote(brain.name)} has no such setting`,
            suggest(key, declared.keys()) ?? "It has none. The game's own values go under `data`.",
          );
    if (value === undefined) continue;
    if (setting?.kind === "npc") isKnown("NPC type", `${value}`, world.npcs.keys(), place.at(key));
    settings.set(key, value);
  }
  return Object.fromEntries(settings);
}

function schemaOf({ kind, min, max, options = [] }: Setting): z.ZodType<Json> {
  switch (kind) {
    case "number":
      return z
        .number()
        .min(min ?? -Infinity)
        .max(max ?? Infinity);
    case "range":
      return tiles;
    case "duration":
      return duration;
    case "boolean":
      return z.boolean();
    case "text":
      return z.string();
    case "choice":
      return z.enum(options);
    case "npc":
      return label;
  }
}

/** A brain's default for an NPC type was written without this world in mind. */
export function checkDefaultTypes(brain: Brain, stated: JsonObject, { npcs }: Catalogue, place: Place): void {
  for (const [key, { kind, fallback }] of declaredBy(brain)) {
    if (kind !== "npc" || !fallback || Object.hasOwn(stated, key) || npcs.has(`${fallback}`)) continue;
    const message = `the brain ${quote(brain.name)} uses the NPC type ${quote(fallback)}, which the world lacks`;
    place.warn(message, `Add it under \`npcs\`, or name another in the setting ${quote(key)}.`, message);
  }
}

/** Each stated range that senses, by its path in the entry. The engine clamps those left to defaults. */
export function sensesOf(fields: Partial<Fields>, brain: Brain | undefined): Map<string, number> {
  const senses = new Map<string, number>();
  for (const key of SENSES) if (fields[key] !== undefined) senses.set(key, fields[key]);
  for (const [key, value] of Object.entries(fields.settings ?? {})) {
    if (declaredBy(brain).get(key)?.kind === "range") senses.set(`settings/${key}`, Number(value));
  }
  return senses;
}

export function checkSenses(
  senses: Iterable<[path: string, range: number]>,
  zone: { readonly name: string; readonly sight: number },
  place: Place,
): void {
  for (const [path, range] of senses) {
    if (range <= zone.sight) continue;
    place
      .at(...path.split("/"))
      .error(
        `${range} is beyond the sight of zone ${quote(zone.name)}, which is ${zone.sight}`,
        "Lower it, or raise the zone's `sight`.",
      );
  }
}
