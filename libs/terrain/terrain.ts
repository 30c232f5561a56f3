import type { Point } from "../protocol/segment.ts";

export const OPEN = 0;
/** Stops walking and sight. */
export const WALL = 1;
/** Stops walking only, like water. */
export const GAP = 2;
export type Tile = typeof OPEN | typeof WALL | typeof GAP;

/** A map's tiles, row by row. */
export interface TileGrid {
  readonly width: number;
  readonly height: number;
  readonly tiles: Uint8Array;
}

/** The turns of a walk as `x, y, x, y, …`, without its start. Each leg is straight and clear. */
export type Route = number[];

/**
 * All that units know about the ground. Places are in tiles, and need not be whole.
 * Every answer depends on the arguments alone, never on earlier calls: regions share one terrain.
 */
export interface Terrain {
  readonly width: number;
  readonly height: number;
  /** Precomputes for long routes now, so that no tick has to. It changes no answer. */
  prepare?(): void;
  /** The tile that holds a place. Off the map, all is wall. */
  tileAt(x: number, y: number): Tile;
  isOpen(x: number, y: number): boolean;
  /** Symmetric. */
  canSee(fromX: number, fromY: number, toX: number, toY: number): boolean;
  /** Whether the straight line keeps clear of every blocked tile and its corners. */
  canWalk(fromX: number, fromY: number, toX: number, toY: number): boolean;
  /** Whether any route exists. It answers at once. */
  connects(fromX: number, fromY: number, toX: number, toY: number): boolean;
  /** The centre of the nearest open tile within `radius`. */
  nearestOpen(x: number, y: number, radius: number): Point | null;
  /** A route of any length that ends exactly at `to`, or null if there is none. */
  route(fromX: number, fromY: number, toX: number, toY: number): Route | null;
  /**
   * A route to a spot that is within `reach` of `to` and sees it, though `to` itself may be out of bounds
   * for walking. The search is bounded: it gives null if there is no such route of about `maxLength` or less.
   */
  approach(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    reach: number,
    maxLength: number,
  ): Route | null;
}
