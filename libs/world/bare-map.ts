import type { Fields } from "../protocol/spawns.ts";
import type { Place } from "./place.ts";
import { quote } from "./problems.ts";
import type { ZoneSite } from "./site.ts";

const MAX_NAMES_SHOWN = 8;

/** Makes a world of a map that has no world file. Its types get the defaults, and portals out of it are shut. */
export function standAlone(
  sites: Map<string, ZoneSite>,
  npcs: Map<string, Partial<Fields>>,
  root: Place,
): void {
  for (const [name, site] of sites) {
    const { map } = site;
    if (!map) continue;
    for (const { entry } of map.spawns) npcs.set(String(entry.npc), {});
    if (npcs.size > 0) {
      root.warn(
        `its NPC types have the default fields: ${listOf(npcs.keys())}`,
        "Define them under `npcs` in a world file.",
      );
    }
    const leading = map.portals.filter(({ entry }) => (entry.zone ?? name) !== name);
    if (leading.length > 0) {
      const zones = listOf(leading.map(({ entry }) => entry.zone));
      root.warn(
        `its portals to other zones are left out: ${zones}`,
        "List the maps under `zones` in a world file.",
      );
    }
    sites.set(name, {
      ...site,
      map: { ...map, portals: map.portals.filter((portal) => !leading.includes(portal)) },
    });
  }
}

function listOf(names: Iterable<unknown>): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, MAX_NAMES_SHOWN).map(quote).join(", ");
  return distinct.length > MAX_NAMES_SHOWN ? `${shown} and ${distinct.length - MAX_NAMES_SHOWN} more` : shown;
}
