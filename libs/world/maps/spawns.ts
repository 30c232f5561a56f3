import type { Json, JsonObject, Pair } from "../../protocol/spawns.ts";
import type { TileGrid } from "../../terrain/terrain.ts";
import { type Problem, quote } from "../problems.ts";
import { type Drawing, eachTile, type MapObject, memoize, type TileLayer } from "./drawing.ts";
import { fieldsOf, type Marker, slipsIn } from "./fields.ts";
import type { MapEntry, Origin } from "./game-map.ts";
import { budget, MAX_MAP_SPAWNS } from "./limits.ts";
import { type Follow, linksIn } from "./links.ts";
import { Ground, stopsOf } from "./places.ts";
import type { SpawnRule } from "./rules.ts";
import { isOnLayer, picksObject, picksTile, unusedRule } from "./select.ts";

const USUAL_SPAWNS: SpawnRule = { objects: "spawn" };

interface Search {
  readonly drawing: Drawing;
  readonly rules: readonly SpawnRule[];
  readonly npcTypes: readonly string[];
  readonly ground: Ground;
  readonly used: Set<SpawnRule>;
  readonly warnings: Problem[];
  /** Keeps a spawn, unless it has no place. */
  add(key: string, origin: Origin, fields: JsonObject, place: JsonObject | undefined): void;
}

/** Applies a zone's `mapSpawns` to a drawing, and finds its objects of class `spawn`. */
export function findSpawns(
  drawing: Drawing,
  grid: TileGrid,
  rules: readonly SpawnRule[],
  npcTypes: readonly string[],
  warnings: Problem[],
): MapEntry[] {
  const spawns: MapEntry[] = [];
  const uses = new Map<string, number>();
  const spend = budget(MAX_MAP_SPAWNS, "spawns");
  const add: Search["add"] = (key, origin, fields, place) => {
    if (!place) return;
    spend(1, origin);
    // Layers share names, and a merge can leave two objects with one id.
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    spawns.push({ ...origin, key: use === 1 ? key : `${key}#${use}`, entry: { ...fields, ...place } });
  };
  const ground = new Ground(grid, warnings);
  const search: Search = { drawing, rules, npcTypes, ground, used: new Set(), warnings, add };
  searchObjects(search);
  for (const layer of drawing.layers) searchLayer(search, layer);
  for (const rule of rules) if (!search.used.has(rule)) warnings.push(unusedRule("mapSpawns", rule, drawing));
  return spawns;
}

function searchObjects(search: Search): void {
  const { drawing, ground, warnings } = search;
  const rules = [...search.rules, USUAL_SPAWNS];
  const follow = linksIn(drawing);
  const nameOf = namesIn(drawing);
  for (const object of drawing.objects) {
    const rule = rules.find((candidate) => picksObject(candidate, object));
    if (!rule) continue;
    const { origin, id, shape } = object;
    const marker = { ...object, className: object.classes[0] };
    const fields = readFields(search, marker, rule, origin);
    if (!fields) continue;
    for (const [name, field] of rule === USUAL_SPAWNS ? slipsIn(marker) : []) {
      const message = `the property ${quote(name)} is not a spawn field, so it goes under data`;
      warnings.push({ ...origin, message, fix: `Did you mean ${quote(field)}?` });
    }
    const name = nameOf(object);
    if (name !== undefined) fields.name ??= name;
    const leader = follow(fields.follows);
    if (leader) fields.follows = nameOf(leader) ?? leader.name;
    const stops = stopsIn(fields.patrol, follow);
    if (stops) fields.patrol = ground.placePatrol(stops, origin);
    search.add(`object:${id}`, origin, fields, ground.placeShape(shape, origin));
  }
}

/**
 * An object's name is its unit's, if it has an `npc` property and no other spawn shares the name.
 * Games that do not use our fields name objects after the kind of monster.
 */
function namesIn({ objects }: Drawing): (object: MapObject) => string | undefined {
  const uses = new Map<string, number>();
  for (const { name, properties } of objects)
    if (properties.has("npc")) uses.set(name, (uses.get(name) ?? 0) + 1);
  return ({ name, properties }) => {
    if (properties.get("name")) return String(properties.get("name"));
    return properties.has("npc") && uses.get(name) === 1 && /^\p{L}.{0,99}$/u.test(name) ? name : undefined;
  };
}

/** A patrol that is a link to a line, or a plain list of points. */
function stopsIn(patrol: Json | undefined, follow: Follow): Pair[] | undefined {
  const line = follow(patrol);
  if (line) return stopsOf(line.shape);
  const isPair = (stop: Json) => Array.isArray(stop) && stop.length === 2 && stop.every(Number.isFinite);
  return Array.isArray(patrol) && patrol.every(isPair) ? (patrol as unknown as Pair[]) : undefined;
}

/** Each tile is one NPC, unless the rule has a `count`, which makes all its tiles one area. */
function searchLayer(search: Search, layer: TileLayer): void {
  const { drawing, ground } = search;
  const rules = search.rules.filter((rule) => rule.objects === undefined && isOnLayer(rule.layer, layer));
  if (rules.length === 0) return;
  const { origin } = layer;
  const name = layer.path.join("/");
  const areas = new Map<string, { fields: JsonObject; tiles: number[] }>();
  const spend = budget(MAX_MAP_SPAWNS * 16, "tiles in one layer's spawn areas");
  const spawnOf = memoize((value: number) => {
    const tile = layer.tileOf(value);
    const rule = rules.find((candidate) => picksTile(candidate, layer, tile));
    const properties = new Map([...layer.properties, ...tile.properties]);
    const marker = { name: layer.path[layer.path.length - 1], className: tile.className, properties };
    const fields = rule && readFields(search, marker, rule, origin);
    if (!fields) return undefined;
    if (rule.count === undefined && rule.from?.count === undefined) return { fields, tiles: undefined };
    const key = `area:${name}:${fields.npc}`;
    if (!areas.has(key)) areas.set(key, { fields, tiles: [] });
    return areas.get(key);
  });
  eachTile(layer, drawing, (x, y, value) => {
    const spawn = spawnOf(value);
    if (!spawn) return;
    spend(1, origin);
    if (spawn.tiles) spawn.tiles.push(y * drawing.width + x);
    else search.add(`tile:${name}:${x},${y}`, origin, spawn.fields, ground.placeAt([x, y], origin));
  });
  for (const [key, { fields, tiles }] of areas)
    search.add(key, origin, fields, ground.placeTiles(tiles, origin));
}

function readFields(search: Search, marker: Marker, rule: SpawnRule, origin: Origin): JsonObject | undefined {
  search.used.add(rule);
  const fields = fieldsOf(marker, rule, search.npcTypes);
  if (fields.npc !== undefined) return fields.count === 0 ? undefined : fields;
  const names = [...marker.properties.keys()];
  search.warnings.push({
    ...origin,
    message: `the spawn ${marker.name ? `${quote(marker.name)} ` : ""}has no npc, so it is skipped`,
    fix:
      names.length === 0
        ? 'Give it a property "npc".'
        : `Give it a property "npc", or name one of ${quote(names)} under mapSpawns, as "from: { npc: NAME }".`,
  });
  return undefined;
}
