import type { ZoneShape } from "../../../libs/protocol/atlas.ts";
import { GRAINS_PER_TILE, type Segment } from "../../../libs/protocol/segment.ts";
import { CELL_TILES, Cell, type Lens, STRAY_TILES } from "./cell.ts";

/** Where the units and the viewers of one zone are. */
export class Grid {
  readonly #zone: ZoneShape;
  /** By row and column. They are made as needed, since a gateway may look at a small part of a huge map. */
  readonly #cells: (Cell | undefined)[][];

  constructor(zone: ZoneShape) {
    this.#zone = zone;
    this.#cells = Array.from({ length: Math.ceil(zone.height / CELL_TILES) }, () => []);
  }

  cellOf({ fromX, fromY, toX, toY }: Readonly<Segment>): Cell {
    const x = (fromX + toX) / (2 * GRAINS_PER_TILE);
    const y = (fromY + toY) / (2 * GRAINS_PER_TILE);
    return this.#cell(lane(x, this.#zone.width), lane(y, this.#zone.height));
  }

  cellsMeeting(lens: Lens): Cell[] {
    const { width, height } = this.#zone;
    const range = lens.radius + STRAY_TILES;
    const cells: Cell[] = [];
    for (let row = lane(lens.y - range, height); row <= lane(lens.y + range, height); row++) {
      for (let column = lane(lens.x - range, width); column <= lane(lens.x + range, width); column++) {
        const cell = this.#cell(column, row);
        if (cell.meets(lens)) cells.push(cell);
      }
    }
    return cells;
  }

  #cell(column: number, row: number): Cell {
    this.#cells[row][column] ??= new Cell(column, row);
    return this.#cells[row][column];
  }
}

function lane(tiles: number, extent: number): number {
  return (Math.min(Math.max(tiles, 0), extent - 1) / CELL_TILES) | 0;
}
