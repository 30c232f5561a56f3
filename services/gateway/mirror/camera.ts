import { grow } from "../../../libs/protocol/box.ts";
import { lengthOf, type Point } from "../../../libs/protocol/segment.ts";
import { TICK_MS } from "../../../libs/protocol/time.ts";
import type { Zone } from "../zones.ts";
import type { Feed } from "./feed.ts";
import type { Mirror } from "./mirror.ts";
import type { Audience } from "./replica.ts";
import { Viewer } from "./viewer.ts";

/** The longest time between two sweeps of a view. */
const SWEEP_MS = 400;
/** A unit enters early by what it can walk before the next sweep, even a late one, so it is never late. */
const AHEAD_MS = SWEEP_MS + 100;
/** How far a followed unit gets before its view is swept again. The view is that much wider for it. */
const SLACK_TILES = 2;
/** Regions are held this far out: units overhang them by up to 8 tiles, and a full frame takes a moment. */
const MARGIN_TILES = 20;
/** A snapshot waits this long for its regions. Those that are down join the picture when they can. */
const SNAPSHOT_WAIT_MS = 1000;
const WAVE_TILES = 1024;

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

  /** Call it each tick. `next` is where a followed unit will be by the next call. */
  show(spot: Spot, next: Point | null, radius: number, nowMs: number, worldMs: number): void {
    if (this.isShut) this.cut();
    const { lens } = this.#viewer;
    const { x, y } = next ?? spot;
    const hasStrayed = lengthOf(x - lens.x, y - lens.y) + radius > lens.radius;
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
    const wider = radius + (next ? SLACK_TILES : 0);
    this.#viewer.sweep(this.#mirror.gridOf(spot.zone), {
      x: spot.x,
      y: spot.y,
      radius: wider,
      worldMs,
      aheadMs: AHEAD_MS,
    });
    this.#radius = radius;
    this.#sweepAtMs = nextSweepMs(spot, nowMs);
  }

  close(): void {
    this.cut();
    this.#mirror.release(this.#feeds.splice(0));
  }
}

/** Sweeps roll across the map like a wave, so that neighbours read the same cells while they are in the cache. */
function nextSweepMs({ x }: Point, nowMs: number): number {
  const phaseMs = (1 - ((x / WAVE_TILES) % 1)) * SWEEP_MS;
  const waitMs = SWEEP_MS - ((nowMs + phaseMs) % SWEEP_MS);
  // A unit that walks with the wave would be caught by it again at once.
  return nowMs + (waitMs < TICK_MS ? SWEEP_MS : waitMs);
}
