import { NOBODY } from "../protocol/ids.ts";
import type { Pair } from "../protocol/spawns.ts";
import type { Terrain } from "../terrain/terrain.ts";
import type { EffectBody, Instruction } from "./effects.ts";
import { AROUND } from "./headings.ts";
import type { Scene } from "./scene.ts";
import type { Bond, Unit } from "./unit/unit.ts";
import { NONE } from "./view/lists.ts";

// What passes between an owner and its summons and helpers, once they exist.

const MAX_FOES = 8;
/** How often a summon looks for its owner. */
export const BOND_CHECK_TICKS = 4;
/** How long it gives an owner to answer. */
const SEEK_TICKS = 10;

/** An open tile by a place. Each `nth` gets another, so that those who come together do not stack. */
export function beside(
  terrain: Terrain,
  at: Pair,
  nth: number,
  isTaken?: (x: number, y: number) => boolean,
): Pair {
  const [x, y] = at.map(Math.round);
  const open = AROUND.map(([dx, dy]): Pair => [x + dx, y + dy]).filter((to) => terrain.canWalk(x, y, ...to));
  const turns = open.map((_, i) => open[(nth + i) % open.length]);
  const adjoining = turns.filter(([toX, toY]) => Math.abs(toX - x) <= 1 && Math.abs(toY - y) <= 1);
  return [...(nth < 8 ? adjoining : []), ...turns].find((to) => !isTaken?.(...to)) ?? [x, y];
}

export function sendAll(scene: Scene, owner: Unit, ids: readonly number[], body: EffectBody): void {
  for (const id of ids) scene.send(owner, id, body);
}

/** Calls the summons, or only one of them, to tiles beside a place. */
export function recallSummons(scene: Scene, owner: Unit, zone: string, at: Pair, only?: number): void {
  owner.ties.summons.forEach((id, nth) => {
    if (only !== undefined && id !== only) return;
    scene.send(owner, id, { kind: "recall", zone, to: beside(scene.world.zone(zone).terrain, at, nth) });
  });
}

export function dismissHelpers(scene: Scene, owner: Unit, reason: string): void {
  if (owner.ties.helpers.length === 0) return;
  sendAll(scene, owner, owner.ties.helpers, { kind: "dismiss", reason });
  owner.ties = { ...owner.ties, helpers: [] };
}

export function dismissAll(scene: Scene, owner: Unit, reason: string): void {
  dismissHelpers(scene, owner, reason);
  if (owner.ties.summons.length === 0) return;
  sendAll(scene, owner, owner.ties.summons, { kind: "dismiss", reason });
  owner.ties = { ...owner.ties, summons: [] };
}

export function unbind(owner: Unit, id: number): void {
  const { summons, helpers } = owner.ties;
  const stays = (other: number): boolean => other !== id;
  owner.ties = { ...owner.ties, summons: summons.filter(stays), helpers: helpers.filter(stays) };
}

export function changeBond(unit: Unit, changes: Partial<Bond>): void {
  if (unit.ties.bond) unit.ties = { ...unit.ties, bond: { ...unit.ties.bond, ...changes } };
}

export function instruct(unit: Unit, { order, enemy, stance }: Instruction): void {
  if (stance) changeBond(unit, { stance });
  if (order) changeBond(unit, { order, orderedTarget: enemy ?? NOBODY, foes: [] });
}

/** A unit was hurt. It remembers by whom if it is a summon, and tells its own summons. */
export function alarm(scene: Scene, unit: Unit, enemy: number): void {
  sendAll(scene, unit, unit.ties.summons, { kind: "alarm", enemy });
  const foes = unit.ties.bond?.foes;
  if (foes && !foes.includes(enemy)) changeBond(unit, { foes: [enemy, ...foes.slice(0, MAX_FOES - 1)] });
}

/** A summon forgets enemies that are dead or gone, and asks an owner that is beyond sight to recall it. */
export function checkBond(scene: Scene, unit: Unit, bond: Bond): void {
  const isThere = (id: number): boolean => scene.findLiving(unit, id) !== NONE || scene.isHidden(unit, id);
  if (!bond.foes.every(isThere)) changeBond(unit, { foes: bond.foes.filter(isThere) });
  if (bond.order === "attack" && !isThere(bond.orderedTarget)) {
    changeBond(unit, { order: "follow", orderedTarget: NOBODY });
  }
  if (bond.checkTick > scene.tick || isThere(bond.owner)) return;
  scene.send(unit, bond.owner, { kind: "seek" });
  changeBond(unit, { checkTick: scene.tick + SEEK_TICKS });
}
