import { lengthOf, snap } from "../protocol/segment.ts";
import { OCTILE_EXCESS, Vantage } from "./goals.ts";
import { tileOf } from "./ground.ts";
import { GREED, STRAIGHT_COST, UNBOUNDED } from "./octile.ts";
import { MAX_NEAR_VISITS, type Router } from "./router.ts";
import { GAP, type Route, type TileGrid } from "./terrain.ts";
import { lengthAlong } from "./trail.ts";

/** A chase visits no more tiles than this, whatever length it is allowed. */
const MAX_CHASE_VISITS = 32_768;
/** A chaser stops this far inside its reach, so that rounding does not leave it just short. */
const REACH_MARGIN_TILES = 1 / 16;
/** A search over tiles runs between centres, which its true ends are not. */
const ENDS_TILES = 2;

/** Finds the way to a spot from which a target can be struck, trying the cheapest means first. */
export class Chase {
  private readonly grid: TileGrid;
  private readonly router: Router;
  private readonly vantage: Vantage;

  constructor(grid: TileGrid, router: Router) {
    this.grid = grid;
    this.router = router;
    this.vantage = new Vantage(grid);
  }

  approach(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    reach: number,
    maxLength: number,
  ): Route | null {
    const { vantage, router } = this;
    const { ground, islands } = router;
    if (!ground.holds(fromX, fromY) || !ground.holds(toX, toY)) return null;
    vantage.aimAt(toX, toY, reach);
    if (vantage.includes(fromX, fromY)) return [];
    if (lengthOf(toX - fromX, toY - fromY) - reach > maxLength || !ground.isOpen(fromX, fromY)) return null;
    const straight = this.closeIn(fromX, fromY);
    if (straight) return straight;
    if (router.connects(fromX, fromY, toX, toY)) return this.goRound(fromX, fromY, maxLength);
    // Looking round the target costs far less than searching the chaser's island in vain.
    const island = islands.at(tileOf(fromX), tileOf(fromY));
    const hasVantage = this.someTileInReach(
      (x, y) => ground.isOpenTile(x, y) && islands.at(x, y) === island && vantage.endsOn(x, y, router.trail),
    );
    return hasVantage ? this.searchTiles(fromX, fromY, maxLength, MAX_CHASE_VISITS) : null;
  }

  /** The straight walk from out of reach to just within it, if nothing is in the way. */
  private closeIn(fromX: number, fromY: number): Route | null {
    const { vantage } = this;
    const distance = lengthOf(vantage.x - fromX, vantage.y - fromY);
    if (distance <= vantage.reach) return null;
    const shortBy = Math.max(0, vantage.reach - REACH_MARGIN_TILES) / distance;
    const x = snap(vantage.x + (fromX - vantage.x) * shortBy);
    const y = snap(vantage.y + (fromY - vantage.y) * shortBy);
    return this.router.ground.canWalk(fromX, fromY, x, y) && vantage.includes(x, y) ? [x, y] : null;
  }

  /** For a target on the chaser's own island. */
  private goRound(fromX: number, fromY: number, maxLength: number): Route | null {
    const { vantage, router, grid } = this;
    const { bend } = router;
    const { x: toX, y: toY, reach } = vantage;
    const quick =
      (bend.find(fromX, fromY, toX, toY) &&
        this.cutShort(fromX, fromY, [bend.x, bend.y, toX, toY], maxLength)) ||
      this.searchTiles(fromX, fromY, maxLength, MAX_NEAR_VISITS);
    if (quick) return quick;
    // With no gap to strike across, all spots in reach lie a short walk from the target, so its route decides.
    const hasGap = this.someTileInReach((x, y) => grid.tiles[y * grid.width + x] === GAP);
    if (!hasGap && router.prepare()) {
      const maxCost = costOf(GREED * (maxLength + reach + ENDS_TILES));
      const route = router.searchCorners(fromX, fromY, vantage, maxCost);
      if (!route) return null;
      const cut = this.cutShort(fromX, fromY, route, maxLength);
      if (cut) return cut;
    }
    return this.searchTiles(fromX, fromY, maxLength, MAX_CHASE_VISITS);
  }

  /** Ends a route to the target at the first turn or leg that will do. Null if it is still too long. */
  private cutShort(fromX: number, fromY: number, route: Route, maxLength: number): Route | null {
    for (let end = 2; end < route.length; end += 2) {
      const x = route[end - 2];
      const y = route[end - 1];
      const lastLeg = this.vantage.includes(x, y) ? [] : this.closeIn(x, y);
      if (!lastLeg) continue;
      const cut = route.slice(0, end).concat(lastLeg);
      return lengthAlong(fromX, fromY, cut) <= maxLength ? cut : null;
    }
    return null;
  }

  private searchTiles(fromX: number, fromY: number, maxLength: number, maxVisits: number): Route | null {
    return this.router.searchTiles(fromX, fromY, this.vantage, costOf(maxLength), maxVisits);
  }

  private someTileInReach(test: (x: number, y: number) => boolean): boolean {
    const { x: toX, y: toY, reach } = this.vantage;
    const lastX = Math.min(tileOf(toX + reach), this.grid.width - 1) | 0;
    const lastY = Math.min(tileOf(toY + reach), this.grid.height - 1) | 0;
    for (let y = Math.max(tileOf(toY - reach), 0) | 0; y <= lastY; y++) {
      for (let x = Math.max(tileOf(toX - reach), 0) | 0; x <= lastX; x++) {
        if (test(x, y)) return true;
      }
    }
    return false;
  }
}

/** The most that a walk of this length can cost on eight headings. */
function costOf(length: number): number {
  return Math.min(UNBOUNDED, (length * OCTILE_EXCESS + ENDS_TILES) * STRAIGHT_COST) | 0;
}
