import { lowestBit } from "./bit-lines.ts";
import { Frontier } from "./frontier.ts";
import type { Ground } from "./ground.ts";
import { IntList } from "./int-list.ts";
import { DIAGONAL_COST, HEADING_X, HEADING_Y, larger, octileCost, STRAIGHT_COST } from "./octile.ts";
import type { Trail } from "./trail.ts";

/** Where a search over tiles is to end. */
export interface Goal {
  /** The tile to head for. */
  readonly tileX: number;
  readonly tileY: number;
  /** By how much an end may be cheaper to get to than that tile. */
  readonly slackCost: number;
  /** If the search can end on this tile, starts the trail with the exact place. */
  endsOn(x: number, y: number, trail: Trail): boolean;
}

const HEADING_MASK = 7;
const VISITED = 8;

/** A* over the tiles of a window round the start. It needs nothing precomputed. */
export class TileSearch {
  private readonly ground: Ground;
  private readonly radius: number;
  private readonly greed: number;
  private readonly stride: number;
  /** One more than the cost from the start, so that zero means unseen. */
  private readonly costs: Int32Array;
  private readonly marks: Uint8Array;
  private readonly frontier = new Frontier();
  private readonly seen = new IntList();
  private left = 0;
  private top = 0;

  constructor(ground: Ground, radius: number, greed: number) {
    this.greed = greed;
    this.ground = ground;
    this.radius = radius;
    this.stride = Math.min(ground.width, 2 * radius + 1);
    const cells = this.stride * Math.min(ground.height, 2 * radius + 1);
    this.costs = new Int32Array(cells);
    this.marks = new Uint8Array(cells);
  }

  /** Whether the window holds every walk of this cost, and the tiles beside it. */
  covers(maxCost: number): boolean {
    return maxCost < this.radius * STRAIGHT_COST;
  }

  /** Fills the trail, unless that takes a cost above `maxCost` or more than `maxVisits` tiles. */
  find(
    startX: number,
    startY: number,
    goal: Goal,
    maxCost: number,
    maxVisits: number,
    trail: Trail,
  ): boolean {
    const { frontier, marks, seen, stride } = this;
    while (seen.length > 0) this.costs[seen.pop()] = 0;
    frontier.clear();
    this.left = Math.max(0, startX - this.radius) | 0;
    this.top = Math.max(0, startY - this.radius) | 0;
    this.offer(startX, startY, 0, 0, goal, maxCost);
    let visits = 0;
    while (frontier.size > 0 && visits < maxVisits) {
      const cell = frontier.pop();
      if (marks[cell] & VISITED) continue;
      marks[cell] |= VISITED;
      visits++;
      const row = (cell / stride) | 0;
      const x = cell - row * stride + this.left;
      const y = row + this.top;
      if (goal.endsOn(x, y, trail)) {
        this.retrace(x, y, trail);
        return true;
      }
      this.visit(x, y, cell, goal, maxCost);
    }
    return false;
  }

  private visit(x: number, y: number, cell: number, goal: Goal, maxCost: number): void {
    const { costs, marks, stride } = this;
    for (let steps = this.ground.stepsFrom(x, y); steps !== 0; steps &= steps - 1) {
      const heading = lowestBit(steps);
      const dx = HEADING_X[heading];
      const dy = HEADING_Y[heading];
      const next = cell + dy * stride + dx;
      const cost = costs[cell] - 1 + (heading & 1 ? DIAGONAL_COST : STRAIGHT_COST);
      const isBetter = costs[next] === 0 || (cost + 1 < costs[next] && !(marks[next] & VISITED));
      if (isBetter) this.offer(x + dx, y + dy, cost, heading, goal, maxCost);
    }
  }

  private offer(x: number, y: number, cost: number, heading: number, goal: Goal, maxCost: number): void {
    const costLeft = octileCost(goal.tileX - x, goal.tileY - y);
    if (cost + larger(0, costLeft - goal.slackCost) > maxCost) return;
    const cell = this.cellOf(x, y);
    if (this.costs[cell] === 0) this.seen.push(cell);
    this.costs[cell] = cost + 1;
    this.marks[cell] = heading;
    this.frontier.push(cell, (cost + this.greed * costLeft) | 0);
  }

  /** Adds the tiles where the heading changes, back to the start. */
  private retrace(endX: number, endY: number, trail: Trail): void {
    let x = endX;
    let y = endY;
    let onward = -1;
    for (let cell = this.cellOf(x, y); this.costs[cell] > 1; cell = this.cellOf(x, y)) {
      const heading = this.marks[cell] & HEADING_MASK;
      if (heading !== onward) trail.prepend(x, y);
      onward = heading;
      x -= HEADING_X[heading];
      y -= HEADING_Y[heading];
    }
    trail.prepend(x, y);
  }

  private cellOf(x: number, y: number): number {
    return (y - this.top) * this.stride + x - this.left;
  }
}
