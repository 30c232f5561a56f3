import { REGISTRARS } from "../protocol/atlas.ts";
import type { Ref } from "../protocol/ids.ts";
import type { UnitSummary } from "../protocol/reports.ts";
import { summaryOf } from "../sim/reports.ts";
import type { Unit } from "../sim/unit/unit.ts";
import type { World } from "../sim/world.ts";
import type { Letters } from "./letters.ts";
import type { RegionState } from "./state.ts";

export interface Counted {
  readonly unit: Unit;
  /** Whose map its place is on. */
  readonly region: number;
}

/** The mail that has been sent and not yet taken. `states` are all regions', by number, as of one instant. */
export function* mailInTransit(
  states: readonly RegionState[],
): Generator<{ from: number; to: number; letters: Letters }> {
  for (const { region: from, mail } of states) {
    for (const [to, { waiting }] of mail.channels) {
      if (waiting.length === 0) continue;
      const cursor = states[to].mail.channels.get(from)?.cursor ?? 0;
      for (const { number, contents } of waiting)
        if (number > cursor) yield { from, to, letters: mail.open(contents) };
    }
  }
}

/** Every unit once: those in the regions, and those in the mail. One that waits to be born is in the mail too. */
export function censusOf(states: readonly RegionState[]): Counted[] {
  const counted: Counted[] = [];
  for (const { region, units } of states) for (const unit of units) if (unit) counted.push({ unit, region });
  for (const { from, to, letters } of mailInTransit(states)) {
    if (to < REGISTRARS) continue;
    for (const unit of letters.units) {
      const hasSetOut = unit.transit?.kind === "handoff" || unit.transit?.kind === "birth";
      counted.push({ unit, region: hasSetOut ? to : from });
    }
  }
  return counted;
}

/** Sorted by id. */
export function summariesOf(world: World, counted: readonly Counted[], ms: number): UnitSummary[] {
  const names = new Map<number, string>();
  for (const { unit } of counted) if (unit.name !== null) names.set(unit.id, unit.name);
  const refTo = (id: number): Ref => names.get(id) ?? id;
  return counted
    .map(({ unit, region }) => summaryOf(unit, world.zoneOf(region), region, ms, refTo))
    .sort((a, b) => a.id - b.id);
}
