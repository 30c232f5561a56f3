import { lengthOf } from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
import type { Scene } from "../scene.ts";
import type { Unit } from "../unit/unit.ts";
import { ANYONE } from "../view/rows.ts";
import { endTileOf } from "./steps.ts";
import { follow, isRooted, placeOf, stop } from "./walk.ts";

const LOOK_TICKS = 4;
const SIDESTEP_TILES = 3;
const MAX_DETOUR_TILES = 8;

/** Stands its ground by a target. Of several attackers on one tile, all but the lowest id step aside. */
export function standBy(scene: Scene, unit: Unit, target: number): void {
  if (isSidestepping(scene, unit, target)) return;
  stop(scene, unit);
  // All attackers of one target look in the same tick, so each knows which tiles the others will pick.
  if ((scene.tick + scene.idAt(target)) % LOOK_TICKS !== 0 || isRooted(scene, unit)) return;
  const here = placeOf(scene, unit);
  const rank = rivalsNear(scene, unit, target, 1).filter(
    (slot) => scene.idAt(slot) < unit.id && isSameTile(endTileOf(scene, slot), here),
  ).length;
  if (rank === 0) return;
  const routes = routesToFreeTiles(scene, unit, target, rank);
  if (routes.length === rank) follow(scene, unit, routes[rank - 1], unit.spawn.fields.speed, "sidestep");
}

export function isSidestepping(scene: Scene, { walk, spawn }: Unit, target: number): boolean {
  if (walk?.purpose !== "sidestep") return false;
  const [x, y] = walk.route.slice(-2);
  const { rows, nowMs } = scene;
  return lengthOf(rows.x(target, nowMs) - x, rows.y(target, nowMs) - y) <= spawn.fields.weaponRange;
}

function rivalsNear(scene: Scene, unit: Unit, target: number, tiles: number): number[] {
  const targetId = scene.idAt(target);
  const within = Math.min(tiles * Math.SQRT2, scene.zone.sight);
  return scene.view.grid
    .near(scene.x(unit), scene.y(unit), within, ANYONE)
    .filter((slot) => scene.rows.rare(slot)?.target === targetId && scene.distance(unit, slot) <= within);
}

/** Routes to the nearest tiles from which it could strike, and that no other attacker has. */
function routesToFreeTiles(scene: Scene, unit: Unit, target: number, limit: number): number[][] {
  const { rows, nowMs, terrain } = scene;
  const [x, y] = placeOf(scene, unit);
  const quarry: Pair = [rows.x(target, nowMs), rows.y(target, nowMs)];
  const rivals = rivalsNear(scene, unit, target, 2 * SIDESTEP_TILES);
  const taken = [quarry, ...rivals.map((slot) => endTileOf(scene, slot))];
  const routes: number[][] = [];
  for (const [dx, dy] of AROUND) {
    const tile: Pair = [Math.round(x) + dx, Math.round(y) + dy];
    if (lengthOf(tile[0] - quarry[0], tile[1] - quarry[1]) > unit.spawn.fields.weaponRange) continue;
    if (!terrain.isOpen(...tile) || taken.some((other) => isSameTile(other, tile))) continue;
    const route = terrain.canSee(...tile, ...quarry) ? terrain.route(x, y, ...tile) : null;
    if (route && lengthAlong(x, y, route) <= MAX_DETOUR_TILES && routes.push(route) === limit) break;
  }
  return routes;
}

function isSameTile(a: Pair, b: Pair): boolean {
  return Math.round(a[0]) === Math.round(b[0]) && Math.round(a[1]) === Math.round(b[1]);
}

function lengthAlong(x: number, y: number, route: readonly number[]): number {
  let tiles = 0;
  for (let i = 0; i < route.length; i += 2) {
    tiles += lengthOf(route[i] - (route[i - 2] ?? x), route[i + 1] - (route[i - 1] ?? y));
  }
  return tiles;
}

const SPAN = Array.from({ length: 2 * SIDESTEP_TILES + 1 }, (_, i) => i - SIDESTEP_TILES);

/** The offsets of the tiles round one, the nearest first. */
export const AROUND: readonly Pair[] = SPAN.flatMap((dy) => SPAN.map((dx): Pair => [dx, dy]))
  .sort((a, b) => lengthOf(...a) - lengthOf(...b))
  .slice(1);
