import type { Brain } from "./brain.ts";
import { mindTarget } from "./combat/players.ts";
import { keepsThreat, reviewTarget } from "./combat/threat.ts";
import { refuseAsync } from "./handle/checks.ts";
import { Handle } from "./handle/handle.ts";
import { park, rest, startRespawn, waitUntil } from "./life.ts";
import { keepReturning } from "./returning.ts";
import type { Scene } from "./scene.ts";
import { hasPlayerInSight } from "./senses.ts";
import { messageOf } from "./thrown.ts";
import { copyOf } from "./unit/parts.ts";
import type { Unit } from "./unit/unit.ts";

const MAX_DEEDS_A_THINK = 8192;

/** The unit as it was before the think that is running, so that a throw can be undone. */
let before: Unit | undefined;

/** The think of a unit that is due. A brain is asked only if the unit is alive, awake and not on its way home. */
export function think(scene: Scene, unit: Unit): void {
  const { brain } = unit.spawn;
  if (unit.state === "dead") startRespawn(scene, unit);
  else if (unit.state === "returning") keepReturning(scene, unit);
  else if (unit.state === "parked") waitUntil(unit, 0);
  else if (brain === null) mindTarget(scene, unit);
  else if (isSleepy(scene, unit)) rest(unit, "asleep", 0, 0);
  else consult(scene, unit, brain);
}

function isSleepy(scene: Scene, unit: Unit): boolean {
  if (scene.zone.alwaysAwake || unit.state !== "idle" || unit.news !== null) return false;
  return !hasPlayerInSight(scene, unit);
}

function consult(scene: Scene, unit: Unit, brain: Brain): void {
  if (unit.combat.threat.length > 0 && keepsThreat(unit)) {
    reviewTarget(scene, unit);
    // Its target will be back in a moment, and a brain would take it for lost.
    if (scene.isHidden(unit, unit.combat.target)) return waitUntil(unit, scene.tick + 1);
  }
  before = copyOf(unit, before);
  const events = scene.events.length;
  const deeds = scene.deeds.length;
  const npc = new Handle(scene, unit);
  try {
    refuseAsync(brain.think(npc), "think");
    npc.memorise();
    if (scene.deeds.length - deeds > MAX_DEEDS_A_THINK) throw new RangeError("it did too much in one think");
    scheduleNext(scene, unit, npc, before.state);
  } catch (error) {
    Object.assign(unit, before);
    scene.events.length = events;
    scene.deeds.length = deeds;
    park(scene, unit, messageOf(error));
  }
  unit.news = null;
  npc.close();
}

function scheduleNext(scene: Scene, unit: Unit, npc: Handle, stateBefore: string): void {
  if (npc.firmTick > 0 && unit.state !== "returning") return waitUntil(unit, npc.firmTick);
  if (npc.watchTick === 0 || unit.state !== stateBefore) return waitUntil(unit, scene.tick + 1);
  let tick = npc.watchTick;
  for (const timer of unit.mind.timers) if (timer.tick > scene.tick) tick = Math.min(tick, timer.tick);
  rest(unit, "alert", tick === Number.POSITIVE_INFINITY ? 0 : tick, npc.watchRange);
}
