import type { Pair, PatrolStop, SpawnSpec } from "../protocol/spawns.ts";
import type { ZoneContent } from "../sim/content.ts";
import type { Terrain } from "../terrain/terrain.ts";
import { brainOf, type Catalogue, checkDefaultTypes, checkSenses, fieldsOf, sensesOf } from "./fields.ts";
import { checkArea, checkOpen, openTilesIn, spell } from "./ground.ts";
import { MAX_NAME_CHARACTERS } from "./limits.ts";
import type { Place } from "./place.ts";
import { nearest, quote, suggest } from "./problems.ts";
import type { SpawnEntry } from "./schema/spawn.ts";

/** The zone that a spawn is for. It has no terrain if its map could not be read. */
export type Site = Pick<ZoneContent, "name" | "sight"> & { readonly terrain?: Terrain };

/** Only a map gives `tiles`, and it has already left out the blocked ones. */
export type PlacedEntry = SpawnEntry & Pick<SpawnSpec, "tiles">;

/** Checks an entry of `spawns` or `players` against its world and its zone. */
export function spawnOf(entry: PlacedEntry, world: Catalogue, zone: Site, place: Place): SpawnSpec {
  const { name, npc, count = 1, pace, wander, follows } = entry;
  const type = npc === undefined ? {} : typeOf(npc, world, place.at("npc"));
  const fields = fieldsOf(type ? entry : { ...entry, settings: undefined }, type ?? {}, world, place);
  const brain = brainOf(fields, type ?? {}, world);
  checkSenses(sensesOf(fields, brain), zone, place);
  if (type && brain?.settings)
    checkDefaultTypes(brain, { ...type.settings, ...fields.settings }, world, place);
  if (name !== undefined && count > 1 && `${name}-${count}`.length > MAX_NAME_CHARACTERS) {
    place
      .at("name")
      .error(`with its number, a name is over ${MAX_NAME_CHARACTERS} characters`, "Shorten it.");
  }
  const start = startOf(entry, zone.terrain, place);
  const patrol = entry.patrol?.length ? entry.patrol : undefined;
  if (patrol && zone.terrain) checkPatrol(patrol, start, zone.terrain, place.at("patrol"));
  return withoutGaps({ name, npc, fields, count, ...start, patrol, pace, wander, follows });
}

/** Leaves out the keys that have no value, so that equal things are stored and digested alike. */
export function withoutGaps<Shape extends object>(value: Shape): Shape {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)) as Shape;
}

export function typeOf(npc: string, { npcs }: Catalogue, place: Place): SpawnSpec["fields"] | undefined {
  const type = npcs.get(npc);
  if (type) return type;
  const choices = suggest(npc, npcs.keys()) ?? "";
  const fix = nearest(npc, npcs.keys()) ? choices : `Add it under \`npcs\`. ${choices}`.trim();
  // Once a file is enough: a map may name the type a thousand times.
  return place.error(`there is no NPC type ${quote(npc)}`, fix, `type ${npc} in ${place.origin.file}`);
}

type Start = Pick<SpawnSpec, "at" | "area" | "tiles">;

function startOf(entry: PlacedEntry, terrain: Terrain | undefined, place: Place): Start {
  const { at, area, tiles, patrol } = entry;
  if (at && area) place.error('it has both "at" and "area"', "Keep one of them.");
  if (tiles) return { tiles };
  if (at) return !terrain || checkOpen(terrain, at, place.at("at")) ? { at } : {};
  if (area) return { area: terrain && checkArea(terrain, area, place.at("area")) };
  if ("at" in entry || "area" in entry) return {};
  if (patrol?.length) return { at: patrol[0].at };
  if (patrol || !("patrol" in entry)) {
    place.error("it has no place", "Add `at: [x, y]` or `area: [x, y, width, height]`.");
  }
  return {};
}

function checkPatrol(patrol: readonly PatrolStop[], start: Start, terrain: Terrain, place: Place): void {
  const stops = patrol.flatMap(({ at }, index) =>
    checkOpen(terrain, at, place.at(index)) ? [{ at, index }] : [],
  );
  const from = start.at && terrain.isOpen(...start.at) ? start.at : stops[0]?.at;
  const fix = "Move it, or open a way through the walls.";
  for (const { at, index } of stops) {
    if (terrain.connects(...from, ...at)) continue;
    place.at(index).error(`there is no route from ${spell(from)} to ${spell(at)}`, fix);
  }
  if (!start.area || !from) return;
  const isCutOff = (tile: Pair): boolean => !terrain.connects(...tile, ...from);
  for (const tile of openTilesIn(terrain, start.area)) {
    if (!isCutOff(tile)) continue;
    place.warn(`there is no route to it from ${spell(tile)} in the spawn's area`, "Make the area smaller.");
    return;
  }
}
