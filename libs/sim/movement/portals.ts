import type { Box } from "../../protocol/box.ts";
import { GRAINS_PER_TILE, type Segment } from "../../protocol/segment.ts";
import { ticksOf } from "../../protocol/time.ts";
import type { Portal } from "../content.ts";
import { isPlayer, type Unit } from "../unit/unit.ts";
import type { Zone } from "../world.ts";

/** The shares of a segment between which it is inside a box. The first is the greater if it never is. */
export function crossing(segment: Readonly<Segment>, box: Box): [enters: number, leaves: number] {
  const [entersX, leavesX] = slab(segment.fromX, segment.toX, box.left, box.right);
  const [entersY, leavesY] = slab(segment.fromY, segment.toY, box.top, box.bottom);
  return [Math.max(entersX, entersY), Math.min(leavesX, leavesY)];
}

function slab(from: number, to: number, low: number, high: number): [number, number] {
  const [near, far] = [low * GRAINS_PER_TILE - from, high * GRAINS_PER_TILE - from];
  if (from === to) return near <= 0 && far >= 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return to > from ? [near / (to - from), far / (to - from)] : [far / (to - from), near / (to - from)];
}

/** The first portal that a player's segment leads into. One that it starts in does not count. */
export function portalAhead(zone: Zone, unit: Unit): { portal: Portal; tick: number } | null {
  if (unit.durationMs === 0 || !isPlayer(unit)) return null;
  let first: { portal: Portal; tick: number } | null = null;
  for (const portal of zone.portals) {
    const [x, y, width, height] = portal.area;
    const box = { left: x - 0.5, top: y - 0.5, right: x + width - 0.5, bottom: y + height - 0.5 };
    const [enters, leaves] = crossing(unit, box);
    if (enters <= 0 || enters > 1 || enters >= leaves) continue;
    const tick = ticksOf(unit.startMs + enters * unit.durationMs);
    if (!first || tick < first.tick) first = { portal, tick };
  }
  return first;
}
