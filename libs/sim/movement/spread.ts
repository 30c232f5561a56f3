import { lengthOf } from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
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

/** Stands its ground by a target. In a crowd each takes the centre of a tile, and the lowest id picks first. */
export function standBy(scene: Scene, unit: Unit, target: number): void {
  if (isSidestepping(scene, unit, target)) return;
  stop(scene, unit);
  if (!isTimeToSpread(scene.tick, scene.idAt(target)) || isRooted(scene, unit)) return;
  const here = placeOf(scene, unit);
  const crowd = rivalsNear(scene, unit, target, Math.SQRT2);
  const sharing = crowd.filter((slot) => isSameTile(endTileOf(scene, slot), here));
  if (sharing.length === 0 && crowd.every((slot) => scene.distance(unit, slot) >= ELBOW_TILES)) return;
  const ahead = sharing.filter((slot) => scene.idAt(slot) < unit.id).length;
  const route = routesToFreeTiles(scene, unit, target, ahead + 1).at(ahead);
  if (route) follow(scene, unit, route, unit.spawn.fields.speed, "sidestep");
}

/** All attackers of one target look in the same tick, so each knows which tiles the others will pick. */
export function isTimeToSpread(tick: number, targetId: number): boolean {
  return (tick + (targetId & 0xffff)) % LOOK_TICKS === 0;
}

export function isSidestepping(scene: Scene, { walk, spawn }: Unit, target: number): boolean {
  if (walk?.purpose !== "sidestep") return false;
  const x = walk.route[walk.route.length - 2];
  const y = walk.route[walk.route.length - 1];
  const { rows, nowMs } = scene;
  return lengthOf(rows.x(target, nowMs) - x, rows.y(target, nowMs) - y) <= spawn.fields.weaponRange;
}

/** The other attackers of its target. */
function rivalsNear(scene: Scene, unit: Unit, target: number, tiles: number): number[] {
  const targetId = scene.idAt(target);
  const within = Math.min(tiles, scene.zone.sight);
  return scene.view.grid
    .near(scene.x(unit), scene.y(unit), within, ANYONE)
    .filter((slot) => slot !== unit.slot && scene.rows.rare(slot)?.target === targetId)
    .filter((slot) => scene.distance(unit, slot) <= within);
}

/** Routes to the nearest tiles from which it could strike: its own, and then those that no rival has. */
function routesToFreeTiles(scene: Scene, unit: Unit, target: number, limit: number): number[][] {
  const { rows, nowMs, terrain } = scene;
  const here = placeOf(scene, unit);
  const quarry: Pair = [rows.x(target, nowMs), rows.y(target, nowMs)];
  const taken = rivalsNear(scene, unit, target, RIVAL_TILES)
    .map((slot) => endTileOf(scene, slot))
    .filter((tile) => !isSameTile(tile, here))
    .concat([quarry]);
  const routes: number[][] = [];
  for (const [dx, dy] of [[0, 0], ...AROUND]) {
    const tile: Pair = [Math.round(here[0]) + dx, Math.round(here[1]) + dy];
    if (lengthOf(tile[0] - quarry[0], tile[1] - quarry[1]) > unit.spawn.fields.weaponRange) continue;
    if (!terrain.isOpen(...tile) || taken.some((other) => isSameTile(other, tile))) continue;
    const route = terrain.canSee(...tile, ...quarry) ? terrain.route(...here, ...tile) : null;
    if (route && lengthAlong(...here, route) <= MAX_DETOUR_TILES && routes.push(route) === limit) break;
  }
  return routes;
}

function isSameTile(a: Pair, b: Pair): boolean {
  return Math.round(a[0]) === Math.round(b[0]) && Math.round(a[1]) === Math.round(b[1]);
}
