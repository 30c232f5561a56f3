type Listener = (...args: unknown[]) => void;

/** Typed events, for browsers and Node alike. */
export class Emitter<Events extends Record<keyof Events, unknown[]>> {
  readonly #listeners = new Map<keyof Events, readonly Listener[]>();

  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: (...args: Events[Name]) => void): () => void {
    const added = listener as Listener;
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), added]);
    return () => this.#listeners.set(name, this.#listeners.get(name)?.filter((one) => one !== added) ?? []);
  }

  protected emit<Name extends keyof Events>(name: Name, ...args: Events[Name]): void {
    const listeners = this.#listeners.get(name);
    if (!listeners) return;
    for (const listener of listeners) {
      try {
        listener(...args);
      } catch (error) {
        // The game hears of its bug as of any uncaught one, and the picture is not left half updated.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
