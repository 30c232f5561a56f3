import {
  GRAINS_PER_TILE,
  grainsOf,
  lengthOf,
  MAX_SEGMENT_TILES,
  MAX_SPEED,
  snap,
} from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
import { TICK_MS, ticksOf } from "../../protocol/time.ts";
import type { Scene } from "../scene.ts";
import { setCombat } from "../unit/parts.ts";
import type { Unit, Walk } from "../unit/unit.ts";

const MAX_SEGMENT_GRAINS = MAX_SEGMENT_TILES * GRAINS_PER_TILE - 2;
const MAX_SEGMENT_MS = 2 ** 30;

export function placeOf(scene: Scene, unit: Unit): Pair {
  return [snap(scene.x(unit)), snap(scene.y(unit))];
}

export function homeOf(unit: Unit): Pair {
  return [unit.homeX / GRAINS_PER_TILE, unit.homeY / GRAINS_PER_TILE];
}

export function standsAt(unit: Unit, x: number, y: number): boolean {
  return unit.durationMs === 0 && unit.toX === grainsOf(x) && unit.toY === grainsOf(y);
}

export function isRooted(scene: Scene, unit: Unit): boolean {
  return unit.combat.rootTick > scene.tick;
}

export function standAt(unit: Unit, x: number, y: number, sinceMs: number): void {
  unit.fromX = unit.toX = grainsOf(x);
  unit.fromY = unit.toY = grainsOf(y);
  unit.startMs = sinceMs;
  unit.durationMs = 0;
}

function halt(scene: Scene, unit: Unit): void {
  if (unit.durationMs > 0) standAt(unit, scene.x(unit), scene.y(unit), scene.nowMs);
}

/** A root never cuts a longer one short. The walk is kept for later. */
export function root(scene: Scene, unit: Unit, ticks: number): void {
  if (unit.walk?.route.length === 0) unit.walk = { ...unit.walk, route: routeAhead(unit) };
  halt(scene, unit);
  setCombat(unit, { rootTick: Math.max(unit.combat.rootTick, scene.tick + ticks) });
}

/** The turns that it has yet to reach. */
export function routeAhead({ walk, leg, toX, toY }: Unit): number[] {
  if (walk === null) return [];
  return walk.route.length > 0 ? walk.route.slice(leg) : [toX / GRAINS_PER_TILE, toY / GRAINS_PER_TILE];
}

export function isWalkingTo(unit: Unit, x: number, y: number): boolean {
  const route = unit.walk?.route;
  if (!route) return false;
  if (route.length === 0) return unit.toX === grainsOf(x) && unit.toY === grainsOf(y);
  return route[route.length - 2] === x && route[route.length - 1] === y;
}

export function stop(scene: Scene, unit: Unit): void {
  halt(scene, unit);
  unit.walk = null;
  unit.leg = 0;
}

/** A rooted unit sets off when the root ends. One without speed cannot, and gets false. */
export function follow(
  scene: Scene,
  unit: Unit,
  route: readonly number[],
  speed: number,
  purpose: Walk["purpose"] = "go",
  aim: Pair | null = null,
): boolean {
  stop(scene, unit);
  if (speed <= 0) return false;
  unit.walk = { route, speed: Math.min(speed, MAX_SPEED), purpose, aim };
  if (advance(scene, unit)) return true;
  // Most walks are like this, and sharing one record saves a fifth of a unit's memory.
  const { stroll } = unit.spawn;
  const isOneSegment =
    route.length === 2 && unit.toX === grainsOf(route[0]) && unit.toY === grainsOf(route[1]);
  if (isOneSegment && unit.durationMs > 0 && purpose === "go" && speed === stroll.speed) unit.walk = stroll;
  return true;
}

/** False, and no change, if there is no route. */
export function walkTo(scene: Scene, unit: Unit, x: number, y: number, speed: number): boolean {
  const toX = snap(x);
  const toY = snap(y);
  if (unit.walk?.speed === speed && isWalkingTo(unit, toX, toY)) return true;
  const route = scene.terrain.route(snap(scene.x(unit)), snap(scene.y(unit)), toX, toY);
  return route !== null && follow(scene, unit, route, speed);
}

/** When `advance` next has work to do, or 0. */
export function walkTick(unit: Unit): number {
  if (unit.walk === null) return 0;
  return unit.durationMs > 0 ? ticksOf(unit.startMs + unit.durationMs) : Math.max(unit.combat.rootTick, 1);
}

/** Starts the next segment if the last is over. True if that ended the walk. */
export function advance(scene: Scene, unit: Unit): boolean {
  const { walk } = unit;
  if (walk === null || isRooted(scene, unit)) return false;
  const { route } = walk;
  for (let endMs = unit.startMs + unit.durationMs; endMs <= scene.nowMs; ) {
    standAt(unit, unit.toX / GRAINS_PER_TILE, unit.toY / GRAINS_PER_TILE, endMs);
    while (unit.leg < route.length && standsAt(unit, route[unit.leg], route[unit.leg + 1])) unit.leg += 2;
    if (unit.leg >= route.length) {
      stop(scene, unit);
      return true;
    }
    // A segment that ended within this tick is carried on from that moment, so that turns cost no speed.
    if (endMs <= scene.nowMs - TICK_MS) unit.startMs = scene.nowMs;
    head(unit, route[unit.leg], route[unit.leg + 1], walk.speed);
    endMs = unit.startMs + unit.durationMs;
  }
  return false;
}

function head(unit: Unit, x: number, y: number, speed: number): void {
  const dx = grainsOf(x) - unit.fromX;
  const dy = grainsOf(y) - unit.fromY;
  const pieces = Math.ceil(lengthOf(dx, dy) / MAX_SEGMENT_GRAINS);
  unit.toX = (unit.fromX + Math.round(dx / pieces)) | 0;
  unit.toY = (unit.fromY + Math.round(dy / pieces)) | 0;
  const tiles = lengthOf(unit.toX - unit.fromX, unit.toY - unit.fromY) / GRAINS_PER_TILE;
  unit.durationMs = Math.min(Math.ceil((tiles * 1000) / speed), MAX_SEGMENT_MS) | 0;
}
