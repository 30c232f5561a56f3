import { lengthOf, xAt, yAt } from "../protocol/segment.ts";
import { TICK_MS } from "../protocol/time.ts";
import { hasLulls } from "./brain.ts";
import { isOnCourse } from "./combat/reach.ts";
import { canFight } from "./combat/threat.ts";
import { isSidestepping, isTimeToSpread } from "./movement/spread.ts";
import type { Scene } from "./scene.ts";
import type { Unit } from "./unit/unit.ts";
import { NONE } from "./view/lists.ts";

// A fighting guard is due to think in every tick, but mostly finds that it should carry on. Both it and its
// target are on known segments, so those ticks can be told in advance: they are a lull. A lull is no part of
// the unit, and ending one early changes nothing. So it need not be stored, and cannot make a seam.

const MAX_LULL_TICKS = 40;

/** The slot of the target, if the unit's thinks from `fromTick` on rest on nothing else. Otherwise `NONE`. */
export function soleConcern(scene: Scene, unit: Unit, fromTick: number): number {
  if (unit.thinkTick === 0 || unit.thinkTick > fromTick || unit.state !== "attacking") return NONE;
  const { brain, fields } = unit.spawn;
  const { target, threat, shunned, stuckTick } = unit.combat;
  const isSimple = threat.length === 1 && threat[0].id === target && shunned.length === 0 && stuckTick === 0;
  if (!brain || !hasLulls(brain) || !isSimple || unit.health <= fields.fleeBelow) return NONE;
  // A summon also looks for its owner in every think.
  if (unit.ties.bond?.kind === "summon") return NONE;
  return canFight(scene, unit, target) ? scene.view.slots.find(target) : NONE;
}

/** The first tick in which a think could change anything, as long as the target's row stays as it is. */
export function lullEnd(scene: Scene, unit: Unit, target: number, fromTick: number): number {
  const { rows, terrain } = scene;
  const { walk, combat } = unit;
  const { weaponRange, leashRange } = unit.spawn.fields;
  if (combat.anchor === null) return fromTick;
  for (let tick = fromTick; ; tick++) {
    const ms = tick * TICK_MS;
    const x = xAt(unit, ms);
    const y = yAt(unit, ms);
    const targetX = rows.x(target, ms);
    const targetY = rows.y(target, ms);
    const distance = lengthOf(targetX - x, targetY - y);
    const isLeashed = lengthOf(combat.anchor[0] - x, combat.anchor[1] - y) >= leashRange;
    const mayStrike = distance <= weaponRange && tick >= combat.strikeTick;
    if (isLeashed || mayStrike || distance > scene.zone.sight || tick === fromTick + MAX_LULL_TICKS)
      return tick;
    if (walk === null) {
      const standsBy = distance <= weaponRange && terrain.canSee(x, y, targetX, targetY);
      if (!standsBy || isTimeToSpread(tick, combat.target)) return tick;
    } else if (walk.purpose === "sidestep") {
      if (!isSidestepping(unit, targetX, targetY)) return tick;
    } else if (distance <= weaponRange || !isOnCourse(unit, x, y, targetX, targetY)) return tick;
  }
}
