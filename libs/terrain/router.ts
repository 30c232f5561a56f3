import { lengthOf } from "../protocol/segment.ts";
import { OCTILE_EXCESS, Place, toGrain, Vantage } from "./goals.ts";
import { type Ground, tileOf } from "./ground.ts";
import { Islands } from "./islands.ts";
import { buildCornerGraph } from "./corner-graph.ts";
import { CornerSearch } from "./corner-search.ts";
import { Landmarks } from "./landmarks.ts";
import { GREED, octileCost, STRAIGHT_COST, UNBOUNDED } from "./octile.ts";
import type { Route, TileGrid } from "./terrain.ts";
import { TileSearch } from "./tile-search.ts";
import { Trail } from "./trail.ts";

const WINDOW_RADIUS_TILES = 160;
/** Up to here, a few tiles are searched before the corners are. */
const NEAR_COST = 32 * STRAIGHT_COST;
const MAX_NEAR_VISITS = 128;
/** Across a whole map, with no landmarks to guide it, a search has to give up more length for speed. */
const MAP_GREED = 1.5;
/** A chase visits no more tiles than this, whatever length it is allowed. */
const MAX_CHASE_VISITS = 32_768;
/** A chaser stops this far inside its reach, so that rounding does not leave it just short. */
const REACH_MARGIN_TILES = 1 / 16;

/** Picks the cheapest search that can answer, by the question alone. */
export class Router {
  private readonly ground: Ground;
  private readonly islands: Islands;
  private readonly trail: Trail;
  private readonly place = new Place();
  private readonly vantage: Vantage;
  private readonly nearSearch: TileSearch;
  /** Null on a map with too many corners. */
  private farSearch: CornerSearch | null | undefined;
  private mapSearch: TileSearch | undefined;

  constructor(grid: TileGrid, ground: Ground) {
    this.ground = ground;
    this.islands = new Islands(ground.rows);
    this.trail = new Trail(ground);
    this.vantage = new Vantage(grid);
    this.nearSearch = new TileSearch(ground, WINDOW_RADIUS_TILES, GREED);
  }

  prepare(): void {
    if (this.farSearch !== undefined) return;
    const graph = buildCornerGraph(this.ground);
    this.farSearch = graph && new CornerSearch(graph, new Landmarks(graph, this.islands));
  }

  connects(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { ground, islands } = this;
    if (!ground.isOpen(fromX, fromY) || !ground.isOpen(toX, toY)) return false;
    return islands.at(tileOf(fromX), tileOf(fromY)) === islands.at(tileOf(toX), tileOf(toY));
  }

  route(fromX: number, fromY: number, toX: number, toY: number): Route | null {
    if (this.ground.canWalk(fromX, fromY, toX, toY)) return [toX, toY];
    if (!this.connects(fromX, fromY, toX, toY)) return null;
    this.place.moveTo(toX, toY);
    this.layTrail(tileOf(fromX) | 0, tileOf(fromY) | 0);
    return this.trail.tighten(fromX, fromY);
  }

  approach(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    reach: number,
    maxLength: number,
  ): Route | null {
    const { ground, vantage, trail } = this;
    if (!ground.holds(fromX, fromY) || !ground.holds(toX, toY)) return null;
    vantage.aimAt(toX, toY, reach);
    if (vantage.includes(fromX, fromY)) return [];
    const distance = lengthOf(toX - fromX, toY - fromY);
    if (distance - reach > maxLength || !ground.isOpen(fromX, fromY)) return null;
    if (distance > reach) {
      const shortBy = Math.max(0, reach - REACH_MARGIN_TILES) / distance;
      const stopX = toGrain(toX + (fromX - toX) * shortBy);
      const stopY = toGrain(toY + (fromY - toY) * shortBy);
      if (ground.canWalk(fromX, fromY, stopX, stopY) && vantage.includes(stopX, stopY)) return [stopX, stopY];
    }
    const x = tileOf(fromX) | 0;
    const y = tileOf(fromY) | 0;
    if (!this.connects(fromX, fromY, toX, toY) && !this.hasVantage(this.islands.at(x, y), reach)) return null;
    const maxCost = Math.min(UNBOUNDED, (maxLength * OCTILE_EXCESS + 2) * STRAIGHT_COST) | 0;
    const found = this.searchFor(maxCost).find(x, y, vantage, maxCost, MAX_CHASE_VISITS, trail);
    return found ? trail.tighten(fromX, fromY) : null;
  }

  private layTrail(x: number, y: number): void {
    const { place, trail } = this;
    const isNear = octileCost(place.tileX - x, place.tileY - y) <= NEAR_COST;
    if (isNear && this.nearSearch.find(x, y, place, 2 * NEAR_COST, MAX_NEAR_VISITS, trail)) return;
    this.prepare();
    if (this.farSearch) this.farSearch.find(x, y, place, trail);
    else this.searchFor(UNBOUNDED).find(x, y, place, UNBOUNDED, UNBOUNDED, trail);
  }

  /** Looks round the target, which costs far less than searching the chaser's whole island in vain. */
  private hasVantage(island: number, reach: number): boolean {
    const { ground, islands, vantage, trail } = this;
    const lastX = Math.min(tileOf(vantage.x + reach), ground.width - 1) | 0;
    const lastY = Math.min(tileOf(vantage.y + reach), ground.height - 1) | 0;
    for (let y = Math.max(tileOf(vantage.y - reach), 0) | 0; y <= lastY; y++) {
      for (let x = Math.max(tileOf(vantage.x - reach), 0) | 0; x <= lastX; x++) {
        if (ground.isOpenTile(x, y) && islands.at(x, y) === island && vantage.endsOn(x, y, trail))
          return true;
      }
    }
    return false;
  }

  private searchFor(maxCost: number): TileSearch {
    if (this.nearSearch.covers(maxCost)) return this.nearSearch;
    this.mapSearch ??= new TileSearch(this.ground, Math.max(this.ground.width, this.ground.height), MAP_GREED);
    return this.mapSearch;
  }
}
