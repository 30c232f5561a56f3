import { blankSeen } from "../../../libs/protocol/seen.ts";
import { xAt, yAt } from "../../../libs/protocol/segment.ts";
import { TICK_MS } from "../../../libs/protocol/time.ts";
import type { Context } from "../context.ts";
import type { Zone } from "../zones.ts";
import { Camera, type Screen, type Spot } from "./camera.ts";
import type { Mirror } from "./mirror.ts";
import type { Replica } from "./replica.ts";

const SEARCH_MS = 200;
/** For how long a unit that a new generation lacks may yet come back, as a player does. */
const REJOIN_MS = 3000;

/** What a client looks at. Without a radius it sees as far as the zone's `sight`. */
export type Aim = (
  | { readonly unit: number }
  | { readonly zone: string; readonly x: number; readonly y: number }
) & {
  readonly radius?: number;
  /** A player never sees farther than `sight`. */
  readonly isPlayer?: boolean;
};

/** Keeps a camera on a place, or on a unit through its handoffs and jumps. */
export class Eye {
  aim: Aim | null = null;
  /** The region that the followed unit was last known to be in. */
  region: number | null = null;
  readonly #context: Context;
  readonly #mirror: Mirror;
  readonly #camera: Camera;
  readonly #onGone: () => void;
  #subject: Replica | null = null;
  /** The subject's entry, and what it says. */
  #entry: Uint8Array | null = null;
  #seen = blankSeen();
  #zone: Zone | undefined;
  #searchAtMs = 0;
  #awaitedUntilMs = 0;
  /** Where the followed unit was last known to be. */
  #spot: Spot | undefined;

  constructor(context: Context, mirror: Mirror, screen: Screen, onGone: () => void) {
    this.#context = context;
    this.#mirror = mirror;
    this.#camera = new Camera(mirror, screen);
    this.#onGone = onGone;
  }

  /** The name of the zone in view, if there is one. */
  get zone(): string | undefined {
    return this.aim && "zone" in this.aim ? this.aim.zone : this.#spot?.zone.name;
  }

  /** Looks where an eye of the last generation did. */
  inherit(old: Eye): void {
    this.aim = old.aim;
    this.#spot = old.#spot;
    this.#awaitedUntilMs = this.#context.clock.nowMs() + REJOIN_MS;
  }

  /** While it is shut, it keeps track of its unit and shows nothing. It opens with a snapshot. */
  step(nowMs: number, worldMs: number, isShut: boolean): void {
    const { aim } = this;
    this.#camera.isShut = isShut;
    if (!aim) return;
    if ("unit" in aim) {
      this.#follow(aim, nowMs, worldMs);
    } else {
      const zone = this.#mirror.zones.find(({ name }) => name === aim.zone);
      this.#subject = null;
      if (zone) this.#camera.show({ zone, x: aim.x, y: aim.y }, null, radiusOf(aim, zone), nowMs, worldMs);
    }
  }

  close(): void {
    this.aim = null;
    this.#camera.close();
  }

  #follow(aim: Aim & { unit: number }, nowMs: number, worldMs: number): void {
    if (this.#subject?.id !== aim.unit) this.#subject = null;
    if (this.#subject?.left === "removed") {
      this.#giveUp();
      return;
    }
    if (!this.#subject || this.#subject.left) this.#acquire(aim.unit);
    const unit = this.#subject;
    const zone = this.#zone;
    if (!unit || !zone) {
      void this.#search(aim, nowMs);
      return;
    }
    if (unit.entry !== this.#entry) [this.#entry, this.#seen] = [unit.entry, unit.read()];
    const seen = this.#seen;
    this.region = seen.region;
    this.#spot = { zone, x: xAt(seen, worldMs), y: yAt(seen, worldMs) };
    const next = { x: xAt(seen, worldMs + TICK_MS), y: yAt(seen, worldMs + TICK_MS) };
    this.#camera.show(this.#spot, next, radiusOf(aim, zone), nowMs, worldMs);
  }

  #acquire(id: number): void {
    const unit = this.#mirror.units.get(id) ?? null;
    this.#subject = unit;
    if (!unit) return;
    const { region } = unit.read();
    this.#zone = this.#mirror.zones.findLast(({ layout }) => layout.first <= region);
    this.#camera.cut();
  }

  /** The unit is in no region that this gateway follows, so the shards are asked. */
  async #search(aim: Aim & { unit: number }, nowMs: number): Promise<void> {
    if (nowMs < this.#searchAtMs) return;
    this.#searchAtMs = Number.POSITIVE_INFINITY;
    const found = await this.#context.router.inspect(aim.unit).catch(() => undefined);
    this.#searchAtMs = this.#context.clock.nowMs() + SEARCH_MS;
    if (this.aim !== aim || this.#subject || found === undefined) return;
    if (found === null && nowMs >= this.#awaitedUntilMs) return this.#giveUp();
    const zone = this.#mirror.zones.find(({ name }) => name === found?.zone);
    if (!found || !zone) return;
    this.#spot = { zone, x: found.x, y: found.y };
    this.region = zone.layout.first + found.region;
    this.#camera.cut();
    this.#camera.prepare(this.#spot, radiusOf(aim, zone));
  }

  /** The view stays where the unit was last. */
  #giveUp(): void {
    const spot = this.#spot;
    const { radius, isPlayer } = this.aim ?? {};
    this.aim = spot ? { zone: spot.zone.name, x: spot.x, y: spot.y, radius, isPlayer } : null;
    this.#subject = null;
    this.#onGone();
  }
}

function radiusOf({ radius, isPlayer }: Aim, { info }: Zone): number {
  return Math.min(radius ?? info.sight, isPlayer ? info.sight : info.width + info.height);
}
