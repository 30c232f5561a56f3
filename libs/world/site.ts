import { createTerrain } from "../terrain/grid-terrain.ts";
import { OPEN } from "../terrain/terrain.ts";
import type { Files } from "./files.ts";
import { MAX_ZONES } from "./limits.ts";
import { type GameMap, type MapSource, readMap } from "./maps/index.ts";
import type { Place } from "./place.ts";
import { entriesOf, readKeys, readValue } from "./schema/read.ts";
import { name } from "./schema/values.ts";
import { type WorldEntry, type ZoneEntry, zone } from "./schema/world.ts";
import type { Site } from "./spawn.ts";

const DEFAULT_SIGHT = 32;
const ONLY_ZONE = "main";

/** A zone with its map read, and nobody in it yet. */
export interface ZoneSite extends Site {
  readonly entry: ZoneEntry;
  readonly place: Place;
  readonly map?: GameMap;
}

interface MapContext {
  /** The world file. */
  readonly file: string;
  readonly files: Files;
  readonly npcTypes: readonly string[];
  /** The layer that holds the walls, in place of every zone's own rules. */
  readonly walls?: string;
  /** The world file is itself the map. */
  readonly isBare: boolean;
}

export function readSites(world: WorldEntry, context: MapContext, root: Place): Map<string, ZoneSite> {
  if (!("zones" in world)) {
    return new Map([[ONLY_ZONE, siteOf(ONLY_ZONE, { ...world, players: undefined }, context, root)]]);
  }
  for (const key of Object.keys(zone.shape)) {
    if (key in world && key !== "players") {
      root.at(key).error("a world with `zones` has this key in each zone", "Move it into a zone.");
    }
  }
  const place = root.at("zones");
  const entries = entriesOf(world.zones, place);
  if (entries.length === 0)
    place.error("the world has no zone", "Add one, such as `forest: { map: forest.tmx }`.");
  if (entries.length > MAX_ZONES) place.error(`the world has more than ${MAX_ZONES} zones`, "Split it.");
  const sites = new Map<string, ZoneSite>();
  for (const [key, raw] of entries.length > MAX_ZONES ? [] : entries) {
    readValue(name, key, place.at(key));
    sites.set(key, siteOf(key, readKeys(zone, raw, place.at(key)), context, place.at(key)));
  }
  return sites;
}

function siteOf(name: string, entry: ZoneEntry, context: MapContext, place: Place): ZoneSite {
  // A bad `sight` is reported once, and not again for each range.
  const sight = entry.sight ?? ("sight" in entry ? Infinity : DEFAULT_SIGHT);
  const map = mapOf(entry, context, place);
  for (const warning of map?.warnings ?? []) place.findings.warn(warning);
  if (map && !map.grid.tiles.includes(OPEN)) {
    place.at("map").warn("the map has no open tile", "Check which layers count as `walls`.");
  }
  return { name, sight, entry, place, map, terrain: map && createTerrain(map.grid) };
}

function mapOf(entry: ZoneEntry, context: MapContext, place: Place): GameMap | undefined {
  const { file, files, npcTypes, walls, isBare } = context;
  const { map, tiledProject } = entry;
  if (!isBare && !("map" in entry))
    place.error('"map" is missing', "Give a map's path, or rows under `map: |`.");
  // Read by broken rules, a map would give errors that are not there.
  if (["walls", "gaps", "mapSpawns", "level"].some((key) => isBroken(entry, key))) return undefined;
  const source = isBare ? { path: file } : map !== undefined && sourceOf(map, context, place.at("map"));
  const rules = {
    ...entry,
    walls: walls === undefined ? entry.walls : [{ layer: walls }],
    tiledProject: tiledProject && files.resolve(file, tiledProject),
  };
  return source ? place.at("map").attempt(() => readMap(source, rules, files, npcTypes)) : undefined;
}

function isBroken(entry: Record<string, unknown>, key: string): boolean {
  return key in entry && entry[key] === undefined;
}

function sourceOf(map: string, { file, files }: MapContext, place: Place): MapSource {
  const isRows = map.includes("\n") || /^[.#~\s]+$/.test(map);
  if (!isRows) return { path: files.resolve(file, map) };
  // Rows that YAML has folded into one line are parted by spaces.
  const text = map.trim().includes("\n") ? map : map.replaceAll(" ", "\n");
  return { ...place.origin, file, text, line: place.at(0).line };
}
