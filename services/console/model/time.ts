import { signal } from "@preact/signals";
import { poll } from "./poll.ts";
import type { Session } from "./session.ts";

interface Reading {
  readonly paused: boolean;
  readonly tick: number;
}

const READ_MS = 250;

/** The world's time, which in `dev` can stand still. */
export class Time {
  readonly isPaused = signal(false);
  readonly tick = signal(0);
  readonly #session: Session;
  /** A reading that was asked for before the latest order may be out of date when it comes. */
  #orders = 0;

  constructor(session: Session) {
    this.#session = session;
    poll(READ_MS, () => this.#read());
  }

  /** The moment to draw. */
  nowMs(): number {
    const { client, world } = this.#session;
    return this.isPaused.value ? this.tick.value * world.value.tickMs : client.now();
  }

  async order(verb: "pause" | "resume" | "step"): Promise<void> {
    if (!this.#session.world.value.dev) return;
    const reading = await this.#session.control<Reading>(verb);
    this.#orders++;
    if (reading) this.#adopt(reading);
  }

  toggle(): Promise<void> {
    return this.order(this.isPaused.value ? "resume" : "pause");
  }

  async #read(): Promise<void> {
    const { api, client, world } = this.#session;
    if (!world.value.dev) return this.#adopt({ paused: false, tick: client.tick });
    const orders = this.#orders;
    const reading = await api.request<Reading>("/v1/dev/time");
    if (orders === this.#orders) this.#adopt(reading);
  }

  #adopt({ paused, tick }: Reading): void {
    this.isPaused.value = paused;
    this.tick.value = tick;
  }
}
