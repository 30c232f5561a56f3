import type { Scene } from "./scene.ts";
import { isEnemy } from "./senses.ts";
import type { Unit } from "./unit/unit.ts";
import { lengthened } from "./view/lists.ts";
import { ANYONE, PLAYERS_BIT } from "./view/rows.ts";

const ASLEEP = 256;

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

  constructor(scene: Scene) {
    this.scene = scene;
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
    const { world, view, rows, nowMs, tick } = this.scene;
    let enemies = 0;
    let range = 0;
    world.enemyMasks.forEach((mask, faction) => {
      if (this.counts[faction + 1] === 0 || mask === 0) return;
      enemies |= mask;
      range = Math.max(range, this.ranges[faction + 1]);
    });
    for (const enemy of view.grid.all(enemies)) {
      if (rows.isDead(enemy)) continue;
      const hunters = world.hunterMasks[rows.faction(enemy)];
      for (const slot of view.grid.near(rows.x(enemy, nowMs), rows.y(enemy, nowMs), range, hunters)) {
        const unit = this.groups[slot] === 0 ? undefined : units[slot];
        if (unit && unit.thinkTick !== tick && this.notices(unit, enemy)) rouse(unit);
      }
    }
  }

  /** It goes by the unit's row, as the grid does, so that the grid only speeds up an exact test. */
  private distance(slot: number, other: number): number {
    const { rows, nowMs } = this.scene;
    const dx = rows.x(slot, nowMs) - rows.x(other, nowMs);
    const dy = rows.y(slot, nowMs) - rows.y(other, nowMs);
    return Math.sqrt(dx * dx + dy * dy);
  }

  private notices(unit: Unit, enemy: number): boolean {
    const { scene } = this;
    if (unit.attention !== "alert" || this.distance(unit.slot, enemy) > unit.watchRange) return false;
    return unit.slot !== enemy && isEnemy(scene, unit, enemy) && scene.hasLineOfSight(unit, enemy);
  }

  private findSleepers(units: readonly (Unit | undefined)[], rouse: (unit: Unit) => void): void {
    const { view, rows, nowMs, zone } = this.scene;
    for (const player of view.grid.all(PLAYERS_BIT)) {
      for (const slot of view.grid.near(rows.x(player, nowMs), rows.y(player, nowMs), zone.sight, ANYONE)) {
        const unit = this.groups[slot] === ASLEEP ? units[slot] : undefined;
        if (unit?.attention === "asleep" && this.distance(slot, player) <= zone.sight) rouse(unit);
      }
    }
  }
}
