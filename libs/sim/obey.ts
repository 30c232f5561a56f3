import { type Rejection, reject, type UnitCommand } from "../protocol/commands.ts";
import { idOf, NOBODY, type Ref } from "../protocol/ids.ts";
import { PLAYER } from "../protocol/seen.ts";
import { snap } from "../protocol/segment.ts";
import type { Fields } from "../protocol/spawns.ts";
import { ticksOf } from "../protocol/time.ts";
import { hear } from "./affect.ts";
import { instruct, sendAll } from "./bonds.ts";
import { takeOn } from "./combat/players.ts";
import { cannotAnswer } from "./combat/reach.ts";
import { strike } from "./combat/strike.ts";
import { canFight, keepsThreat, taunt } from "./combat/threat.ts";
import { setHealth, takeHeal } from "./combat/wounds.ts";
import type { Effect } from "./effects.ts";
import { jump, remove, rouse, startRespawn, tell } from "./life.ts";
import { steer } from "./movement/steer.ts";
import { follow, homeOf, root, routeAhead, stop, walkTo } from "./movement/walk.ts";
import { goHome } from "./returning.ts";
import type { Scene } from "./scene.ts";
import { isPlayer, type Unit } from "./unit/unit.ts";
import { NONE } from "./view/lists.ts";

type Of<Verb> = UnitCommand & { readonly do: Verb };
type Outcome = Rejection | undefined;

const MAX_DATA_CHARACTERS = 64 * 1024;
const NO_TARGET = reject("refused", "the target is dead or out of sight");

function refuseIf(isRefused: boolean, reason: string): Outcome {
  return isRefused ? reject("refused", reason) : undefined;
}

/** Applies a command to the unit that it addresses. `damage` lands with the tick's hits, by `hitOf`. */
export function obey(scene: Scene, unit: Unit, command: UnitCommand): Outcome {
  if (command.do === "remove") return void leave(scene, unit, command);
  if (command.do === "revive") {
    if (unit.state === "dead") startRespawn(scene, unit);
    return refuseIf(unit.state !== "dead", "the unit is not dead");
  }
  if (unit.state === "dead") return reject("refused", "the unit is dead");
  switch (command.do) {
    case "move":
      return refuseIf(!walkTo(scene, unit, ...command.to, unit.spawn.fields.speed), "there is no route");
    case "steer":
      return void steer(scene, unit, command.heading);
    case "stop":
      stop(scene, unit);
      return void rouse(scene, unit);
    case "teleport":
      return teleport(scene, unit, command);
    case "attack":
      return attack(scene, unit, idOf(command.target));
    case "damage":
      return void tellDealer(scene, unit, sourceOf(command.by));
    case "heal":
      return void heal(scene, unit, command);
    case "taunt":
      return provoke(scene, unit, idOf(command.by));
    case "root":
      return void root(scene, unit, ticksOf(command.forMs));
    case "reset":
      return void reset(scene, unit);
    case "set":
      return set(scene, unit, command);
    case "order":
      return order(scene, unit, command);
    case "signal":
      return signal(scene, unit, command);
  }
}

function sourceOf(by: Ref | undefined): number {
  return by === undefined ? NOBODY : idOf(by);
}

function nameOf(scene: Scene, unit: Unit, by: Ref | undefined): Ref | null {
  return typeof by === "number" ? scene.refTo(unit, by) : (by ?? null);
}

export function hitOf(scene: Scene, unit: Unit, { amount, by }: { amount: number; by?: Ref }): Effect {
  const source = sourceOf(by);
  const slot = scene.find(unit, source);
  const owner = slot === NONE ? NOBODY : (scene.rows.rare(slot)?.owner ?? NOBODY);
  const from = nameOf(scene, unit, by);
  const credit = owner === NOBODY ? from : scene.refTo(unit, owner);
  return { kind: "hit", amount, from, credit, source, target: unit.id, tick: scene.tick };
}

/** A game's own spells are `damage`, and a player's summons join in those fights too. */
function tellDealer(scene: Scene, unit: Unit, dealer: number): void {
  const slot = scene.findLiving(unit, dealer);
  const isByPlayer = slot !== NONE && dealer !== unit.id && scene.rows.has(slot, PLAYER);
  if (isByPlayer) scene.send(unit, dealer, { kind: "fought" });
}

function heal(scene: Scene, unit: Unit, { amount, by }: { amount: number; by?: Ref }): void {
  takeHeal(scene, unit, sourceOf(by), nameOf(scene, unit, by), amount);
}

function leave(scene: Scene, unit: Unit, { afterMs, session }: Of<"remove">): void {
  if (session !== undefined && session < unit.ties.session) return;
  if (!afterMs) return remove(scene, unit, "command");
  unit.ties = { ...unit.ties, leaveTicks: ticksOf(afterMs), leaveTick: scene.tick + ticksOf(afterMs) };
}

function teleport(scene: Scene, unit: Unit, { to, zone = scene.zone.name }: Of<"teleport">): Outcome {
  const [x, y] = to.map(snap);
  if (!scene.world.zones.get(zone)?.terrain.isOpen(x, y)) return reject("invalid", "that place is not open");
  return void jump(scene, unit, "jump", zone, [x, y]);
}

function attack(scene: Scene, unit: Unit, target: number): Outcome {
  const slot = scene.findLiving(unit, target);
  if (slot === NONE) return NO_TARGET;
  if (unit.state === "returning") return reject("refused", "the unit is returning");
  const obstacle = strike(scene, unit, slot);
  if (obstacle !== null) return reject("refused", obstacle);
  if (isPlayer(unit)) takeOn(scene, unit, target);
  return undefined;
}

function provoke(scene: Scene, unit: Unit, by: number): Outcome {
  if (!keepsThreat(unit)) return reject("refused", "the unit keeps no threat");
  if (["returning", "parked"].includes(unit.state)) return reject("refused", `the unit is ${unit.state}`);
  if (!canFight(scene, unit, by)) return reject("refused", "the taunter is dead, friendly or out of sight");
  if (by !== unit.combat.target && cannotAnswer(scene, unit, scene.find(unit, by))) {
    return reject("refused", "the unit has no route to the taunter");
  }
  taunt(scene, unit, by);
  return void tell(scene, unit, { hitBy: by });
}

function reset(scene: Scene, unit: Unit): void {
  if (!isPlayer(unit)) return goHome(scene, unit, "reset");
  setHealth(scene, unit, unit.spawn.fields.health);
  jump(scene, unit, "jump", unit.spawn.zone, homeOf(unit));
}

/** `health` sets what the unit has now, and raises its maximum if that is less. */
function set(scene: Scene, unit: Unit, { health, speed, faction, data }: Of<"set">): Outcome {
  const { walk, spawn } = unit;
  const changes: Partial<Fields> = {
    ...(health !== undefined && health > spawn.fields.health && { health }),
    ...(speed !== undefined && { speed }),
    ...(faction !== undefined && { faction }),
    ...(data !== undefined && { data }),
  };
  if (data && JSON.stringify({ ...spawn.fields.data, ...data }).length > MAX_DATA_CHARACTERS) {
    return reject("refused", `the unit's data would exceed ${MAX_DATA_CHARACTERS} characters`);
  }
  if (Object.keys(changes).length > 0) unit.spawn = scene.world.spawns.changed(spawn, changes);
  if (walk && speed !== undefined) {
    const { fields } = unit.spawn;
    const pace = walk.speed < spawn.fields.speed ? fields.walkSpeed : fields.speed;
    follow(scene, unit, routeAhead(unit), pace, walk.purpose, walk.aim);
  }
  const { summons, helpers } = unit.ties;
  if (faction !== undefined) sendAll(scene, unit, [...summons, ...helpers], { kind: "enlist", faction });
  if (health !== undefined) setHealth(scene, unit, health);
  return void tell(scene, unit, {});
}

function order(scene: Scene, unit: Unit, { order, target, stance }: Of<"order">): Outcome {
  const instruction = { order, enemy: sourceOf(target), stance };
  if (unit.ties.bond) return void instruct(unit, instruction);
  sendAll(scene, unit, unit.ties.summons, { kind: "instruct", ...instruction });
  return refuseIf(unit.ties.summons.length === 0, "the unit has no summons");
}

function signal(scene: Scene, unit: Unit, { name, data = null, target }: Of<"signal">): Outcome {
  if (target === undefined) {
    const isHeard = hear(scene, unit, { name, data, from: null });
    return isHeard ? undefined : reject("busy", "too many signals are waiting");
  }
  if (scene.findLiving(unit, idOf(target)) === NONE) return NO_TARGET;
  return void scene.send(unit, idOf(target), { kind: "signal", name, data });
}
