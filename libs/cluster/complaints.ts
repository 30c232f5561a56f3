import type { Surroundings } from "./surroundings.ts";

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Logs why a store call that is tried again and again keeps failing: once for each cause. */
export class Complaints {
  private readonly surroundings: Surroundings;
  private readonly message: string;
  private cause = "";

  constructor(surroundings: Surroundings, message: string) {
    this.surroundings = surroundings;
    this.message = message;
  }

  note(error: unknown): void {
    const { store, log } = this.surroundings;
    const cause = causeOf(error);
    // The store itself says when it is away.
    if (!store.connected || cause === this.cause) return;
    this.cause = cause;
    log.error({ cause }, this.message);
  }

  /** The call worked, so the next failure is news. */
  clear(): void {
    this.cause = "";
  }
}
