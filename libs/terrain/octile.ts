/** Searches count in whole numbers. 41 / 29 is the root of two, within 0.03%. */
export const STRAIGHT_COST = 29;
export const DIAGONAL_COST = 41;
export const UNBOUNDED = 0x7fffffff;

/** Overrating the distance left spares a search most of its visits, and costs at most as much in length. */
export const GREED = 1.09;

/** The eight headings, clockwise from the east. The odd ones are diagonal. */
export const HEADING_X = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1);
export const HEADING_Y = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);

/** The cost of the shortest walk on eight headings over open ground. */
export function octileCost(dx: number, dy: number): number {
  const spanX = Math.abs(dx);
  const spanY = Math.abs(dy);
  return STRAIGHT_COST * Math.max(spanX, spanY) + (DIAGONAL_COST - STRAIGHT_COST) * Math.min(spanX, spanY);
}
