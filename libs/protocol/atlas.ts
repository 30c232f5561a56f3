import type { Box } from "./box.ts";

/**
 * Registrars are regions without a map, numbered before all others. They belong to no zone, so that
 * names are unique across zones, and a zone takes commands whichever other zones are running.
 */
export const REGISTRARS = 16;

export function registrarOf(id: number): number {
  // The high bits: the low ones are the hash of every table of ids.
  return Math.floor(id / 2 ** 32) % REGISTRARS;
}

export interface ZoneShape {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly regionTiles: number;
}

/** How a zone is cut into regions. They are numbered across the world; users see `number - first`. */
export class ZoneLayout implements ZoneShape {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly regionTiles: number;
  readonly first: number;
  readonly columns: number;
  readonly count: number;

  constructor({ name, width, height, regionTiles }: ZoneShape, first: number) {
    this.name = name;
    this.width = width;
    this.height = height;
    this.regionTiles = regionTiles;
    this.first = first;
    this.columns = Math.ceil(width / regionTiles);
    this.count = this.columns * Math.ceil(height / regionTiles);
  }

  get regions(): number[] {
    return Array.from({ length: this.count }, (_, index) => this.first + index);
  }

  private lane(tiles: number, extent: number): number {
    return Math.floor(Math.min(Math.max(tiles + 0.5, 0), extent - 1) / this.regionTiles);
  }

  regionAt(x: number, y: number): number {
    return this.first + this.lane(y, this.height) * this.columns + this.lane(x, this.width);
  }

  boundsOf(region: number): Box {
    const left = ((region - this.first) % this.columns) * this.regionTiles - 0.5;
    const top = Math.floor((region - this.first) / this.columns) * this.regionTiles - 0.5;
    const right = Math.min(left + this.regionTiles, this.width - 0.5);
    return { left, top, right, bottom: Math.min(top + this.regionTiles, this.height - 0.5) };
  }

  regionsIn({ left, top, right, bottom }: Box): number[] {
    const regions: number[] = [];
    for (let row = this.lane(top, this.height); row <= this.lane(bottom, this.height); row++) {
      for (let column = this.lane(left, this.width); column <= this.lane(right, this.width); column++) {
        regions.push(this.first + row * this.columns + column);
      }
    }
    return regions;
  }
}

/** Every region of a world. */
export class Atlas {
  readonly zones: readonly ZoneLayout[];
  /** With the registrars. */
  readonly regionCount: number;

  constructor(shapes: readonly ZoneShape[]) {
    let next = REGISTRARS;
    this.zones = shapes.map((shape) => {
      const zone = new ZoneLayout(shape, next);
      next += zone.count;
      return zone;
    });
    this.regionCount = next;
  }

  zone(name: string): ZoneLayout | undefined {
    return this.zones.find((zone) => zone.name === name);
  }

  /** A registrar has none. */
  zoneOf(region: number): ZoneLayout | undefined {
    return this.zones.find(({ first, count }) => region >= first && region < first + count);
  }
}
