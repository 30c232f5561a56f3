import { NOBODY } from "../protocol/ids.ts";
import { alarm, changeBond, instruct, recallSummons, unbind } from "./bonds.ts";
import { takeOn } from "./combat/players.ts";
import { addThreat, canFight } from "./combat/threat.ts";
import { takeHeal, takeHit } from "./combat/wounds.ts";
import type { Effect } from "./effects.ts";
import { jump, leaveBehind, park, remove, tell } from "./life.ts";
import { placeOf } from "./movement/walk.ts";
import { REMOVED, type Scene } from "./scene.ts";
import { nearer } from "./senses.ts";
import { isJumping, type Signal, type Unit } from "./unit/unit.ts";

const MAX_SIGNALS = 16;

/** Lands an effect on the unit that it addresses, and changes no other. */
export function affect(scene: Scene, unit: Unit, effect: Effect): void {
  if (effect.kind === "unbind") return unbind(unit, effect.source);
  if (unit.state === "dead" || unit.state === REMOVED) return;
  switch (effect.kind) {
    case "hit":
      return takeHit(scene, unit, effect);
    case "heal":
      return takeHeal(scene, unit, effect.source, effect.from, effect.amount);
    case "threat":
      return resent(scene, unit, effect.source, effect.healer, effect.amount);
    case "fought":
      return takeOn(scene, unit, effect.source);
    case "call":
      return answerCall(scene, unit, effect.enemy);
    case "signal":
      return void hear(scene, unit, { name: effect.name, data: effect.data, from: effect.source });
    case "park":
      return unit.state === "parked" ? undefined : park(scene, unit, effect.message);
    case "seek":
      // An owner that is jumping has sent for its summons already.
      if (!isJumping(unit)) recallSummons(scene, unit, scene.zone.name, placeOf(scene, unit), effect.source);
      return;
    default:
      if (effect.source === unit.ties.bond?.owner) heedOwner(scene, unit, effect);
  }
}

function heedOwner(scene: Scene, unit: Unit, effect: Effect): void {
  switch (effect.kind) {
    case "dismiss":
      return remove(scene, unit, effect.reason);
    case "alarm":
      return alarm(scene, unit, effect.enemy);
    case "instruct":
      return instruct(unit, effect);
    case "enlist":
      unit.spawn = scene.world.spawns.changed(unit.spawn, { faction: effect.faction });
      return;
    case "recall":
      if (unit.ties.bond?.order === "stay") changeBond(unit, { order: "follow" });
      leaveBehind(scene, unit, "recalled");
      return jump(scene, unit, "jump", effect.zone, effect.to);
  }
}

function resent(scene: Scene, unit: Unit, healed: number, healer: number, amount: number): void {
  const fightsIt = unit.combat.threat.some(({ id }) => id === healed);
  if (fightsIt && canFight(scene, unit, healer)) addThreat(unit, healer, amount);
}

function answerCall(scene: Scene, unit: Unit, enemy: number): void {
  if (unit.state !== "idle" || unit.combat.graceTick > scene.tick || !canFight(scene, unit, enemy)) return;
  tell(scene, unit, { calledTo: nearer(scene, unit, unit.news?.calledTo ?? NOBODY, enemy) });
}

/** Keeps a signal for the unit's next think. False if too many are waiting. */
export function hear(scene: Scene, unit: Unit, signal: Signal): boolean {
  const signals = unit.news?.signals ?? [];
  if (signals.length >= MAX_SIGNALS) return false;
  tell(scene, unit, { signals: [...signals, signal] });
  return true;
}
