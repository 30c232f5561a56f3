type Listener = (message: Uint8Array) => void;

/** Who in this process listens to which subject. */
export class Listeners {
  readonly #bySubject = new Map<string, Set<{ readonly listener: Listener }>>();

  has(subject: string): boolean {
    return this.#bySubject.has(subject);
  }

  subjects(): Iterable<string> {
    return this.#bySubject.keys();
  }

  /** Returns a function that removes the listener. */
  add(subject: string, listener: Listener): () => void {
    const entries = this.#bySubject.get(subject) ?? new Set();
    const entry = { listener };
    this.#bySubject.set(subject, entries.add(entry));
    return () => {
      if (entries.delete(entry) && entries.size === 0) this.#bySubject.delete(subject);
    };
  }

  deliver(subject: string, message: Uint8Array): void {
    const entries = this.#bySubject.get(subject);
    if (!entries) return;
    for (const entry of entries) entry.listener(message);
  }
}
