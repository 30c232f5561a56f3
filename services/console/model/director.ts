import { effect, signal, untracked } from "@preact/signals";
import type { Pair, Point, Unit } from "../sdk.ts";
import type { Avatar } from "./avatar.ts";
import type { Camera } from "./camera.ts";
import type { Session, Terrain } from "./session.ts";
import type { Time } from "./time.ts";
import { Track } from "./track.ts";

/** Near enough to read a fight. */
export const CLOSE_SCALE = 13;
const OPEN_SEARCH_TILES = 64;

/** Decides what the camera looks at: the unit that is picked, the user's own, or neither. */
export class Director {
  readonly picked: Track;
  readonly followed = signal<Track | null>(null);
  /** How much of the map's left side a panel hides. */
  coveredPixels = 0;
  readonly #session: Session;
  readonly #time: Time;
  readonly #camera: Camera;
  readonly #avatar: Avatar;
  #isJoining = false;

  constructor(session: Session, time: Time, camera: Camera, avatar: Avatar) {
    this.#session = session;
    this.#time = time;
    this.#camera = camera;
    this.#avatar = avatar;
    this.picked = new Track(session);
    let shown = "";
    effect(() => {
      const zone = session.zone.value;
      // An edit of the world that keeps the map's size leaves the camera where it is.
      const shape = `${zone.width} ${zone.height} ${zone.name}`;
      if (shape !== shown) camera.enter(zone);
      if (shape !== shown && untracked(() => this.followed.value)) camera.zoomToAtLeast(CLOSE_SCALE);
      shown = shape;
    });
    effect(() => {
      const track = this.followed.value;
      if (track?.id.value === null) this.followed.value = null;
      else if (track?.details.value) session.zoneName.value = track.details.value.zone;
    });
  }

  /** Call it each frame. */
  aim(ms: number): void {
    const place = this.followed.value?.placeAt(ms);
    if (place) this.#camera.goTo({ x: place.x - this.coveredPixels / 2 / this.#camera.scale, y: place.y });
  }

  follow(track: Track): void {
    this.followed.value = track;
    this.#camera.zoomToAtLeast(CLOSE_SCALE);
  }

  toggleFollow(): void {
    if (this.followed.value === this.picked) this.release();
    else if (this.picked.id.value !== null) this.follow(this.picked);
  }

  release(): void {
    this.followed.value = null;
  }

  showZone(name: string): void {
    this.release();
    this.#session.zoneName.value = name;
  }

  showAll(): void {
    this.release();
    this.#camera.fit();
  }

  find(id: number): void {
    this.picked.set(id);
    this.follow(this.picked);
  }

  /** The units within so many pixels of a place, the nearest first. */
  unitsNear({ x, y }: Point, pixels: number): Unit[] {
    const ms = this.#time.nowMs();
    const found: { unit: Unit; tiles: number }[] = [];
    for (const unit of this.#session.client.units.values()) {
      const place = unit.position(ms);
      const tiles = Math.hypot(place.x - x, place.y - y);
      if (tiles * this.#camera.scale <= pixels) found.push({ unit, tiles });
    }
    return found.sort((a, b) => a.tiles - b.tiles).map(({ unit }) => unit);
  }

  /** Picks the unit that is next farthest from the middle of the screen. */
  pickNext(): void {
    const units = this.unitsNear(this.#camera, Math.max(this.#camera.width, this.#camera.height) / 2);
    const next = units[(units.findIndex(({ id }) => id === this.picked.id.value) + 1) % units.length];
    if (this.followed.value === this.picked) this.release();
    if (next) this.picked.set(next.id);
  }

  /** Drops the user's character in: at a given place, or in the middle of the screen. */
  async play(zone = this.#session.zone.value.name, at = this.#openPlace()): Promise<void> {
    if (!at) return this.#session.say("This zone has no open tile.");
    // A double click must not leave a second character behind.
    if (this.#isJoining) return;
    this.#isJoining = true;
    if (this.#time.isPaused.value) await this.#time.order("resume");
    if (await this.#avatar.join(zone, at)) this.follow(this.#avatar.track);
    this.#isJoining = false;
  }

  #openPlace(): Pair | null {
    const { terrain, zone } = this.#session;
    return (terrain.value && nearestOpen(terrain.value, this.#camera)) ?? zone.value.start;
  }
}

/** Searches square rings outwards. */
function nearestOpen({ width, height, tiles }: Terrain, place: Point): Pair | null {
  const [centreX, centreY] = [Math.round(place.x), Math.round(place.y)];
  for (let ring = 0; ring <= OPEN_SEARCH_TILES; ring++) {
    for (let y = Math.max(0, centreY - ring); y <= Math.min(height - 1, centreY + ring); y++) {
      const stride = Math.abs(y - centreY) === ring ? 1 : 2 * ring;
      for (let x = centreX - ring; x <= centreX + ring; x += stride)
        if (x >= 0 && x < width && tiles[y * width + x] === 0) return [x, y];
    }
  }
  return null;
}
