import { type Box, contains, grow } from "../protocol/box.ts";
import { GRAINS_PER_TILE } from "../protocol/segment.ts";
import { ticksOf } from "../protocol/time.ts";
import { crossing } from "../sim/movement/portals.ts";
import type { Scene } from "../sim/scene.ts";
import type { Unit } from "../sim/unit/unit.ts";

/** A unit stays with its region this far past the border, so that walking along one hands nobody to and fro. */
const SLACK_TILES = 2;

/** Decides when a unit is handed to another region. */
export class Border {
  private readonly scene: Scene;
  private readonly keep: Box;

  constructor(scene: Scene, region: number) {
    this.scene = scene;
    this.keep = grow(scene.zone.layout.boundsOf(region), SLACK_TILES);
  }

  /** Announces the handoff of a unit that is too far out. From here on it cannot be taken back. */
  check(unit: Unit): void {
    const { scene } = this;
    const x = scene.x(unit);
    const y = scene.y(unit);
    if (unit.transit || contains(this.keep, x, y)) return;
    unit.transit = { kind: "handoff", tick: scene.tick, region: scene.zone.layout.regionAt(x, y), to: null };
    unit.hops++;
  }

  /** When the unit leaves, or may next need `check`. It is 0 if its segment stays inside. */
  nextTick(unit: Unit): number {
    if (unit.transit) return unit.transit.tick + 1;
    if (contains(this.keep, unit.toX / GRAINS_PER_TILE, unit.toY / GRAINS_PER_TILE)) return 0;
    const [, leaves] = crossing(unit, this.keep);
    return Math.max(ticksOf(unit.startMs + Math.max(leaves, 0) * unit.durationMs), 1);
  }
}
