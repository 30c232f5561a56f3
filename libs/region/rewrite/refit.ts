import { grainsOf } from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
import { ticksOf } from "../../protocol/time.ts";
import { setHealth } from "../../sim/combat/wounds.ts";
import { mapPart } from "../../sim/layout.ts";
import { endFight, enter, waitUntil } from "../../sim/life.ts";
import { steer } from "../../sim/movement/steer.ts";
import {
  follow,
  homeOf,
  placeOf,
  routeAhead,
  standAt,
  stop,
  walkTick,
  walkTo,
} from "../../sim/movement/walk.ts";
import { Scene } from "../../sim/scene.ts";
import type { Spawn } from "../../sim/unit/spawns.ts";
import { BLANK, isPlayer, type Unit } from "../../sim/unit/unit.ts";
import { View } from "../../sim/view/view.ts";
import type { World } from "../../sim/world.ts";
import { footing, isClear } from "./footing.ts";
import { isForgotten } from "./forgotten.ts";
import type { Match } from "./match.ts";
import type { Report } from "./report.ts";
import type { Resident } from "./salvage.ts";

/** The NPCs think again over this many ticks, so that no one tick has them all. */
const RETHINK_TICKS = 4;

/** Fits a unit that stays to its new spawn and map. What the edit does not touch is left as it is. */
export class Refitter {
  private readonly report: Report;
  /** Nobody is in their views: they only lend the rules a map and a time. */
  private readonly scenes = new Map<string, Scene>();
  private readonly redrawn = new Set<string>();

  constructor(before: World, after: World, tick: number, report: Report) {
    this.report = report;
    for (const [name, zone] of after.zones) {
      const scene = new Scene(after, zone, new View({ left: 0, top: 0, right: 1, bottom: 1 }, tick));
      scene.begin(tick);
      this.scenes.set(name, scene);
      const map = mapPart(name);
      if (before.content.fingerprints[map] !== after.content.fingerprints[map]) this.redrawn.add(name);
    }
  }

  /** `isStranded` is whether the zone that it is in is gone. */
  refit(resident: Resident, { spawn, home }: Match, isStranded: boolean): void {
    const { unit } = resident;
    const was = unit.spawn;
    const hasMoved = unit.homeX !== grainsOf(home[0]) || unit.homeY !== grainsOf(home[1]);
    const hasEmigrated = !isForgotten(was) && was.zone !== spawn.zone;
    [unit.spawn, unit.homeX, unit.homeY] = [spawn, grainsOf(home[0]), grainsOf(home[1])];
    if (isStranded) this.report.count("left-zone");
    if (isStranded || unit.transit?.kind === "respawn") this.putHome(resident);
    const scene = this.sceneOf(resident);
    if (this.redrawn.has(resident.zone)) this.fitMap(scene, unit);
    if (unit.state === "dead" || unit.transit?.kind === "respawn") return fitRespawn(scene, unit);
    this.fitHealth(scene, unit, was);
    fitWalk(scene, unit, was);
    if (isPlayer(unit)) return;
    this.fitMind(scene, unit, was);
    if ((hasMoved || hasEmigrated) && "key" in spawn.source) this.moveHome(resident, hasEmigrated);
    rethink(this.sceneOf(resident), unit);
  }

  private sceneOf({ zone }: Resident): Scene {
    return this.scenes.get(zone) as Scene;
  }

  private putHome(resident: Resident): void {
    const { unit } = resident;
    resident.zone = unit.spawn.zone;
    const scene = this.sceneOf(resident);
    put(scene, unit, homeOf(unit));
    endFight(scene, unit);
    if (unit.state !== "dead" && unit.state !== "parked") enter(scene, unit, "idle", "edited");
  }

  private fitMap(scene: Scene, unit: Unit): void {
    const { terrain } = scene;
    const { walk, combat } = unit;
    const place = placeOf(scene, unit);
    if (!terrain.isOpen(...place)) {
      put(scene, unit, footing(terrain, place) ?? place);
      this.report.count("left-wall");
    } else if (walk && !isClear(terrain, place, routeAhead(unit))) {
      stop(scene, unit);
      this.report.count("route-dropped");
    }
    if (walk?.purpose === "steer" && walk.aim && !unit.walk) steer(scene, unit, walk.aim);
    if (combat.anchor || combat.shunned.length > 0) {
      unit.combat = { ...combat, anchor: combat.anchor && footing(terrain, combat.anchor), shunned: [] };
    }
  }

  /** One that was unhurt stays so under a higher maximum. */
  private fitHealth(scene: Scene, unit: Unit, was: Spawn): void {
    const { health } = unit.spawn.fields;
    if (unit.health > health) this.report.count("health-clamped");
    setHealth(scene, unit, !isForgotten(was) && unit.health === was.fields.health ? health : unit.health);
  }

  private fitMind(scene: Scene, unit: Unit, was: Spawn): void {
    const { brain } = unit.spawn;
    const isOther = was.brain?.name !== brain?.name;
    if (isOther || (was.brain?.version ?? 0) !== (brain?.version ?? 0)) {
      if (unit.mind.memory !== null) unit.mind = { ...unit.mind, memory: null };
      this.report.count("memory-reset");
    }
    if (unit.state === "parked") {
      enter(scene, unit, "idle", "edited");
      this.report.count("woken");
    } else if (isOther && unit.state !== "returning") {
      // Another brain knows nothing of this one's states and timers, and would never end them.
      unit.mind = BLANK;
      endFight(scene, unit);
      enter(scene, unit, "idle", "edited");
    }
  }

  /** A fight goes on. Otherwise it walks to its new home, or is put there if there is no way. */
  private moveHome(resident: Resident, hasEmigrated: boolean): void {
    const { unit } = resident;
    const scene = this.sceneOf(resident);
    const home = homeOf(unit);
    this.report.count("home-moved");
    if (hasEmigrated || unit.transit) this.putHome(resident);
    else if (resident.zone !== unit.spawn.zone) return;
    else if (unit.state === "returning") unit.combat = { ...unit.combat, anchor: home };
    else if (unit.state === "idle" && !walkTo(scene, unit, ...home, unit.spawn.fields.speed))
      this.putHome(resident);
  }
}

function put(scene: Scene, unit: Unit, place: Pair): void {
  stop(scene, unit);
  standAt(unit, ...place, scene.nowMs);
  unit.transit &&= { ...unit.transit, to: place };
}

/** The dead wait no longer than the new `respawn`. */
function fitRespawn({ tick }: Scene, unit: Unit): void {
  const { respawnMs } = unit.spawn.fields;
  if (unit.transit?.kind === "respawn") return;
  waitUntil(
    unit,
    respawnMs === null ? 0 : Math.min(unit.thinkTick || Infinity, tick + 1 + ticksOf(respawnMs)),
  );
}

/** A walk goes on at the new speed, unless it was for a patrol that has changed. */
function fitWalk(scene: Scene, unit: Unit, was: Spawn): void {
  const { walk, spawn } = unit;
  if (walk === was.stroll) unit.walk = spawn.stroll;
  if (!walk || isForgotten(was)) return;
  const roamingOf = ({ spec }: Spawn): string =>
    JSON.stringify([spec.patrol, spec.pace, spec.wander, spec.follows]);
  if (unit.state === "idle" && roamingOf(was) !== roamingOf(spawn)) return stop(scene, unit);
  const gait = (["speed", "walkSpeed"] as const).find((key) => was.fields[key] === walk.speed);
  if (!gait || spawn.fields[gait] === walk.speed) return;
  follow(scene, unit, routeAhead(unit), spawn.fields[gait], walk.purpose, walk.aim);
}

/** A sleeper thinks when it wakes, and one that is stepping to a tile when it is there. */
function rethink({ tick, zone }: Scene, unit: Unit): void {
  const isStepping = unit.attention === "firm" && unit.walk !== null;
  if (unit.attention === "asleep" && !zone.alwaysAwake) return;
  const soon = Math.max(tick + 1 + (unit.id % RETHINK_TICKS), isStepping ? walkTick(unit) : 0);
  unit.thinkTick = Math.min(unit.thinkTick || soon, soon);
}
