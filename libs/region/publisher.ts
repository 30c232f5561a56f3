import type { WorldEvent } from "../protocol/events.ts";
import { BlockWriter, blockOf, type Frame } from "../protocol/frame.ts";
import { blankSeen, LEAVING, type Seen } from "../protocol/seen.ts";
import { showUnit } from "../sim/reports.ts";
import { isJumping, type Unit } from "../sim/unit/unit.ts";
import { sortedBy } from "./sorted.ts";

/** The longest that a region goes without a frame. In a fight it is short, so that a failure shows at once. */
const QUIET_TICKS = { fighting: 1, calm: 10, empty: 100 };
const FIGHT_TICKS = 40;

const writer = new BlockWriter();
const scratch = blankSeen();

/** Makes a region's frames. */
export class Publisher {
  private readonly region: number;
  private readonly epoch: number;
  private sequence = 0;
  private dueTick = 0;
  private fightTick = Number.NEGATIVE_INFINITY;
  private quietTicks = QUIET_TICKS.calm;

  constructor(region: number, epoch: number) {
    this.region = region;
    this.epoch = epoch;
  }

  /** A unit's entry at the end of `tick`. The object is reused. */
  seen(unit: Unit, tick: number): Seen {
    const seen = showUnit(unit, this.region, scratch);
    if (unit.transit && unit.transit.tick < tick) seen.flags |= LEAVING;
    return seen;
  }

  /** Null if there is nothing to say, and it is not yet time to say so. */
  frame(tick: number, changed: Unit[], events: readonly WorldEvent[], unitCount: number): Frame | null {
    if (changed.length === 0 && events.length === 0 && tick < this.dueTick) return null;
    if (events.some(({ type }) => type === "hit")) this.fightTick = tick;
    const mood = tick - this.fightTick < FIGHT_TICKS ? "fighting" : unitCount > 0 ? "calm" : "empty";
    this.quietTicks = QUIET_TICKS[mood];
    // On a common beat, so that a shard's quiet regions share one commit.
    this.dueTick = tick + this.quietTicks - (tick % this.quietTicks);
    this.sequence++;
    return this.build(tick, false, changed, events.length > 0 ? JSON.stringify(events) : "");
  }

  full(tick: number, units: readonly (Unit | undefined)[]): Frame {
    const present = units.filter((unit): unit is Unit => unit !== undefined && !isJumping(unit));
    return this.build(tick, true, present, "");
  }

  private build(tick: number, full: boolean, units: Unit[], events: string): Frame {
    for (const unit of sortedBy(units, blockOf)) writer.add(this.seen(unit, tick));
    const { region, epoch, sequence, quietTicks } = this;
    return { kind: "frame", region, epoch, sequence, tick, quietTicks, full, blocks: writer.take(), events };
  }
}
