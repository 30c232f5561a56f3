import { lengthOf, snap } from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
import type { Terrain } from "../../terrain/terrain.ts";
import type { Scene } from "../scene.ts";
import type { Unit } from "../unit/unit.ts";
import { follow, placeOf, stop } from "./walk.ts";

const STRETCH_TILES = 15;
/** Short, so that it turns back to its heading soon after the wall ends. */
const SLIDE_TILES = 0.5;
const LEAST_TILES = 1 / 16;

/** Walks the next stretch on a heading. Against a wall it slides along, and in a corner it stops. */
export function steer(scene: Scene, unit: Unit, heading: Pair): void {
  const from = placeOf(scene, unit);
  const [dx, dy] = heading;
  const end =
    farthest(scene.terrain, from, dx, dy, STRETCH_TILES) ??
    farthest(scene.terrain, from, dx, 0, SLIDE_TILES) ??
    farthest(scene.terrain, from, 0, dy, SLIDE_TILES);
  if (end) follow(scene, unit, end, unit.spawn.fields.speed, "steer", heading);
  else stop(scene, unit);
}

/** The farthest place on a heading, up to `tiles` away, that can be walked to in a straight line. */
function farthest(terrain: Terrain, [x, y]: Pair, dx: number, dy: number, tiles: number): Pair | null {
  const length = lengthOf(dx, dy);
  if (length === 0) return null;
  let best: Pair | null = null;
  let [clear, blocked] = [0, tiles];
  for (let trial = tiles; blocked - clear > LEAST_TILES; trial = (clear + blocked) / 2) {
    const end: Pair = [snap(x + (dx * trial) / length), snap(y + (dy * trial) / length)];
    // It keeps off the wall ahead, since pressed against one it could not slide along.
    const beyond: Pair = [end[0] + Math.sign(dx) * LEAST_TILES, end[1] + Math.sign(dy) * LEAST_TILES];
    if (terrain.canWalk(x, y, ...end) && terrain.canWalk(...end, ...beyond)) [best, clear] = [end, trial];
    else blocked = trial;
  }
  return clear >= LEAST_TILES ? best : null;
}
