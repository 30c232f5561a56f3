import type { Unit } from "../sim/unit/unit.ts";

/** A shorter wait is not stored for its own sake: after a failover the unit merely thinks a little early. */
const UNSTORED_WAIT_TICKS = 20;

/** Whether a turn changed anything that the unit's next owner needs. */
export function isWorthStoring(before: Unit, unit: Unit, tick: number): boolean {
  const waitsLong = unit.thinkTick === 0 || unit.thinkTick > tick + UNSTORED_WAIT_TICKS;
  return (
    unit.startMs !== before.startMs ||
    unit.walk !== before.walk ||
    unit.toX !== before.toX ||
    unit.toY !== before.toY ||
    unit.combat !== before.combat ||
    unit.mind !== before.mind ||
    unit.decisions !== before.decisions ||
    unit.ties !== before.ties ||
    unit.spawn !== before.spawn ||
    unit.health !== before.health ||
    unit.state !== before.state ||
    unit.transit !== before.transit ||
    unit.news !== before.news ||
    unit.orders !== before.orders ||
    unit.stop !== before.stop ||
    unit.restTick !== before.restTick ||
    unit.attention !== before.attention ||
    unit.watchRange !== before.watchRange ||
    (unit.thinkTick !== before.thinkTick && (waitsLong || before.thinkTick === 0))
  );
}
