export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type JsonObject = { [key: string]: Json };

export type Pair = readonly [x: number, y: number];
export type Area = readonly [x: number, y: number, width: number, height: number];

/** The fields of an NPC type or a player. Durations are milliseconds, and `null` means never. */
export interface Fields {
  brain: string;
  faction: string;
  health: number;
  regen: number;
  speed: number;
  walkSpeed: number;
  damage: readonly [min: number, max: number];
  weaponRange: number;
  attackDelayMs: number;
  lifetimeMs: number | null;
  aggroRange: number;
  leashRange: number;
  leashTimerMs: number;
  fleeBelow: number | { readonly percent: number };
  assistRange: number;
  respawnMs: number | null;
  respawnGraceMs: number;
  attackable: boolean;
  healing: number;
  pathfinding: boolean;
  maxSummons: number;
  /** The game's own values. A spawn's are laid over its type's, key by key. */
  data: JsonObject;
  /** The brain's own settings, with durations in milliseconds. Laid over key by key too. */
  settings: JsonObject;
}

export interface PatrolStop {
  readonly at: Pair;
  readonly waitMs: number;
}

/** An entry of `spawns` or `players`, validated. It has one of `at`, `area` and `tiles`. */
export interface SpawnSpec {
  /** With a `count` above 1, the units are called `name-1`, `name-2` and so on. */
  readonly name?: string;
  /** The NPC type. A player has none. */
  readonly npc?: string;
  /** Only the fields that the entry itself states. */
  readonly fields: Partial<Fields>;
  readonly count: number;
  readonly at?: Pair;
  readonly area?: Area;
  /** An area of any shape, as `y * width + x` of each open tile. */
  readonly tiles?: readonly number[];
  readonly patrol?: readonly PatrolStop[];
  /** Patrol without waits between two fixed spots about this far apart, through the spawn. */
  readonly pace?: number;
  readonly wander?: number;
  /** The name of the pack's leader. */
  readonly follows?: string;
}
