import { dismissHelpers } from "./bonds.ts";
import { endFight, enter, jump, waitUntil } from "./life.ts";
import { homeOf, isRooted, standsAt, stop, walkTo } from "./movement/walk.ts";
import type { Scene } from "./scene.ts";
import { setCombat } from "./unit/parts.ts";
import type { Unit } from "./unit/unit.ts";

const JUMP_AFTER_TICKS = 100;

/** Gives up the fight, heals, and heads for the anchor or else the spawn. No brain thinks until it is there. */
export function goHome(scene: Scene, unit: Unit, reason: string, detail = ""): void {
  const isAbroad = unit.spawn.zone !== scene.zone.name;
  const anchor = unit.combat.anchor ?? (isAbroad ? null : homeOf(unit));
  endFight(scene, unit);
  setCombat(unit, { anchor, contributors: [], regenTick: 0 });
  unit.health = unit.spawn.fields.health;
  unit.news = null;
  dismissHelpers(scene, unit, "owner-reset");
  stop(scene, unit);
  enter(scene, unit, "returning", reason, detail);
  waitUntil(unit, scene.tick + 1);
}

export function keepReturning(scene: Scene, unit: Unit): void {
  const { anchor, stuckTick, rootTick } = unit.combat;
  waitUntil(unit, scene.tick + 1);
  if (anchor === null) return jump(scene, unit, "jump", unit.spawn.zone, homeOf(unit));
  if (standsAt(unit, anchor[0], anchor[1])) {
    stop(scene, unit);
    endFight(scene, unit);
    enter(scene, unit, "idle", "home");
  } else if (walkTo(scene, unit, anchor[0], anchor[1], unit.spawn.fields.speed)) {
    // Arriving rouses it.
    unit.attention = "alert";
    if (unit.walk !== null) unit.thinkTick = 0;
  } else if (stuckTick === 0) {
    setCombat(unit, { stuckTick: scene.tick });
  } else if (scene.tick - stuckTick < JUMP_AFTER_TICKS - 1 || isRooted(scene, unit)) {
    waitUntil(unit, Math.max(stuckTick + JUMP_AFTER_TICKS - 1, rootTick));
  } else {
    jump(scene, unit, "jump", scene.zone.name, anchor);
  }
}
