import type { Contribution } from "../../protocol/events.ts";
import { NOBODY, type Ref } from "../../protocol/ids.ts";
import { PLAYER } from "../../protocol/seen.ts";
import { alarm } from "../bonds.ts";
import type { Effect, Hit } from "../effects.ts";
import { die, tell } from "../life.ts";
import type { Scene } from "../scene.ts";
import { setCombat } from "../unit/parts.ts";
import { refOf, type Unit } from "../unit/unit.ts";
import { NONE } from "../view/lists.ts";
import { ANYONE } from "../view/rows.ts";
import { outcomeOf } from "./hook.ts";
import { cannotAnswer } from "./reach.ts";
import { isPlayerSide } from "./strike.ts";
import { addThreat, canFight, firstToAnswer } from "./threat.ts";

const MAX_CONTRIBUTORS = 64;
const REGEN_TICKS = 5;
const REGEN_PULSES_A_SECOND = 4;

export function takeHit(scene: Scene, unit: Unit, hit: Hit & Effect): void {
  const attacker = scene.findLiving(unit, hit.source);
  const sides = { source: hit.from, target: refOf(unit) };
  if (unit.state === "returning" || (attacker !== NONE && cannotAnswer(scene, unit, attacker))) {
    return scene.emit(unit, { type: "evaded", ...sides, amount: hit.amount });
  }
  const outcome = outcomeOf(scene, unit, hit);
  if (!outcome) return;
  scene.emit(unit, { type: "hit", ...sides, ...outcome });
  const contributors = credited(unit.combat.contributors, hit.credit, outcome.amount);
  setCombat(unit, { contributors, hitTick: scene.tick });
  setHealth(scene, unit, unit.health - outcome.amount);
  if (unit.health === 0) return die(scene, unit, hit.credit);
  if (!canFight(scene, unit, hit.source)) return tell(scene, unit, {});
  if (unit.combat.graceTick > 0) setCombat(unit, { graceTick: 0 });
  addThreat(unit, hit.source, outcome.amount);
  alarm(scene, unit, hit.source);
  tell(scene, unit, { hitBy: firstToAnswer(scene, unit, hit.source) });
}

function credited(all: readonly Contribution[], source: Ref | null, damage: number): readonly Contribution[] {
  if (source === null) return all;
  const earlier = all.find((entry) => entry.source === source)?.damage ?? 0;
  const others = all.filter((entry) => entry.source !== source);
  const rank = others.findLastIndex((entry) => entry.damage >= earlier + damage) + 1;
  others.splice(rank, 0, { source, damage: earlier + damage });
  if (others.length > MAX_CONTRIBUTORS) others.pop();
  return others;
}

export function takeHeal(scene: Scene, unit: Unit, healer: number, from: Ref | null, amount: number): void {
  setHealth(scene, unit, unit.health + amount);
  scene.emit(unit, { type: "healed", source: from, target: refOf(unit), amount });
  tell(scene, unit, {});
  if (healer === NOBODY) return;
  for (const slot of scene.view.grid.near(scene.x(unit), scene.y(unit), scene.zone.sight, ANYONE)) {
    if (mayBeFighting(scene, slot, unit) && scene.distance(unit, slot) <= scene.zone.sight) {
      scene.send(unit, scene.idAt(slot), { kind: "threat", healer, amount: amount / 2 });
    }
  }
}

/** Threat lists are private. All fighters near a player are asked, but in a war of NPCs that would be a flood. */
function mayBeFighting(scene: Scene, slot: number, unit: Unit): boolean {
  const target = scene.rows.target(slot);
  if (target === NOBODY || scene.rows.has(slot, PLAYER) || slot === unit.slot) return false;
  return target === unit.id || isPlayerSide(unit) || scene.idAt(slot) === unit.combat.target;
}

/** Clamps it, and starts or ends regeneration. */
export function setHealth(scene: Scene, unit: Unit, health: number): void {
  const { health: max, regen } = unit.spawn.fields;
  const { combat } = unit;
  unit.health = Math.min(Math.max(health, 0), max);
  const mends = regen > 0 && unit.health < max;
  const regenTick = !mends ? 0 : combat.regenTick > scene.tick ? combat.regenTick : scene.tick + REGEN_TICKS;
  if (regenTick !== combat.regenTick) setCombat(unit, { regenTick });
}

export function regenerate(scene: Scene, unit: Unit): void {
  setHealth(scene, unit, unit.health + unit.spawn.fields.regen / REGEN_PULSES_A_SECOND);
}
