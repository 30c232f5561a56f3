import { BOND_CHECK_TICKS, checkBond } from "./bonds.ts";
import { regenerate } from "./combat/wounds.ts";
import { jump, remove, rouse } from "./life.ts";
import { portalAhead } from "./movement/portals.ts";
import { steer } from "./movement/steer.ts";
import { advance, walkTick } from "./movement/walk.ts";
import { REMOVED, type Scene } from "./scene.ts";
import { think } from "./think.ts";
import { isJumping, type Unit } from "./unit/unit.ts";

/** A think draws its random numbers from here on, clear of those that the unit drew in resolving. */
const FIRST_THINK_DRAW = 2 ** 20;

export function isPresent(unit: Unit): boolean {
  return unit.state !== REMOVED && !isJumping(unit);
}

/** Brings a unit's walk up to the present. */
export function settle(scene: Scene, unit: Unit): void {
  if (unit.walk === null || takesPortal(scene, unit)) return;
  const { purpose, aim } = unit.walk;
  if (advance(scene, unit)) {
    if (purpose === "steer" && aim) steer(scene, unit, aim);
    if (unit.walk === null) rouse(scene, unit);
  }
  takesPortal(scene, unit);
}

function takesPortal(scene: Scene, unit: Unit): boolean {
  const ahead = portalAhead(scene.zone, unit);
  if (!ahead || ahead.tick > scene.tick) return false;
  jump(scene, unit, "jump", ahead.portal.zone, ahead.portal.to);
  return true;
}

/** Does what is due. A turn that nothing was due for changes nothing, so a region may give one at any time. */
export function takeTurn(scene: Scene, unit: Unit): void {
  const { tick } = scene;
  scene.draw = FIRST_THINK_DRAW;
  settle(scene, unit);
  if (!isPresent(unit)) return;
  const { bond, leaveTick } = unit.ties;
  if (isDue(leaveTick, tick)) return remove(scene, unit, "disconnected");
  if (bond && isDue(bond.endTick, tick)) return remove(scene, unit, "expired");
  if (isDue(unit.combat.regenTick, tick)) regenerate(scene, unit);
  const thinks = isDue(unit.thinkTick, tick);
  if (bond?.kind === "summon" && (thinks || tick % BOND_CHECK_TICKS === 0)) checkBond(scene, unit, bond);
  if (thinks) think(scene, unit);
}

function isDue(timer: number, tick: number): boolean {
  return timer !== 0 && timer <= tick;
}

/** The earlier of two timers, where 0 is never. */
export function sooner(a: number, b: number): number {
  return a === 0 || (b !== 0 && b < a) ? b : a;
}

/** When the unit next needs a turn, or 0, if it next needs to think in `thinkTick`. */
export function nextTurn(scene: Scene, unit: Unit, thinkTick: number): number {
  const { bond, leaveTick } = unit.ties;
  let tick = sooner(sooner(thinkTick, walkTick(unit)), sooner(unit.combat.regenTick, leaveTick));
  tick = sooner(tick, portalAhead(scene.zone, unit)?.tick ?? 0);
  if (bond?.kind !== "summon") return tick;
  return sooner(sooner(tick, bond.endTick), scene.tick + BOND_CHECK_TICKS - (scene.tick % BOND_CHECK_TICKS));
}
