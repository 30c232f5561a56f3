import type { Point } from "../protocol/segment.ts";
import { Chase } from "./chase.ts";
import { Ground, tileOf } from "./ground.ts";
import { findNearestOpen } from "./nearest-open.ts";
import { Router } from "./router.ts";
import { isInSight } from "./sight.ts";
import { type Route, type Terrain, type Tile, type TileGrid, WALL } from "./terrain.ts";

/** The grid's tiles must not change afterwards. */
export function createTerrain(grid: TileGrid): Terrain {
  return new GridTerrain(grid);
}

class GridTerrain implements Terrain, TileGrid {
  readonly width: number;
  readonly height: number;
  readonly tiles: Uint8Array;
  private readonly ground: Ground;
  private readonly router: Router;
  private readonly chase: Chase;

  constructor(grid: TileGrid) {
    this.width = grid.width;
    this.height = grid.height;
    this.tiles = grid.tiles;
    this.ground = new Ground(this);
    this.router = new Router(this.ground);
    this.chase = new Chase(this, this.router);
  }

  prepare(): void {
    this.router.prepare();
  }

  tileAt(x: number, y: number): Tile {
    return this.ground.holds(x, y) ? (this.tiles[tileOf(y) * this.width + tileOf(x)] as Tile) : WALL;
  }

  isOpen(x: number, y: number): boolean {
    return this.ground.isOpen(x, y);
  }

  canSee(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { ground } = this;
    return ground.holds(fromX, fromY) && ground.holds(toX, toY) && isInSight(this, fromX, fromY, toX, toY);
  }

  canWalk(fromX: number, fromY: number, toX: number, toY: number): boolean {
    return this.ground.canWalk(fromX, fromY, toX, toY);
  }

  connects(fromX: number, fromY: number, toX: number, toY: number): boolean {
    return this.router.connects(fromX, fromY, toX, toY);
  }

  nearestOpen(x: number, y: number, radius: number): Point | null {
    return findNearestOpen(this.ground, x, y, radius);
  }

  route(fromX: number, fromY: number, toX: number, toY: number): Route | null {
    return this.router.route(fromX, fromY, toX, toY);
  }

  approach(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    reach: number,
    maxLength: number,
  ): Route | null {
    return this.chase.approach(fromX, fromY, toX, toY, reach, maxLength);
  }
}
