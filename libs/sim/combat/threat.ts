import { NOBODY } from "../../protocol/ids.ts";
import { UNATTACKABLE } from "../../protocol/seen.ts";
import type { Scene } from "../scene.ts";
import { nearer } from "../senses.ts";
import { setCombat } from "../unit/parts.ts";
import type { Threat, Unit } from "../unit/unit.ts";
import { NONE } from "../view/lists.ts";
import { isOutOfReach, isStuck, shun } from "./reach.ts";
import { mayStrike } from "./strike.ts";

const MAX_THREATS = 8;
const TAUNT_TICKS = 60;

export function keepsThreat({ spawn: { brain } }: Unit): boolean {
  return brain !== null && brain.keepsThreat !== false;
}

/** Whether a unit is one that it could fight: within sight, alive and not a friend. */
export function canFight(scene: Scene, unit: Unit, id: number): boolean {
  const slot = scene.findLiving(unit, id);
  return slot !== NONE && !scene.rows.has(slot, UNATTACKABLE) && mayStrike(scene, unit, slot);
}

function threatOf(unit: Unit, id: number): number {
  return unit.combat.threat.find((entry) => entry.id === id)?.amount ?? 0;
}

export function addThreat(unit: Unit, id: number, amount: number): void {
  if (!keepsThreat(unit)) return;
  const { target } = unit.combat;
  const threat = unit.combat.threat.filter((entry) => entry.id !== id);
  threat.push({ id, amount: threatOf(unit, id) + amount });
  threat.sort((a, b) => b.amount - a.amount || a.id - b.id);
  if (threat.length > MAX_THREATS) threat.splice(threat[MAX_THREATS].id === target ? -2 : -1, 1);
  setCombat(unit, { threat });
}

export function setTarget(unit: Unit, target: number): void {
  if (target !== unit.combat.target) setCombat(unit, { target, stuckTick: 0, tauntTick: 0 });
}

export function taunt(scene: Scene, unit: Unit, by: number): void {
  addThreat(unit, by, (unit.combat.threat[0]?.amount ?? 0) - threatOf(unit, by));
  turnOn(scene, unit, by);
  setCombat(unit, { tauntTick: scene.tick + TAUNT_TICKS });
}

export function forget(unit: Unit, id: number): void {
  setCombat(unit, { threat: unit.combat.threat.filter((entry) => entry.id !== id) });
  if (unit.combat.target === id) setTarget(unit, NOBODY);
}

/** Forgets those that it can no longer fight, and lets a rival with enough threat take over. */
export function reviewTarget(scene: Scene, unit: Unit): void {
  for (const { id } of unit.combat.threat) {
    if (!canFight(scene, unit, id) && !scene.isHidden(unit, id)) forget(unit, id);
  }
  const { target, threat, tauntTick } = unit.combat;
  if (unit.state === "idle") return;
  if (target === NOBODY) setTarget(unit, strongest(scene, unit, threat));
  else if (tauntTick <= scene.tick && threat.length > 1) {
    const rivals = threat.filter((rival) => outweighs(scene, unit, rival));
    if (rivals.length > 0) turnOn(scene, unit, strongest(scene, unit, rivals));
  }
}

/** Its time without a route runs on, and it goes on evading, or two out of reach could wear it down by turns. */
function turnOn(scene: Scene, unit: Unit, rival: number): void {
  const { target, stuckTick } = unit.combat;
  if (rival === target) return;
  const left = scene.find(unit, target);
  if (left !== NONE && isStuck(scene, unit)) shun(scene, unit, left);
  setTarget(unit, rival);
  if (stuckTick > 0 && isOutOfReach(scene, unit, scene.find(unit, rival))) setCombat(unit, { stuckTick });
}

/** Of those that have hit it since its last think, the one to answer. */
export function firstToAnswer(scene: Scene, unit: Unit, latest: number): number {
  const { target, threat, tauntTick } = unit.combat;
  const earlier = unit.news?.hitBy ?? NOBODY;
  if (earlier === NOBODY) return latest;
  if (earlier === target && tauntTick > scene.tick) return target;
  const both = threat.filter(({ id }) => id === earlier || id === latest);
  return both.length > 0 ? strongest(scene, unit, both) : nearer(scene, unit, earlier, latest);
}

function outweighs(scene: Scene, unit: Unit, rival: Threat): boolean {
  const slot = scene.find(unit, rival.id);
  if (slot === NONE) return false;
  const percent = scene.distance(unit, slot) <= unit.spawn.fields.weaponRange ? 110 : 130;
  // Multiplied out, since 1.1 is not exact in binary.
  return rival.amount * 100 > threatOf(unit, unit.combat.target) * percent;
}

/** The highest threat, then the nearest, then the lowest id. */
function strongest(scene: Scene, unit: Unit, threat: readonly Threat[]): number {
  const tied = threat.filter(({ amount }) => amount === threat[0].amount);
  return tied.reduce((best, { id }) => nearer(scene, unit, best, id), NOBODY);
}
