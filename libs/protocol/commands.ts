import type { Ref } from "./ids.ts";
import type { Json, JsonObject, Pair, SpawnSpec } from "./spawns.ts";

export type SummonStance = "aggressive" | "defensive" | "passive";
export type SummonOrder = "attack" | "follow" | "stay";

/** What a command can ask of its `unit`. */
export type Action =
  | { readonly do: "move"; readonly to: Pair }
  | { readonly do: "teleport"; readonly to: Pair; readonly zone?: string }
  | { readonly do: "steer"; readonly heading: Pair }
  | { readonly do: "attack"; readonly target: Ref }
  | { readonly do: "damage" | "heal"; readonly amount: number; readonly by?: Ref }
  | { readonly do: "taunt"; readonly by: Ref }
  | { readonly do: "root"; readonly forMs: number }
  | { readonly do: "stop" }
  | { readonly do: "revive" | "reset" }
  /** Only gateways set `afterMs` and `session`: it goes once that login has been silent for so long. */
  | { readonly do: "remove"; readonly afterMs?: number; readonly session?: number }
  | {
      readonly do: "set";
      readonly health?: number;
      readonly speed?: number;
      readonly faction?: string;
      readonly data?: JsonObject;
    }
  /** `unit` is a summon, or an owner, who passes it on to all of its summons. */
  | {
      readonly do: "order";
      readonly order?: SummonOrder;
      readonly target?: Ref;
      readonly stance?: SummonStance;
    }
  /** `unit` receives it. With a `target`, `unit` sends it to that unit, which must be within sight. */
  | { readonly do: "signal"; readonly name: string; readonly data?: Json; readonly target?: Ref };

/** A validated command that addresses a unit that already exists. */
export type UnitCommand = { readonly unit: Ref } & Action;

export interface SummonCommand {
  readonly do: "summon";
  readonly npc: string;
  readonly by: Ref;
  readonly name?: string;
  readonly at?: Pair;
  readonly stance?: SummonStance;
}

export interface SpawnCommand {
  readonly do: "spawn" | "join";
  readonly zone: string;
  readonly spawn: SpawnSpec;
}

/** What scripts, the HTTP API and the WebSocket ask of the world, once validated. */
export type Command = UnitCommand | SummonCommand | SpawnCommand;

export type RejectionCode =
  /** There is no such unit. */
  | "gone"
  | "name-taken"
  /** It could never work: a place off the map, an unknown type. */
  | "invalid"
  /** The rules forbid it now: dead, out of range, no route. */
  | "refused"
  /** Too much is waiting. Nothing was applied, so it is safe to try again. */
  | "busy";

export interface Rejection {
  readonly ok: false;
  readonly code: RejectionCode;
  readonly reason: string;
}

/** Given only once it is stored. `units` lists those that the command made. */
export type Answer =
  { readonly ok: true; readonly tick: number; readonly units?: readonly Ref[] } | Rejection;

export function reject(code: RejectionCode, reason: string): Rejection {
  return { ok: false, code, reason };
}

export const NO_SUCH_UNIT = reject("gone", "there is no such unit");
export const NAME_TAKEN = reject("name-taken", "a unit of that name exists");
