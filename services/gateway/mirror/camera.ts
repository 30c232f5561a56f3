import { grow } from "../../../libs/protocol/box.ts";
import { lengthOf, type Point } from "../../../libs/protocol/segment.ts";
import type { Zone } from "../zones.ts";
import type { Feed } from "./feed.ts";
import type { Mirror } from "./mirror.ts";
import { type Audience, SLACK_TILES, SWEEP_MS, Viewer } from "./viewer.ts";

/** Regions are held this far out: units overhang them by up to 8 tiles, and a full frame takes a moment. */
const MARGIN_TILES = 20;
/** A snapshot waits this long for its regions. Those that are down join the picture when they can. */
const SNAPSHOT_WAIT_MS = 1000;

export interface Spot extends Point {
  readonly zone: Zone;
}

export interface Screen extends Audience {
  /** What enters from now until the next flush is the whole picture. */
  beginSnapshot(zone: Zone): void;
}

/** Points a client's viewer: holds the regions that it needs, and times its sweeps and snapshots. */
export class Camera {
  isShut = false;
  readonly #mirror: Mirror;
  readonly #screen: Screen;
  readonly #viewer: Viewer;
  #zone: Zone | null = null;
  #feeds: Feed[] = [];
  #radius = 0;
  #sweepAtMs = 0;
  /** Null while the client has a picture. */
  #snapshotByMs: number | null = Number.POSITIVE_INFINITY;

  constructor(mirror: Mirror, screen: Screen) {
    this.#mirror = mirror;
    this.#screen = screen;
    this.#viewer = new Viewer(screen);
  }

  /** Stops the news. The next `show` leads to a snapshot. */
  cut(): void {
    this.#viewer.blind();
    this.#snapshotByMs = Number.POSITIVE_INFINITY;
  }

  /** Gets the regions round a spot coming, and shows nothing yet. */
  prepare({ zone, x, y }: Spot, radius: number): void {
    if (zone !== this.#zone) this.cut();
    this.#zone = zone;
    const box = grow({ left: x, top: y, right: x, bottom: y }, radius + MARGIN_TILES);
    const regions = zone.layout.regionsIn(box);
    const old = this.#feeds;
    if (regions.length === old.length && regions.every((region, i) => region === old[i].region)) return;
    this.#feeds = this.#mirror.hold(zone, regions);
    this.#mirror.release(old);
  }

  /** Call it each tick. `next` is where the eye will be by the next call. */
  show(spot: Spot, next: Point, radius: number, nowMs: number, worldMs: number): void {
    if (this.isShut) this.cut();
    const viewer = this.#viewer;
    const hasStrayed = lengthOf(next.x - viewer.x, next.y - viewer.y) + radius > viewer.reach;
    const isSame = spot.zone === this.#zone && radius === this.#radius;
    if (isSame && !hasStrayed && nowMs < this.#sweepAtMs && this.#snapshotByMs === null) return;
    this.prepare(spot, radius);
    if (this.isShut) return;
    if (this.#snapshotByMs !== null) {
      this.#snapshotByMs = Math.min(this.#snapshotByMs, nowMs + SNAPSHOT_WAIT_MS);
      if (nowMs < this.#snapshotByMs && !this.#feeds.every((feed) => feed.synced)) return;
      this.#snapshotByMs = null;
      this.#screen.beginSnapshot(spot.zone);
    }
    const slack = next.x === spot.x && next.y === spot.y ? 0 : SLACK_TILES;
    viewer.sweep(this.#mirror.gridOf(spot.zone), spot.x, spot.y, radius, slack, worldMs);
    this.#radius = radius;
    this.#sweepAtMs = nowMs + SWEEP_MS;
  }

  close(): void {
    this.cut();
    this.#mirror.release(this.#feeds.splice(0));
  }
}
