import type { UnitSummary } from "../../../libs/protocol/reports.ts";
import type { Context } from "../context.ts";
import { orUnavailable } from "./failure.ts";

/** Every unit at one instant, in order of id. */
export interface Roll {
  readonly serial: number;
  readonly worldMs: number;
  readonly units: readonly UnitSummary[];
}

const KEEP_MS = 60_000;
const ROLLS_KEPT = 3;
const LEAST_REST_MS = 1000;
/** Polling takes at most this share of the gateway's time. */
const POLLING_SHARE = 0.05;

/** Takes the census, which is costly, no more often than its readers need. */
export class Census {
  readonly #context: Context;
  readonly #kept = new Map<number, Roll>();
  #serial = 0;
  #latest: Promise<Roll> | null = null;
  #queued: Promise<Roll> | null = null;
  #staleAtMs = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  /** A roll begun after this call, so it shows every command answered before. Callers that wait together share one. */
  fresh(): Promise<Roll> {
    const begin = (): Promise<Roll> => {
      this.#queued = null;
      this.#latest = this.#take();
      return this.#latest;
    };
    this.#queued ??= Promise.resolve(this.#latest).then(begin, begin);
    return this.#queued;
  }

  /** For those that poll. */
  recent(): Promise<Roll> {
    return this.#latest && this.#context.clock.nowMs() < this.#staleAtMs ? this.#latest : this.fresh();
  }

  /** The roll that earlier pages came from, if it is still kept. Paging is by id, so any other will do too. */
  async resume(serial: number): Promise<Roll> {
    return this.#kept.get(serial) ?? this.recent();
  }

  async #take(): Promise<Roll> {
    const { router, clock } = this.#context;
    const startMs = clock.nowMs();
    const worldMs = Math.round(router.worldMs());
    this.#staleAtMs = Number.POSITIVE_INFINITY;
    const units = await orUnavailable(router.census()).finally(() => {
      this.#staleAtMs = 0;
    });
    this.#staleAtMs = clock.nowMs() + Math.max(LEAST_REST_MS, (clock.nowMs() - startMs) / POLLING_SHARE);
    // A serial is a time, so that a cursor from another gateway does not name an old roll here.
    this.#serial = Math.max(this.#serial + 1, worldMs);
    const roll = { serial: this.#serial, worldMs, units };
    for (const serial of this.#kept.keys()) {
      if (this.#kept.size >= ROLLS_KEPT || serial < roll.serial - KEEP_MS) this.#kept.delete(serial);
    }
    this.#kept.set(roll.serial, roll);
    return roll;
  }
}
