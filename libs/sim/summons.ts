import { registrarOf } from "../protocol/atlas.ts";
import { type Rejection, reject, type SummonCommand } from "../protocol/commands.ts";
import { childId, NOBODY } from "../protocol/ids.ts";
import type { Pair } from "../protocol/spawns.ts";
import { ticksOf } from "../protocol/time.ts";
import type { Terrain } from "../terrain/terrain.ts";
import { isPlayerSide } from "./combat/strike.ts";
import type { EffectBody, Instruction } from "./effects.ts";
import { AROUND } from "./movement/spread.ts";
import { isTaken } from "./movement/steps.ts";
import { placeOf } from "./movement/walk.ts";
import type { Scene } from "./scene.ts";
import type { Member } from "./unit/members.ts";
import { type Bond, FREE, newUnit, type Reserved, refOf, type Unit } from "./unit/unit.ts";
import { NONE } from "./view/lists.ts";
import type { Zone } from "./world.ts";

const MAX_HELPERS = 64;
const MAX_FOES = 8;
/** How often a summon looks for its owner. */
export const BOND_CHECK_TICKS = 4;
/** How long it gives an owner to answer. */
const SEEK_TICKS = 10;

/** A unit that is yet to appear. Its registrar must know of it before it is mailed. */
export function unborn(zone: Zone, tick: number, unit: Unit, to: Pair): Unit {
  unit.transit = { kind: "birth", tick, region: zone.layout.regionAt(to[0], to[1]), to };
  return unit;
}

function bound(scene: Scene, owner: Unit, kind: Bond["kind"], npc: string, member: Member): Unit {
  const spec = { npc, count: 1, at: member.home, fields: { faction: owner.spawn.fields.faction } };
  const unit = newUnit(member, scene.world.spawns.of({ zone: scene.zone.name, spec }));
  const lifetimeMs = kind === "summon" ? unit.spawn.fields.lifetimeMs : null;
  const bond: Bond = {
    kind,
    owner: owner.id,
    ownerRef: refOf(owner),
    servesPlayer: isPlayerSide(owner),
    stance: "aggressive",
    order: "follow",
    orderedTarget: NOBODY,
    foes: [],
    endTick: lifetimeMs === null ? 0 : scene.tick + 1 + ticksOf(lifetimeMs),
    checkTick: 0,
  };
  unit.ties = { ...FREE, bond };
  return unborn(scene.zone, scene.tick, unit, member.home);
}

export function summon(
  scene: Scene,
  owner: Unit,
  command: SummonCommand,
  reserved: Reserved,
): Rejection | undefined {
  if (owner.state === "dead") return reject("refused", "the owner is dead");
  if (owner.spawn.fields.maxSummons === 0) return reject("refused", "the owner's maxSummons is 0");
  if (command.at && !scene.terrain.isOpen(...command.at)) return reject("invalid", "that place is not open");
  const home = command.at ?? besideOwner(scene, owner, owner.ties.summons.length);
  const unit = bound(scene, owner, "summon", command.npc, {
    id: reserved.id,
    name: command.name ?? null,
    home,
  });
  instruct(unit, command);
  unit.hops = reserved.hops + 1;
  unit.orders = reserved.orders;
  scene.deeds.push({ region: scene.zone.layout.regionAt(home[0], home[1]), born: unit });
  const summons = [...owner.ties.summons, unit.id];
  const surplus = summons.splice(0, Math.max(summons.length - owner.spawn.fields.maxSummons, 0));
  sendAll(scene, owner, surplus, { kind: "dismiss", reason: "replaced" });
  owner.ties = { ...owner.ties, summons };
  return undefined;
}

/** Gives the helper's id, or null if the owner has its fill. */
export function spawnHelper(scene: Scene, owner: Unit, npc: string, at: Pair | undefined): number | null {
  const { helpers } = owner.ties;
  if (helpers.length >= MAX_HELPERS) return null;
  const id = childId(childId(owner.id, scene.tick), scene.draw++);
  const home = at ?? besideOwner(scene, owner, helpers.length);
  scene.deeds.push({
    region: registrarOf(id),
    born: bound(scene, owner, "helper", npc, { id, name: null, home }),
  });
  owner.ties = { ...owner.ties, helpers: [...helpers, id] };
  return id;
}

function besideOwner(scene: Scene, owner: Unit, nth: number): Pair {
  return beside(scene.terrain, placeOf(scene, owner), nth, (x, y) => isTaken(scene, owner, x, y));
}

/** An open tile by a place. Each `nth` gets another, so that those who come together do not stack. */
function beside(terrain: Terrain, at: Pair, nth: number, isTaken?: (x: number, y: number) => boolean): Pair {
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
