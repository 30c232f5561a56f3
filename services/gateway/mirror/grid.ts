import type { ZoneShape } from "../../../libs/protocol/atlas.ts";
import type { Box } from "../../../libs/protocol/box.ts";
import { GRAINS_PER_TILE, MAX_SEGMENT_TILES } from "../../../libs/protocol/segment.ts";
import type { Replica, Watcher } from "./replica.ts";

export const CELL_TILES = 16;

/** A unit is filed under the middle of its segment, so it is never farther than this from that spot. */
export const STRAY_TILES = MAX_SEGMENT_TILES / 2 + 0.5;

export interface Cell {
  readonly left: number;
  readonly top: number;
  readonly units: Replica[];
  /** Those that a unit filed here could come into view of. */
  readonly watchers: Watcher[];
}

/** Where the units and the viewers of one zone are. */
export class Grid {
  readonly #zone: ZoneShape;
  readonly #columns: number;
  /** Made as they are needed, since a gateway may look at a small part of a huge map. */
  readonly #cells = new Map<number, Cell>();

  constructor(zone: ZoneShape) {
    this.#zone = zone;
    this.#columns = Math.ceil(zone.width / CELL_TILES);
  }

  get cells(): Iterable<Cell> {
    return this.#cells.values();
  }

  file(unit: Replica): Cell {
    const x = (unit.fromX + unit.toX) / (2 * GRAINS_PER_TILE);
    const y = (unit.fromY + unit.toY) / (2 * GRAINS_PER_TILE);
    const cell = this.#cell(lane(x, this.#zone.width), lane(y, this.#zone.height));
    if (cell !== unit.cell) {
      unfile(unit);
      unit.cell = cell;
      unit.indexInCell = cell.units.push(unit) - 1;
    }
    return cell;
  }

  /** The columns and rows of the cells that meet a box. */
  spanOf({ left, top, right, bottom }: Box): Box {
    const { width, height } = this.#zone;
    return {
      left: lane(left, width),
      top: lane(top, height),
      right: lane(right, width),
      bottom: lane(bottom, height),
    };
  }

  cellsIn(span: Box): Cell[] {
    const cells: Cell[] = [];
    for (let row = span.top; row <= span.bottom; row++) {
      for (let column = span.left; column <= span.right; column++) cells.push(this.#cell(column, row));
    }
    return cells;
  }

  #cell(column: number, row: number): Cell {
    const key = row * this.#columns + column;
    let cell = this.#cells.get(key);
    if (!cell) {
      cell = { left: column * CELL_TILES, top: row * CELL_TILES, units: [], watchers: [] };
      this.#cells.set(key, cell);
    }
    return cell;
  }
}

function lane(tiles: number, extent: number): number {
  return (Math.min(Math.max(tiles, 0), extent - 1) / CELL_TILES) | 0;
}

export function unfile(unit: Replica): void {
  const last = unit.cell?.units.pop();
  if (unit.cell && last && last !== unit) {
    unit.cell.units[unit.indexInCell] = last;
    last.indexInCell = unit.indexInCell;
  }
  unit.cell = null;
}
