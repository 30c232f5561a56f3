import { type Box, grow } from "../../../libs/protocol/box.ts";
import { xAt, yAt } from "../../../libs/protocol/segment.ts";
import type { LeaveReason } from "../../../libs/protocol/socket-messages.ts";
import { CELL_TILES, type Cell, type Grid, STRAY_TILES } from "./grid.ts";
import { type Notice, nextStamp, pluck, type Replica, type Watcher } from "./replica.ts";

/** The longest time between two sweeps of a view. */
export const SWEEP_MS = 400;
/** A unit enters early by what it can walk before the next sweep, even a late one, so it is never late. */
const FORESIGHT_MS = SWEEP_MS + 100;
/** How far a moving eye gets before its view is swept again. It sees that much farther meanwhile. */
export const SLACK_TILES = 2;
/** A unit stays this far past the radius, so that one on the rim does not flicker. */
const KEEP_TILES = SLACK_TILES + 1;

/** Where the news of a view goes. */
export interface Audience extends Pick<Watcher, "change" | "notice"> {
  enter(unit: Replica): void;
  leave(unit: Replica, reason: LeaveReason): void;
}

/**
 * Which units one client knows. Entries are judged as they come. Walkers send none until they turn,
 * so the circle is also swept from time to time.
 */
export class Viewer implements Watcher {
  stamp = 0;
  x = 0;
  y = 0;
  /** Units this near are known. */
  reach = 0;
  readonly #audience: Audience;
  /** It may still hold units that have left the mirror. The next sweep drops them. */
  readonly #known: Replica[] = [];
  #cells: Cell[] = [];
  #span: Box | null = null;

  constructor(audience: Audience) {
    this.#audience = audience;
  }

  sweep(grid: Grid, x: number, y: number, radius: number, slack: number, worldMs: number): void {
    this.x = x;
    this.y = y;
    this.reach = radius + slack;
    const range = this.reach + STRAY_TILES;
    this.#cover(grid, grid.spanOf(grow({ left: x, top: y, right: x, bottom: y }, range)));
    const stamp = this.#prune(radius + KEEP_TILES, worldMs);
    for (const { left, top, units } of this.#cells) {
      const dx = Math.max(left - x, x - left - CELL_TILES, 0);
      const dy = Math.max(top - y, y - top - CELL_TILES, 0);
      if (dx * dx + dy * dy > range * range) continue;
      for (const unit of units) if (unit.stamp !== stamp) this.consider(unit, worldMs);
    }
  }

  /** Forgets everything without a word: a snapshot will follow, or nothing. */
  blind(): void {
    for (const unit of this.#known.splice(0)) pluck(unit.watchers, this);
    for (const cell of this.#cells.splice(0)) pluck(cell.watchers, this);
    this.#span = null;
  }

  consider(unit: Replica, worldMs: number): void {
    if (!this.#isWithin(unit, this.reach, worldMs)) return;
    this.#known.push(unit);
    unit.watchers.push(this);
    this.#audience.enter(unit);
  }

  change(unit: Replica, entry: Uint8Array): void {
    this.#audience.change(unit, entry);
  }

  notice(notice: Notice): void {
    this.#audience.notice(notice);
  }

  lose(unit: Replica, reason: LeaveReason): void {
    this.#audience.leave(unit, reason);
  }

  #isWithin(unit: Replica, tiles: number, worldMs: number): boolean {
    const dx = xAt(unit, worldMs) - this.x;
    const dy = yAt(unit, worldMs) - this.y;
    const walkMs = Math.min(Math.max(unit.startMs + unit.durationMs - worldMs, 0), FORESIGHT_MS);
    const range = tiles + unit.pace * walkMs;
    return dx * dx + dy * dy <= range * range;
  }

  /** Lets go of the units that are too far, and stamps the rest. */
  #prune(tiles: number, worldMs: number): number {
    const stamp = nextStamp();
    const known = this.#known;
    let kept = 0;
    for (const unit of known) {
      if (unit.left) continue;
      if (this.#isWithin(unit, tiles, worldMs)) {
        unit.stamp = stamp;
        known[kept++] = unit;
      } else {
        pluck(unit.watchers, this);
        this.#audience.leave(unit, "far");
      }
    }
    known.length = kept;
    return stamp;
  }

  #cover(grid: Grid, span: Box): void {
    const old = this.#span;
    if (
      old?.left === span.left &&
      old.top === span.top &&
      old.right === span.right &&
      old.bottom === span.bottom
    )
      return;
    for (const cell of this.#cells) pluck(cell.watchers, this);
    this.#span = span;
    this.#cells = grid.cellsIn(span);
    for (const cell of this.#cells) cell.watchers.push(this);
  }
}
