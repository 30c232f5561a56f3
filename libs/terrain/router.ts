import { lengthOf } from "../protocol/segment.ts";
import { Bend } from "./bend.ts";
import { buildCornerGraph } from "./corner-graph.ts";
import { CornerSearch } from "./corner-search.ts";
import { markCorners } from "./corners.ts";
import { OCTILE_EXCESS, Place, toGrain, Vantage } from "./goals.ts";
import { type Ground, tileOf } from "./ground.ts";
import { Islands } from "./islands.ts";
import { Landmarks } from "./landmarks.ts";
import { GREED, STRAIGHT_COST, UNBOUNDED } from "./octile.ts";
import type { Route, TileGrid } from "./terrain.ts";
import { TileSearch } from "./tile-search.ts";
import { Trail } from "./trail.ts";

const WINDOW_RADIUS_TILES = 160;
/** Up to here, one turn and then a few tiles are tried before the corners are searched. */
const NEAR_TILES = 32;
const MAX_NEAR_COST = 2 * NEAR_TILES * STRAIGHT_COST;
const MAX_NEAR_VISITS = 48;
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
  private readonly cornerMarks: Int32Array;
  private readonly bend: Bend;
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
    this.cornerMarks = markCorners(ground);
    this.bend = new Bend(ground, this.cornerMarks);
    this.trail = new Trail(ground);
    this.vantage = new Vantage(grid);
    this.nearSearch = new TileSearch(ground, WINDOW_RADIUS_TILES, GREED);
  }

  prepare(): void {
    if (this.farSearch !== undefined) return;
    const graph = buildCornerGraph(this.ground, this.cornerMarks);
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
    const { bend, place, trail } = this;
    const isNear = lengthOf(toX - fromX, toY - fromY) <= NEAR_TILES;
    if (isNear && bend.find(fromX, fromY, toX, toY)) return [bend.x, bend.y, toX, toY];
    const x = tileOf(fromX) | 0;
    const y = tileOf(fromY) | 0;
    place.moveTo(toX, toY);
    if (!isNear || !this.nearSearch.find(x, y, place, MAX_NEAR_COST, MAX_NEAR_VISITS, trail))
      this.searchFar(x, y);
    return trail.tighten(fromX, fromY);
  }

  approach(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    reach: number,
    maxLength: number,
  ): Route | null {
    const { ground, vantage, bend, trail } = this;
    if (!ground.holds(fromX, fromY) || !ground.holds(toX, toY)) return null;
    vantage.aimAt(toX, toY, reach);
    if (vantage.includes(fromX, fromY)) return [];
    const distance = lengthOf(toX - fromX, toY - fromY);
    if (distance - reach > maxLength || !ground.isOpen(fromX, fromY)) return null;
    const straight = this.closeIn(fromX, fromY, reach);
    if (straight) return straight;
    const x = tileOf(fromX) | 0;
    const y = tileOf(fromY) | 0;
    if (!this.connects(fromX, fromY, toX, toY)) {
      if (!this.hasVantage(this.islands.at(x, y), reach)) return null;
    } else if (
      distance <= NEAR_TILES &&
      bend.find(fromX, fromY, toX, toY) &&
      bend.length - reach <= maxLength
    ) {
      const lastLeg = this.closeIn(bend.x, bend.y, reach);
      if (lastLeg) return [bend.x, bend.y, lastLeg[0], lastLeg[1]];
    }
    const maxCost = Math.min(UNBOUNDED, (maxLength * OCTILE_EXCESS + 2) * STRAIGHT_COST) | 0;
    const found = this.searchFor(maxCost).find(x, y, vantage, maxCost, MAX_CHASE_VISITS, trail);
    return found ? trail.tighten(fromX, fromY) : null;
  }

  /** The straight walk from out of reach to just within it, if nothing is in the way. */
  private closeIn(fromX: number, fromY: number, reach: number): Route | null {
    const { ground, vantage } = this;
    const distance = lengthOf(vantage.x - fromX, vantage.y - fromY);
    if (distance <= reach) return null;
    const shortBy = Math.max(0, reach - REACH_MARGIN_TILES) / distance;
    const x = toGrain(vantage.x + (fromX - vantage.x) * shortBy);
    const y = toGrain(vantage.y + (fromY - vantage.y) * shortBy);
    return ground.canWalk(fromX, fromY, x, y) && vantage.includes(x, y) ? [x, y] : null;
  }

  private searchFar(x: number, y: number): void {
    const { place, trail } = this;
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
    this.mapSearch ??= new TileSearch(
      this.ground,
      Math.max(this.ground.width, this.ground.height),
      MAP_GREED,
    );
    return this.mapSearch;
  }
}
