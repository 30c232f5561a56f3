import type { Fields } from "../protocol/spawns.ts";
import type { Npc } from "./npc.ts";
import type { Setting } from "./settings.ts";

/** An AI. It has no state but the `memory` of each unit that uses it. */
export interface Brain<Settings = unknown, Memory = unknown> {
  readonly name: string;
  /** Raise it when the shape of `memory` changes: living units then start from the initial memory. */
  readonly version?: number;
  readonly settings?: { readonly [Key in keyof Settings]: Setting<Settings[Key]> };
  /** What each unit remembers at first. Plain data, as JSON would keep it. */
  readonly memory?: Memory;
  /** Defaults for fields of the NPC types that use this brain, such as `weaponRange`. */
  readonly fields?: Partial<Omit<Fields, "brain" | "data" | "settings">>;
  /** Set it to false if the brain has no use for a threat list. */
  readonly keepsThreat?: boolean;
  think(npc: Npc<Settings, Memory>): void;
}

/** Declares a brain, and infers the types of its settings and memory. */
export function defineBrain<Settings = unknown, Memory = unknown>(
  brain: Brain<Settings, Memory>,
): Brain<Settings, Memory> {
  return brain;
}

/**
 * Marks a think that, while `attacking`, does just what the guard's does, so that the engine may leave out
 * the calls that would change nothing. The mark is on the function, so a brain that wraps it has none.
 */
export function withLulls(think: Brain["think"]): Brain["think"] {
  return Object.assign(think, { hasLulls: true });
}

export function hasLulls({ think }: Brain): boolean {
  return "hasLulls" in think;
}
