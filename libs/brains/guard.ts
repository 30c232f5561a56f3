import { defineBrain, withLulls } from "../sim/brain.ts";
import type { Npc } from "../sim/npc.ts";
import type { Other } from "../sim/other.ts";

const GIVE_UP_MS = 5000;
/** Runs from when a follower is leashed until its leader's fight is over, or it would be pulled straight back in. */
const SITS_OUT = "guard: sits out";
const LONGEST_FIGHT_MS = 3_600_000;

/** Patrols, fights, flees and goes home. `returning` and `dead` are the engine's, so that every brain has them. */
export const guard = defineBrain({ name: "guard", think: withLulls(think) });

function think(npc: Npc): void {
  if (npc.state === "idle") idle(npc);
  else if (npc.state === "fleeing") fleeing(npc);
  else attacking(npc);
}

function idle(npc: Npc): void {
  const { aggroRange } = npc.fields;
  const attacker = npc.hitBy();
  if (attacker) return startFight(npc, attacker, "hit", `by ${nameOf(attacker)}`);
  const called = npc.calledTo() ?? leadersTarget(npc);
  if (called) return npc.engage(called, "called", `against ${nameOf(called)}`);
  const enemy = aggroRange > 0 ? npc.nearest({ is: "enemy", range: aggroRange, visible: true }) : null;
  if (enemy) return startFight(npc, enemy, "sighted", sighting(enemy, aggroRange));
  npc.roam();
  npc.watch(aggroRange);
}

function attacking(npc: Npc): void {
  const target = npc.target();
  if (!target) return npc.goHome("target-lost");
  if (npc.health <= npc.fields.fleeBelow) return turnTail(npc);
  if (isLeashed(npc)) return leash(npc);
  if (npc.canStrike(target)) {
    npc.standBy(target);
    npc.strike(target);
  } else if (!npc.chase(target) && npc.msWithoutRoute >= GIVE_UP_MS) {
    npc.giveUpOn(target);
    if (!npc.target()) npc.goHome("unreachable", `no route to ${nameOf(target)}`);
  }
}

function fleeing(npc: Npc): void {
  const target = npc.target();
  if (!target) return npc.goHome("target-lost");
  if (isLeashed(npc)) return leash(npc);
  // Multiplied out, since 1.1 is not exact in binary.
  if (npc.health * 10 > npc.fields.fleeBelow * 11) return npc.enter("attacking", "recovered", wounds(npc));
  if (!npc.flee(target)) npc.strike(target);
}

function startFight(npc: Npc, enemy: Other, reason: string, detail: string): void {
  npc.engage(enemy, reason, detail);
  npc.callForHelp(enemy);
}

function turnTail(npc: Npc): void {
  npc.stop();
  npc.enter("fleeing", "wounded", wounds(npc));
}

function leadersTarget(npc: Npc): Other | null {
  const targetId = npc.leader()?.targetId ?? null;
  if (npc.isTiming(SITS_OUT)) {
    if (targetId === null) npc.startTimer(SITS_OUT, 0);
    return null;
  }
  const target = npc.find(targetId);
  if (!target || target.distance >= npc.fields.leashRange + npc.fields.weaponRange) return null;
  return npc.mayPickOn(target) ? target : null;
}

function isLeashed(npc: Npc): boolean {
  const { leashRange, leashTimerMs } = npc.fields;
  return npc.distanceTo(npc.anchor ?? npc.home) >= leashRange && npc.msSinceHit >= leashTimerMs;
}

function leash(npc: Npc): void {
  const distance = tiles(npc.distanceTo(npc.anchor ?? npc.home));
  if (npc.leader()) npc.startTimer(SITS_OUT, LONGEST_FIGHT_MS);
  npc.goHome("leashed", `${distance} from its anchor, leash ${npc.fields.leashRange}`);
}

function sighting(enemy: Other, range: number): string {
  return `${nameOf(enemy)} at ${tiles(enemy.distance)}, range ${range}`;
}

function wounds(npc: Npc): string {
  return `health ${npc.health}, threshold ${npc.fields.fleeBelow}`;
}

function nameOf(other: Other): string {
  return other.name ?? other.npc ?? "a player";
}

function tiles(distance: number): string {
  return `${Math.round(distance * 10) / 10} tiles`;
}
