import type { Area, Pair, SpawnSpec } from "../protocol/spawns.ts";
import type { Terrain } from "../terrain/terrain.ts";
import type { Catalogue } from "./fields.ts";
import { clip, hasOpenTile, obstacleAt, openTileNear, spell } from "./ground.ts";
import type { MapEntry } from "./maps/index.ts";
import { type Findings, Place } from "./place.ts";
import { quote, suggest } from "./problems.ts";
import { readKeys } from "./schema/read.ts";
import { npcSpawn } from "./schema/spawn.ts";
import { type PlacedEntry, type Site, spawnOf } from "./spawn.ts";

export function placeOf({ file, line, field }: MapEntry, findings: Findings): Place {
  return new Place(findings, { file, field, lineOf: () => line });
}

/**
 * A map was drawn for a game and not for us, so it is forgiven two things that a world file is not:
 * properties that we do not know, and a spawn just inside a wall.
 */
export function mapSpawnOf(
  { entry: raw }: MapEntry,
  world: Catalogue,
  zone: Required<Site>,
  place: Place,
): SpawnSpec {
  const { tiles, ...properties } = raw;
  for (const key of Object.keys(properties)) {
    if (Object.hasOwn(npcSpawn.shape, key)) continue;
    const fix = suggest(key, Object.keys(npcSpawn.shape));
    place.warn(`the property ${quote(key)} is not a spawn field, and is ignored`, fix, `property ${key}`);
    delete properties[key];
  }
  const entry: PlacedEntry = readKeys(npcSpawn, properties, place);
  const start = openStartOf({ ...entry, tiles: tiles as number[] | undefined }, zone.terrain, place);
  return spawnOf(start, world, zone, place);
}

function openStartOf(entry: PlacedEntry, terrain: Terrain, place: Place): PlacedEntry {
  const { at, area, tiles, ...rest } = entry;
  const pairOf = (tile: number): Pair => [tile % terrain.width, Math.floor(tile / terrain.width)];
  const moved = (from: Pair, obstacle: string | undefined): PlacedEntry => {
    const open = obstacle && openTileNear(terrain, from);
    if (!open) return { ...rest, ...(area ? { area } : { at: from }) };
    place.warn(`${obstacle}, so the spawn moves to ${spell(open)}`, "Move it in the map.");
    return { ...rest, at: open };
  };
  if (tiles?.length) {
    const open = tiles.filter((tile) => terrain.isOpen(...pairOf(tile)));
    return open.length > 0 ? { ...rest, tiles: open } : moved(pairOf(tiles[0]), "none of its tiles is open");
  }
  if (at) return moved(at, obstacleAt(terrain, at));
  if (!area || hasOpenTile(terrain, clip(terrain, area))) return entry;
  return moved(centreOf(area), `the area ${spell(area)} has no open tile`);
}

function centreOf([x, y, width, height]: Area): Pair {
  return [x + (width - 1) / 2, y + (height - 1) / 2];
}
