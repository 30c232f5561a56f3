import type { Area, Pair } from "../protocol/spawns.ts";
import { GAP, type Terrain } from "../terrain/terrain.ts";
import type { Place } from "./place.ts";

/** How far to look for an open tile beside a blocked one. */
const NEARBY_TILES = 32;

export function spell(numbers: readonly number[]): string {
  return `[${numbers.map((value) => Number(value.toFixed(2))).join(", ")}]`;
}

function isOnMap({ width, height }: Terrain, [x, y]: Pair): boolean {
  return x >= -0.5 && y >= -0.5 && x < width - 0.5 && y < height - 0.5;
}

function extentOf({ width, height }: Terrain): string {
  return `The map runs from [0, 0] to ${spell([width - 1, height - 1])}, in tiles.`;
}

export function checkOpen(terrain: Terrain, at: Pair, place: Place): boolean {
  if (terrain.isOpen(...at)) return true;
  if (isOnMap(terrain, at)) {
    const open = terrain.nearestOpen(...at, NEARBY_TILES);
    const fix = open ? `The nearest open tile is ${spell([open.x, open.y])}.` : "Move it to an open tile.";
    place.error(`${spell(at)} is in a ${terrain.tileAt(...at) === GAP ? "gap" : "wall"}`, fix);
  } else {
    place.error(`${spell(at)} is off the map`, extentOf(terrain));
  }
  return false;
}

/** The whole tiles of the map whose centres are in an area. */
function clip({ width, height }: Terrain, [x, y, across, down]: Area): Area {
  const left = Math.max(0, Math.ceil(x));
  const top = Math.max(0, Math.ceil(y));
  return [
    left,
    top,
    Math.min(width, Math.ceil(x + across)) - left,
    Math.min(height, Math.ceil(y + down)) - top,
  ];
}

export function* openTilesIn(terrain: Terrain, [left, top, across, down]: Area): Generator<Pair> {
  for (let y = top; y < top + down; y++) {
    for (let x = left; x < left + across; x++) if (terrain.isOpen(x, y)) yield [x, y];
  }
}

/** The area as whole tiles on the map, if a unit can stand somewhere in it. */
export function checkArea(terrain: Terrain, area: Area, place: Place): Area | undefined {
  const clipped = clip(terrain, area);
  if (!openTilesIn(terrain, clipped).next().done) return clipped;
  const fix = `An area is [x, y, width, height]. ${extentOf(terrain)}`;
  return place.error(`the area ${spell(area)} has no open tile`, fix);
}

export function countOpenTiles(terrain: Terrain): number {
  let open = 0;
  for (let y = 0; y < terrain.height; y++) {
    for (let x = 0; x < terrain.width; x++) if (terrain.isOpen(x, y)) open++;
  }
  return open;
}
