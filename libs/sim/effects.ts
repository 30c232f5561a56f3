import type { SummonOrder, SummonStance } from "../protocol/commands.ts";
import type { Ref } from "../protocol/ids.ts";
import type { Json, Pair } from "../protocol/spawns.ts";
import type { Combatant } from "./content.ts";

export interface Hit {
  readonly kind: "hit";
  readonly amount: number;
  readonly from: Ref | null;
  /** Who earns the kill: a summon's owner, or else the source. */
  readonly credit: Ref | null;
  /** For the world's `resolveHit`, which runs where the target's private data is. */
  readonly striker?: Combatant;
  /** Seeds the hook's random numbers. */
  readonly roll?: number;
}

export interface Instruction {
  readonly order?: SummonOrder;
  readonly enemy?: number;
  readonly stance?: SummonStance;
}

export type EffectBody =
  | Hit
  | { readonly kind: "heal"; readonly amount: number; readonly from: Ref | null }
  /** The source was healed. Those who fight it resent the healer. */
  | { readonly kind: "threat"; readonly healer: number; readonly amount: number }
  /** The source took `damage` in the name of a player. */
  | { readonly kind: "fought" }
  | { readonly kind: "call"; readonly enemy: number }
  | { readonly kind: "signal"; readonly name: string; readonly data: Json }
  /** The target's strike made `resolveHit` throw. */
  | { readonly kind: "park"; readonly message: string }
  // From an owner to its summons and helpers.
  | { readonly kind: "alarm"; readonly enemy: number }
  | ({ readonly kind: "instruct" } & Instruction)
  | { readonly kind: "enlist"; readonly faction: string }
  | { readonly kind: "recall"; readonly zone: string; readonly to: Pair }
  | { readonly kind: "dismiss"; readonly reason: string }
  // From them to their owner.
  | { readonly kind: "seek" | "unbind" };

/** The only way in which one unit changes another. It lands in the next tick, or later if it goes astray. */
export type Effect = EffectBody & { readonly target: number; readonly source: number; readonly tick: number };
