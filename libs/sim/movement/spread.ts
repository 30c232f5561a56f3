import { lengthOf } from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
import type { Route } from "../../terrain/terrain.ts";
import { lengthAlong } from "../../terrain/trail.ts";
import { AROUND } from "../headings.ts";
import type { Scene } from "../scene.ts";
import type { Unit } from "../unit/unit.ts";
import { ANYONE } from "../view/rows.ts";
import { endTileOf } from "./steps.ts";
import { follow, isRooted, placeOf, stop } from "./walk.ts";

const LOOK_TICKS = 4;
/** Attackers that are nearer than this look like a pile, even with the edge of a tile between them. */
const ELBOW_TILES = 0.9;
/** Covers those that stand on any tile of `AROUND`. */
const RIVAL_TILES = 6;
const MAX_DETOUR_TILES = 8;
const HERE_AND_AROUND: readonly Pair[] = [[0, 0], ...AROUND];

/** Stands its ground by a target. In a crowd each takes the centre of a tile, and the lowest id picks first. */
export function standBy(scene: Scene, unit: Unit, target: number): void {
  const { rows, nowMs } = scene;
  if (isSidestepping(unit, rows.x(target, nowMs), rows.y(target, nowMs))) return;
  stop(scene, unit);
  if (!isTimeToSpread(scene.tick, scene.idAt(target)) || isRooted(scene, unit)) return;
  const here = placeOf(scene, unit);
  let isCrowded = false;
  let ahead = 0;
  for (const slot of rivalsNear(scene, unit, target, Math.SQRT2)) {
    const isSharing = isSameTile(endTileOf(scene, slot), here);
    isCrowded ||= isSharing || scene.distance(unit, slot) < ELBOW_TILES;
    if (isSharing && scene.idAt(slot) < unit.id) ahead++;
  }
  const route = isCrowded && routeToTile(scene, here, freeTiles(scene, unit, target), ahead);
  if (route) follow(scene, unit, route, unit.spawn.fields.speed, "sidestep");
}

/** All attackers of one target look in the same tick, so each knows which tiles the others will pick. */
export function isTimeToSpread(tick: number, targetId: number): boolean {
  return (tick + (targetId & 0xffff)) % LOOK_TICKS === 0;
}

/** Whether it is stepping aside to a tile from which it could still strike its target. */
export function isSidestepping({ walk, spawn }: Unit, targetX: number, targetY: number): boolean {
  if (walk?.purpose !== "sidestep") return false;
  const { route } = walk;
  return (
    lengthOf(targetX - route[route.length - 2], targetY - route[route.length - 1]) <= spawn.fields.weaponRange
  );
}

/** The other attackers of its target. */
function rivalsNear(scene: Scene, unit: Unit, target: number, tiles: number): number[] {
  const targetId = scene.idAt(target);
  const within = Math.min(tiles, scene.zone.sight);
  const isRival = (slot: number): boolean =>
    scene.rows.target(slot) === targetId && slot !== unit.slot && scene.distance(unit, slot) <= within;
  return scene.view.grid.near(scene.x(unit), scene.y(unit), within, ANYONE).filter(isRival);
}

/** The nearest tiles from which it could strike: its own, and then those that no rival has. */
function freeTiles(scene: Scene, unit: Unit, target: number): Pair[] {
  const { rows, nowMs, terrain } = scene;
  const here = placeOf(scene, unit);
  const quarry: Pair = [rows.x(target, nowMs), rows.y(target, nowMs)];
  const taken = rivalsNear(scene, unit, target, RIVAL_TILES).map((slot) => endTileOf(scene, slot));
  const tiles: Pair[] = [];
  for (const offset of HERE_AND_AROUND) {
    const x = Math.round(here[0]) + offset[0];
    const y = Math.round(here[1]) + offset[1];
    if (lengthOf(x - quarry[0], y - quarry[1]) > unit.spawn.fields.weaponRange) continue;
    if (offset !== HERE_AND_AROUND[0] && taken.some((tile) => tile[0] === x && tile[1] === y)) continue;
    const isUsable = terrain.isOpen(x, y) && terrain.canSee(x, y, quarry[0], quarry[1]);
    if (isUsable && !isSameTile([x, y], quarry)) tiles.push([x, y]);
  }
  return tiles;
}

/** The way to the first of some tiles that is a short walk away, after it has left `ahead` such to others. */
function routeToTile({ terrain }: Scene, here: Pair, tiles: readonly Pair[], ahead: number): Route | null {
  let left = ahead;
  for (let index = 0; index + left < tiles.length; index++) {
    const route = terrain.route(here[0], here[1], tiles[index][0], tiles[index][1]);
    if (route && lengthAlong(here[0], here[1], route) <= MAX_DETOUR_TILES && left-- === 0) return route;
  }
  return null;
}

function isSameTile(a: Pair, b: Pair): boolean {
  return Math.round(a[0]) === Math.round(b[0]) && Math.round(a[1]) === Math.round(b[1]);
}
