import type { EventBody, WorldEvent } from "../../protocol/events.ts";
import { xAt, yAt } from "../../protocol/segment.ts";
import { TICK_MS } from "../../protocol/time.ts";
import { refOf } from "../../sim/unit/unit.ts";
import type { Resident } from "./salvage.ts";

/** Why a unit went. It is the `reason` of its `removed` event. */
export type Removal =
  "spawn-removed" | "type-removed" | "zone-removed" | "name-declared" | "owner-left" | "reset";

/** What a rewrite can do to a unit. */
export type Outcome =
  | Removal
  | "kept"
  | "spawned"
  | "health-clamped"
  | "left-wall"
  | "left-zone"
  | "route-dropped"
  | "home-moved"
  | "memory-reset"
  | "woken"
  | "faction-removed"
  | "brain-removed";

/** What a rewrite did: counts for whoever asked for it, and events for the zones' feeds. */
export class Report {
  readonly counts = new Map<Outcome, number>();
  readonly events = new Map<string, string[]>();
  private readonly ms: number;

  constructor(tick: number) {
    this.ms = tick * TICK_MS;
  }

  count(outcome: Outcome): void {
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
  }

  spawned(resident: Resident): void {
    const { unit } = resident;
    this.count("spawned");
    this.emit(resident, { type: "spawned", unit: refOf(unit), npc: unit.spawn.spec.npc ?? null });
  }

  removed(resident: Resident, reason: Removal): void {
    this.count(reason);
    this.emit(resident, { type: "removed", unit: refOf(resident.unit), reason });
  }

  private emit({ unit, zone }: Resident, body: EventBody): void {
    const { ms } = this;
    const event: WorldEvent = { ...body, ms, zone, x: xAt(unit, ms), y: yAt(unit, ms) };
    const feed = this.events.get(zone) ?? [];
    this.events.set(zone, feed);
    feed.push(JSON.stringify(event));
  }
}
