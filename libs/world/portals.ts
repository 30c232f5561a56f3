import type { Area } from "../protocol/spawns.ts";
import type { Portal } from "../sim/content.ts";
import { checkArea, checkOpen } from "./ground.ts";
import type { Place } from "./place.ts";
import { isKnown, readKeys } from "./schema/read.ts";
import { portal } from "./schema/world.ts";
import type { Site } from "./spawn.ts";

export function readPortal(
  raw: unknown,
  from: Site,
  zones: ReadonlyMap<string, Site>,
  place: Place,
): Portal | undefined {
  const entry = readKeys(portal, raw, place);
  const { at, to, zone = from.name } = entry;
  if ("at" in entry === "area" in entry)
    place.error('a portal needs either "at" or "area"', "Give one of them.");
  const beyond = isKnown("zone", zone, zones.keys(), place.at("zone")) ? zones.get(zone)?.terrain : undefined;
  if (to && beyond) checkOpen(beyond, to, place.at("to"));
  if (!from.terrain || (at && !checkOpen(from.terrain, at, place.at("at")))) return undefined;
  const written: Area | undefined = at ? [Math.round(at[0]), Math.round(at[1]), 1, 1] : entry.area;
  const area = written && checkArea(from.terrain, written, place.at("area"));
  return area && to && { area, zone, to };
}
