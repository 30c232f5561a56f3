import {
  GRAINS_PER_TILE,
  lengthOf,
  MAX_SEGMENT_TILES,
  type Segment,
} from "../../../libs/protocol/segment.ts";
import type { Replica, Watcher } from "./replica.ts";

export const CELL_TILES = 16;

/** A unit is filed under the middle of its segment, so it is never farther than this from that spot. */
export const STRAY_TILES = MAX_SEGMENT_TILES / 2 + 1;

/** A circle, as of a moment. It takes in the units that are inside, or could walk there within `aheadMs`. */
export interface Lens {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly worldMs: number;
  readonly aheadMs: number;
}

// The fields of a walk. Places are in tiles, and speeds in tiles a millisecond.
const X = 0;
const Y = 1;
const SPEED_X = 2;
const SPEED_Y = 3;
const SPEED = 4;
const START_MS = 5;
const DURATION_MS = 6;
const STRIDE = 7;

/** A square of a zone. Its units' walks lie side by side, because sweeps read millions of them a second. */
export class Cell {
  readonly units: Replica[] = [];
  /** Those whose lens meets it. */
  readonly watchers: Watcher[] = [];
  readonly #left: number;
  readonly #top: number;
  readonly #walks: number[] = [];

  constructor(column: number, row: number) {
    this.#left = column * CELL_TILES;
    this.#top = row * CELL_TILES;
  }

  /** Files a unit here, or notes its new walk if it is here already. */
  put(unit: Replica, { fromX, fromY, toX, toY, startMs, durationMs }: Readonly<Segment>): void {
    if (unit.cell !== this) {
      unit.cell?.remove(unit);
      unit.cell = this;
      unit.index = this.units.push(unit) - 1;
    }
    const walks = this.#walks;
    const at = unit.index * STRIDE;
    const scale = durationMs > 0 ? 1 / (GRAINS_PER_TILE * durationMs) : 0;
    walks[at + X] = (durationMs > 0 ? fromX : toX) / GRAINS_PER_TILE;
    walks[at + Y] = (durationMs > 0 ? fromY : toY) / GRAINS_PER_TILE;
    walks[at + SPEED_X] = (toX - fromX) * scale;
    walks[at + SPEED_Y] = (toY - fromY) * scale;
    walks[at + SPEED] = lengthOf(toX - fromX, toY - fromY) * scale;
    walks[at + START_MS] = startMs;
    walks[at + DURATION_MS] = durationMs;
  }

  remove(unit: Replica): void {
    const last = this.units.pop() as Replica;
    for (let field = STRIDE - 1; field >= 0; field--) {
      const value = this.#walks.pop() as number;
      if (last !== unit) this.#walks[unit.index * STRIDE + field] = value;
    }
    if (last !== unit) this.units[unit.index] = last;
    last.index = unit.index;
    unit.cell = null;
  }

  /** If not, the lens takes in no unit here, whatever `shows` says. */
  meets({ x, y, radius }: Lens): boolean {
    const dx = Math.max(this.#left - x, x - this.#left - CELL_TILES, 0);
    const dy = Math.max(this.#top - y, y - this.#top - CELL_TILES, 0);
    return dx * dx + dy * dy < (radius + STRAY_TILES) * (radius + STRAY_TILES);
  }

  shows(index: number, lens: Lens): boolean {
    const walks = this.#walks;
    const at = index * STRIDE;
    const durationMs = walks[at + DURATION_MS];
    const walkedMs = Math.min(Math.max(lens.worldMs - walks[at + START_MS], 0), durationMs);
    const dx = walks[at + X] + walks[at + SPEED_X] * walkedMs - lens.x;
    const dy = walks[at + Y] + walks[at + SPEED_Y] * walkedMs - lens.y;
    const range = lens.radius + walks[at + SPEED] * Math.min(durationMs - walkedMs, lens.aheadMs);
    return dx * dx + dy * dy <= range * range;
  }

  /** The watchers whose clients know a unit of this cell. */
  watchersOf({ index }: Replica): Watcher[] {
    return this.watchers.filter(({ lens }) => this.shows(index, lens));
  }
}
