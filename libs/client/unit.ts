import type { Ref } from "../protocol/ids.ts";
import type { Point } from "../protocol/segment.ts";
import type { UnitState } from "../protocol/socket-messages.ts";
import type { Json, Pair } from "../protocol/spawns.ts";

type Walk = Pick<UnitState, "from" | "to" | "startMs" | "durationMs">;

/** Drawing runs a few ticks behind the news, and a unit can turn in each. */
const WALKS_KEPT = 4;

/** A unit in view. It is the same object from `enter` to `leave`, so it can key a map of sprites. */
export class Unit implements UnitState {
  declare readonly id: number;
  declare readonly name: string | null;
  declare readonly npc: string | null;
  declare readonly faction: string;
  declare readonly state: string;
  declare readonly health: number;
  declare readonly maxHealth: number;
  declare readonly attackable: boolean;
  declare readonly target: number | null;
  declare readonly owner: number | null;
  declare readonly region: number;
  declare readonly shown: Json;
  declare readonly from: Pair;
  declare readonly to: Pair;
  declare readonly startMs: number;
  declare readonly durationMs: number;
  #latest: UnitState;
  /** The oldest first. */
  readonly #earlier: Walk[] = [];

  constructor(state: UnitState) {
    this.#latest = state;
    Object.assign(this, state);
  }

  /** How commands and events refer to it. */
  get ref(): Ref {
    return this.name ?? this.id;
  }

  /** Where it is at a world time, which for drawing is `client.now()`. */
  position(ms: number): Point {
    let walk: Walk = this.#latest;
    for (let i = this.#earlier.length - 1; i >= 0 && ms < walk.startMs; i--) walk = this.#earlier[i];
    const { from, to, startMs, durationMs } = walk;
    const done = ms >= startMs + durationMs ? 1 : Math.max(0, (ms - startMs) / durationMs);
    return { x: from[0] + (to[0] - from[0]) * done, y: from[1] + (to[1] - from[1]) * done };
  }

  /** @internal Takes on a new state, and gives back the one before. */
  become(state: UnitState): UnitState {
    const before = this.#latest;
    if (state.startMs < before.startMs) this.#earlier.length = 0;
    if (state.startMs > before.startMs && this.#earlier.push(before) > WALKS_KEPT) this.#earlier.shift();
    this.#latest = state;
    Object.assign(this, state);
    return before;
  }
}
