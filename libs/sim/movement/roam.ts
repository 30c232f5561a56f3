import { randomOf } from "../../protocol/ids.ts";
import { GRAINS_PER_TILE, lengthOf } from "../../protocol/segment.ts";
import type { PatrolStop } from "../../protocol/spawns.ts";
import { ticksOf } from "../../protocol/time.ts";
import { AROUND } from "../headings.ts";
import type { Scene } from "../scene.ts";
import type { Unit } from "../unit/unit.ts";
import { keepWithPack } from "./pack.ts";
import { follow, homeOf, placeOf, standsAt, walkTo } from "./walk.ts";

const RETRY_TICKS = 20;
const WANDER_DRAWS = 4;
const PACE_DRAWS = 48;

/** Does what the unit's spawn asks of it while it is idle. Gives the tick to call again in, or 0 for on arrival. */
export function roam(scene: Scene, unit: Unit): number {
  const { spec, zone } = unit.spawn;
  if (zone !== scene.zone.name) return 0;
  if (spec.follows !== undefined) return keepWithPack(scene, unit, spec.follows);
  if (unit.walk !== null) return 0;
  const stops = patrolOf(scene, unit);
  if (stops.length > 0) return patrol(scene, unit, stops);
  return spec.wander ? wander(scene, unit, spec.wander) : 0;
}

export function patrolOf(scene: Scene, unit: Unit): readonly PatrolStop[] {
  const { patrol, pace } = unit.spawn.spec;
  return pace ? paceOf(scene, unit, pace) : (patrol ?? []);
}

/**
 * Two stops with the spawn somewhere between them, so that a crowd does not all turn in one tick.
 * They are worked out afresh from the id at each turn, which is cheaper than storing them for every unit.
 */
function paceOf({ terrain, world }: Scene, unit: Unit, tiles: number): PatrolStop[] {
  const { seed } = world.content;
  for (let draw = 0; draw < PACE_DRAWS; draw++) {
    // One draw gives ten bits each to the heading's two sides, and to the share that lies behind the spawn.
    const bits = randomOf(seed, unit.id, 1, draw) * 2 ** 30;
    const dx = (bits & 1023) - 511.5;
    const dy = ((bits >> 10) & 1023) - 511.5;
    const behind = (bits >> 20) / 1024;
    // Where it is cramped, the later draws settle for less.
    const scale = (tiles * Math.min(1, 2 - (2 * draw) / PACE_DRAWS)) / lengthOf(dx, dy);
    const x = Math.round(unit.homeX / GRAINS_PER_TILE - dx * scale * behind) | 0;
    const y = Math.round(unit.homeY / GRAINS_PER_TILE - dy * scale * behind) | 0;
    const toX = Math.round(x + dx * scale) | 0;
    const toY = Math.round(y + dy * scale) | 0;
    if ((x === toX && y === toY) || !terrain.canWalk(x, y, toX, toY)) continue;
    if (!terrain.canWalk(unit.homeX / GRAINS_PER_TILE, unit.homeY / GRAINS_PER_TILE, x, y)) continue;
    return [
      { at: [x, y], waitMs: 0 },
      { at: [toX, toY], waitMs: 0 },
    ];
  }
  const [x, y] = homeOf(unit);
  const [dx, dy] = AROUND.find(([dx, dy]) => terrain.canWalk(x, y, x + dx, y + dy)) ?? [0, 0];
  return [
    { at: [x, y], waitMs: 0 },
    { at: [x + dx, y + dy], waitMs: 0 },
  ];
}

function patrol(scene: Scene, unit: Unit, stops: readonly PatrolStop[]): number {
  for (let passed = 0; passed <= stops.length; passed++) {
    const { at, waitMs } = stops[unit.stop % stops.length];
    if (standsAt(unit, at[0], at[1])) {
      if (unit.restTick === 0 && waitMs > 0) unit.restTick = scene.tick + ticksOf(waitMs);
      if (unit.restTick > scene.tick) return unit.restTick;
    } else if (walkTo(scene, unit, at[0], at[1], unit.spawn.fields.walkSpeed) && unit.walk !== null) {
      return 0;
    }
    unit.restTick = 0;
    unit.stop = (unit.stop + 1) % stops.length;
  }
  return scene.tick + RETRY_TICKS;
}

function wander(scene: Scene, unit: Unit, radius: number): number {
  const [homeX, homeY] = homeOf(unit);
  const [x, y] = placeOf(scene, unit);
  const isInside = (x: number, y: number): boolean => lengthOf(x - homeX, y - homeY) <= radius;
  for (let draw = 0; draw < WANDER_DRAWS; draw++) {
    const toX = Math.round(homeX + (2 * scene.random(unit) - 1) * radius);
    const toY = Math.round(homeY + (2 * scene.random(unit) - 1) * radius);
    if (!isInside(toX, toY) || standsAt(unit, toX, toY)) continue;
    const route = scene.terrain.route(x, y, toX, toY);
    // A spot behind a long wall is near, but the way there is not.
    const strays = route?.some((turnX, i) => i % 2 === 0 && !isInside(turnX, route[i + 1]));
    if (!route || (strays && isInside(x, y))) continue;
    if (follow(scene, unit, route, unit.spawn.fields.walkSpeed) && unit.walk !== null) return 0;
  }
  return scene.tick + RETRY_TICKS / 4;
}
