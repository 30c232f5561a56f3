import { unboxed } from "../protocol/bytes.ts";
import { NOBODY, type Ref } from "../protocol/ids.ts";
import type { Pair } from "../protocol/spawns.ts";
import { ticksOf } from "../protocol/time.ts";
import { dismissAll, dismissHelpers, recallSummons } from "./bonds.ts";
import { homeOf, standAt, stop } from "./movement/walk.ts";
import { JUMP_TICKS, REMOVED, type Scene } from "./scene.ts";
import { addDecision } from "./unit/decisions.ts";
import { setCombat } from "./unit/parts.ts";
import { BLANK, CALM, isPlayer, type News, NO_NEWS, refOf, type Transit, type Unit } from "./unit/unit.ts";

/** Makes it think in this tick, unless it is waiting firmly. */
export function rouse(scene: Scene, unit: Unit): void {
  if (unit.attention !== "firm") unit.thinkTick = scene.tick;
}

export function tell(scene: Scene, unit: Unit, news: Partial<News>): void {
  if (isPlayer(unit) || unit.state === "parked") return;
  const { hitBy, calledTo, signals } = unit.news ?? NO_NEWS;
  unit.news = { hitBy, calledTo, signals, ...news };
  rouse(scene, unit);
}

/** Waits until a tick, whatever happens. With 0 it waits for ever. */
export function waitUntil(unit: Unit, tick: number): void {
  unit.thinkTick = unboxed(tick);
  unit.attention = "firm";
  unit.watchRange = 0;
}

/** Waits until a tick, or with 0 for ever, unless something rouses it. */
export function rest(unit: Unit, attention: "alert" | "asleep", tick: number, watchRange: number): void {
  unit.thinkTick = unboxed(tick);
  unit.attention = attention;
  unit.watchRange = watchRange;
}

export function decide(scene: Scene, unit: Unit, reason: string, detail: string): void {
  addDecision(unit, { ms: scene.nowMs, state: unit.state, reason, detail });
}

export function enter(scene: Scene, unit: Unit, state: string, reason: string, detail = ""): void {
  if (state === unit.state) return;
  scene.emit(unit, { type: "state", unit: refOf(unit), from: unit.state, to: state, reason });
  unit.state = state;
  // Having no route to its target means nothing in a state that does not chase.
  if (unit.combat.stuckTick > 0) setCombat(unit, { stuckTick: 0 });
  decide(scene, unit, reason, detail);
}

export function endFight(scene: Scene, unit: Unit): void {
  const { strikeTick, rootTick, regenTick, shunned, contributors } = unit.combat;
  const isOver = Math.max(strikeTick, rootTick) <= scene.tick && regenTick === 0;
  if (isOver && shunned.length + contributors.length === 0) unit.combat = CALM;
  else setCombat(unit, { strikeTick, rootTick, regenTick, shunned, contributors }, CALM);
}

/** Teleport, respawn, recall and change of zone. The unit is out of every view until it lands. */
export function jump(scene: Scene, unit: Unit, kind: Transit["kind"], zone: string, to: Pair): void {
  stop(scene, unit);
  standAt(unit, scene.x(unit), scene.y(unit), scene.nowMs);
  const region = scene.world.zone(zone).layout.regionAt(to[0], to[1]);
  unit.transit = { kind, tick: scene.tick, region, to };
  unit.hops++;
  if (zone !== scene.zone.name) leaveBehind(scene, unit, "teleported");
  recallSummons(scene, unit, zone, to);
}

/** Drops its fight, its anchor and its helpers, as they belong to a place that it leaves for good. */
export function leaveBehind(scene: Scene, unit: Unit, reason: string): void {
  if (unit.state === "dead" || unit.state === "parked") return;
  endFight(scene, unit);
  dismissHelpers(scene, unit, "owner-left");
  enter(scene, unit, "idle", reason);
}

/** The end of a unit's transit, in the region that it went to. */
export function land(scene: Scene, unit: Unit): void {
  const { transit } = unit;
  unit.transit = null;
  if (!transit?.to) return;
  standAt(unit, transit.to[0], transit.to[1], scene.nowMs);
  if (transit.kind === "respawn") respawn(scene, unit);
  if (transit.kind !== "jump") {
    scene.emit(unit, { type: "spawned", unit: refOf(unit), npc: unit.spawn.spec.npc ?? null });
  }
  rouse(scene, unit);
}

export function die(scene: Scene, unit: Unit, killer: Ref | null): void {
  const { spec, fields } = unit.spawn;
  stop(scene, unit);
  unit.health = 0;
  const loot = { npc: spec.npc ?? null, data: fields.data, contributors: unit.combat.contributors };
  scene.emit(unit, { type: "died", unit: refOf(unit), killer, ...loot });
  enter(scene, unit, "dead", "killed", killer === null ? "" : `by ${killer}`);
  unit.combat = CALM;
  unit.news = null;
  unit.mind = BLANK;
  if (unit.ties.bond) return remove(scene, unit, "died");
  dismissAll(scene, unit, "owner-died");
  // It sets off early, so that it appears on time.
  const { respawnMs } = fields;
  waitUntil(unit, respawnMs === null ? 0 : scene.tick + Math.max(ticksOf(respawnMs) - JUMP_TICKS, 1));
}

export function startRespawn(scene: Scene, unit: Unit): void {
  jump(scene, unit, "respawn", unit.spawn.zone, homeOf(unit));
}

function respawn(scene: Scene, unit: Unit): void {
  const { health, respawnGraceMs } = unit.spawn.fields;
  unit.health = health;
  unit.stop = unit.restTick = 0;
  unit.attention = "alert";
  setCombat(unit, { graceTick: scene.tick + ticksOf(respawnGraceMs) }, CALM);
  enter(scene, unit, "idle", "respawned");
}

export function remove(scene: Scene, unit: Unit, reason: string): void {
  const owner = unit.ties.bond?.owner ?? NOBODY;
  if (owner !== NOBODY) scene.send(unit, owner, { kind: "unbind" });
  dismissAll(scene, unit, "owner-left");
  stop(scene, unit);
  scene.emit(unit, { type: "removed", unit: refOf(unit), reason });
  unit.state = REMOVED;
}

/** Sets aside an NPC whose brain or hook threw, until it is reset or respawns. A player is only reported. */
export function park(scene: Scene, unit: Unit, message: string): void {
  scene.emit(unit, { type: "error", unit: refOf(unit), brain: unit.spawn.brain?.name ?? "player", message });
  if (isPlayer(unit)) return;
  stop(scene, unit);
  endFight(scene, unit);
  dismissHelpers(scene, unit, "owner-parked");
  enter(scene, unit, "parked", "error", message);
  unit.news = null;
  waitUntil(unit, 0);
}
