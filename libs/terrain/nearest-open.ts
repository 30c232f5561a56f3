import { lengthOf, type Point } from "../protocol/segment.ts";
import { type Ground, tileOf } from "./ground.ts";

/** Searches outwards in square rings. Of equally near tiles the northern wins, then the western. */
export function findNearestOpen(ground: Ground, x: number, y: number, radius: number): Point | null {
  const { width, height } = ground;
  const centreX = Math.min(Math.max(tileOf(x), 0), width - 1);
  const centreY = Math.min(Math.max(tileOf(y), 0), height - 1);
  let best: Point | null = null;
  let bestDistance = radius;
  for (let ring = 0; ring <= bestDistance + 0.5 && ring < Math.max(width, height); ring++) {
    const lastY = Math.min(centreY + ring, height - 1);
    for (let tileY = Math.max(centreY - ring, 0); tileY <= lastY; tileY++) {
      const step = Math.abs(tileY - centreY) === ring ? 1 : 2 * ring;
      for (let tileX = centreX - ring; tileX <= centreX + ring; tileX += step) {
        const distance = lengthOf(tileX - x, tileY - y);
        if (!(distance <= bestDistance) || !ground.isOpen(tileX, tileY)) continue;
        if (best && distance === bestDistance && (tileY - best.y || tileX - best.x) > 0) continue;
        best = { x: tileX, y: tileY };
        bestDistance = distance;
      }
    }
  }
  return best;
}
