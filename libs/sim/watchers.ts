import { lengthOf } from "../protocol/segment.ts";
import type { Scene } from "./scene.ts";
import { isEnemy } from "./senses.ts";
import type { Unit } from "./unit/unit.ts";
import { lengthened } from "./view/lists.ts";
import { ANYONE, factionBit, PLAYERS_BIT } from "./view/rows.ts";

const ASLEEP = 256;

/** Makes a function that gives the bits of all factions that are hostile to any in a mask. */
function huntersBy(hunterMasks: readonly number[]): (mask: number) => number {
  const byBit = new Int32Array(32);
  hunterMasks.forEach((hunters, faction) => {
    byBit[Math.clz32(factionBit(faction))] |= hunters;
  });
  return (mask) => {
    let hunters = 0;
    for (let rest = mask; rest !== 0; rest &= rest - 1) hunters |= byBit[Math.clz32(rest & -rest)];
    return hunters;
  };
}

/**
 * Finds the units that should look up: an enemy is in their watch, or a player is near while they sleep.
 * The search starts from those enemies and players, so a watcher with none near costs nothing at all.
 */
export class Watchers {
  private readonly scene: Scene;
  /** By slot: 0, one more than the faction of a unit that watches, or `ASLEEP`. */
  private groups = new Int32Array(0);
  private readonly counts = new Int32Array(ASLEEP + 1);
  /** At least the longest watch of each group. */
  private readonly ranges = new Float64Array(ASLEEP + 1);

  private readonly huntersOf: (mask: number) => number;

  constructor(scene: Scene) {
    this.scene = scene;
    this.huntersOf = huntersBy(scene.world.hunterMasks);
    scene.view.slots.onGrow((slots) => {
      this.groups = lengthened(this.groups, slots);
    });
  }

  update(unit: Unit): void {
    const watches = unit.attention === "alert" && unit.watchRange > 0;
    const group = unit.attention === "asleep" ? ASLEEP : watches ? unit.spawn.faction + 1 : 0;
    this.move(unit.slot, group);
    this.ranges[group] = Math.max(this.ranges[group], unit.watchRange);
  }

  remove(slot: number): void {
    this.move(slot, 0);
  }

  private move(slot: number, group: number): void {
    const old = this.groups[slot];
    if (--this.counts[old] === 0) this.ranges[old] = 0;
    this.counts[group]++;
    this.groups[slot] = group;
  }

  /** `units` are by slot. A unit may be roused more than once. */
  find(units: readonly (Unit | undefined)[], rouse: (unit: Unit) => void): void {
    if (this.counts[ASLEEP] > 0) this.findSleepers(units, rouse);
    const { world, view, rows, nowMs, zone } = this.scene;
    let enemies = 0;
    let range = 0;
    for (let faction = 0; faction < world.enemyMasks.length; faction++) {
      if (this.counts[faction + 1] === 0 || world.enemyMasks[faction] === 0) continue;
      enemies |= world.enemyMasks[faction];
      range = Math.max(range, this.ranges[faction + 1]);
    }
    if (enemies === 0) return;
    // The view reaches `sight` past the farthest of its own units, and they watch only as far as `range`.
    for (const enemy of view.grid.hunted(enemies, range, zone.sight - range, this.huntersOf)) {
      if (rows.isDead(enemy)) continue;
      const x = rows.x(enemy, nowMs);
      const y = rows.y(enemy, nowMs);
      for (const slot of view.grid.near(x, y, range, world.hunterMasks[rows.faction(enemy)])) {
        // The unit itself is far away in memory, so it is fetched last.
        if (this.groups[slot] === 0) continue;
        const distance = this.distance(slot, x, y);
        const unit = distance <= range ? units[slot] : undefined;
        if (unit && this.notices(unit, enemy, distance)) rouse(unit);
      }
    }
  }

  /** It goes by the unit's row, as the grid does, so that the grid only speeds up an exact test. */
  private distance(slot: number, x: number, y: number): number {
    const { rows, nowMs } = this.scene;
    return lengthOf(rows.x(slot, nowMs) - x, rows.y(slot, nowMs) - y);
  }

  private notices(unit: Unit, enemy: number, distance: number): boolean {
    const { scene } = this;
    if (unit.thinkTick === scene.tick || unit.attention !== "alert" || distance > unit.watchRange)
      return false;
    return unit.slot !== enemy && isEnemy(scene, unit, enemy) && scene.hasLineOfSight(unit, enemy);
  }

  private findSleepers(units: readonly (Unit | undefined)[], rouse: (unit: Unit) => void): void {
    const { view, rows, nowMs, zone } = this.scene;
    for (const player of view.grid.all(PLAYERS_BIT)) {
      const x = rows.x(player, nowMs);
      const y = rows.y(player, nowMs);
      for (const slot of view.grid.near(x, y, zone.sight, ANYONE)) {
        const isNear = this.groups[slot] === ASLEEP && this.distance(slot, x, y) <= zone.sight;
        const unit = isNear ? units[slot] : undefined;
        if (unit?.attention === "asleep") rouse(unit);
      }
    }
  }
}
