import { PLAYER_SIDE, UNATTACKABLE } from "../../protocol/seen.ts";
import { lengthOf, type Point } from "../../protocol/segment.ts";
import { ticksOf } from "../../protocol/time.ts";
import type { Combatant } from "../content.ts";
import type { Scene } from "../scene.ts";
import { setCombat } from "../unit/parts.ts";
import { isPlayer, refOf, type Unit } from "../unit/unit.ts";
import { ANYONE } from "../view/rows.ts";
import { isInReach, unstick } from "./reach.ts";

export function isPlayerSide(unit: Unit): boolean {
  return isPlayer(unit) || unit.ties.bond?.servesPlayer === true;
}

/** Whether stances allow it. Friends are safe from each other, but for players and their summons under pvp. */
export function mayStrike(scene: Scene, unit: Unit, slot: number): boolean {
  const { rows } = scene;
  const master = unit.ties.bond?.owner ?? unit.id;
  if (scene.idAt(slot) === master || rows.rare(slot)?.owner === master || slot === unit.slot) return false;
  if (scene.world.stance(unit.spawn.faction, rows.faction(slot)) !== "friendly") return true;
  return scene.zone.pvp && isPlayerSide(unit) && rows.has(slot, PLAYER_SIDE);
}

/** Why it could not strike a living unit even with its weapon ready, or null if it could. */
export function obstacleTo(scene: Scene, unit: Unit, slot: number): string | null {
  if (scene.rows.has(slot, UNATTACKABLE)) return "the target is not attackable";
  if (!mayStrike(scene, unit, slot)) return "the target is friendly";
  return isInReach(scene, unit, slot) ? null : "the target is out of range or behind a wall";
}

/** One strike by the rules. Gives the reason if there was none. */
export function strike(scene: Scene, unit: Unit, slot: number): string | null {
  const obstacle = obstacleTo(scene, unit, slot);
  if (obstacle !== null) return obstacle;
  unstick(scene, unit, slot);
  if (unit.combat.strikeTick > scene.tick) return "its attackDelay has not passed";
  const { damage, attackDelayMs } = unit.spawn.fields;
  setCombat(unit, { strikeTick: scene.tick + Math.max(ticksOf(attackDelayMs), 1) });
  hit(scene, unit, slot, roll(scene, unit, damage));
  return null;
}

/** Hits all that it may strike within `range` of a place and in line of sight of that place. Counts them. */
export function damageArea(scene: Scene, unit: Unit, { x, y }: Point, range: number, amount: number): number {
  const { rows, nowMs } = scene;
  const victims = scene.view.grid.near(x, y, range, ANYONE).filter((slot) => {
    const [atX, atY] = [rows.x(slot, nowMs), rows.y(slot, nowMs)];
    if (lengthOf(atX - x, atY - y) > range || scene.distance(unit, slot) > scene.zone.sight) return false;
    if (rows.isDead(slot) || rows.has(slot, UNATTACKABLE)) return false;
    return mayStrike(scene, unit, slot) && scene.terrain.canSee(x, y, atX, atY);
  });
  victims.sort((a, b) => scene.idAt(a) - scene.idAt(b));
  for (const slot of victims) hit(scene, unit, slot, amount);
  return victims.length;
}

/** Whole bounds give whole numbers, with both ends included. */
function roll(scene: Scene, unit: Unit, [min, max]: readonly [number, number]): number {
  if (min === max) return min;
  const isWhole = Number.isInteger(min) && Number.isInteger(max);
  const chance = scene.random(unit);
  return isWhole ? min + Math.floor(chance * (max - min + 1)) : min + chance * (max - min);
}

function hit(scene: Scene, unit: Unit, slot: number, amount: number): void {
  const from = refOf(unit);
  const { bond } = unit.ties;
  const credit = bond?.kind === "summon" ? bond.ownerRef : from;
  const forHook = scene.world.content.resolveHit && { striker: combatantOf(unit), roll: scene.random(unit) };
  scene.send(unit, scene.idAt(slot), { kind: "hit", amount, from, credit, ...forHook });
}

export function combatantOf({ id, health, spawn: { spec, fields } }: Unit): Combatant {
  return { id, npc: spec.npc ?? null, faction: fields.faction, health, data: fields.data };
}
