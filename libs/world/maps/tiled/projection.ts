import type { Pair } from "../../../protocol/spawns.ts";

/** Tiled has three spaces: objects are stored in pixels, but are turned and offset on the screen. */
export interface Projection {
  readonly isIsometric: boolean;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The bottom left of the picture of tile (0, 0), on the screen. */
  readonly tileAnchor: Pair;
  pixelsToScreen(point: Pair): Pair;
  screenToTiles(point: Pair): Pair;
}

export function projectionOf(orientation: string, tileWidth: number, tileHeight: number): Projection {
  if (orientation !== "isometric") {
    return {
      isIsometric: false,
      tileWidth,
      tileHeight,
      tileAnchor: [0, tileHeight],
      pixelsToScreen: (point) => point,
      screenToTiles: ([x, y]) => [x / tileWidth, y / tileHeight],
    };
  }
  return {
    isIsometric: true,
    tileWidth,
    tileHeight,
    tileAnchor: [-tileWidth / 2, tileHeight],
    // Along both axes, an isometric tile is `tileHeight` pixels long.
    pixelsToScreen: ([x, y]) => [((x - y) * tileWidth) / (2 * tileHeight), (x + y) / 2],
    screenToTiles: ([x, y]) => [y / tileHeight + x / tileWidth, y / tileHeight - x / tileWidth],
  };
}

export function plus([x, y]: Pair, [dx, dy]: Pair): Pair {
  return [x + dx, y + dy];
}

/** Clockwise, about (0, 0). */
export function turned([x, y]: Pair, degrees: number): Pair {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}
