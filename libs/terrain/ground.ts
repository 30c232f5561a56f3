import { BitLines, RIM } from "./bit-lines.ts";
import { HEADING_X, HEADING_Y } from "./octile.ts";
import { OPEN, type TileGrid } from "./terrain.ts";

/** Walks keep this far from blocked tiles, so that rounding a place never puts it in one. */
const CLEARANCE_TILES = 1 / 32;
/** A place this near its tile's centre, on both axes, is clear whatever the neighbours are. */
export const CLEAR_OFFSET_TILES = 0.5 - CLEARANCE_TILES;
/** A shade under the clearance, so that a place at exactly that distance passes. */
const BERTH = CLEARANCE_TILES - 1e-7;
/** A place plus this, rounded down, is its position in a `BitLines`. */
const SHIFT = RIM + 0.5;

/** The headings that can be taken from the middle of three by three tiles, for each way to open them. */
const STEPS = Uint8Array.from({ length: 512 }, (_, open) => {
  const bit = (dx: number, dy: number): number => (open >> (4 + dx + 3 * dy)) & 1;
  return HEADING_X.reduce((steps, dx, heading) => {
    const dy = HEADING_Y[heading];
    return steps | ((bit(dx, dy) & bit(dx, 0) & bit(0, dy)) << heading);
  }, 0);
});

/** The row or column that holds a coordinate. */
export function tileOf(coordinate: number): number {
  return Math.floor(coordinate + 0.5);
}

/** Which tiles are open, and which straight lines can be walked. */
export class Ground {
  readonly width: number;
  readonly height: number;
  readonly rows: BitLines;
  readonly columns: BitLines;

  constructor({ width, height, tiles }: TileGrid) {
    this.width = width;
    this.height = height;
    this.rows = new BitLines(height, width);
    this.columns = new BitLines(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (tiles[y * width + x] !== OPEN) continue;
        this.rows.set(y + RIM, x + RIM);
        this.columns.set(x + RIM, y + RIM);
      }
    }
  }

  holds(x: number, y: number): boolean {
    return x >= -0.5 && y >= -0.5 && x < this.width - 0.5 && y < this.height - 0.5;
  }

  isOpen(x: number, y: number): boolean {
    return this.holds(x, y) && this.rows.has((y + SHIFT) | 0, (x + SHIFT) | 0);
  }

  /** For whole numbers on the map or its rim. */
  isOpenTile(x: number, y: number): boolean {
    return this.rows.has(y + RIM, x + RIM);
  }

  /** One bit for each heading on which a step from this open tile cuts no corner. */
  stepsFrom(x: number, y: number): number {
    const above = this.rows.threeAround(y + RIM - 1, x + RIM);
    const level = this.rows.threeAround(y + RIM, x + RIM);
    const below = this.rows.threeAround(y + RIM + 1, x + RIM);
    return STEPS[above | (level << 3) | (below << 6)];
  }

  canWalk(fromX: number, fromY: number, toX: number, toY: number): boolean {
    if (!this.holds(fromX, fromY) || !this.holds(toX, toY)) return false;
    return this.isClear(fromX, fromY, toX, toY) || this.canSqueeze(fromX, fromY, toX, toY);
  }

  private isClear(fromX: number, fromY: number, toX: number, toY: number): boolean {
    return Math.abs(toX - fromX) >= Math.abs(toY - fromY)
      ? sweep(this.rows, fromX, fromY, toX, toY)
      : sweep(this.columns, fromY, fromX, toY, toX);
  }

  /** An end that lies inside the clearance is excused from it, but only within its own tile. */
  private canSqueeze(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const startCramped = this.isCramped(fromX, fromY);
    const endCramped = this.isCramped(toX, toY);
    if (!startCramped && !endCramped) return false;
    if (tileOf(fromX) === tileOf(toX) && tileOf(fromY) === tileOf(toY)) return true;
    const dx = toX - fromX;
    const dy = toY - fromY;
    const head = startCramped ? Math.min(shareInTile(fromX, dx), shareInTile(fromY, dy)) : 0;
    const tail = endCramped ? Math.min(shareInTile(toX, -dx), shareInTile(toY, -dy)) : 0;
    return this.isClear(fromX + dx * head, fromY + dy * head, toX - dx * tail, toY - dy * tail);
  }

  private isCramped(x: number, y: number): boolean {
    const offset = Math.max(Math.abs(x - tileOf(x)), Math.abs(y - tileOf(y)));
    return offset > CLEAR_OFFSET_TILES && this.isOpen(x, y) && !this.isClear(x, y, x, y);
  }
}

/** The share of a move by `delta` that stays in the row or column where it starts. */
function shareInTile(start: number, delta: number): number {
  return delta === 0 ? 1 : (tileOf(start) + Math.sign(delta) / 2 - start) / delta;
}

/** Tests the stretch of each line that a walk touches. `u` runs along the lines, and `v` across. */
function sweep(open: BitLines, fromU: number, fromV: number, toU: number, toV: number): boolean {
  const ascends = fromV <= toV;
  const startU = (ascends ? fromU : toU) + SHIFT;
  const endU = (ascends ? toU : fromU) + SHIFT;
  const startV = (ascends ? fromV : toV) + SHIFT;
  const endV = (ascends ? toV : fromV) + SHIFT;
  const slope = startV === endV ? 0 : (endU - startU) / (endV - startV);
  const lastLine = (endV + BERTH) | 0;
  for (let line = (startV - BERTH) | 0; line <= lastLine; line++) {
    const enterV = line - BERTH;
    const leaveV = line + 1 + BERTH;
    const enterU = enterV <= startV ? startU : startU + (enterV - startV) * slope;
    const leaveU = leaveV >= endV ? endU : startU + (leaveV - startV) * slope;
    const lowU = startU < endU ? enterU : leaveU;
    const highU = startU < endU ? leaveU : enterU;
    if (!open.hasAll(line, (lowU - BERTH) | 0, (highU + BERTH) | 0)) return false;
  }
  return true;
}
