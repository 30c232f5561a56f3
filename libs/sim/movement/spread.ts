import { GRAINS_PER_TILE, grainsOf, lengthOf } from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
import type { Route } from "../../terrain/terrain.ts";
import { lengthAlong } from "../../terrain/trail.ts";
import { AROUND } from "../headings.ts";
import type { Scene } from "../scene.ts";
import type { Unit } from "../unit/unit.ts";
import { ANYONE, TO_X, TO_Y } from "../view/rows.ts";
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
  const tile = tileKey(grainsOf(here[0]), grainsOf(here[1]));
  let isCrowded = false;
  let ahead = 0;
  for (const slot of rivalsNear(scene, unit, target, Math.SQRT2)) {
    const isSharing = endTileKey(scene, slot) === tile;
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
  const { rows, nowMs } = scene;
  const x = scene.x(unit);
  const y = scene.y(unit);
  const rivals: number[] = [];
  for (const slot of scene.view.grid.near(x, y, within, ANYONE)) {
    if (rows.target(slot) !== targetId || slot === unit.slot) continue;
    if (lengthOf(rows.x(slot, nowMs) - x, rows.y(slot, nowMs) - y) <= within) rivals.push(slot);
  }
  return rivals;
}

/** The nearest tiles from which it could strike: its own, and then those that no rival has. */
function freeTiles(scene: Scene, unit: Unit, target: number): Pair[] {
  const { rows, nowMs, terrain } = scene;
  const here = placeOf(scene, unit);
  const quarryX = rows.x(target, nowMs);
  const quarryY = rows.y(target, nowMs);
  const quarryTile = tileKey(Math.floor(quarryX * GRAINS_PER_TILE), Math.floor(quarryY * GRAINS_PER_TILE));
  const taken = rivalsNear(scene, unit, target, RIVAL_TILES).map((slot) => endTileKey(scene, slot));
  const hereX = Math.round(here[0]);
  const hereY = Math.round(here[1]);
  const tiles: Pair[] = [];
  for (const offset of HERE_AND_AROUND) {
    const x = hereX + offset[0];
    const y = hereY + offset[1];
    if (lengthOf(x - quarryX, y - quarryY) > unit.spawn.fields.weaponRange) continue;
    const tile = tileKey(x * GRAINS_PER_TILE, y * GRAINS_PER_TILE);
    if (tile === quarryTile || (offset !== HERE_AND_AROUND[0] && taken.includes(tile))) continue;
    if (terrain.isOpen(x, y) && terrain.canSee(x, y, quarryX, quarryY)) tiles.push([x, y]);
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

/** One number for the tile that holds a place in grains. No two tiles that are near each other share one. */
function tileKey(x: number, y: number): number {
  return (((y + GRAINS_PER_TILE / 2) >> 8) << 15) + ((x + GRAINS_PER_TILE / 2) >> 8);
}

function endTileKey({ rows }: Scene, slot: number): number {
  return tileKey(rows.int(slot, TO_X), rows.int(slot, TO_Y));
}
