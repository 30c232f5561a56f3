import { ZoneLayout } from "../protocol/atlas.ts";
import type { DeclaredSpawn, ZoneContent } from "../sim/content.ts";
import type { Terrain } from "../terrain/terrain.ts";
import type { Catalogue } from "./fields.ts";
import { MAX_REGIONS } from "./limits.ts";
import type { MapEntry } from "./maps/index.ts";
import { Place } from "./place.ts";
import { crowdsOf } from "./populate.ts";
import { readPortal } from "./portals.ts";
import { Roster } from "./roster.ts";
import { isKnown, itemsOf, readKeys } from "./schema/read.ts";
import { npcSpawn, playerSpawn } from "./schema/spawn.ts";
import { roamingPlayer, type WorldEntry } from "./schema/world.ts";
import type { ZoneSite } from "./site.ts";
import { type PlacedEntry, spawnOf } from "./spawn.ts";

type Sites = ReadonlyMap<string, ZoneSite>;

/** Every zone's spawns, by its name: those of its map, of the world file, and of `populate`. */
export function readSpawns(
  file: WorldEntry,
  sites: Sites,
  world: Catalogue,
  populate: number | undefined,
  root: Place,
): Map<string, DeclaredSpawn[]> {
  const roster = new Roster();
  const spawns = new Map<string, DeclaredSpawn[]>([...sites.keys()].map((name) => [name, []]));
  const enrol: (...given: Parameters<Roster["add"]>) => void = (spec, zone, ...rest) => {
    if (spec.count > 0) spawns.get(zone)?.push(roster.add(spec, zone, ...rest));
  };
  const add = (entry: PlacedEntry, site: ZoneSite, place: Place, mapKey?: string): void =>
    enrol(spawnOf(entry, world, site, place), site.name, place, mapKey);

  for (const site of sites.values()) {
    const { map, entry } = site;
    for (const held of map?.spawns ?? []) {
      const place = placeOf(held, root);
      const { tiles, ...raw } = held.entry;
      add({ ...readKeys(npcSpawn, raw, place), tiles: tiles as number[] | undefined }, site, place, held.key);
    }
    for (const [raw, place] of itemsOf(entry.spawns, site.place.at("spawns"))) {
      add(readKeys(npcSpawn, raw, place), site, place);
    }
    for (const [raw, place] of itemsOf(entry.players, site.place.at("players"))) {
      add(readKeys(playerSpawn, raw, place), site, place);
    }
  }
  const [first] = sites.keys();
  for (const [raw, place] of itemsOf(file.players, root.at("players"))) {
    const { zone = first, ...entry } = readKeys(roamingPlayer, raw, place);
    const site = first && isKnown("zone", zone, sites.keys(), place.at("zone")) && sites.get(zone);
    if (site) add(entry, site, place);
  }
  for (const [zone, crowd] of crowdsOf(populate ?? 0, [...sites.values()], root))
    enrol(crowd, zone, root, "populate");
  roster.check();
  return spawns;
}

interface ZoneOverrides {
  readonly region?: number;
  readonly alwaysAwake: boolean;
}

/** The zones whose maps could be read. */
export function finishZones(
  sites: Sites,
  spawns: ReadonlyMap<string, DeclaredSpawn[]>,
  overrides: ZoneOverrides,
): ZoneContent[] {
  let regions = 0;
  return [...sites.values()].flatMap((site): ZoneContent[] => {
    const { name, sight, terrain, entry, place, map } = site;
    const portals = [
      ...(map?.portals ?? []).map((held) => [held.entry, placeOf(held, place)] as const),
      ...itemsOf(entry.portals, place.at("portals")),
    ].flatMap(([raw, here]) => readPortal(raw, site, sites, here) ?? []);
    if (!terrain) return [];
    const regionTiles = overrides.region ?? entry.region ?? defaultRegionTiles(terrain);
    const { count } = new ZoneLayout({ name, width: terrain.width, height: terrain.height, regionTiles }, 0);
    regions += count;
    if (regions > MAX_REGIONS) {
      place
        .at("region")
        .error(`the world has more than ${MAX_REGIONS} regions`, "Make them larger.", "regions");
    }
    if (count > 1 && regionTiles === entry.region) checkEfficiency(regionTiles, sight, place.at("region"));
    const alwaysAwake = overrides.alwaysAwake || (entry.alwaysAwake ?? false);
    const pvp = entry.pvp ?? false;
    return [{ name, terrain, regionTiles, sight, alwaysAwake, pvp, spawns: spawns.get(name) ?? [], portals }];
  });
}

function placeOf({ file, line, field }: MapEntry, { findings }: Place): Place {
  return new Place(findings, { file, field, lineOf: () => line });
}

function defaultRegionTiles({ width, height }: Terrain): number {
  return Math.min(256, Math.max(64, 2 ** Math.ceil(Math.log2(Math.max(width, height) / 4))));
}

/** A region also keeps ghosts of all within `sight` of it. Below twice that, they are over three to one. */
function checkEfficiency(regionTiles: number, sight: number, place: Place): void {
  if (regionTiles >= 2 * sight) return;
  place.warn(
    `regions of ${regionTiles} tiles are too small to be efficient with a sight of ${sight}`,
    `Most of their work goes on their neighbours' units. Use ${Math.ceil(2 * sight)} or more.`,
  );
}
