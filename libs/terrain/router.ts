import { Bend } from "./bend.ts";
import { buildCornerGraph } from "./corner-graph.ts";
import { CornerSearch } from "./corner-search.ts";
import { markCorners } from "./corners.ts";
import { Place } from "./goals.ts";
import { type Ground, tileOf } from "./ground.ts";
import { Islands } from "./islands.ts";
import { Landmarks } from "./landmarks.ts";
import { GREED, STRAIGHT_COST, UNBOUNDED } from "./octile.ts";
import type { Route } from "./terrain.ts";
import { type Goal, TileSearch } from "./tile-search.ts";
import { Trail } from "./trail.ts";

const WINDOW_RADIUS_TILES = 256;
/** Within these bounds, a search over tiles is quicker than one over corners. */
const MAX_NEAR_COST = 32 * STRAIGHT_COST;
export const MAX_NEAR_VISITS = 48;
/** Across a whole map, with no landmarks to guide it, a search has to give up more length for speed. */
const MAP_GREED = 1.5;

/**
 * Tries the straight line, then one turn, then a few tiles, then the corners of the whole map.
 * The choice rests on the question alone, and not on what has been precomputed so far.
 */
export class Router {
  readonly ground: Ground;
  readonly islands: Islands;
  readonly bend: Bend;
  readonly trail: Trail;
  private readonly cornerMarks: Int32Array;
  private readonly place = new Place();
  private readonly windowSearch: TileSearch;
  private mapSearch: TileSearch | undefined;
  /** Null on a map with too many corners. */
  private cornerSearch: CornerSearch | null | undefined;

  constructor(ground: Ground) {
    this.ground = ground;
    this.islands = new Islands(ground.rows);
    this.cornerMarks = markCorners(ground);
    this.bend = new Bend(ground, this.cornerMarks);
    this.trail = new Trail(ground);
    this.windowSearch = new TileSearch(ground, WINDOW_RADIUS_TILES, GREED);
  }

  /** Precomputes, once. Gives null if the map is too intricate for that. */
  prepare(): CornerSearch | null {
    if (this.cornerSearch === undefined) {
      const graph = buildCornerGraph(this.ground, this.cornerMarks);
      this.cornerSearch = graph && new CornerSearch(graph, new Landmarks(graph, this.islands));
    }
    return this.cornerSearch;
  }

  connects(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { ground, islands } = this;
    if (!ground.isOpen(fromX, fromY) || !ground.isOpen(toX, toY)) return false;
    return islands.at(tileOf(fromX), tileOf(fromY)) === islands.at(tileOf(toX), tileOf(toY));
  }

  route(fromX: number, fromY: number, toX: number, toY: number): Route | null {
    const { bend, place } = this;
    if (this.ground.canWalk(fromX, fromY, toX, toY)) return [toX, toY];
    if (!this.connects(fromX, fromY, toX, toY)) return null;
    if (bend.find(fromX, fromY, toX, toY)) return [bend.x, bend.y, toX, toY];
    place.moveTo(toX, toY);
    return (
      this.searchTiles(fromX, fromY, place, MAX_NEAR_COST, MAX_NEAR_VISITS) ??
      this.searchCorners(fromX, fromY, place, UNBOUNDED) ??
      this.searchTiles(fromX, fromY, place, UNBOUNDED, UNBOUNDED)
    );
  }

  searchTiles(fromX: number, fromY: number, goal: Goal, maxCost: number, maxVisits: number): Route | null {
    const search = this.tileSearchFor(maxCost);
    const found = search.find(tileOf(fromX) | 0, tileOf(fromY) | 0, goal, maxCost, maxVisits, this.trail);
    return found ? this.trail.tighten(fromX, fromY) : null;
  }

  /** For two places on one island. Null if that costs too much, or the map is too intricate. */
  searchCorners(fromX: number, fromY: number, to: Place, maxCost: number): Route | null {
    const found = this.prepare()?.find(tileOf(fromX) | 0, tileOf(fromY) | 0, to, maxCost, this.trail);
    return found ? this.trail.tighten(fromX, fromY) : null;
  }

  private tileSearchFor(maxCost: number): TileSearch {
    if (this.windowSearch.covers(maxCost)) return this.windowSearch;
    this.mapSearch ??= new TileSearch(
      this.ground,
      Math.max(this.ground.width, this.ground.height),
      MAP_GREED,
    );
    return this.mapSearch;
  }
}
