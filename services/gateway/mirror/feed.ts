import { DecodeError } from "../../../libs/protocol/bytes.ts";
import { type Frame, FrameCursor } from "../../../libs/protocol/frame.ts";
import { decodeMessage, encodeMessage, subjects } from "../../../libs/protocol/messages.ts";
import { TICK_MS } from "../../../libs/protocol/time.ts";
import type { Context } from "../context.ts";
import type { Grid } from "./grid.ts";
import type { Replica } from "./replica.ts";

const FIRST_ASK_MS = 200;
/** Full frames are costly, and a region that is slow to answer is not helped by more questions. */
const LONGEST_ASK_MS = 2000;
/** A player that paces along a border, or a console that polls, should not cost a full frame each time. */
const LINGER_MS = 5000;
/** How far past its promised time a frame may be before the subscription itself is in doubt. */
const OVERDUE_MS = 2000;

/** The subscription to one region's frames, which passes on only those that follow without a gap. */
export class Feed {
  readonly region: number;
  readonly grid: Grid;
  readonly units = new Set<Replica>();
  /** Units that the region has yet to confirm, each with the tick at which it is given up. */
  readonly doubted = new Map<Replica, number>();
  readonly close: () => void;
  /** How many viewers need it. */
  holders = 0;
  readonly #context: Context;
  readonly #generation: string;
  readonly #cursor = new FrameCursor();
  #neededMs: number;
  #askAtMs = 0;
  #patienceMs = FIRST_ASK_MS;

  constructor(
    context: Context,
    generation: string,
    region: number,
    grid: Grid,
    apply: (feed: Feed, frame: Frame) => void,
  ) {
    this.#context = context;
    this.#generation = generation;
    this.#neededMs = context.clock.nowMs();
    this.region = region;
    this.grid = grid;
    this.close = context.bus.subscribe(subjects.frames(region), (bytes) => {
      try {
        const frame = this.#accept(bytes);
        if (frame) apply(this, frame);
      } catch (error) {
        if (!(error instanceof DecodeError || error instanceof SyntaxError)) throw error;
        this.#cursor.synced = false;
        context.log.warn({ region, cause: error.message }, "dropped a frame that cannot be read");
      }
    });
    this.#ask(this.#neededMs);
  }

  get synced(): boolean {
    return this.#cursor.synced;
  }

  /** Asks again for a full frame if one is due, and says whether anyone still wants the feed. */
  step(nowMs: number): boolean {
    if (this.holders > 0) this.#neededMs = nowMs;
    if (nowMs >= this.#askAtMs) this.#ask(nowMs);
    return nowMs - this.#neededMs < LINGER_MS;
  }

  #accept(bytes: Uint8Array): Frame | null {
    const { generation, message } = decodeMessage(bytes);
    if (generation !== this.#generation || message.kind !== "frame") return null;
    const wasSynced = this.synced;
    const nowMs = this.#context.clock.nowMs();
    if (this.#cursor.accept(message)) {
      this.#patienceMs = FIRST_ASK_MS;
      this.#askAtMs = nowMs + message.quietTicks * TICK_MS + OVERDUE_MS;
      return message;
    }
    if (wasSynced && !this.synced) this.#ask(nowMs);
    return null;
  }

  #ask(nowMs: number): void {
    this.#context.bus.publish(
      subjects.region(this.region),
      encodeMessage(this.#generation, { kind: "resync" }),
    );
    this.#context.counters.frameResyncs++;
    this.#askAtMs = nowMs + this.#patienceMs;
    this.#patienceMs = Math.min(2 * this.#patienceMs, LONGEST_ASK_MS);
  }
}
