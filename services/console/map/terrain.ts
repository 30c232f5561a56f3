import { clamp } from "../model/camera.ts";
import type { Terrain } from "../model/session.ts";
import { INK } from "./palette.ts";
import { blankCanvas, type Pen } from "./pen.ts";

const SHEET_PIXELS = 512;
/** 1 MB each. */
const SHEETS_KEPT = 128;
const MAX_TILE_PIXELS = 64;
/** Below this, a tile is too small for an outline. */
const OUTLINED_PIXELS = 4;
/** From here on tiles are marked, which gives open ground a scale and shows movement over it. */
const GRID_PIXELS = 16;
const KINDS = [
  { tile: 2, fill: INK.gap, rim: INK.gapRim },
  { tile: 1, fill: INK.wall, rim: INK.wallRim },
];

/** Walls and gaps, drawn once for each zoom onto square sheets, as a street map is. Open ground is left clear. */
export class TerrainSheets {
  readonly terrain: Terrain;
  /** The least recently used comes first. */
  readonly #sheets = new Map<string, HTMLCanvasElement>();

  constructor(terrain: Terrain) {
    this.terrain = terrain;
  }

  draw({ context, camera }: Pen): void {
    const tilePixels = Math.min(
      2 ** Math.ceil(Math.log2(camera.scale * devicePixelRatio) - 0.25),
      MAX_TILE_PIXELS,
    );
    const span = SHEET_PIXELS / tilePixels;
    const { left, top, right, bottom } = camera.box;
    const lane = (at: number, tiles: number): number => Math.floor(clamp(at + 0.5, 0, tiles - 1) / span);
    // On whole pixels, or a seam would show between sheets.
    const snap = (pixels: number): number => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
    const { width, height } = this.terrain;
    for (let row = lane(top, height); row <= lane(bottom, height); row++) {
      for (let column = lane(left, width); column <= lane(right, width); column++) {
        const [x0, x1] = [column, column + 1].map((at) => snap(camera.screenX(at * span - 0.5)));
        const [y0, y1] = [row, row + 1].map((at) => snap(camera.screenY(at * span - 0.5)));
        context.drawImage(this.#sheet(column * span, row * span, tilePixels), x0, y0, x1 - x0, y1 - y0);
      }
    }
  }

  #sheet(left: number, top: number, tilePixels: number): HTMLCanvasElement {
    const key = `${left} ${top} ${tilePixels}`;
    const paint = tilePixels < OUTLINED_PIXELS ? paintPixels : paintOutlines;
    const sheet = this.#sheets.get(key) ?? paint(this.terrain, left, top, tilePixels).canvas;
    this.#sheets.delete(key);
    this.#sheets.set(key, sheet);
    if (this.#sheets.size > SHEETS_KEPT) this.#sheets.delete(this.#sheets.keys().next().value as string);
    return sheet;
  }
}

function paintPixels(
  { width, height, tiles }: Terrain,
  left: number,
  top: number,
  tilePixels: number,
): CanvasRenderingContext2D {
  const context = blankCanvas(SHEET_PIXELS, SHEET_PIXELS);
  const image = context.createImageData(SHEET_PIXELS, SHEET_PIXELS);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = new Uint32Array(4);
  for (const { tile, fill } of KINDS) {
    const channels = [1, 3, 5].map((at) => Number.parseInt(fill.slice(at, at + 2), 16));
    new Uint8Array(colours.buffer).set([...channels, 255], 4 * tile);
  }
  const rows = Math.min(SHEET_PIXELS, (height - top) * tilePixels);
  const columns = Math.min(SHEET_PIXELS, (width - left) * tilePixels);
  for (let y = 0; y < rows; y++) {
    const start = (top + Math.floor(y / tilePixels)) * width + left;
    for (let x = 0; x < columns; x++)
      pixels[y * SHEET_PIXELS + x] = colours[tiles[start + Math.floor(x / tilePixels)]];
  }
  context.putImageData(image, 0, 0);
  return context;
}

function paintOutlines(
  terrain: Terrain,
  left: number,
  top: number,
  tilePixels: number,
): CanvasRenderingContext2D {
  const context = blankCanvas(SHEET_PIXELS, SHEET_PIXELS);
  context.setTransform(tilePixels, 0, 0, tilePixels, -left * tilePixels, -top * tilePixels);
  if (tilePixels >= GRID_PIXELS) paintGrid(context, terrain, left, top, tilePixels);
  const rim = clamp(tilePixels / 10, 0.7, 2.5) / tilePixels;
  for (const kind of KINDS) {
    const shape = shapeOf(terrain, kind.tile, left, top, SHEET_PIXELS / tilePixels);
    // Shifted copies make the rim, since a stroke would also trace each row inside the shape.
    context.fillStyle = kind.rim;
    for (const shift of [-rim, rim / 2]) {
      context.translate(shift, shift);
      context.fill(shape);
      context.translate(-shift, -shift);
    }
    context.fillStyle = kind.fill;
    context.fill(shape);
  }
  return context;
}

function paintGrid(
  context: CanvasRenderingContext2D,
  terrain: Terrain,
  left: number,
  top: number,
  tilePixels: number,
): void {
  const width = Math.min(SHEET_PIXELS / tilePixels, terrain.width - left);
  const height = Math.min(SHEET_PIXELS / tilePixels, terrain.height - top);
  context.fillStyle = INK.grid;
  for (let x = 0; x < width; x++) context.fillRect(left + x, top, 1 / tilePixels, height);
  for (let y = 0; y < height; y++) context.fillRect(left, top + y, width, 1 / tilePixels);
}

/** Each row's runs of one kind of tile, rounded at the corners that stand out. It overlaps the next sheets. */
function shapeOf(
  { width, height, tiles }: Terrain,
  tile: number,
  left: number,
  top: number,
  span: number,
): Path2D {
  const shape = new Path2D();
  const isKind = (x: number, y: number): boolean => y < 0 || y >= height || tiles[y * width + x] === tile;
  const right = Math.min(left + span + 1, width);
  for (let y = Math.max(0, top - 1); y < Math.min(top + span + 1, height); y++) {
    for (let x = Math.max(0, left - 1); x < right; x++) {
      if (!isKind(x, y)) continue;
      const start = x;
      while (x + 1 < right && isKind(x + 1, y)) x++;
      const corners = [isKind(start, y - 1), isKind(x, y - 1), isKind(x, y + 1), isKind(start, y + 1)];
      shape.roundRect(
        start,
        y,
        x + 1 - start,
        1,
        corners.map((isJoined) => (isJoined ? 0 : 0.4)),
      );
    }
  }
  return shape;
}
