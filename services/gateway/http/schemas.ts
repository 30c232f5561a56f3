import type { FastifySchema } from "fastify";
import { z } from "zod";
import type * as Api from "../../../libs/client/api-types.ts";
import type { UnitDetails, UnitSummary } from "../../../libs/protocol/reports.ts";
import { STATUSES } from "./failure.ts";

// These describe the answers for the OpenAPI document. `satisfies` keeps them true to the SDK's types.

const int = z.int().meta({ minimum: undefined, maximum: undefined });
const { number, string, boolean, object, array } = z;
const pair = z.tuple([number(), number()]);
const ref = z.union([string(), int]).describe("A unit's name, or its id if it has none.");
const free = z.any();

export const world = object({
  generation: string().nullable(),
  dev: boolean(),
  tickMs: int,
  ms: int,
  factions: array(object({ name: string(), stances: array(z.enum(["hostile", "neutral", "friendly"])) })),
  npcs: array(object({ name: string(), fields: z.looseObject({}) })),
  zones: array(
    object({
      name: string(),
      width: int,
      height: int,
      sight: number(),
      regionTiles: int,
      firstRegion: int,
      pvp: boolean(),
      start: pair.nullable(),
      portals: array(
        object({ area: z.tuple([number(), number(), number(), number()]), zone: string(), to: pair }),
      ),
    }),
  ),
}) satisfies z.ZodType<Api.WorldReport>;

const region = object({ id: int, owner: string().nullable(), epoch: int, tick: int, units: int });

export const zones = object({
  zones: array(
    object({
      name: string(),
      width: int,
      height: int,
      regionTiles: int,
      regions: array(region),
    }) satisfies z.ZodType<Api.ZoneReport>,
  ),
});

export const shards = object({
  shards: array(
    object({
      id: string(),
      draining: boolean(),
      units: int,
      registrars: int,
      zones: array(object({ name: string(), regions: array(int) })),
      stats: z.record(string(), number()),
    }) satisfies z.ZodType<Api.ShardReport>,
  ),
});

const headcount = { npcs: int, players: int, dead: int };

export const census = object({
  ms: int,
  ...headcount,
  zones: array(object({ name: string(), ...headcount })),
}) satisfies z.ZodType<Api.CensusReport>;

export const terrain = object({
  width: int,
  height: int,
  tiles: string().describe(
    "Base 64, row by row, four tiles a byte from the low bits up: 0 open, 1 wall, 2 gap.",
  ),
}) satisfies z.ZodType<Api.PackedTerrain>;

export const density = object({
  cellTiles: int,
  columns: int,
  rows: int,
  counts: array(int),
}) satisfies z.ZodType<Api.DensityReport>;

const summary = object({
  id: int,
  name: string().nullable(),
  npc: string().nullable(),
  zone: string(),
  region: int,
  x: number(),
  y: number(),
  health: number(),
  state: string(),
  target: ref.nullable(),
}) satisfies z.ZodType<UnitSummary>;

export const units = object({
  units: array(summary),
  next: string().nullable(),
}) satisfies z.ZodType<Api.UnitPage>;

export const unit = summary.extend({
  ms: number(),
  fields: free,
  asleep: boolean(),
  home: pair,
  anchor: pair.nullable(),
  patrol: array(pair),
  route: array(pair),
  threat: array(object({ unit: ref, amount: number() })),
  owner: ref.nullable(),
  summons: array(int),
  memory: free,
  shown: free,
  decisions: array(object({ ms: number(), state: string(), reason: string(), detail: string() })),
}) satisfies z.ZodType<UnitDetails>;

export const events = object({
  events: array(
    z.looseObject({
      id: string(),
      type: z.enum(["died", "spawned", "removed", "custom"]),
      ms: int,
      zone: string(),
      x: number(),
      y: number(),
      unit: ref,
    }),
  ),
  next: string(),
});

export const applied = object({ ok: z.literal(true), tick: int, units: array(ref).optional() });
export const probe = object({ ok: z.literal(true) });

const failure = object({ ok: z.literal(false), code: z.enum(Object.keys(STATUSES)), reason: string() });

export const inZone = object({ zone: string() });

export function jsonSchemaOf(schema: z.ZodType): object {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return rest;
}

type Inputs = Partial<Record<"params" | "querystring" | "headers" | "body", z.ZodType>>;

/** A route's entry in the OpenAPI document. Fastify checks all of its inputs but the body against it. */
export function described(summary: string, answer: z.ZodType, inputs: Inputs = {}): FastifySchema {
  return {
    summary,
    ...Object.fromEntries(Object.entries(inputs).map(([part, schema]) => [part, jsonSchemaOf(schema)])),
    response: {
      200: { description: summary, ...jsonSchemaOf(answer) },
      default: { description: "Why not.", ...jsonSchemaOf(failure) },
    },
  };
}
