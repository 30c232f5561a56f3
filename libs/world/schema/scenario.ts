import { z } from "zod";
import type { WorldEvent } from "../../protocol/events.ts";
import type { Json, JsonObject } from "../../protocol/spawns.ts";
import { takes } from "./issues.ts";
import { duration, json, jsonObject, label, name, pair, ref, tiles } from "./values.ts";

const time = duration.describe("Say when, such as `time: 1s`.");

/** The keys that a step of a script has beside its command. */
export const stepKeys = z.strictObject({
  time,
  zone: label.optional().describe("Where to spawn, join or teleport. Default: the first zone."),
  rejected: z
    .enum(["gone", "name-taken", "invalid", "refused", "busy"])
    .optional()
    .describe("The command must be rejected, with this code."),
});

export const crashCommand = z
  .strictObject({ do: z.literal("crash"), unit: ref.describe("Give a unit's name or id.") })
  .describe("Kill the shard that owns a unit.");

const bounds = z
  .strictObject({ min: z.number().optional(), max: z.number().optional() })
  .refine(({ min, max }) => (min ?? max) !== undefined, "it needs min, max or both")
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, "min is above max\nSwap them.");
const amount = z.union([z.number(), bounds], takes("a number or { min, max }")).optional();

export const unitExpectation = z.strictObject({
  time,
  unit: ref.describe("Name the `unit` to look at, or give an `event`."),
  exists: z.boolean().optional().describe("Whether the unit is in the world, alive or dead."),
  state: name.optional().describe("Its state, such as `idle` or `dead`."),
  reason: name.optional().describe("The reason for its last change of state."),
  target: ref.nullable().optional().describe("Its target, or `null` for none."),
  health: amount.describe("Its health: a number or `{ min, max }`."),
  zone: label.optional().describe("The zone that it is in."),
  at: pair.optional().describe("Its place."),
  within: tiles.optional().describe("How far from `at` it may be."),
  x: amount.describe("A number or `{ min, max }`."),
  y: amount.describe("A number or `{ min, max }`."),
  near: z.strictObject({ unit: ref, within: tiles }).optional().describe("It is this close to another unit."),
  shown: jsonObject.optional().describe("Some of what its brain shows to clients."),
  memory: jsonObject.optional().describe("Some of its brain's memory."),
});

type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

// Records, so that the compiler notices a new type or field of event. A slip would match nothing, unseen.
const EVENT_TYPES: { [Type in WorldEvent["type"]]: Type } = {
  state: "state",
  hit: "hit",
  healed: "healed",
  evaded: "evaded",
  died: "died",
  spawned: "spawned",
  removed: "removed",
  handoff: "handoff",
  custom: "custom",
  error: "error",
};
const any = json.optional();
const EVENT_FIELDS: Record<KeyOfAny<WorldEvent>, z.ZodType<Json | undefined>> = {
  type: z.enum(EVENT_TYPES).optional(),
  ...{ ms: any, zone: any, x: any, y: any, unit: any, from: any, to: any, reason: any },
  ...{ source: any, target: any, amount: any, tags: any, killer: any, npc: any, contributors: any },
  ...{ name: any, data: any, brain: any, message: any },
};

export const eventExpectation = z.strictObject({
  time,
  event: z
    .strictObject(EVENT_FIELDS)
    .transform((fields) => fields as JsonObject)
    .describe("Some of an event's fields, such as `{ type: hit, source: m }`."),
  count: amount.describe("How many such events there were: a number or `{ min, max }`."),
  since: duration.optional().describe("Count only the events from this time on."),
});
