import type { Box } from "../../protocol/box.ts";
import { GRAINS_PER_TILE } from "../../protocol/segment.ts";
import { TICK_MS } from "../../protocol/time.ts";
import { Lists, lengthened, NONE } from "./lists.ts";
import { CELL, DURATION_MS, FROM_X, FROM_Y, type Rows, START_MS, TO_X, TO_Y } from "./rows.ts";
import { Wheel } from "./wheel.ts";

const CELL_TILES = 8;
/** Covers rounding, for a unit that is exactly on the line between two cells. */
const SLACK_TILES = 0.01;

/** Files rows by the cell that they are in now. A walker is looked at again only when it leaves its cell. */
export class Grid {
  private readonly rows: Rows;
  private readonly area: Box;
  private readonly columns: number;
  private readonly lines: number;
  private readonly cells: Lists;
  /** Who is in each cell, as faction bits. */
  private readonly masks: Int32Array;
  /** Each slot's own bits. It repeats the rows, so that a search reads only the rows that match. */
  private bits = new Int32Array(0);
  private readonly crossings: Wheel;
  /** Has at least the bits of every cell's mask. */
  private present = 0;
  private tick: number;

  /** Whatever is outside `area` is filed at its edge. */
  constructor(rows: Rows, area: Box, tick: number) {
    this.rows = rows;
    this.area = area;
    this.columns = Math.ceil((area.right - area.left) / CELL_TILES);
    this.lines = Math.ceil((area.bottom - area.top) / CELL_TILES);
    this.cells = new Lists(this.columns * this.lines);
    this.masks = new Int32Array(this.columns * this.lines);
    this.crossings = new Wheel(tick);
    this.tick = tick;
  }

  reserve(slots: number): void {
    this.cells.reserve(slots);
    this.crossings.reserve(slots);
    this.bits = lengthened(this.bits, slots);
  }

  advance(tick: number): void {
    this.tick = tick;
    for (const slot of this.crossings.take(tick)) this.file(slot);
  }

  /** Call it whenever the row has changed. */
  file(slot: number): void {
    const { rows, area } = this;
    const nowMs = this.tick * TICK_MS;
    const column = laneOf(rows.x(slot, nowMs) - area.left, this.columns);
    const line = laneOf(rows.y(slot, nowMs) - area.top, this.lines);
    const cell = line * this.columns + column;
    const bits = rows.mask(slot);
    if (rows.int(slot, CELL) !== cell + 1 || bits !== this.bits[slot]) {
      this.leaveCell(slot);
      this.cells.add(cell, slot);
      rows.setInt(slot, CELL, cell + 1);
      this.bits[slot] = bits;
      this.masks[cell] |= bits;
      this.present |= bits;
    }

    const share = Math.min(
      shareInLane(rows.int(slot, FROM_X), rows.int(slot, TO_X), area.left, column, this.columns),
      shareInLane(rows.int(slot, FROM_Y), rows.int(slot, TO_Y), area.top, line, this.lines),
    );
    const leavesMs = rows.float(slot, START_MS) + share * rows.int(slot, DURATION_MS);
    if (share < 1) this.crossings.set(slot, Math.ceil(leavesMs / TICK_MS));
    else this.crossings.cancel(slot);
  }

  remove(slot: number): void {
    this.leaveCell(slot);
    this.crossings.cancel(slot);
  }

  private leaveCell(slot: number): void {
    const { rows, cells } = this;
    const cell = rows.int(slot, CELL) - 1;
    if (cell < 0) return;
    cells.remove(slot);
    rows.setInt(slot, CELL, 0);
    // Where all are of one faction, the mask cannot have changed.
    const isUniform = (this.masks[cell] & (this.masks[cell] - 1)) === 0;
    if (isUniform && cells.first[cell] !== NONE) return;
    let mask = 0;
    for (let other = cells.first[cell]; other !== NONE; other = cells.next[other]) mask |= this.bits[other];
    this.masks[cell] = mask;
  }

  /** The slots that match a mask and may be in box `reach` of a place, in no order. */
  near(x: number, y: number, reach: number, mask: number): number[] {
    const { left, top } = this.area;
    const span = reach + SLACK_TILES;
    const firstColumn = laneOf(x - span - left, this.columns);
    const lastColumn = laneOf(x + span - left, this.columns);
    const lastLine = laneOf(y + span - top, this.lines);
    const found: number[] = [];
    if ((mask & this.present) === 0) return found;
    for (let line = laneOf(y - span - top, this.lines); line <= lastLine; line++) {
      this.gather(line * this.columns + firstColumn, line * this.columns + lastColumn, mask, found);
    }
    return found;
  }

  /** All slots that match a mask, in no order. */
  all(mask: number): number[] {
    const found: number[] = [];
    if (mask & this.present) this.gather(0, this.masks.length - 1, mask, found);
    if (found.length === 0) this.present &= ~mask;
    return found;
  }

  /**
   * The slots in `mask` that may have a hunter within `reach`, in no order. `huntersOf` gives the bits of those
   * that hunt any of a mask. Whatever is within `rimTiles` of the area's edge may be left out.
   */
  hunted(mask: number, reach: number, rimTiles: number, huntersOf: (mask: number) => number): number[] {
    const { masks, columns } = this;
    const found: number[] = [];
    if ((mask & this.present) === 0) return found;
    const rim = Math.max(Math.floor((rimTiles - SLACK_TILES) / CELL_TILES), 0);
    const span = Math.ceil((reach + 2 * SLACK_TILES) / CELL_TILES);
    for (let line = rim; line < this.lines - rim; line++) {
      for (let column = rim; column < columns - rim; column++) {
        const cell = line * columns + column;
        const prey = masks[cell] & mask;
        if (prey !== 0 && huntersOf(prey) & this.maskAround(column, line, span))
          this.gather(cell, cell, mask, found);
      }
    }
    return found;
  }

  private maskAround(column: number, line: number, span: number): number {
    const { masks, columns } = this;
    const lastColumn = Math.min(column + span, columns - 1);
    let mask = 0;
    for (let y = Math.max(line - span, 0); y <= Math.min(line + span, this.lines - 1); y++) {
      for (let x = Math.max(column - span, 0); x <= lastColumn; x++) mask |= masks[y * columns + x];
    }
    return mask;
  }

  private gather(firstCell: number, lastCell: number, mask: number, found: number[]): void {
    const { bits, masks } = this;
    const { first, next } = this.cells;
    for (let cell = firstCell; cell <= lastCell; cell++) {
      if ((masks[cell] & mask) === 0) continue;
      for (let slot = first[cell]; slot !== NONE; slot = next[slot]) {
        if (bits[slot] & mask) found.push(slot);
      }
    }
  }
}

function laneOf(tiles: number, lanes: number): number {
  return Math.min(Math.max((tiles / CELL_TILES) | 0, 0), lanes - 1);
}

/** How much of a walk along one axis is done when it leaves a lane. It is 1 or more if it never does. */
function shareInLane(from: number, to: number, origin: number, lane: number, lanes: number): number {
  if (to === from || lane === (to > from ? lanes - 1 : 0)) return 1;
  const edge = origin + (to > from ? lane + 1 : lane) * CELL_TILES;
  return (edge * GRAINS_PER_TILE - from) / (to - from);
}
