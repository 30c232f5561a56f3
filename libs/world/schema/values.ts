import { z } from "zod";
import type { Json, JsonObject } from "../../protocol/spawns.ts";
import { DURATION, millisecondsOf } from "../duration.ts";
import { MAX_DATA_BYTES, MAX_DURATION_MS, MAX_NAME_CHARACTERS, MAX_NESTING, MAX_POINTS } from "../limits.ts";
import { expected, takes } from "./issues.ts";
import { isObject } from "./read.ts";

/** Far past the edge of the largest map. */
const MAX_TILES = 1_000_000;

export const name = z
  .string()
  .min(1)
  .max(MAX_NAME_CHARACTERS)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), "a name cannot hold control characters");

/** Games often number their NPC types and factions. */
export const label = z.union([name, z.int()], takes("a name")).transform(String);

export const ref = z.union([name, z.int().positive()], takes("a unit's name or id"));
export const points = z.number().min(0).max(MAX_POINTS);
export const tiles = z.number().min(0).max(MAX_TILES);
export const path = z.string().min(1).max(4096);

const coordinate = z.number().min(-MAX_TILES).max(MAX_TILES);
const extent = z.number().positive().max(MAX_TILES);

export const pair = z.tuple([coordinate, coordinate], takes("[x, y]")).readonly();
export const area = z
  .tuple([coordinate, coordinate, extent, extent], takes("[x, y, width, height]"))
  .readonly();

function takesDuration(orElse = ""): ReturnType<typeof takes> {
  return {
    error: ({ input }) =>
      `${expected(`a duration with a unit${orElse}`, input)}\n` +
      (typeof input === "number" && input > 0
        ? `Write ${input}s or ${input}ms.`
        : "Write it like 500ms, 1.5s, 2m or 1h."),
  };
}

function durationSchema(error: ReturnType<typeof takes>): z.ZodType<number, string | 0> {
  return z
    .union([z.string().regex(DURATION, error), z.literal(0)], error)
    .transform((written) => millisecondsOf(String(written)) ?? 0)
    .refine((ms) => ms <= MAX_DURATION_MS, "a duration may be a year at most");
}

/** Read as milliseconds. */
export const duration = durationSchema(takesDuration());

const orNever = takesDuration(', or "never"');
export const durationOrNever = z.union(
  [durationSchema(orNever), z.literal("never").transform(() => null)],
  orNever,
);

/** The game's own values are checked in place: a copy made by zod would lose a key named `__proto__`. */
export const json = z.unknown().check(({ value, issues }) => {
  const message = flawOf(value);
  if (message) issues.push({ code: "custom", message, input: value });
}) as z.ZodType<Json>;

export const jsonObject = json
  .refine(isObject, takes("keys with values"))
  .meta({ type: "object" }) as z.ZodType<JsonObject>;

/** A brain's memory comes from code, and so could be anything. */
function isPlain(value: unknown): boolean {
  if (!isObject(value)) return !["bigint", "function", "symbol"].includes(typeof value);
  return Object.prototype.toString.call(value) === "[object Object]";
}

function flawOf(root: unknown): string | undefined {
  const tooLarge = `it is larger than ${MAX_DATA_BYTES} bytes as JSON\nKeep bulky values in your game, under a key.`;
  let room = MAX_DATA_BYTES;
  const visit = (value: unknown, depth: number): string | undefined => {
    room -= typeof value === "string" ? value.length + 1 : 1;
    if (room < 0) return tooLarge;
    if (depth > MAX_NESTING) return `it is nested more than ${MAX_NESTING} deep`;
    if (typeof value === "number" && !Number.isFinite(value)) return expected("finite numbers", value);
    if (!isPlain(value)) return "expected plain data, as JSON can hold it\nUse lists and plain objects.";
    if (typeof value !== "object" || value === null) return undefined;
    for (const item of Object.values(value)) {
      const flaw = visit(item, depth + 1);
      if (flaw) return flaw;
    }
    return undefined;
  };
  const flaw = visit(root, 0);
  return (
    flaw ?? (new TextEncoder().encode(JSON.stringify(root)).length > MAX_DATA_BYTES ? tooLarge : undefined)
  );
}
