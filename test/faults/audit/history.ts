import type { Clock } from "../../../libs/ports/clock.ts";
import type { Command } from "../../../libs/protocol/commands.ts";

/** Something that was stored at some time within a span. */
interface Span {
  readonly fromMs: number;
  readonly toMs: number;
}

/** A command or an input, from its first sending to its answer. */
interface Deed extends Span {
  readonly command: Command;
  /** Null if the sender never learnt what came of it. */
  readonly isApplied: boolean | null;
}

export interface FeedEvent {
  readonly id: string;
  readonly type: string;
  readonly unit: string | number;
  readonly name?: string;
  readonly data?: { readonly number: number; readonly what: string };
}

/** What users did and saw, and what the store was made to lose. The checks know nothing else. */
export class History {
  readonly clock: Clock;
  readonly violations: string[] = [];
  censuses = 0;
  readonly deeds: Deed[] = [];
  /** The stored kinds of event, as frames showed them. */
  readonly events: (Span & { readonly mark: string })[] = [];
  /** What a reader that followed the feeds was given, by zone and id. */
  readonly tailed = new Map<string, Span & { readonly mark: string }>();
  readonly healths: (Span & { readonly unit: string; readonly health: number })[] = [];
  private readonly losses: Span[] = [];
  private readonly beginnings = new Map<string, number>();

  constructor(clock: Clock) {
    this.clock = clock;
  }

  check(holds: boolean, violation: string): void {
    if (!holds) this.violations.push(violation);
  }

  since(fromMs: number): Span {
    return { fromMs, toMs: this.clock.nowMs() };
  }

  /** From the first that was heard of a generation, until now. */
  during(generation: string): Span {
    if (!this.beginnings.has(generation)) this.beginnings.set(generation, this.clock.nowMs());
    return this.since(this.beginnings.get(generation) ?? 0);
  }

  /** The store no longer has what it took after `keptMs`. */
  lose(keptMs: number): void {
    this.losses.push(this.since(keptMs));
  }

  mayBeLost({ fromMs, toMs }: Span): boolean {
    return this.losses.some((loss) => toMs >= loss.fromMs && fromMs <= loss.toMs);
  }
}

/** Tells an event from all others, wherever it was seen. */
export function markOf({ type, unit, ms, name, data }: Omit<FeedEvent, "id"> & { ms?: number }): string {
  return JSON.stringify([type, unit, ms, name, data]);
}
