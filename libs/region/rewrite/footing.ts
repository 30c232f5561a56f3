import type { Pair } from "../../protocol/spawns.ts";
import type { Terrain } from "../../terrain/terrain.ts";

/** The place itself if it is open, or else the nearest open tile. Null on a map that has none. */
export function footing(terrain: Terrain, place: Pair): Pair | null {
  if (terrain.isOpen(...place)) return place;
  // From the edge of a map that has shrunk, the search is short.
  const x = Math.min(Math.max(place[0], 0), terrain.width - 1);
  const y = Math.min(Math.max(place[1], 0), terrain.height - 1);
  const open = terrain.nearestOpen(x, y, terrain.width + terrain.height);
  return open && [open.x, open.y];
}

/** Whether a walk from a place by the turns of a route meets nothing blocked. */
export function isClear(terrain: Terrain, from: Pair, turns: readonly number[]): boolean {
  const path = [...from, ...turns];
  for (let at = 0; at < turns.length; at += 2) {
    if (!terrain.canWalk(path[at], path[at + 1], path[at + 2], path[at + 3])) return false;
  }
  return true;
}
