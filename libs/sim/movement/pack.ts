import { idOf } from "../../protocol/ids.ts";
import { lengthOf, snap } from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
import type { Scene } from "../scene.ts";
import type { Unit } from "../unit/unit.ts";
import { NONE } from "../view/lists.ts";
import { DURATION_MS, START_MS } from "../view/rows.ts";
import { homeOf, isWalkingTo, standsAt, walkTo } from "./walk.ts";

/** How often a follower looks at its leader. */
const FOLLOW_TICKS = 2;
/** A follower that is farther than this from its place runs. */
const CATCH_UP_TILES = 1;

/** Gives the tick to call again in. */
export function keepWithPack(scene: Scene, unit: Unit, leaderName: string): number {
  const id = idOf(leaderName);
  const leader = scene.findLiving(unit, id);
  if (leader !== NONE) keepOffset(scene, unit, leader, offsetOf(scene, unit, leader, leaderName));
  else if (!scene.isHidden(unit, id)) go(scene, unit, homeOf(unit), unit.spawn.fields.walkSpeed);
  return scene.tick + FOLLOW_TICKS;
}

/** From the leader's spawn to its own. A leader that a command made is taken as it is first seen. */
function offsetOf(scene: Scene, unit: Unit, leader: number, leaderName: string): Pair {
  if (unit.ties.offset) return unit.ties.offset;
  const [homeX, homeY] = homeOf(unit);
  const declared = scene.world.spawns.homeOf(leaderName);
  if (declared) return [homeX - declared[0], homeY - declared[1]];
  const { rows, nowMs } = scene;
  const offset: Pair = [snap(homeX - rows.x(leader, nowMs)), snap(homeY - rows.y(leader, nowMs))];
  unit.ties = { ...unit.ties, offset };
  return offset;
}

/** Runs to its place if it is away from it. Else it walks so as to end its leader's segment with the leader. */
function keepOffset(scene: Scene, unit: Unit, leader: number, [dx, dy]: Pair): void {
  const { rows, terrain, nowMs } = scene;
  if (rows.state(leader) !== "idle") return;
  // Where a wall leaves no room for the offset, it walks in its leader's steps.
  const placeAt = (ms: number): Pair => {
    const [x, y] = [snap(rows.x(leader, ms)), snap(rows.y(leader, ms))];
    return terrain.connects(x, y, x + dx, y + dy) ? [snap(x + dx), snap(y + dy)] : [x, y];
  };
  const tilesTo = ([x, y]: Pair): number => lengthOf(x - scene.x(unit), y - scene.y(unit));
  const { speed, walkSpeed } = unit.spawn.fields;
  const topSpeed = Math.max(speed, walkSpeed);
  const lagTiles = tilesTo(placeAt(nowMs));
  const endMs = rows.float(leader, START_MS) + rows.int(leader, DURATION_MS);
  if (lagTiles <= CATCH_UP_TILES) {
    const goal = placeAt(endMs);
    const inStep = endMs > nowMs ? (1000 * tilesTo(goal)) / (endMs - nowMs) : walkSpeed;
    go(scene, unit, goal, Math.min(inStep, topSpeed));
  } else if (topSpeed > 0 && unit.walk?.speed !== topSpeed) {
    walkTo(scene, unit, ...placeAt(nowMs + (1000 * lagTiles) / topSpeed), topSpeed);
  }
}

function go(scene: Scene, unit: Unit, [x, y]: Pair, speed: number): void {
  if (!isWalkingTo(unit, x, y) && !standsAt(unit, x, y)) walkTo(scene, unit, x, y, speed);
}
