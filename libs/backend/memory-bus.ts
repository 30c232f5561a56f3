import { type Bus, MAX_MESSAGE_BYTES } from "../ports/bus.ts";
import { Listeners } from "./listeners.ts";

/** The bus of a world that runs in one process. It delivers in order, in a microtask. */
export class MemoryBus implements Bus {
  readonly connected = true;
  readonly #listeners = new Listeners();

  publish(subject: string, message: Uint8Array): void {
    if (message.length > MAX_MESSAGE_BYTES || !this.#listeners.has(subject)) return;
    // A promise is cheaper than `queueMicrotask`, which makes an async resource for each call.
    void Promise.resolve().then(() => this.#listeners.deliver(subject, message));
  }

  subscribe(subject: string, listener: (message: Uint8Array) => void): () => void {
    return this.#listeners.add(subject, listener);
  }

  /** Many hosts share one bus, so it stays open for the others. */
  async close(): Promise<void> {}
}
