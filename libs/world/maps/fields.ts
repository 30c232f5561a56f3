import type { Json, JsonObject } from "../../protocol/spawns.ts";
import { nearest } from "../problems.ts";
import { npcSpawn } from "../schema/spawn.ts";
import type { Properties } from "./drawing.ts";
import type { SpawnRule } from "./rules.ts";
import { propertyIn } from "./select.ts";

/** Something on a map that a spawn rule picked. */
export interface Marker {
  readonly name: string;
  readonly className: string;
  readonly properties: Properties;
}

const TEXT_FIELDS = ["name", "npc", "brain", "faction", "follows"];
/** A spawn's shape gives its place. */
const SPAWN_FIELDS = Object.keys(npcSpawn.shape).filter((field) => field !== "at" && field !== "area");

/** The spawn fields that a marker's properties state. The game's other properties go under `data`. */
export function fieldsOf(marker: Marker, rule: SpawnRule, npcTypes: readonly string[]): JsonObject {
  const from = rule.from ?? {};
  const fields: JsonObject = rule.wander === undefined ? {} : { wander: rule.wander };
  for (const [name, value] of marker.properties) {
    const [head] = name.split(".");
    const field = SPAWN_FIELDS.find((known) => known.toLowerCase() === head.toLowerCase());
    const isField = field !== undefined && !Object.hasOwn(from, field);
    if (isField) setField(fields, field + name.slice(head.length), value);
    else if (value !== null) put(fields, ["data", ...name.split(".")], value);
  }
  for (const [field, source] of Object.entries(from)) {
    const value = lookUp(marker, typeof source === "string" ? source : source.property);
    setField(fields, field, typeof source === "string" || isBlank(value) ? value : `${value}${source.unit}`);
  }
  const { npc: stated, count = rule.count, ...rest } = fields;
  const npc = typeOf(stated, rule, npcTypes);
  return {
    ...(npc !== undefined && { npc }),
    ...(count !== undefined && { count: countOf(count) }),
    ...rest,
  };
}

/** The properties that look like a slip for a spawn field, each with that field. */
export function slipsIn({ properties }: Marker): [string, string][] {
  return [...properties.keys()].flatMap((name): [string, string][] => {
    const field = name.length > 4 && !name.includes(".") ? nearest(name, SPAWN_FIELDS) : undefined;
    return field === undefined || field.toLowerCase() === name.toLowerCase() ? [] : [[name, field]];
  });
}

function lookUp({ name, className, properties }: Marker, property: string): Json {
  const builtIn = property === "name" ? name : property === "class" ? className : null;
  return propertyIn(properties, property) ?? builtIn;
}

/** Editors leave a property that was never filled in as empty text or an empty list. */
function isBlank(value: Json): boolean {
  return value === null || (Array.isArray(value) ? value.length === 0 : String(value).trim() === "");
}

function setField(fields: JsonObject, field: string, value: Json): void {
  if (isBlank(value)) return;
  const isText = TEXT_FIELDS.includes(field) || field.startsWith("data.");
  put(fields, field.split("."), isText ? value : parsed(value));
}

/** Numbers and lists are often typed into text properties: `5`, `[3, 6]` or just `3, 6`. */
export function parsed(value: Json): Json {
  if (typeof value !== "string") return value;
  const text = value.trim();
  try {
    return JSON.parse(/^[^[{].*,/.test(text) ? `[${text}]` : text);
  } catch {
    return text;
  }
}

function put(target: JsonObject, [key, ...rest]: readonly string[], value: Json): void {
  if (key === "__proto__") return;
  const old = Object.hasOwn(target, key) ? target[key] : null;
  const inner = typeof old === "object" && !Array.isArray(old) ? { ...old } : {};
  if (rest.length > 0) put(inner, rest, value);
  target[key] = rest.length > 0 ? inner : value;
}

function typeOf(
  stated: Json | undefined,
  { types = {}, npc }: SpawnRule,
  known: readonly string[],
): string | undefined {
  if (stated === undefined) return npc;
  const name = String(stated).trim();
  if (Object.hasOwn(types, name)) return types[name];
  return known.includes(name) ? name : (npc ?? name);
}

/** Of a range, `2,4` or `2-4`, the most. */
function countOf(count: Json): Json {
  const range = /^\d+\s*[-,]\s*(\d+)$/.exec(String(count));
  return range ? Number(range[1]) : count;
}
