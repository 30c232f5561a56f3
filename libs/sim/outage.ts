import { setCombat } from "./unit/parts.ts";
import type { Unit } from "./unit/unit.ts";

/**
 * After an outage, action timers resume with the time that they had left at `stoppedTick`. Walks, respawns
 * and lifetimes count the outage. Says whether the unit changed.
 */
export function resumeTimers(unit: Unit, stoppedTick: number, outageTicks: number): boolean {
  const { combat, mind, ties, thinkTick, restTick } = unit;
  const ahead = (tick: number): number => (tick > stoppedTick ? tick + outageTicks : tick);
  const since = (tick: number): number => (tick > 0 ? tick + outageTicks : 0);
  const isStepping = unit.walk !== null && unit.attention === "firm";
  if (unit.state !== "dead" && !isStepping) unit.thinkTick = ahead(thinkTick);
  unit.restTick = ahead(restTick);
  const { strikeTick, tauntTick, rootTick, graceTick, regenTick, hitTick, stuckTick } = combat;
  if (Math.max(strikeTick, tauntTick, rootTick, graceTick, regenTick) > stoppedTick || combat.anchor) {
    setCombat(unit, {
      strikeTick: ahead(strikeTick),
      tauntTick: ahead(tauntTick),
      rootTick: ahead(rootTick),
      graceTick: ahead(graceTick),
      regenTick: ahead(regenTick),
      hitTick: since(hitTick),
      stuckTick: since(stuckTick),
    });
  }
  if (mind.timers.some(({ tick }) => tick > stoppedTick)) {
    unit.mind = { ...mind, timers: mind.timers.map(({ name, tick }) => ({ name, tick: ahead(tick) })) };
  }
  if (ties.leaveTick > 0) unit.ties = { ...ties, leaveTick: ahead(ties.leaveTick) };
  const keptParts = unit.combat === combat && unit.mind === mind && unit.ties === ties;
  return !keptParts || unit.thinkTick !== thinkTick || unit.restTick !== restTick;
}
