import { NOBODY } from "../protocol/ids.ts";
import { PLAYER, UNATTACKABLE } from "../protocol/seen.ts";
import { lengthOf } from "../protocol/segment.ts";
import { TICK_MS } from "../protocol/time.ts";
import { shuns } from "./combat/reach.ts";
import type { Other, Query } from "./other.ts";
import type { Scene } from "./scene.ts";
import type { Unit } from "./unit/unit.ts";
import { NONE } from "./view/lists.ts";
import {
  ANYONE,
  DURATION_MS,
  factionBit,
  HEALTH,
  MAX_HEALTH,
  NPC,
  PLAYERS_BIT,
  START_MS,
} from "./view/rows.ts";

export function otherAt(scene: Scene, unit: Unit, slot: number): Other {
  const { rows, nowMs, world } = scene;
  const rare = rows.rare(slot);
  const durationMs = rows.int(slot, DURATION_MS);
  return {
    id: scene.idAt(slot),
    name: rare?.name ?? null,
    npc: rows.has(slot, PLAYER) ? null : world.npcNames[rows.int(slot, NPC) - 1],
    faction: world.content.factions.names[rows.faction(slot)],
    x: rows.x(slot, nowMs),
    y: rows.y(slot, nowMs),
    distance: scene.distance(unit, slot),
    health: rows.float(slot, HEALTH),
    maxHealth: rows.float(slot, MAX_HEALTH),
    state: rows.state(slot),
    targetId: rare && rare.target !== NOBODY ? rare.target : null,
    ownerId: rare && rare.owner !== NOBODY ? rare.owner : null,
    isMoving: durationMs > 0 && rows.float(slot, START_MS) + durationMs > nowMs + TICK_MS / 2,
    shown: rare?.shown ? JSON.parse(rare.shown) : null,
  };
}

/** Up to `limit` units that fit a query: the nearest first, then the lowest id. */
export function search(scene: Scene, unit: Unit, query: Query, limit: number): Other[] {
  const found: Other[] = [];
  // The costly tests run in that order too, as a `where` may draw random numbers.
  for (const slot of candidates(scene, unit, query)) {
    if (query.visible && !scene.hasLineOfSight(unit, slot)) continue;
    if (query.is === "enemy" && shuns(scene, unit, slot)) continue;
    const other = otherAt(scene, unit, slot);
    if (query.where && !query.where(other)) continue;
    if (found.push(other) === limit) break;
  }
  return found;
}

function candidates(scene: Scene, unit: Unit, { is, range, box }: Query): number[] {
  if (is === "enemy" && unit.combat.graceTick > scene.tick) return [];
  const { rows, nowMs } = scene;
  const x = scene.x(unit);
  const y = scene.y(unit);
  const radius = Math.min(range ?? scene.zone.sight, scene.zone.sight);
  const reach = Math.min(box ?? radius, radius);
  const near = scene.view.grid.near(x, y, reach, maskFor(scene, unit, is));
  if (near.length === 0) return near;
  const fitting: { slot: number; distance: number }[] = [];
  for (const slot of near) {
    const dx = Math.abs(rows.x(slot, nowMs) - x);
    const dy = Math.abs(rows.y(slot, nowMs) - y);
    if (dx > reach || dy > reach || slot === unit.slot || rows.isDead(slot)) continue;
    const distance = lengthOf(dx, dy);
    if (distance <= radius && fits(scene, unit, slot, is)) fitting.push({ slot, distance });
  }
  fitting.sort((a, b) => a.distance - b.distance || scene.idAt(a.slot) - scene.idAt(b.slot));
  return fitting.map(({ slot }) => slot);
}

function maskFor(scene: Scene, { spawn }: Unit, is: Query["is"]): number {
  if (is === "enemy") return scene.world.enemyMasks[spawn.faction];
  if (is === "ally") return factionBit(spawn.faction);
  return is === "player" ? PLAYERS_BIT : ANYONE;
}

function fits(scene: Scene, unit: Unit, slot: number, is: Query["is"]): boolean {
  if (is === "enemy") return isEnemy(scene, unit, slot);
  return is !== "ally" || scene.rows.faction(slot) === unit.spawn.faction;
}

export function isEnemy({ rows, world }: Scene, unit: Unit, slot: number): boolean {
  return world.stance(unit.spawn.faction, rows.faction(slot)) === "hostile" && !rows.has(slot, UNATTACKABLE);
}

/** The nearer of two units, then the lower id. One that is out of view comes last, but before `NOBODY`. */
export function nearer(scene: Scene, unit: Unit, a: number, b: number): number {
  if (a === NOBODY) return b;
  const distanceTo = (id: number): number => {
    const slot = scene.find(unit, id);
    return slot === NONE ? Number.MAX_VALUE : scene.distance(unit, slot);
  };
  return (distanceTo(a) - distanceTo(b) || a - b) < 0 ? a : b;
}

export function hasPlayerInSight(scene: Scene, unit: Unit): boolean {
  const { sight } = scene.zone;
  const players = scene.view.grid.near(scene.x(unit), scene.y(unit), sight, PLAYERS_BIT);
  return players.some((slot) => scene.distance(unit, slot) <= sight);
}
