import type { ZoneLayout } from "../../libs/protocol/atlas.ts";
import type { Legend } from "../../libs/protocol/socket-binary.ts";
import type { ZoneInfo } from "../../libs/protocol/socket-messages.ts";
import type { Pair } from "../../libs/protocol/spawns.ts";
import type { WorldContent, ZoneContent } from "../../libs/sim/content.ts";
import { atlasOf } from "../../libs/sim/layout.ts";

/** A zone, with all that a gateway derives from the world's content. */
export interface Zone {
  readonly name: string;
  readonly content: ZoneContent;
  readonly layout: ZoneLayout;
  readonly info: ZoneInfo;
  readonly legend: Legend;
  /** The open tile nearest to the middle, where a player appears if nothing says otherwise. */
  readonly start: Pair | null;
}

const derived = new WeakMap<WorldContent, Zone[]>();

export function zonesOf(world: WorldContent): readonly Zone[] {
  const zones = derived.get(world) ?? derive(world);
  derived.set(world, zones);
  return zones;
}

export function zoneNamed(world: WorldContent, name: string): Zone | undefined {
  return zonesOf(world).find((zone) => zone.name === name);
}

function derive(world: WorldContent): Zone[] {
  const npcs = [...world.npcs.keys()];
  return atlasOf(world).zones.map((layout, index) => {
    const content = world.zones[index];
    const { name, width, height, regionTiles, first: firstRegion } = layout;
    const start = content.terrain.nearestOpen(width >> 1, height >> 1, width + height);
    return {
      name,
      content,
      layout,
      info: { name, width, height, sight: content.sight, regionTiles, firstRegion },
      legend: { npcs, factions: world.factions.names, firstRegion },
      start: start && [start.x, start.y],
    };
  });
}
