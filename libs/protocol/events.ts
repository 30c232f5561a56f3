import type { Ref } from "./ids.ts";
import type { Json, JsonObject } from "./spawns.ts";

export interface Contribution {
  readonly source: Ref;
  damage: number;
}

export type EventBody =
  | {
      readonly type: "state";
      readonly unit: Ref;
      readonly from: string;
      readonly to: string;
      readonly reason: string;
    }
  | {
      readonly type: "hit" | "healed" | "evaded";
      readonly source: Ref | null;
      readonly target: Ref;
      readonly amount: number;
      readonly tags?: readonly string[];
    }
  | {
      readonly type: "died";
      readonly unit: Ref;
      readonly killer: Ref | null;
      /** The unit's type, or null for a player. */
      readonly npc: string | null;
      /** Private: it never reaches a player. */
      readonly data: JsonObject;
      readonly contributors: readonly Contribution[];
    }
  | { readonly type: "spawned"; readonly unit: Ref; readonly npc: string | null }
  | { readonly type: "removed"; readonly unit: Ref; readonly reason: string }
  | { readonly type: "handoff"; readonly unit: Ref; readonly from: number; readonly to: number }
  /** A brain's own event. Its `data` is private. */
  | { readonly type: "custom"; readonly unit: Ref; readonly name: string; readonly data: Json }
  /** A brain or hook threw. Its `message` is private. */
  | { readonly type: "error"; readonly unit: Ref; readonly brain: string; readonly message: string };

/** Something that happened, at a time and a place. */
export type WorldEvent = EventBody & {
  readonly ms: number;
  readonly zone: string;
  readonly x: number;
  readonly y: number;
};

/** The unit that it happened to. */
export function subjectOf(event: EventBody): Ref {
  return "target" in event ? event.target : event.unit;
}

/** Whether the event is stored in its zone's feed, as well as published. */
export function isStored({ type }: EventBody): boolean {
  return type === "died" || type === "spawned" || type === "removed" || type === "custom";
}
