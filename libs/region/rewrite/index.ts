import type { Unit } from "../../sim/unit/unit.ts";
import type { World } from "../../sim/world.ts";
import { declaredUnits, emptyStates, place, type Snapshot, snapshotsOf } from "../founding.ts";
import type { DamageError, StoredJournal } from "../journal.ts";
import { mendBonds } from "./bonds.ts";
import { Forwarder } from "./forward.ts";
import { Matcher } from "./match.ts";
import { Refitter } from "./refit.ts";
import { Report } from "./report.ts";
import { type Resident, salvage } from "./salvage.ts";

export interface Rewritten {
  readonly regions: Snapshot[];
  readonly report: Report;
  /** What these regions held is missing from the result. */
  readonly damage: readonly DamageError[];
}

/**
 * Turns what is stored under one content into snapshots for another. It takes the world apart and puts it
 * together again, so regions may be cut and numbered anew. What can be done before the world stops is done here.
 */
export class Rewrite {
  private readonly before: World;
  private readonly after: World;
  private readonly wiped: ReadonlySet<string>;
  private readonly declared = new Map<number, Unit>();
  /** If one of these is missing, a command removed it. */
  private readonly declaredBefore = new Set<number>();

  /** The `wiped` zones start over. */
  constructor(before: World, after: World, wiped: ReadonlySet<string>) {
    this.before = before;
    this.after = after;
    this.wiped = wiped;
    for (const zone of after.zones.values()) {
      for (const unit of declaredUnits(after, zone)) this.declared.set(unit.id, unit);
    }
    for (const zone of before.zones.values()) {
      if (!wiped.has(zone.name))
        for (const { id } of declaredUnits(before, zone)) this.declaredBefore.add(id);
    }
  }

  get declaredCount(): number {
    return this.declared.size;
  }

  /** `tick` is no earlier than that of any journal. */
  run(journals: readonly StoredJournal[], tick: number): Rewritten {
    const { after } = this;
    const report = new Report(tick);
    const found = salvage(this.before, journals, tick);
    const { residents, damage } = found;
    const wasLeftOut = (id: number): boolean =>
      damage.length === 0 && this.declaredBefore.has(id) && !residents.has(id);
    const wanted = [...this.declared.values()].filter(
      ({ id, spawn }) => this.wiped.has(spawn.zone) || !wasLeftOut(id),
    );

    this.sift(residents, tick, report);
    mendBonds(after, residents, report);
    const states = emptyStates(after);
    for (const { unit, zone } of residents.values()) {
      place(states, after.zone(zone), unit, tick);
      report.count("kept");
    }
    for (const unit of wanted) {
      if (residents.has(unit.id)) continue;
      place(states, after.zone(unit.spawn.zone), unit, tick);
      report.spawned({ unit, zone: unit.spawn.zone });
    }
    new Forwarder(after, states, found).forward();
    return { regions: snapshotsOf(states, tick), report, damage };
  }

  /** Removes the units that have no place in the new world, and refits the others. */
  private sift(residents: Map<number, Resident>, tick: number, report: Report): void {
    const { wiped } = this;
    const matcher = new Matcher(this.after, report);
    const refitter = new Refitter(this.before, this.after, tick, report);
    for (const [id, resident] of residents) {
      const declared = this.declared.get(id);
      const isWiped = wiped.has(resident.zone) || (declared && wiped.has(declared.spawn.zone));
      const match = isWiped ? "reset" : matcher.match(resident, declared);
      if (typeof match === "string") {
        residents.delete(id);
        report.removed(resident, match);
      } else refitter.refit(resident, match, !matcher.isHabitable(resident.zone));
    }
  }
}
