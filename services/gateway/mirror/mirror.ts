import { subjectOf, type WorldEvent } from "../../../libs/protocol/events.ts";
import { type Frame, readBlocks } from "../../../libs/protocol/frame.ts";
import { idOf } from "../../../libs/protocol/ids.ts";
import { GONE, JUMPING, LEAVING, type Seen } from "../../../libs/protocol/seen.ts";
import { GRAINS_PER_TILE, lengthOf, MAX_SEGMENT_TILES } from "../../../libs/protocol/segment.ts";
import type { LeaveReason } from "../../../libs/protocol/socket-messages.ts";
import type { Context } from "../context.ts";
import { type Zone, zonesOf } from "../zones.ts";
import { Feed } from "./feed.ts";
import { Grid } from "./grid.ts";
import { Replica, type Watcher } from "./replica.ts";

/** A unit in the mail outlasts the failover of its sender. */
const ARRIVAL_TICKS = 200;
/** A unit that a full frame lacks may have left in a lost frame, so its new region gets time to speak. */
const MISSING_TICKS = 4;
/** How long a unit's end is remembered, against a late frame from a region that it was in before. */
const TOMB_TICKS = 600;

/** The units of the regions that somebody watches, each once, for one generation. */
export class Mirror {
  readonly units = new Map<number, Replica>();
  readonly zones: readonly Zone[];
  /** The newest tick of any frame. */
  tick = 0;
  readonly #context: Context;
  readonly #generation: string;
  readonly #grids: Map<Zone, Grid>;
  readonly #feeds = new Map<number, Feed>();
  /** The tick at which each unit left, the oldest first. */
  readonly #tombs = new Map<number, number>();

  constructor(context: Context) {
    this.#context = context;
    this.#generation = context.router.generation ?? "";
    this.zones = zonesOf(context.router.content);
    this.#grids = new Map(this.zones.map((zone) => [zone, new Grid(zone.layout)]));
  }

  gridOf(zone: Zone): Grid {
    return this.#grids.get(zone) as Grid;
  }

  /** Follows regions of a zone until they are released. */
  hold(zone: Zone, regions: readonly number[]): Feed[] {
    return regions.map((region) => {
      const feed =
        this.#feeds.get(region) ??
        new Feed(this.#context, this.#generation, region, this.gridOf(zone), (...both) =>
          this.#apply(...both),
        );
      this.#feeds.set(region, feed);
      feed.holders++;
      return feed;
    });
  }

  release(feeds: readonly Feed[]): void {
    for (const feed of feeds) feed.holders--;
  }

  step(nowMs: number): void {
    for (const feed of this.#feeds.values()) {
      if (feed.step(nowMs)) continue;
      feed.close();
      this.#feeds.delete(feed.region);
      for (const unit of feed.units) this.#drop(unit, "far");
    }
    for (const [id, tick] of this.#tombs) {
      if (tick + TOMB_TICKS > this.tick) break;
      this.#tombs.delete(id);
    }
  }

  close(): void {
    for (const feed of this.#feeds.values()) feed.close();
    this.#feeds.clear();
  }

  #apply(feed: Feed, { tick, full, blocks, events }: Frame): void {
    this.tick = Math.max(this.tick, tick);
    const ended: [Replica, LeaveReason][] = [];
    if (full) this.#doubtAll(feed, tick);
    readBlocks(blocks, null, (seen, start, end) => {
      const unit = this.#replicaFor(seen, feed, tick);
      if (!unit) return;
      unit.tick = tick;
      unit.handoffs = seen.handoffs;
      if (seen.flags & GONE) return void ended.push([unit, seen.flags & JUMPING ? "jumped" : "removed"]);
      this.#update(unit, seen, feed, blocks.slice(start, end));
      const next = seen.flags & LEAVING ? this.#feeds.get(seen.region) : feed;
      if (!next) ended.push([unit, "far"]);
      else this.#assign(unit, next, next === feed ? null : tick + ARRIVAL_TICKS);
    });
    // In this order, a client knows the unit of every event that it hears.
    if (events !== "") for (const event of JSON.parse(events)) this.#tell(event);
    for (const [unit, lastTick] of feed.doubted) if (lastTick <= tick) ended.push([unit, "far"]);
    for (const [unit, reason] of ended) {
      this.#tombs.delete(unit.id);
      this.#tombs.set(unit.id, unit.tick);
      this.#drop(unit, reason);
    }
  }

  #doubtAll(feed: Feed, tick: number): void {
    for (const unit of feed.units) {
      if (!feed.doubted.has(unit)) feed.doubted.set(unit, tick + MISSING_TICKS);
      else if (unit.read().flags & LEAVING) feed.doubted.set(unit, tick + ARRIVAL_TICKS);
    }
  }

  /**
   * Null if the entry is older than what another region has said. A unit is in one region at a time, so
   * ticks put its copies in order, even when a player rejoins and its count of handoffs starts again.
   */
  #replicaFor(seen: Readonly<Seen>, feed: Feed, tick: number): Replica | null {
    const known = this.units.get(seen.id);
    if (known) {
      if (tick < known.tick || (tick === known.tick && seen.handoffs < known.handoffs)) return null;
      if (seen.flags & GONE || hasWalked(known, seen, feed)) return known;
      // The frame with the start of its jump is late or lost.
      this.#drop(known, "jumped");
    } else if (tick <= (this.#tombs.get(seen.id) ?? -1)) {
      return null;
    }
    const unit = new Replica(seen.id);
    this.units.set(unit.id, unit);
    return unit;
  }

  #update(unit: Replica, seen: Readonly<Seen>, feed: Feed, entry: Uint8Array): void {
    const before = watchersOf(unit);
    unit.entry = entry;
    unit.json = null;
    feed.grid.cellOf(seen).put(unit, seen);
    for (const watcher of before) watcher.knew = true;
    for (const watcher of watchersOf(unit)) {
      if (watcher.knew) watcher.audience.change(unit);
      else watcher.audience.enter(unit);
      watcher.knew = false;
    }
    for (const watcher of before) {
      if (watcher.knew) watcher.audience.leave(unit, "far");
      watcher.knew = false;
    }
  }

  #assign(unit: Replica, feed: Feed | null, doubtedUntilTick: number | null): void {
    if (unit.feed && unit.feed.doubted.size > 0) unit.feed.doubted.delete(unit);
    if (unit.feed !== feed) {
      unit.feed?.units.delete(unit);
      feed?.units.add(unit);
      unit.feed = feed;
    }
    if (doubtedUntilTick !== null) feed?.doubted.set(unit, doubtedUntilTick);
  }

  #tell(event: WorldEvent): void {
    const notice = { event };
    for (const { audience } of watchersOf(this.units.get(idOf(subjectOf(event))))) audience.notice(notice);
  }

  #drop(unit: Replica, reason: LeaveReason): void {
    if (unit.left) return;
    unit.left = reason;
    this.units.delete(unit.id);
    this.#assign(unit, null, null);
    for (const { audience } of watchersOf(unit)) audience.leave(unit, reason);
    unit.cell?.remove(unit);
  }
}

function watchersOf(unit: Replica | undefined): Watcher[] {
  return unit?.cell?.watchersOf(unit) ?? [];
}

/** Whether an entry takes up about where the one before could have left off. */
function hasWalked(known: Replica, seen: Readonly<Seen>, feed: Feed): boolean {
  if (known.handoffs === seen.handoffs && known.feed === feed) return true;
  const { fromX, fromY } = known.read();
  const grains = lengthOf(seen.fromX - fromX, seen.fromY - fromY);
  return feed.grid === known.feed?.grid && grains <= 2 * MAX_SEGMENT_TILES * GRAINS_PER_TILE;
}
